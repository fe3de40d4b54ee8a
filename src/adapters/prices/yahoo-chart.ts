import { IANAZone } from "luxon";
import * as z from "zod";
import { badInput, type DeskError, failed } from "../../domain/errors.ts";
import { type PriceHistory, sliceBars } from "../../domain/market/bars.ts";
import { listingOf, NEW_YORK } from "../../domain/market/listing.ts";
import { splitFactorSince } from "../../domain/market/splits.ts";
import { majorUnit } from "../../domain/money/currency.ts";
import { priceOf } from "../../domain/money/decimal.ts";
import { dayOf } from "../../domain/time.ts";
import { emptyBars, setBar } from "./bar-rows.ts";

const column = z.array(z.number().nullable()).default([]);
const unixTime = z.number().min(-1e10).max(1e10);
const dated = { date: unixTime };
const positive = z.number().positive();

const chartReply = z.object({
  chart: z.object({
    result: z
      .array(
        z.object({
          meta: z.object({
            currency: z.string().nullish(),
            exchangeTimezoneName: z.string().refine((name) => IANAZone.create(name).isValid),
            longName: z.string().nullish(),
            shortName: z.string().nullish(),
          }),
          timestamp: z.array(unixTime).default([]),
          events: z
            .object({
              splits: z
                .record(z.string(), z.object({ ...dated, numerator: positive, denominator: positive }))
                .default({}),
              dividends: z.record(z.string(), z.object({ ...dated, amount: z.number() })).default({}),
            })
            .prefault({}),
          indicators: z.object({
            quote: z.array(z.object({ open: column, high: column, low: column, close: column, volume: column })),
          }),
        }),
      )
      .nullable(),
  }),
});

const DAY_SECONDS = 86_400;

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
const asQuoted = (value: number | null | undefined): number => (value ? Number(value.toPrecision(7)) : Number.NaN);

/** Yahoo's chart reply, whose prices and dividends are adjusted for splits. */
export function readChart(symbol: string, reply: unknown): PriceHistory {
  const parsed = chartReply.safeParse(reply);
  const badReply = (problem: string): DeskError =>
    failed("BAD_REPLY", `Yahoo's reply for ${symbol} ${problem}. Try again later, or use --prices DIR.`);
  if (!parsed.success) throw badReply("is not a price chart");
  const [chart] = parsed.data.chart.result ?? [];
  const [quote] = chart?.indicators.quote ?? [];
  if (!chart?.meta.currency || !quote) {
    throw badInput(
      "UNKNOWN_SYMBOL",
      `Yahoo has no prices for ${symbol}. Spell it as Yahoo does, such as BRK-B or BHP.AX.`,
    );
  }
  const { currency, divisor } = majorUnit(chart.meta.currency);
  const timeZone = chart.meta.exchangeTimezoneName;
  const dayAt = exchangeDays(timeZone);

  const bars = emptyBars(chart.timestamp.length);
  let count = 0;
  chart.timestamp.forEach((seconds, index) => {
    const close = asQuoted(quote.close[index]);
    if (!(close > 0)) return;
    const day = dayAt(seconds);
    if (day < (bars.days[count - 1] ?? day)) throw badReply("has its days out of order");
    // The live price can come as a second bar for its day.
    if (count > 0 && bars.days[count - 1] === day) count--;
    const [open, high, low] = [asQuoted(quote.open[index]), asQuoted(quote.high[index]), asQuoted(quote.low[index])];
    setBar(bars, count++, day, { open, high, low, close, volume: quote.volume[index] ?? Number.NaN }, divisor);
  });

  const byDate = <Event extends { date: number }>(events: Record<string, Event>): Event[] =>
    Object.values(events).sort((a, b) => a.date - b.date);
  const splits = byDate(chart.events.splits).map(({ date, numerator, denominator }) => ({
    day: dayOf(dayAt(date)),
    to: String(numerator),
    from: String(denominator),
  }));
  const dividends = byDate(chart.events.dividends).map(({ date, amount }) => {
    const day = dayOf(dayAt(date));
    return { day, amount: priceOf((amount * splitFactorSince(splits, day)) / divisor).toString() };
  });
  return {
    symbol,
    name: chart.meta.longName ?? chart.meta.shortName ?? null,
    currency,
    timeZone,
    calendar: timeZone === NEW_YORK ? (listingOf(symbol)?.calendar ?? "weekdays") : "weekdays",
    bars: sliceBars(bars, 0, count),
    splits,
    dividends,
    source: "Yahoo",
  };
}
