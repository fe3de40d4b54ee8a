import { marketDay } from "../market/calendar.ts";
import type { Currency } from "../money/currency.ts";
import { type Decimal, dec, sum } from "../money/decimal.ts";
import { dayNumber } from "../time.ts";
import { type Books, EMPTY_BOOKS } from "./books.ts";
import { cashChanges } from "./cash-changes.ts";
import { type BookEntry, OPENING_TIME } from "./entries.ts";
import { foldBooks } from "./fold.ts";
import type { Close } from "./returns.ts";

/** A price in the base currency, as it traded, and the day that it is from. */
export interface Mark {
  day: number;
  value: number;
}

export interface PastMarket {
  feed(symbol: string, day: number): Mark | null;
  /** To the base currency. NaN when unknown. */
  rate(currency: Currency, day: number): number;
  isWatchOnly(symbol: string): boolean;
}

type Noted = Record<string, { day: number; price: number; currency: Currency; recorded: boolean }>;

function byDay(entries: readonly BookEntry[], today: number): Map<number, BookEntry[]> {
  const dated = entries.find(({ effectiveAt }) => effectiveAt !== OPENING_TIME);
  const dayOfEntry = ({ effectiveAt }: BookEntry): number => dayNumber(marketDay(effectiveAt));
  const days = new Map<number, BookEntry[]>();
  for (const entry of entries) {
    // Opening cash has no date of its own: it counts from the first thing that happened.
    const day = Math.min(
      today,
      entry.effectiveAt !== OPENING_TIME ? dayOfEntry(entry) : dated ? dayOfEntry(dated) : today,
    );
    if (!days.get(day)?.push(entry)) days.set(day, [entry]);
  }
  return days;
}

/** Keeps the prices that the books themselves witness, for days that a feed does not cover. Gives the day's splits. */
function note(noted: Noted, entries: readonly BookEntry[], day: number): Record<string, number> {
  const splits: Record<string, number> = {};
  for (const entry of entries) {
    if (entry.type === "split") {
      const [ratio, known] = [Number(entry.to) / Number(entry.from), noted[entry.symbol]];
      splits[entry.symbol] = ratio * (splits[entry.symbol] ?? 1);
      if (known && !(known.recorded && known.day === day)) known.price /= ratio;
    } else if (entry.type === "price" || entry.type === "trade" || (entry.type === "opening" && !noted[entry.symbol])) {
      const known = noted[entry.symbol];
      if (entry.type !== "price" && known?.recorded && known.day === day) continue;
      // An opening's price is an old cost, so any quote is better.
      noted[entry.symbol] = {
        day: entry.type === "opening" ? 0 : day,
        price: Number(entry.price),
        currency: entry.currency,
        recorded: entry.type === "price",
      };
    }
  }
  return splits;
}

function valuer(
  market: PastMarket,
  noted: Noted,
  day: number,
): { rate(currency: Currency): number; price(symbol: string): number } {
  const rate = (currency: Currency): number => market.rate(currency, day);
  return {
    rate,
    price(symbol) {
      if (market.isWatchOnly(symbol)) return 0;
      const [fed, known] = [market.feed(symbol, day), noted[symbol]];
      return fed && fed.day >= (known?.day ?? 0) ? fed.value : known ? known.price * rate(known.currency) : Number.NaN;
    },
  };
}

type Valuer = ReturnType<typeof valuer>;

function worth({ cash, positions }: Books, { rate, price }: Valuer, splits: Record<string, number> = {}): number {
  let value = 0;
  for (const [currency, amount] of Object.entries(cash)) if (amount !== "0") value += Number(amount) * rate(currency);
  for (const { symbol, quantity } of Object.values(positions))
    value += Number(quantity) * (splits[symbol] ?? 1) * price(symbol);
  return value;
}

function cashMoved(entry: BookEntry, { rate }: Valuer): Decimal {
  const booked = "rate" in entry ? entry.rate : null;
  return sum(cashChanges(entry).map(([currency, change]) => change.times(booked ?? rate(currency))));
}

/** Shares that arrive or leave count at that day's price. A watch-only holding is outside the account. */
function flowOf(entry: BookEntry, market: PastMarket, values: Valuer): Decimal {
  if (entry.type === "opening" || entry.type === "removal") {
    return dec(values.price(entry.symbol))
      .times(entry.quantity)
      .times(entry.type === "opening" ? 1 : -1)
      .toDecimalPlaces(2);
  }
  const outside =
    entry.type === "deposit" ||
    entry.type === "withdrawal" ||
    (entry.type === "trade" && market.isWatchOnly(entry.symbol));
  return outside ? cashMoved(entry, values) : dec(0);
}

/** The account's value on each day from its first entry through `today`, and the exact sum of its flows. */
export function dailyCloses(
  entries: readonly BookEntry[],
  market: PastMarket,
  today: number,
): { closes: Close[]; netFlow: Decimal } {
  const days = byDay(entries, today);
  const [first = today + 1] = days.keys();
  const noted: Noted = {};
  const closes: Close[] = [];
  let [books, netFlow] = [EMPTY_BOOKS, dec(0)];
  for (let day = first; day <= today; day++) {
    const made = days.get(day) ?? [];
    const splits = note(noted, made, day);
    const values = valuer(market, noted, day);
    const flow = sum(made.map((entry) => flowOf(entry, market, values)));
    const earned = sum(
      made.filter(({ type }) => type === "income" || type === "fee").map((entry) => cashMoved(entry, values)),
    );
    const beforeFlow = flow.greaterThan(0) && day > first ? worth(books, values, splits) + earned.toNumber() : 0;
    books = foldBooks(books, made).books;
    closes.push({ day, equity: worth(books, values), flow: flow.toNumber(), beforeFlow });
    netFlow = netFlow.plus(flow);
  }
  return { closes, netFlow };
}
