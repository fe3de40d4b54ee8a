import { IS_SWEEP, type RowRecord, SWEEP } from "./layout.ts";
import { nonZero, type Reading } from "./reading.ts";
import { Unbookable } from "./unbookable.ts";

const IN_CASH: Reading["kind"][] = [
  "dividend",
  "interest",
  "withholding",
  "fee",
  "other",
  "deposit",
  "withdrawal",
  "cash",
  null,
];

/**
 * A sweep or core fund is cash in every row that names it. The funds are those that the broker is known for, and any
 * that a sweep in the file names.
 */
export function asCash(records: RowRecord[]): (reading: Reading) => Reading {
  const swept = new Set(
    records.flatMap(({ fields }) => (fields.action === SWEEP && (fields.symbol || fields.name)) || []),
  );
  return (reading) => {
    const { layout, fields, kind, quantity, amount } = reading;
    const fund = fields.symbol || fields.name;
    if (!fund || !(swept.has(fund) || layout.cashFunds?.test(fund)) || IN_CASH.includes(kind)) return reading;
    const cash = { ...reading, quantity: null, price: null };
    const dollars = nonZero(amount) ?? reading.worth ?? quantity;
    const signed = quantity?.isNegative() || kind === "out" ? dollars?.abs().negated() : dollars;
    switch (kind) {
      case "reinvested":
        return { ...cash, kind: "dividend", amount: dollars?.abs() ?? null };
      case "feeInShares":
        return { ...cash, kind: "fee", amount: dollars?.abs().negated() ?? null };
      case "transfer":
      case "in":
      case "out":
      case "holding":
        return { ...cash, kind: "transfer", amount: signed ?? null };
      case "contribution":
        return {
          ...cash,
          kind: "transfer",
          amount: quantity?.isNegative() ? (signed ?? null) : (dollars?.abs() ?? null),
        };
      default:
        throw new Unbookable(IS_SWEEP.reason, true);
    }
  };
}
