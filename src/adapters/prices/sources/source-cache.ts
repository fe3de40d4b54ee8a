import { badInput, DeskError } from "../../../domain/errors.ts";
import { type PriceHistory, sliceBars } from "../../../domain/market/bars.ts";
import { isInSession, lastClosedSession, sessionOn } from "../../../domain/market/calendar.ts";
import { DAY_MS, dayNumber, dayOf, type Instant } from "../../../domain/time.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { type Cached, readCache, writeCache } from "../../web/disk-cache.ts";
import { type Kept, refresh } from "./refresh.ts";
import { historyOf } from "./series-history.ts";
import type { PriceSource, Series } from "./source.ts";

const MINUTE_MS = 60_000;
const FRESH_WHILE_TRADING_MS = MINUTE_MS / 2;
const FRESH_WITH_NO_CALENDAR_MS = 5 * MINUTE_MS;
/** How often a source of daily closes is asked for one that it does not have yet. */
const FRESH_DAILY_MS = 60 * MINUTE_MS;
/** Closing auctions take some minutes to reach the chart. */
const SETTLING_MS = 30 * MINUTE_MS;

export interface Fetched {
  series: Series;
  history: PriceHistory;
  fetchedAt: number;
}

/** With both, the source failed and the cache has what it last gave. */
export type Outcome = { fetched: Fetched; error: null } | { fetched: Fetched | null; error: DeskError };

type Entry = Cached<Kept> & { fetched: Fetched | null };

/** Whether prices fetched then can still be the prices at `at`. */
function isCurrent({ isLive }: PriceSource, { fetchedAt, fetched }: Entry, at: Instant): boolean {
  const age = Date.now() - fetchedAt;
  // Written by a clock that has since been set back.
  if (age < -MINUTE_MS) return false;
  if (age < (isLive ? FRESH_WHILE_TRADING_MS : FRESH_DAILY_MS)) return true;
  if (!fetched) return false;
  const { calendar, bars } = fetched.history;
  if (fetchedAt - Date.parse(at) > DAY_MS) return true;
  if (calendar === "weekdays") return age < FRESH_WITH_NO_CALENDAR_MS;
  const { day, close } = lastClosedSession(at, calendar);
  const hasLastSession = (bars.days.at(-1) ?? 0) >= dayNumber(day);
  return hasLastSession && !(isLive && isInSession(at, calendar)) && fetchedAt > Date.parse(close) + SETTLING_MS;
}

/** A bar that was fetched during its session is not that session's close. */
function withoutUnfinished(fetched: Fetched): Fetched {
  const { history, fetchedAt } = fetched;
  const count = history.bars.days.length;
  const session =
    history.calendar !== "weekdays" && sessionOn(dayOf(history.bars.days[count - 1] ?? 0), history.calendar);
  const close = session ? Date.parse(session.close) : Number.NaN;
  return fetchedAt < close && close < Date.now()
    ? { ...fetched, history: { ...history, bars: sliceBars(history.bars, 0, count - 1) } }
    : fetched;
}

/** One source behind its own cache, so that no series holds bars from two. */
export function cachedSource(source: PriceSource): (symbol: string, at: Instant) => Promise<Outcome> {
  const { name } = source.service;
  const entries = new Map<string, Entry>();
  const turns = new Map<string, Promise<unknown>>();

  function entryOf(symbol: string, cached: Cached<Kept>): Entry {
    const { series } = cached.value;
    const history = series && historyOf(name, source.basis, symbol, series);
    return { ...cached, fetched: history && { series, history, fetchedAt: cached.fetchedAt } };
  }

  async function load(symbol: string, at: Instant): Promise<Outcome> {
    const key = `prices-${name}-${symbol}`;
    let entry = entries.get(symbol);
    if (!entry || !isCurrent(source, entry, at)) {
      // Another process may have fetched it since. A cache that does not parse is an empty one.
      const read = readCache<Kept>(key).then((cached) => cached && entryOf(symbol, cached));
      entry = (await read.catch(() => null)) ?? entry;
    }
    const unlisted = (): DeskError => badInput("UNKNOWN_SYMBOL", phrase("source.notListed", { source: name, symbol }));
    try {
      if (!entry || !isCurrent(source, entry, at)) {
        const kept = await refresh(source, symbol, entry?.value);
        // A source drops a delisted share, and at times a listed one. The past is worth keeping either way.
        if (!kept.series?.rows.length && entry?.fetched?.series.rows.length) throw unlisted();
        if (!kept.series && source.isLive) throw unlisted();
        entry = entryOf(symbol, await writeCache(key, kept));
      }
      return entry.fetched ? { fetched: entry.fetched, error: null } : { fetched: null, error: unlisted() };
    } catch (error) {
      if (!(error instanceof DeskError)) throw error;
      return { fetched: entry?.fetched ? withoutUnfinished(entry.fetched) : null, error };
    } finally {
      if (entry) entries.set(symbol, entry);
    }
  }

  // Calls for one symbol queue up, so that they share one download.
  return (symbol, at) => {
    const outcome = Promise.resolve(turns.get(symbol)).then(() => load(symbol, at));
    turns.set(
      symbol,
      outcome.catch(() => {}),
    );
    return outcome;
  };
}
