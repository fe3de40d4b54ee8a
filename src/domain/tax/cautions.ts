import { aFew } from "../ledger/cautions.ts";
import { dayOfEntry, isUnsettled } from "../ledger/entries.ts";
import { phrase, type Text } from "../words/phrase.ts";
import type { TaxAccount } from "./tax-books.ts";
import type { TaxSale } from "./tax-sale.ts";
import type { TaxYear } from "./tax-year.ts";

/** Where one desk's books may not be the whole story of a year. */
export function taxCautions(
  account: TaxAccount,
  all: readonly TaxSale[],
  { from, to }: TaxYear,
  isUs: boolean,
): Text[] {
  const { name: desk, entries } = account;
  if (account.isSheltered) return [phrase("tax.sheltered", { desk })];
  const sales = all.filter((sale) => sale.desk === desk);
  const naming = (
    code: "tax.unknownGain" | "tax.undated" | "tax.ownRules",
    test: (sale: TaxSale) => boolean,
  ): Text[] => {
    const symbols = [...new Set(sales.filter(test).map(({ symbol }) => symbol))];
    return symbols.length > 0 ? [phrase(code, { symbols: aFew(symbols) })] : [];
  };
  const opened = entries.find(({ type }) => type === "opening" || type === "trade");
  const began = opened?.type === "opening" ? dayOfEntry(opened) : "";
  const count = entries.filter((entry) => isUnsettled(entry) && dayOfEntry(entry) <= to).length;
  return [
    ...(began > from ? [phrase("tax.beganLate", { desk, day: began })] : []),
    ...(count > 0 ? [phrase("tax.unsettled", { desk, count })] : []),
    ...naming("tax.unknownGain", ({ gain }) => gain === null),
    ...naming(
      "tax.undated",
      ({ acquired, term, quantity, basis }) =>
        isUs && !acquired && term === "short" && quantity !== "0" && basis !== null,
    ),
    ...naming(
      "tax.ownRules",
      ({ kind, cause }) => isUs && (kind === "bond" || kind === "option" || cause === "merger"),
    ),
  ];
}
