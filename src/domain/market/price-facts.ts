import type { Currency } from "../money/currency.ts";
import { type Day, dayOf, type Instant } from "../time.ts";
import { ENGLISH } from "../words/english.ts";
import { type PriceHistory, sliceBars, valueAt } from "./bars.ts";
import { type Fact, type FactUnit, factsOf } from "./fact.ts";
import { atr, bollinger, ema, macd, rsi } from "./indicators.ts";
import { type Odds, oddsOf, type PathShapes } from "./odds.ts";
import { percentileAt, type Regime, regimeAt, regimeColumns, spikeAt } from "./regime.ts";
import { deviation, mean, orNull } from "./statistics.ts";
import { totalReturn } from "./total-return.ts";

export const INDICATORS = {
  sma20: [ENGLISH["indicator.sma20"], "price"],
  sma50: [ENGLISH["indicator.sma50"], "price"],
  sma200: [ENGLISH["indicator.sma200"], "price"],
  ema20: [ENGLISH["indicator.ema20"], "price"],
  rsi14: [ENGLISH["indicator.rsi14"], "points"],
  atr14: [ENGLISH["indicator.atr14"], "price"],
  macd: [ENGLISH["indicator.macd"], "points"],
  macdSignal: [ENGLISH["indicator.macdSignal"], "points"],
  bollingerUpper: [ENGLISH["indicator.bollingerUpper"], "price"],
  bollingerLower: [ENGLISH["indicator.bollingerLower"], "price"],
  support: [ENGLISH["indicator.support"], "price"],
  resistance: [ENGLISH["indicator.resistance"], "price"],
  low52w: [ENGLISH["indicator.low52w"], "price"],
  high52w: [ENGLISH["indicator.high52w"], "price"],
  range52w: [ENGLISH["indicator.range52w"], "share"],
  drawdown: [ENGLISH["indicator.drawdown"], "change"],
  change30: [ENGLISH["indicator.change30"], "change"],
  volatility: [ENGLISH["indicator.volatility"], "share"],
  spike: [ENGLISH["indicator.spike"], "times"],
  relativeVolume: [ENGLISH["indicator.relativeVolume"], "times"],
  percentile: [ENGLISH["indicator.percentile"], "share"],
  trend: [ENGLISH["indicator.trend"], "points"],
} as const satisfies Record<string, [label: string, unit: FactUnit]>;

export type IndicatorId = keyof typeof INDICATORS;

export interface PriceFacts {
  symbol: string;
  name: string | null;
  currency: Currency;
  asOf: Day;
  close: number;
  bars: number;
  regime: Regime;
  /** Null where the history is too short. */
  indicators: Record<IndicatorId, number | null>;
  odds: Odds[];
  shapes: PathShapes | null;
}

const YEAR_BARS = 252;
// Smoothing forgets a bar this old to far below a float's last digit.
const MEMORY_BARS = 1000;

export function priceFacts(history: PriceHistory): PriceFacts {
  const { symbol, name, currency, bars: all } = history;
  const count = all.days.length;
  const columns = regimeColumns(all);
  const bars = sliceBars(all, Math.max(0, count - MEMORY_BARS), count);
  const last = (column: Float64Array | Int32Array): number => valueAt(column, column.length - 1);
  const recent = (column: Float64Array, length: number): number[] =>
    column.length < length ? [Number.NaN] : [...column.subarray(-length)];
  const close = last(bars.close);
  const year = bars.close.subarray(-YEAR_BARS - 1);
  const high52w = Math.max(...recent(bars.high, YEAR_BARS));
  const low52w = Math.min(...recent(bars.low, YEAR_BARS));
  const lines = macd(bars.close);
  const bands = bollinger(bars.close.subarray(-20));
  const values: Record<IndicatorId, number> = {
    sma20: mean(recent(bars.close, 20)),
    sma50: mean(recent(bars.close, 50)),
    sma200: mean(recent(bars.close, 200)),
    ema20: last(ema(bars.close, 20)),
    rsi14: last(rsi(bars.close, 14)),
    atr14: last(atr(bars, 14)),
    macd: last(lines.macd),
    macdSignal: last(lines.signal),
    bollingerUpper: last(bands.upper),
    bollingerLower: last(bands.lower),
    support: Math.min(...recent(bars.low, 20)),
    resistance: Math.max(...recent(bars.high, 20)),
    low52w,
    high52w,
    range52w: (close - low52w) / (high52w - low52w),
    drawdown: close / high52w - 1,
    change30: close / valueAt(all.close, count - 31) - 1,
    volatility:
      count > 20
        ? deviation(year.subarray(1).map((price, index) => price / valueAt(year, index) - 1)) * Math.sqrt(YEAR_BARS)
        : Number.NaN,
    spike: spikeAt(columns, count - 1),
    relativeVolume: last(bars.volume) / mean(recent(bars.volume.subarray(0, -1), 20)),
    percentile: percentileAt(all.close, count - 1),
    trend: last(columns.trend),
  };
  return {
    symbol,
    name,
    currency,
    asOf: dayOf(last(bars.days)),
    close,
    bars: count,
    regime: regimeAt(columns, count - 1),
    // The keys are those of `values`.
    indicators: Object.fromEntries(
      Object.entries(values).map(([id, value]) => [id, orNull(value)]),
    ) as PriceFacts["indicators"],
    ...oddsOf({ days: all.days, close: totalReturn(history) }, columns),
  };
}

/** The same figures as facts that a role can cite. */
export function citablePriceFacts(facts: PriceFacts, knownAt: Instant): Fact[] {
  const known: Record<string, number | null> = facts.indicators;
  return factsOf(knownAt, facts.currency, [
    ["close", "Last close", facts.close, "price"],
    ["regime", "Regime", facts.regime, "text"],
    ...Object.entries(INDICATORS).map(([id, [label, unit]]) => [id, label, known[id], unit] as const),
    ...facts.odds.flatMap(({ days, adjusted, base, effectiveSamples }) => [
      [`odds${days}.median`, `Median ${days}-day return in this regime`, adjusted?.median, "change"] as const,
      [`odds${days}.pBelow`, `Chance of a ${days}-day loss in this regime`, adjusted?.pBelow, "share"] as const,
      [`odds${days}.base`, `Chance of a ${days}-day loss on any day`, base?.pBelow, "share"] as const,
      [`odds${days}.samples`, `Independent ${days}-day samples`, effectiveSamples, "count"] as const,
    ]),
  ]);
}
