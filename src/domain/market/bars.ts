import type { Currency } from "../money/currency.ts";
import type { DecimalText } from "../money/decimal.ts";
import type { Day, Instant } from "../time.ts";
import type { Text } from "../words/phrase.ts";

/** Daily bars in columns, oldest first. `days` holds day numbers. An unknown volume is NaN. */
export interface Bars {
  days: Int32Array;
  open: Float64Array;
  high: Float64Array;
  low: Float64Array;
  close: Float64Array;
  volume: Float64Array;
}

/** From the open of `day`, every `from` shares are `to` shares. */
export interface Split {
  day: Day;
  to: DecimalText;
  from: DecimalText;
}

/** Paid on shares held at the close before `day`. The amount is per share, as paid then. */
export interface Dividend {
  day: Day;
  amount: DecimalText;
}

/** Whose hours and holidays a symbol keeps. `weekdays` is for those whose hours we do not know. Tickets store these. */
export type CalendarName =
  "us" | "weekdays" | "london" | "xetra" | "euronext" | "toronto" | "sydney" | "tokyo" | "hong-kong" | "china";

/** What the owner should know of some prices, such as a bar that was set aside, or that they came from the cache. */
export interface PriceNote {
  /** The bar that it is about, or null when it is about them all. */
  day: Day | null;
  text: Text;
}

/** What was known of a symbol at one moment. Prices are in major units: pounds, never pence. */
export interface PriceHistory {
  symbol: string;
  name: string | null;
  currency: Currency;
  timeZone: string;
  calendar: CalendarName;
  /** Adjusted for `splits` and no later one, so the last bar is as it traded. */
  bars: Bars;
  splits: Split[];
  dividends: Dividend[];
  source: string;
  /** When its last price was current, where the source says. */
  at?: Instant;
  notes?: PriceNote[];
}

export interface Quote {
  symbol: string;
  currency: Currency;
  price: DecimalText;
  /** Null where the source gives none; the price then stands in for it. */
  ask: DecimalText | null;
  /** The close of the session before `day`. */
  previousClose: DecimalText | null;
  /** The trading date that the price belongs to. */
  day: Day;
  calendar: CalendarName;
  /** When the price was current, where the source says. */
  at: Instant | null;
  /** Absent for a price that the owner recorded. */
  source?: string;
  /** Those of its history's notes that bear on this price. */
  notes?: PriceNote[];
}

/** How many bars fall on or before a day number. */
export function countThrough(bars: Bars, day: number): number {
  let low = 0;
  let high = bars.days.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((bars.days[middle] ?? day) <= day) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A view, not a copy. */
export function sliceBars(bars: Bars, start: number, end: number): Bars {
  return {
    days: bars.days.subarray(start, end),
    open: bars.open.subarray(start, end),
    high: bars.high.subarray(start, end),
    low: bars.low.subarray(start, end),
    close: bars.close.subarray(start, end),
    volume: bars.volume.subarray(start, end),
  };
}

/** Prices times each bar's factor. Volumes stay as they are. */
export function scaleBars(bars: Bars, factorAt: (index: number) => number): Bars {
  const scaled = (column: Float64Array): Float64Array => column.map((price, index) => price * factorAt(index));
  const { days, open, high, low, close, volume } = bars;
  return { days, open: scaled(open), high: scaled(high), low: scaled(low), close: scaled(close), volume };
}

/** The first `count` bars in other shares, of which each of the old ones is `ratio`. */
export function splitBars(bars: Bars, ratio: number, count = bars.days.length): Bars {
  if (ratio === 1) return bars;
  const scaled = (column: Float64Array): Float64Array =>
    column.map((price, index) => (index < count ? price / ratio : price));
  const { days, open, high, low, close } = bars;
  const volume = bars.volume.map((shares, index) => (index < count ? shares * ratio : shares));
  return { days, open: scaled(open), high: scaled(high), low: scaled(low), close: scaled(close), volume };
}

/** A copy with only the bars that are wanted. */
export function filterBars(bars: Bars, isWanted: (index: number) => boolean): Bars {
  const kept = (column: Float64Array): Float64Array => column.filter((_, index) => isWanted(index));
  return {
    days: bars.days.filter((_, index) => isWanted(index)),
    open: kept(bars.open),
    high: kept(bars.high),
    low: kept(bars.low),
    close: kept(bars.close),
    volume: kept(bars.volume),
  };
}

export interface Bar {
  day: number;
  open: number;
  high: number;
  low: number;
  close: number;
  volume: number;
}

/**
 * A column's value, or NaN outside it, so that a missing bar fails every comparison. It takes only these two kinds of
 * array: once it has seen more than a few, every loop that calls it runs several times slower.
 */
export const valueAt = (column: Float64Array | Int32Array, index: number): number => column[index] ?? Number.NaN;

export const barAt = (bars: Bars, index: number): Bar => ({
  day: valueAt(bars.days, index),
  open: valueAt(bars.open, index),
  high: valueAt(bars.high, index),
  low: valueAt(bars.low, index),
  close: valueAt(bars.close, index),
  volume: valueAt(bars.volume, index),
});
