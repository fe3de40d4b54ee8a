import { IANAZone } from "luxon";
import * as z from "zod";
import { splitFactorSince } from "../../../domain/market/splits.ts";
import { majorUnit } from "../../../domain/money/currency.ts";
import { priceOf } from "../../../domain/money/decimal.ts";
import { DAY_MS, dayNumber, dayOf } from "../../../domain/time.ts";
import { ask, readReply } from "../../web/service.ts";
import { YAHOO, YAHOO_HOST } from "../../web/yahoo.ts";
import { FIRST_DAY, inOrder, type PriceSource, type Row, type Series } from "./source.ts";

const column = z.array(z.number().nullable()).default([]);
const unixTime = z.number().min(-1e10).max(1e10);
const positive = z.number().positive();
const figure = positive.nullable().catch(null);
const unit = z.string().regex(/^[A-Za-z]{3}$/);

const split = z.object({ date: unixTime, numerator: positive, denominator: positive });
const dividend = z.object({ date: unixTime, amount: z.number(), currency: unit.nullable().catch(null) });

const chart = z.object({
  meta: z.object({
    currency: unit.nullable().catch(null),
    exchangeTimezoneName: z.string().refine((name) => IANAZone.create(name).isValid),
    longName: z.string().nullish(),
    shortName: z.string().nullish(),
    regularMarketTime: unixTime.nullable().catch(null),
    regularMarketPrice: figure,
    regularMarketDayHigh: figure,
    regularMarketDayLow: figure,
    regularMarketVolume: figure,
  }),
  timestamp: z.array(unixTime).default([]),
  events: z
    .object({ splits: z.record(z.string(), split).default({}), dividends: z.record(z.string(), dividend).default({}) })
    .prefault({}),
  indicators: z.object({
    quote: z.array(z.object({ open: column, high: column, low: column, close: column, volume: column })),
  }),
});

const reply = z.object({ chart: z.object({ result: z.array(chart).nullable() }) });

const DAY_SECONDS = 86_400;
/** Auckland's bar is stamped three hours before its date begins in UTC. */
const EARLIEST_STAMP_SECONDS = 4 * 3600;
const LONG_WEEKEND_DAYS = 4;

/** Maps Unix seconds to the day number at an exchange. Zone look-ups are slow, so one serves a month with no change. */
function exchangeDays(timeZone: string): (seconds: number) => number {
  const zone = IANAZone.create(timeZone);
  const MONTH_SECONDS = 30 * DAY_SECONDS;
  const offsets = new Map<number, number>();
  const offsetIn = (month: number): number => {
    const offset = offsets.get(month) ?? zone.offset(month * MONTH_SECONDS * 1000);
    offsets.set(month, offset);
    return offset;
  };
  return (seconds) => {
    const month = Math.floor(seconds / MONTH_SECONDS);
    const minutes = offsetIn(month) === offsetIn(month + 1) ? offsetIn(month) : zone.offset(seconds * 1000);
    return Math.floor((seconds + minutes * 60) / DAY_SECONDS);
  };
}

/** Yahoo sends 32-bit floats, as in 129.0399932861328. Seven digits are all that they hold. */
const asQuoted = (value: number | null | undefined): number | null => (value ? Number(value.toPrecision(7)) : null);

/** The last bar can stay empty until the next open, while the chart's heading already has that session's close. */
function rowFromHeading(meta: z.output<typeof chart>["meta"], day: number, rows: Row[]): Row[] {
  const { regularMarketPrice, regularMarketDayHigh, regularMarketDayLow, regularMarketVolume } = meta;
  const [lastDay = Number.NaN, open = null, high, low, close, volume] = rows.at(-1) ?? [];
  // A fund's value is stamped the morning after its day and has no volume, so it starts no bar.
  const isMissing = regularMarketVolume !== null && day > lastDay && day - lastDay <= LONG_WEEKEND_DAYS;
  if (!regularMarketPrice || !(isMissing || (day === lastDay && !close))) return [];
  return isMissing
    ? [[day, null, regularMarketDayHigh, regularMarketDayLow, regularMarketPrice, regularMarketVolume]]
    : [
        [
          day,
          open,
          high ?? regularMarketDayHigh,
          low ?? regularMarketDayLow,
          regularMarketPrice,
          volume || regularMarketVolume,
        ],
      ];
}

/** A chart's prices and dividends are adjusted for splits. */
export function readChart(body: string): Series | null {
  const [found] = reply.parse(JSON.parse(body)).chart.result ?? [];
  const [quote] = found?.indicators.quote ?? [];
  if (!found?.meta.currency || !quote) return null;
  const { meta, timestamp, events } = found;
  const own = majorUnit(found.meta.currency);
  const dayAt = exchangeDays(meta.exchangeTimezoneName);
  const rows = timestamp.map(
    (seconds, at): Row => [
      dayAt(seconds),
      asQuoted(quote.open[at]),
      asQuoted(quote.high[at]),
      asQuoted(quote.low[at]),
      asQuoted(quote.close[at]) ?? 0,
      quote.volume[at] ?? null,
    ],
  );
  const byDate = <Event extends { date: number }>(dated: Record<string, Event>): Event[] =>
    Object.values(dated).sort((a, b) => a.date - b.date);
  const splits = byDate(events.splits).map(({ date, numerator, denominator }) => ({
    day: dayOf(dayAt(date)),
    to: String(numerator),
    from: String(denominator),
  }));
  const dividends = byDate(events.dividends).map(({ date, amount, currency: named }) => {
    const day = dayOf(dayAt(date));
    const { currency, divisor } = named ? majorUnit(named) : own;
    const paid = priceOf((amount * splitFactorSince(splits, day)) / divisor).toString();
    return { day, amount: paid, ...(currency !== own.currency && { currency }) };
  });
  return {
    name: meta.longName ?? meta.shortName,
    unit: found.meta.currency,
    timeZone: meta.exchangeTimezoneName,
    rows: inOrder([
      ...rows,
      ...(meta.regularMarketTime ? rowFromHeading(meta, dayAt(meta.regularMarketTime), rows) : []),
    ]),
    splits,
    dividends,
  };
}

export const yahoo: PriceSource = {
  service: YAHOO,
  basis: "split-adjusted",
  isLive: true,
  sample: "SPY",
  covers: () => true,
  async download(symbol, since) {
    const query = new URLSearchParams({
      period1: String(dayNumber(since ?? FIRST_DAY) * DAY_SECONDS - EARLIEST_STAMP_SECONDS),
      period2: String(Math.ceil((Date.now() + DAY_MS) / 1000)),
      interval: "1d",
      events: "div|split",
    });
    const address = `${YAHOO_HOST}/v8/finance/chart/${encodeURIComponent(symbol)}?${query}`;
    return readReply(YAHOO, await ask(YAHOO, address), readChart);
  },
};
