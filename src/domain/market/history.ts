import { failed } from "../errors.ts";
import { dec, priceOf } from "../money/decimal.ts";
import { DAY_MS, type Day, dayNumber, dayOf, type Instant } from "../time.ts";
import { type Bars, countThrough, type PriceHistory, type Quote, sliceBars, valueAt } from "./bars.ts";
import { asOfInstant, marketDay, sessionOn } from "./calendar.ts";
import { NEW_YORK } from "./listing.ts";

const dateFormats = new Map<string, Intl.DateTimeFormat>();

/** The date at an exchange. */
export function localDay(at: Instant, timeZone: string): Day {
  if (timeZone === NEW_YORK) return marketDay(at);
  // Swedish dates are ISO dates.
  const format = dateFormats.get(timeZone) ?? new Intl.DateTimeFormat("sv-SE", { timeZone });
  dateFormats.set(timeZone, format);
  return format.format(Date.parse(at));
}

/**
 * The last date whose bar shows at `at`. A US bar shows from its open. Elsewhere we do not know the hours: a bar
 * shows from 09:00 local time, by when a day pinned in New York has ended and Asia's next has not begun.
 */
function lastVisibleDay({ calendar, timeZone }: PriceHistory, at: Instant): Day {
  const day = marketDay(at);
  if (calendar === "us") return at < (sessionOn(day)?.open ?? at) ? dayOf(dayNumber(day) - 1) : day;
  // Auckland opens before New York closes, but a pinned date must not see tomorrow.
  if (at === asOfInstant(day)) return day;
  return localDay(new Date(Date.parse(at) - (9 * DAY_MS) / 24).toISOString(), timeZone);
}

/** Prices times `factor`, and volumes divided by it. */
function rescaled(bars: Bars, factor: number): Bars {
  if (factor === 1) return bars;
  const scale = (column: Float64Array): Float64Array => column.map((price) => price * factor);
  return {
    days: bars.days,
    open: scale(bars.open),
    high: scale(bars.high),
    low: scale(bars.low),
    close: scale(bars.close),
    volume: bars.volume.map((volume) => volume / factor),
  };
}

/** How many of today's shares one share at the close of `day` has become. */
export const splitFactorSince = (splits: PriceHistory["splits"], day: Day): number =>
  splits
    .filter((split) => split.day > day)
    .reduce((factor, { to, from }) => factor.times(to).dividedBy(from), dec(1))
    .toNumber();

/**
 * A history as it stood at `at`: nothing later shows, and the splits that came later are undone. Every source answers
 * through this, and keeps its own bars as it got them.
 */
export function historyAt(history: PriceHistory, at: Instant): PriceHistory {
  const { symbol, bars, splits, dividends } = history;
  const count = countThrough(bars, dayNumber(lastVisibleDay(history, at)));
  if (count === 0) {
    const first = bars.days.length > 0 ? ` Its prices start on ${dayOf(valueAt(bars.days, 0))}.` : "";
    throw failed("NO_PRICE", `${symbol} has no price on or before ${marketDay(at)}.${first}`);
  }
  const lastDay = dayOf(valueAt(bars.days, count - 1));
  return {
    ...history,
    bars: rescaled(sliceBars(bars, 0, count), splitFactorSince(splits, lastDay)),
    splits: splits.filter(({ day }) => day <= lastDay),
    dividends: dividends.filter(({ day }) => day <= lastDay),
  };
}

/** The last bar as a quote. */
export function quoteOf({ symbol, currency, calendar, bars, source, notes = [] }: PriceHistory): Quote {
  const last = bars.days.length - 1;
  const day = dayOf(valueAt(bars.days, last));
  const closeAt = (index: number): string => priceOf(valueAt(bars.close, index)).toString();
  return {
    symbol,
    currency,
    price: closeAt(last),
    ask: null,
    previousClose: last > 0 ? closeAt(last - 1) : null,
    day,
    calendar,
    at: null,
    source,
    notes: notes.filter((note) => (note.day ?? day) >= day),
  };
}
