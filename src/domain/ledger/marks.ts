import type { Quote } from "../market/bars.ts";
import { isStale, localDay, marketDay } from "../market/calendar.ts";
import { listingOf } from "../market/listing.ts";
import type { Currency } from "../money/currency.ts";
import { type DecimalText, dec, type Numeric } from "../money/decimal.ts";
import { type Maybe, times } from "../money/unknown.ts";
import type { Day, Instant } from "../time.ts";

export interface Rate {
  value: DecimalText;
  /** What it was when the day began. */
  previous: Maybe;
  day: Day;
  stale: boolean;
}

/** Prices at one moment, and each currency's rate to the base. */
export interface Marks {
  at: Instant;
  quotes: Record<string, Quote>;
  rates: Record<Currency, Rate | null>;
  /** The quotes that the rates were made from. */
  pairs?: Quote[];
}

export const quotesIn = ({ quotes, pairs = [] }: Marks): Quote[] => [...Object.values(quotes), ...pairs];

export const rateIn = ({ rates }: Marks, currency: Currency): Maybe => rates[currency]?.value ?? null;

/** Nothing is worth nothing at any rate, known or not. */
export function inBase(
  { rates }: Marks,
  amount: Numeric | null,
  currency: Currency,
  when: "value" | "previous" = "value",
): Maybe {
  if (amount === null) return null;
  const [exact, rate] = [dec(amount), rates[currency]?.[when] ?? null];
  if (exact.isZero()) return "0";
  return rate === "1" ? exact.toString() : times(exact, rate);
}

export const isQuoteStale = (marks: Marks, { day, calendar, currency }: Quote): boolean =>
  isStale(day, calendar, marks.at) || marks.rates[currency]?.stale === true;

/** Whether a price of `day` is today's, in New York or at the symbol's own exchange. */
export function isTodaysPrice(symbol: string, day: Day, at: Instant): boolean {
  if (day === marketDay(at)) return true;
  const timeZone = listingOf(symbol)?.timeZone;
  return timeZone !== undefined && day === localDay(at, timeZone);
}

/** A quote in another currency, for a holding that was booked in one and is quoted in another. */
export function priceIn(marks: Marks, quote: Pick<Quote, "price" | "currency">, currency: Currency): Maybe {
  if (quote.currency === currency) return quote.price;
  const [base, rate] = [inBase(marks, quote.price, quote.currency), rateIn(marks, currency)];
  return base === null || rate === null ? null : dec(base).dividedBy(rate).toSignificantDigits(10).toString();
}
