import { marketDay } from "../market/calendar.ts";
import type { Currency } from "../money/currency.ts";
import { formatMoney } from "../money/format.ts";
import { phrase } from "../words/phrase.ts";
import type { Books, Fault } from "./books.ts";
import { cashChanges } from "./cash-changes.ts";
import type { BookEntry, BookEntryOf } from "./entries.ts";
import { addStockDividend, merge, rename, returnCapital, spinOff, split } from "./post-actions.ts";
import { noteDividend, open, reinvest, remove, sellFraction, trade, transfer } from "./post-trades.ts";
import type { Posting } from "./posting.ts";

const POSTERS: { [Type in BookEntry["type"]]?: (posting: Posting, entry: BookEntryOf<Type>) => void } = {
  trade,
  opening: open,
  removal: remove,
  transfer,
  income: noteDividend,
  reinvestment: reinvest,
  "cash-in-lieu": sellFraction,
  split,
  "stock-dividend": addStockDividend,
  "spin-off": spinOff,
  merger: merge,
  rename,
  "return-of-capital": returnCapital,
  price({ books, day }, { symbol, price, currency }) {
    books.recordedPrices[symbol] = { price, currency, day };
  },
};

function postHoldings(posting: Posting, entry: BookEntry): void {
  const { books } = posting;
  if (entry.type === "unexplained" || ("costShare" in entry && entry.costShare === null))
    books.unsettled = [...books.unsettled, entry];
  // The table gives each type its own poster, which the compiler cannot follow through a union.
  POSTERS[entry.type]?.(posting, entry as never);
}

const copyOf = (books: Books): Books => ({
  ...books,
  cash: { ...books.cash },
  positions: { ...books.positions },
  recordedPrices: { ...books.recordedPrices },
  lastStopOut: { ...books.lastStopOut },
  lastLoss: { ...books.lastLoss },
  latest: {
    ...books.latest,
    cash: { ...books.latest.cash },
    flows: { ...books.latest.flows },
    shares: { ...books.latest.shares },
  },
});

function overdrafts({ books: { cash }, day }: Posting, spenders: Map<Currency, number>): Fault[] {
  return [...spenders].flatMap(([currency, seq]) => {
    const balance = cash[currency] ?? "0";
    if (!balance.startsWith("-")) return [];
    const shortfall = balance.slice(1);
    const message = phrase("fault.overdrawn", { amount: formatMoney(shortfall, currency), day });
    return { seq, code: "OVERDRAWN", subject: currency, shortfall, message };
  });
}

/** Folds entries that are in effective order and not before `before.through`. `before` is left as it was. */
export function foldBooks(
  before: Books,
  entries: readonly BookEntry[],
  onSale?: Posting["onSale"],
): { books: Books; faults: Fault[] } {
  if (entries.length === 0) return { books: before, faults: [] };
  const books = copyOf(before);
  const posting: Posting = { books, day: "", copied: new Set(), faults: [], onSale };
  // Statements date rows but do not time them, so cash is judged once all rows of one moment are in.
  const spenders = new Map<Currency, number>();
  for (const entry of entries) {
    if (entry.effectiveAt !== books.through) {
      posting.faults.push(...overdrafts(posting, spenders));
      spenders.clear();
      books.through = entry.effectiveAt;
      const day = marketDay(entry.effectiveAt);
      if (day !== books.latest.day) books.latest = { day, cash: {}, flows: {}, shares: {} };
    }
    posting.day = entry.day ?? books.latest.day;
    const today =
      entry.type === "deposit" || entry.type === "withdrawal" || entry.type === "unexplained"
        ? books.latest.flows
        : books.latest.cash;
    for (const [currency, change] of cashChanges(entry)) {
      books.cash[currency] = change.plus(books.cash[currency] ?? 0).toString();
      today[currency] = change.plus(today[currency] ?? 0).toString();
      if (change.lessThan(0)) spenders.set(currency, entry.seq);
    }
    postHoldings(posting, entry);
  }
  return { books, faults: [...posting.faults, ...overdrafts(posting, spenders)] };
}
