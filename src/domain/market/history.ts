import { failed } from "../errors.ts";
import { priceOf } from "../money/decimal.ts";
import { addDays, DAY_MS, type Day, dayNumber, dayOf, type Instant, instantOf } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import { phrase, sentences, textOf } from "../words/phrase.ts";
import { withoutBadBars } from "./bad-bars.ts";
import type { PriceNote } from "./bars.ts";
import { countThrough, type PriceHistory, type Quote, sliceBars, splitBars, valueAt } from "./bars.ts";
import { isPinned, lastBegunDay, localDay, marketDay } from "./calendar.ts";
import { splitFactorSince } from "./splits.ts";

/**
 * The last date whose bar shows at `at`, which is from its open. Where we do not know the hours, a bar shows from 09:00
 * local time.
 */
function lastVisibleDay({ calendar, timeZone }: PriceHistory, at: Instant): Day {
  if (calendar !== "weekdays") return lastBegunDay(at, calendar);
  // Auckland opens before New York closes, but a pinned date must not see tomorrow.
  return isPinned(at) ? marketDay(at) : localDay(instantOf(Date.parse(at) - (9 * DAY_MS) / 24), timeZone);
}

/**
 * A history as it stood at `at`: nothing later shows, the splits that came later are undone, and no bad bar is left.
 * Every source answers through this, and keeps its own bars as it got them.
 */
export function historyAt(history: PriceHistory, at: Instant): PriceHistory {
  const { symbol, bars, splits, dividends, notes = [] } = history;
  const visible = lastVisibleDay(history, at);
  const count = countThrough(bars, dayNumber(visible));
  if (count === 0) {
    const start = bars.days.length > 0 && phrase("market.startsOn", { day: dayOf(valueAt(bars.days, 0)) });
    const why = notes.filter(({ day }) => day === null).map(({ text }) => text);
    throw failed("NO_PRICE", sentences(phrase("market.noPriceYet", { symbol, day: marketDay(at) }), start, ...why));
  }
  const lastDay = dayOf(valueAt(bars.days, count - 1));
  return withoutBadBars({
    ...history,
    bars: splitBars(sliceBars(bars, 0, count), 1 / splitFactorSince(splits, visible)),
    splits: splits.filter(({ day }) => day <= visible),
    dividends: dividends.filter(({ day }) => day <= lastDay),
    notes: notes.filter(({ day }) => (day ?? visible) <= visible),
  });
}

const NOTED_FOR_DAYS = 30;

/** The notes that bear on the prices from a day on. */
export const notesSince = ({ notes = [] }: Pick<PriceHistory, "notes">, since: Day): PriceNote[] =>
  notes.filter(({ day }) => (day ?? since) >= since);

/** The last bar as a quote. */
export function quoteOf(history: PriceHistory): Quote {
  const { symbol, currency, calendar, bars, source } = history;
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
    at: history.at ?? null,
    source,
    notes: notesSince(history, addDays(day, -NOTED_FOR_DAYS)),
  };
}

/** What the notes of some histories or quotes say, each thing once. */
export function textsOfNotes(priced: readonly Pick<PriceHistory, "notes">[]): Text[] {
  const texts = priced.flatMap(({ notes = [] }) => notes.map(({ text }) => text));
  return [...new Map(texts.map((text) => [textOf(text), text])).values()];
}
