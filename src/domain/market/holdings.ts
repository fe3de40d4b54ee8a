import type { BookEntry } from "../ledger/entries.ts";
import type { Currency } from "../money/currency.ts";
import { priceOf } from "../money/decimal.ts";
import type { Holding } from "./booked-basis.ts";
import { marketDay } from "./calendar.ts";
import { valueOfRatio } from "./splits.ts";

/** A symbol's entries of any date, in effective order. The list stays the same object until the journal changes. */
export type EntriesOf = (symbol: string) => Promise<readonly BookEntry[] | undefined>;

const NOTHING = 1e-7;

function sharesMoved(entry: BookEntry): number {
  if (entry.type === "trade") return Number(entry.quantity) * (entry.side === "buy" ? 1 : -1);
  if (entry.type === "opening") return Number(entry.quantity);
  return entry.type === "removal" ? -Number(entry.quantity) : 0;
}

/** Each spell of holding a symbol, from its entries in effective order. Only figures in `currency` bear on its prices. */
export function holdingsOf(entries: readonly BookEntry[], currency: Currency): Holding[] {
  const holdings: Holding[] = [];
  let held = 0;
  for (const entry of entries) {
    const [day, moved] = [marketDay(entry.effectiveAt), sharesMoved(entry)];
    if (moved !== 0 && (holdings.at(-1)?.closedOn ?? holdings.length === 0))
      holdings.push({ trades: [], splits: [], dividends: [], closedOn: null });
    const holding = holdings.at(-1);
    if (!holding || holding.closedOn) continue;
    held += moved;
    if (entry.type === "split") {
      holding.splits.push({ day, to: entry.to, from: entry.from });
      held *= valueOfRatio(entry);
    } else if (entry.type === "trade" && entry.currency === currency && Number(entry.price) > 0) {
      holding.trades.push({ day, price: Number(entry.price) });
    } else if (entry.type === "income" && entry.kind === "dividend" && entry.currency === currency) {
      const perShare = Number(entry.amount) / held;
      if (perShare > 0) holding.dividends.push({ day, amount: priceOf(perShare).toString() });
    }
    if (Math.abs(held) < NOTHING) [holding.closedOn, held] = [day, 0];
  }
  return holdings;
}
