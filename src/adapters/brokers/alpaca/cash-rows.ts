import type { BookFact } from "../../../domain/ledger/entries.ts";
import { toCents } from "../../../domain/money/currency.ts";
import { type Decimal, dec } from "../../../domain/money/decimal.ts";
import { DOLLARS } from "../../../domain/orders/balances.ts";
import { isOtherAsset } from "./account.ts";
import { type EventRow, type FillRow, wordsOf } from "./activity-list.ts";

type Meaning = (amount: Decimal, symbol?: string) => BookFact;

const transfer: Meaning = (amount) => ({
  type: amount.isPositive() ? "deposit" : "withdrawal",
  amount: amount.abs().toString(),
  ...DOLLARS,
});

const income =
  (kind: "dividend" | "interest" | "other"): Meaning =>
  (amount, symbol) => ({ type: "income", kind, symbol, amount: amount.toString(), withholding: "0", ...DOLLARS });

/** Tax is a row apart from the income that it was kept back from. */
const taxOn =
  (kind: "dividend" | "interest" | "other"): Meaning =>
  (amount, symbol) => ({
    type: "income",
    kind,
    symbol,
    amount: "0",
    withholding: amount.negated().toString(),
    ...DOLLARS,
  });

const feeOr =
  (otherwise: Meaning): Meaning =>
  (amount, symbol) =>
    amount.isNegative()
      ? { type: "fee", symbol, amount: amount.abs().toString(), ...DOLLARS }
      : otherwise(amount, symbol);

const returnOfCapital: Meaning = (amount, symbol) =>
  symbol && amount.isPositive()
    ? { type: "return-of-capital", symbol, amount: amount.toString(), ...DOLLARS }
    : income("other")(amount, symbol);

const KINDS: [types: string, meaning: Meaning][] = [
  ["CSD CSW TRANS JNLC ACATC", transfer],
  ["DIV DIVCGL DIVCGS DIVTXEX CGD", income("dividend")],
  ["DIVROC", returnOfCapital],
  ["DIVNRA DIVFT DIVTW DIVWH", taxOn("dividend")],
  ["INT", feeOr(income("interest"))],
  ["INTNRA INTTW", taxOn("interest")],
  ["WH", taxOn("other")],
  ["FEE DIVFEE PTC PTR CFEE", feeOr(income("other"))],
];

const MEANINGS = new Map(KINDS.flatMap(([types, meaning]) => types.split(" ").map((type) => [type, meaning] as const)));

/** What a row that moves no shares is in the books. Null when it changes nothing there. */
export function factOfRow(row: EventRow): BookFact | null {
  const isOther = row.symbol !== null && isOtherAsset(row.symbol);
  const symbol = (!isOther && row.symbol) || undefined;
  const amount = (row.currency ?? "USD") === "USD" && row.net_amount !== null ? dec(row.net_amount) : null;
  const meaning = MEANINGS.get(row.activity_type);
  if (amount?.isZero() && (meaning || isOther)) return null;
  if (amount && meaning) return { ...meaning(amount, symbol), note: wordsOf(row) };
  return { type: "unexplained", text: wordsOf(row), symbol, amount: amount?.toString() ?? "0", ...DOLLARS };
}

const SHARES_PER_OPTION = 100;

/** The desk keeps no coins or options, so cash that goes into one has left its books, and is no loss. */
export function factOfOtherFill({ symbol, side, qty, price }: FillRow): BookFact | null {
  const cost = toCents(
    dec(qty)
      .times(price)
      .times(/\d{8}$/.test(symbol) ? SHARES_PER_OPTION : 1),
    "USD",
  );
  if (cost.isZero() || /\/(?!USD$)/.test(symbol)) return null;
  return { ...transfer(side.startsWith("buy") ? cost.negated() : cost), note: `${side} ${qty} ${symbol}` };
}
