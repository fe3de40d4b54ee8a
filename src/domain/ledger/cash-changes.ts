import type { Currency } from "../money/currency.ts";
import { type Decimal, dec } from "../money/decimal.ts";
import type { BookFact } from "./entries.ts";

/** What an entry does to cash, in each currency that it touches. */
export function cashChanges(entry: BookFact): [Currency, Decimal][] {
  switch (entry.type) {
    case "deposit":
    case "merger":
    case "cash-in-lieu":
    case "return-of-capital":
    case "unexplained":
      return [[entry.currency, dec(entry.amount)]];
    case "withdrawal":
    case "fee":
      return [[entry.currency, dec(entry.amount).negated()]];
    case "trade":
      return [
        [entry.currency, (entry.side === "buy" ? dec(entry.amount).negated() : dec(entry.amount)).minus(entry.fee)],
      ];
    case "income":
      return [[entry.currency, dec(entry.amount).minus(entry.withholding)]];
    case "exchange":
      return [
        [entry.currency, dec(entry.amount).negated()],
        [entry.toCurrency, dec(entry.toAmount)],
      ];
    case "split":
    case "opening":
    case "removal":
    case "price":
    case "reversal":
    case "spin-off":
    case "rename":
    case "reinvestment":
    case "stock-dividend":
    case "transfer":
    case "import-undone":
      return [];
  }
}

/** Its cash comes from outside the account or goes there, or may have, so it is no gain or loss. */
export const isFlow = ({ type }: BookFact): boolean =>
  type === "deposit" || type === "withdrawal" || type === "unexplained";
