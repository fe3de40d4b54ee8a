import type { Currency } from "../money/currency.ts";
import { type Day, dayOf, type Instant } from "../time.ts";
import { type PriceHistory, sliceBars, valueAt } from "./bars.ts";
import { type Fact, type FactUnit, factsOf } from "./fact.ts";
import { atr, bollinger, ema, macd, rsi } from "./indicators.ts";
import { type Odds, oddsOf, type PathShapes } from "./odds.ts";
import { percentileAt, type Regime, regimeAt, regimeColumns, spikeAt } from "./regime.ts";
import { deviation, mean, orNull } from "./statistics.ts";
import { totalReturn } from "./total-return.ts";

export const INDICATORS = {
  sma20: ["20-day average", "price"],
  sma50: ["50-day average", "price"],
  sma200: ["200-day average", "price"],
  ema20: ["20-day exponential average", "price"],
  rsi14: ["RSI (14)", "points"],
  atr14: ["Average true range (14)", "price"],
  macd: ["MACD", "points"],
  macdSignal: ["MACD signal", "points"],
  bollingerUpper: ["Upper Bollinger band", "price"],
  bollingerLower: ["Lower Bollinger band", "price"],
  support: ["Support (20-day low)", "price"],
  resistance: ["Resistance (20-day high)", "price"],
  low52w: ["52-week low", "price"],
  high52w: ["52-week high", "price"],
  drawdown: ["From the 52-week high", "change"],
  change30: ["Change over 30 bars", "change"],
  volatility: ["Yearly volatility", "share"],
  spike: ["Daily range against its usual", "times"],
  relativeVolume: ["Volume against its 20-day mean", "times"],
  percentile: ["Rank among two years of closes", "share"],
  trend: ["Trend, in usual daily ranges", "points"],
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
    low52w: Math.min(...recent(bars.low, YEAR_BARS)),
    high52w,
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
