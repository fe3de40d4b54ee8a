import type { Prices, SourceTrial } from "../../desk/ports/prices.ts";
import { badInput, causeOf, DeskError, failed } from "../../domain/errors.ts";
import type { CalendarName } from "../../domain/market/bars.ts";
import { countThrough, type PriceHistory, valueAt } from "../../domain/market/bars.ts";
import { isStale, lastClosedSession, sessionOn } from "../../domain/market/calendar.ts";
import { historyAt, quoteOf } from "../../domain/market/history.ts";
import { priceOf } from "../../domain/money/decimal.ts";
import { addDays, type Day, dayNumber, dayOf, type Instant, instantOf } from "../../domain/time.ts";
import { phrase, sentences, type Text } from "../../domain/words/phrase.ts";
import { SHARED_ACCESS } from "../brokers/alpaca/keys.ts";
import { alpacaSource } from "../brokers/alpaca/price-source.ts";
import { liftBackOff } from "../web/service.ts";
import { cboe, fred } from "./sources/cboe-and-fred.ts";
import { frankfurter } from "./sources/frankfurter.ts";
import type { PriceSource } from "./sources/source.ts";
import { cachedSource, type Fetched } from "./sources/source-cache.ts";
import { tencent } from "./sources/tencent.ts";
import { tiingo } from "./sources/tiingo.ts";
import { yahoo } from "./sources/yahoo.ts";

/** In the order in which they are asked. */
export const PRICE_SOURCES: PriceSource[] = [
  yahoo,
  alpacaSource(SHARED_ACCESS),
  tiingo,
  tencent,
  frankfurter,
  cboe,
  fred,
];

/** What one source has for the desk's date. */
interface Offer extends Fetched {
  source: PriceSource;
  lastDay: Day;
  isFromCache: boolean;
}

const RATE_HOLDS_DAYS = 10;
const TRIAL_DAYS = 21;

function ageOf(fetchedAt: number): Text {
  const minutes = Math.max(0, Math.floor((Date.now() - fetchedAt) / 60_000));
  if (minutes < 120) return phrase("source.age.minutes", { count: minutes });
  const hours = Math.floor(minutes / 60);
  return hours < 48
    ? phrase("source.age.hours", { count: hours })
    : phrase("source.age.days", { count: Math.floor(hours / 24) });
}

/** Sooner than stale: where the hours are known, one missing session is reason to ask the next source. */
const isBehind = (day: Day, calendar: CalendarName, at: Instant): boolean =>
  calendar === "weekdays" ? isStale(day, calendar, at) : day < lastClosedSession(at, calendar).day;

/** The latest prices win. Among equals an answer beats the cache, and then the list's order decides. */
const byMerit = (a: Offer, b: Offer): number =>
  b.lastDay.localeCompare(a.lastDay) || Number(a.isFromCache) - Number(b.isFromCache);

function noPrices(symbol: string, errors: Map<PriceSource, DeskError>, lacks: Text[]): DeskError {
  const all = [...errors.values()];
  const [first] = all.filter(({ code }) => code !== "UNKNOWN_SYMBOL");
  if (!first) {
    const sources = [...errors.keys()].map(({ service }) => service.name);
    return badInput("UNKNOWN_SYMBOL", phrase("source.unknownSymbol", { sources, count: sources.length, symbol }));
  }
  if (all.every(({ code }) => code === "NO_PRICE" || code === "UNKNOWN_SYMBOL")) return first;
  return new DeskError(first.kind, first.code, sentences(...all.map(({ said }) => said), ...lacks));
}

async function trial(source: PriceSource): Promise<SourceTrial> {
  const { service, sample } = source;
  const tried = { source: service.name, symbol: sample };
  const lacks = await source.lacks?.();
  if (lacks) return { ...tried, problem: lacks };
  try {
    await liftBackOff(service);
    const since = addDays(instantOf(Date.now()).slice(0, 10), -TRIAL_DAYS);
    const series = await source.download(sample, since);
    const day = dayOf(series?.rows.at(-1)?.[0] ?? 0);
    if (day >= since) return { ...tried, day };
    throw failed(
      "NO_PRICE",
      series ? phrase("source.behind", { source: service.name }) : phrase("source.notListed", tried),
    );
  } catch (error) {
    return { ...tried, problem: causeOf(error) };
  }
}

