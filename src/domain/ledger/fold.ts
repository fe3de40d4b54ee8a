import { marketDay } from "../market/calendar.ts";
import type { Currency } from "../money/currency.ts";
import type { DecimalText } from "../money/decimal.ts";
import { type Decimal, dec, ZERO } from "../money/decimal.ts";
import { formatMoney } from "../money/format.ts";
import { total } from "../money/unknown.ts";
import { phrase } from "../words/phrase.ts";
import type { Books, Fault } from "./books.ts";
import { bookWorth, quietDay, symbolsOf } from "./books.ts";
import { cashChanges, isFlow } from "./cash-changes.ts";
import type { BookEntry, BookEntryOf } from "./entries.ts";
import { isUnsettled } from "./entries.ts";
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
  price({ books, day }, { symbol, price, currency, effectiveAt: at }) {
    books.recordedPrices[symbol] = { price, currency, day, at };
  },
};

/** These change what a holding stands at, and none of it is the day's gain. */
const OUTSIDE_THE_DAY = new Set(["opening", "removal", "price", "rename"]);

export function postHoldings(posting: Posting, entry: BookEntry): void {
  const { books } = posting;
  const symbols = symbolsOf(entry);
  const isUnlisted = "instrument" in entry || symbols.some((symbol) => books.positions[symbol]?.instrument);
  const noteWorth = (sign: number): void => {
    for (const symbol of isUnlisted && !OUTSIDE_THE_DAY.has(entry.type) ? symbols : []) {
      const worth = bookWorth(books, symbol);
      if (worth) addTo(books.latest.unlisted, worth.currency, worth.amount.times(sign));
    }
  };
  noteWorth(-1);
  // The table gives each type its own poster, which the compiler cannot follow through a union.
  POSTERS[entry.type]?.(posting, entry as never);
  noteWorth(1);
}

function addTo(amounts: Record<Currency, DecimalText>, currency: Currency, change: Decimal): void {
  amounts[currency] = change.plus(amounts[currency] ?? 0).toString();
}

const copyOf = (books: Books): Books => ({
  ...books,
  positions: { ...books.positions },
  realized: { ...books.realized },
  recordedPrices: { ...books.recordedPrices },
  lastStopOut: { ...books.lastStopOut },
  latest: {
    day: books.latest.day,
    cash: { ...books.latest.cash },
    flows: { ...books.latest.flows },
    shares: { ...books.latest.shares },
    unlisted: { ...books.latest.unlisted },
  },
});

/** A fold that starts from `before`, and leaves it as it was. */
export const postingOn = (before: Books, onSale: Posting["onSale"]): Posting => ({
  books: copyOf(before),
  day: "",
  isLastDay: false,
  copied: new Set(),
  faults: [],
  onSale,
});

export interface Folded {
  books: Books;
  faults: Fault[];
}

interface FoldOptions {
  onSale?: Posting["onSale"];
  /** The holdings to work out, as `linkedSymbols` gives them. Cash is always worked out. */
  only?: ReadonlySet<string>;
}

/** Folds entries that are in effective order and not before `before.through`. `before` is left as it was. */
export function foldBooks(before: Books, entries: readonly BookEntry[], { onSale, only }: FoldOptions = {}): Folded {
  const last = entries.at(-1);
  if (!last) return { books: before, faults: [] };
  const posting = postingOn(before, onSale);
  const { books } = posting;
  const lastDay = marketDay(last.effectiveAt);
  posting.isLastDay = books.latest.day === lastDay;
  const cash = new Map(Object.entries(before.cash).map(([currency, amount]) => [currency, dec(amount)]));
  // Statements date rows but do not time them, so cash is judged once all rows of one moment are in.
  const spenders = new Map<Currency, number>();
  const closeMoment = (): void => {
    for (const [currency, seq] of spenders) {
      const short = (cash.get(currency) ?? ZERO).negated();
      if (short.lessThanOrEqualTo(0)) continue;
      const message = phrase("fault.overdrawn", { amount: formatMoney(short, currency), day: posting.day });
      posting.faults.push({ seq, code: "OVERDRAWN", subject: currency, shortfall: short.toString(), message });
    }
    spenders.clear();
  };
  for (const entry of entries) {
    if (entry.effectiveAt !== books.through) {
      closeMoment();
      books.through = entry.effectiveAt;
      const day = marketDay(entry.effectiveAt);
      if (day !== books.latest.day) books.latest = quietDay(day);
      posting.isLastDay = day === lastDay;
    }
    posting.day = entry.day ?? books.latest.day;
    for (const [currency, change] of cashChanges(entry)) {
      cash.set(currency, change.plus(cash.get(currency) ?? ZERO));
      if (posting.isLastDay) addTo(isFlow(entry) ? books.latest.flows : books.latest.cash, currency, change);
      if (change.isNegative() && !change.isZero()) spenders.set(currency, entry.seq);
    }
    if (isUnsettled(entry)) books.unsettled = [...books.unsettled, entry];
    if ("symbol" in entry && entry.symbol && (!only || only.has(entry.symbol))) postHoldings(posting, entry);
  }
  closeMoment();
  const realized = Object.values(books.realized);
  books.cash = Object.fromEntries([...cash].map(([currency, amount]) => [currency, amount.toString()]));
  books.realizedGain = total(realized.map(({ gain }) => gain));
  books.realizedCurrencyGain = total(realized.map(({ currencyGain }) => currencyGain));
  return { books, faults: posting.faults };
}