/** Each symbol's whole history comes from one source: the first with current prices, or else the one with the latest. */
export function sourcedPrices(sources: PriceSource[] = PRICE_SOURCES): Prices {
  const listed = sources.map((source) => ({ source, load: cachedSource(source) }));

  async function choose(symbol: string, at: Instant): Promise<Offer> {
    const covering = listed.filter(({ source }) => source.covers(symbol));
    const usable: typeof listed = [];
    const lacking: Text[] = [];
    const offers: Offer[] = [];
    const errors = new Map<PriceSource, DeskError>();
    for (const { source, load } of covering) {
      const lacks = await source.lacks?.();
      if (lacks) {
        lacking.push(lacks);
        continue;
      }
      usable.push({ source, load });
      const { fetched, error } = await load(symbol, at);
      if (error) errors.set(source, error);
      if (!fetched) continue;
      try {
        const known = historyAt(fetched.history, at);
        const vetted = source.vet?.(known) ?? known;
        const lastDay = dayOf(valueAt(vetted.bars.days, vetted.bars.days.length - 1));
        const close = !source.isLive && vetted.calendar !== "weekdays" && sessionOn(lastDay, vetted.calendar)?.close;
        const history = { ...vetted, at: [at, close || instantOf(fetched.fetchedAt)].sort()[0] };
        offers.push({ ...fetched, history, source, lastDay, isFromCache: error !== null });
        if (!error && !isBehind(lastDay, history.calendar, at)) break;
      } catch (unfit) {
        if (!(unfit instanceof DeskError)) throw unfit;
        errors.set(source, error ?? unfit);
      }
    }
    const [best] = offers.sort(byMerit);
    if (!best) throw noPrices(symbol, errors, lacking);

    const { name: source } = best.source.service;
    const passed = usable.slice(
      0,
      usable.findIndex((entry) => entry.source === best.source),
    );
    if (!best.isFromCache && passed.length === 0) return best;
    const text = best.isFromCache
      ? sentences(
          phrase("source.cached", { source, age: ageOf(best.fetchedAt) }),
          ...[...errors.values()].map(({ said }) => said),
        )
      : sentences(
          phrase("source.standsIn", { source }),
          ...passed.map(
            (entry) => errors.get(entry.source)?.said ?? phrase("source.behind", { source: entry.source.service.name }),
          ),
        );
    return { ...best, history: { ...best.history, notes: [...(best.history.notes ?? []), { day: null, text }] } };
  }

  /** A dividend that is declared in another currency is changed at its ex-date's rate. */
  async function history(symbol: string, at: Instant): Promise<PriceHistory> {
    const { history: own, series, lastDay } = await choose(symbol, at);
    const [dividends, notes] = [[...own.dividends], [...(own.notes ?? [])]];
    const rates = new Map<string, Offer | null>();
    for (const { day, amount, currency = own.currency } of series.dividends ?? []) {
      if (currency === own.currency || day > lastDay) continue;
      if (!rates.has(currency)) rates.set(currency, await choose(`${currency}${own.currency}=X`, at).catch(() => null));
      const bars = rates.get(currency)?.history.bars;
      const index = bars ? countThrough(bars, dayNumber(day)) - 1 : -1;
      if (bars && dayNumber(day) - valueAt(bars.days, index) <= RATE_HOLDS_DAYS)
        dividends.push({ day, amount: priceOf(Number(amount) * valueAt(bars.close, index)).toString() });
      else notes.push({ day, text: phrase("source.dividendUnconverted", { symbol, day, currency }) });
    }
    return { ...own, dividends: dividends.sort((a, b) => a.day.localeCompare(b.day)), notes };
  }

  return {
    history,
    quote: async (symbol, at) => quoteOf((await choose(symbol, at)).history),
    trySources: () => Promise.all(sources.map(trial)),
  };
}
