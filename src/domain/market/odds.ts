import { type Bars, valueAt } from "./bars.ts";
import { type RegimeColumns, regimeAt } from "./regime.ts";
import { countBelow, median, quantile } from "./statistics.ts";

const WINDOWS = [30, 60, 90] as const;
/** At this many independent samples, the regime's own figures count for half. */
const SHRINKAGE_SAMPLES = 80;
/** Past bands have proved too narrow. */
const WIDENING = 1.1;
const TOO_FEW_SAMPLES = 10;

/** Forward returns, as fractions. `pBelow` is the chance of any loss, and `pDown` of one over 5%. */
export interface Spread {
  median: number;
  pBelow: number;
  pDown: number;
  p10: number;
  p20: number;
  p90: number;
}

export interface Odds {
  /** Calendar days. */
  days: number;
  samples: number;
  /** Windows overlap, so far fewer samples are independent. */
  effectiveSamples: number;
  tooFew: boolean;
  /** Past days in today's regime. Null with no such day. */
  raw: Spread | null;
  /** All past days. */
  base: Spread | null;
  /** `raw` shrunk toward `base`, with its band widened. */
  adjusted: Spread | null;
}

/** How the next 90 days went after days like today. The four shares sum to 1. */
export interface PathShapes {
  dipThenRise: number;
  straightRise: number;
  popThenFade: number;
  straightFall: number;
  medianDip: number;
  medianPop: number;
}

/** With dividends reinvested, as the odds are of what a holder made. */
type Closes = Pick<Bars, "days" | "close">;

function spreadOf(returns: Float64Array): Spread | null {
  if (returns.length === 0) return null;
  const sorted = returns.sort();
  return {
    median: quantile(sorted, 0.5),
    pBelow: countBelow(sorted, 0) / sorted.length,
    pDown: countBelow(sorted, -0.05) / sorted.length,
    p10: quantile(sorted, 0.1),
    p20: quantile(sorted, 0.2),
    p90: quantile(sorted, 0.9),
  };
}

function adjust(raw: Spread, base: Spread, effectiveSamples: number): Spread {
  const weight = effectiveSamples / (effectiveSamples + SHRINKAGE_SAMPLES);
  const shrunk = (name: keyof Spread): number => weight * raw[name] + (1 - weight) * base[name];
  const centre = shrunk("median");
  const widened = (name: keyof Spread): number => centre + WIDENING * (shrunk(name) - centre);
  return {
    median: centre,
    pBelow: shrunk("pBelow"),
    pDown: shrunk("pDown"),
    p10: widened("p10"),
    p20: widened("p20"),
    p90: widened("p90"),
  };
}

/** For each bar whose window has ended, the first bar on or after its date plus `window`. */
function windowEnds(days: Int32Array, window: number): Int32Array {
  const ends = new Int32Array(days.length);
  let index = 0;
  for (let end = 0; end < days.length; ) {
    if (valueAt(days, end) >= valueAt(days, index) + window) ends[index++] = end;
    else end++;
  }
  return ends.subarray(0, index);
}

function oddsOver({ days, close }: Closes, alike: Uint8Array, window: number): Odds {
  const ends = windowEnds(days, window);
  const all = new Float64Array(ends.length);
  const matching = new Float64Array(ends.length);
  let samples = 0;
  for (let index = 0; index < ends.length; index++) {
    const change = valueAt(close, valueAt(ends, index)) / valueAt(close, index) - 1;
    all[index] = change;
    if (alike[index]) matching[samples++] = change;
  }
  const raw = spreadOf(matching.subarray(0, samples));
  const base = spreadOf(all);
  const effectiveSamples = samples === 0 ? 0 : Math.max(1, Math.floor(samples / window));
  const adjusted = raw && base && adjust(raw, base, effectiveSamples);
  return { days: window, samples, effectiveSamples, tooFew: effectiveSamples < TOO_FEW_SAMPLES, raw, base, adjusted };
}

/** The highest close (or with -1 the lowest) after each bar, through its window's end, in one pass. */
function extremesAhead(close: Float64Array, ends: Int32Array, sign: 1 | -1): Float64Array {
  const extremes = new Float64Array(ends.length);
  // The positions that could still be a window's extreme, best first.
  const queue = new Int32Array(close.length);
  for (let index = 0, head = 0, tail = 0, next = 1; index < ends.length; index++) {
    for (const end = valueAt(ends, index); next <= end; next++) {
      while (tail > head && sign * valueAt(close, valueAt(queue, tail - 1)) <= sign * valueAt(close, next)) tail--;
      queue[tail++] = next;
    }
    if (valueAt(queue, head) <= index) head++;
    extremes[index] = valueAt(close, valueAt(queue, head));
  }
  return extremes;
}

function shapesOf({ days, close }: Closes, alike: Uint8Array, atrPct: Float64Array): PathShapes | null {
  const counts = { dipThenRise: 0, straightRise: 0, popThenFade: 0, straightFall: 0 };
  const dips: number[] = [];
  const pops: number[] = [];
  const ends = windowEnds(days, 90);
  const [lows, highs] = [extremesAhead(close, ends, -1), extremesAhead(close, ends, 1)];
  for (let index = 0; index < ends.length; index++) {
    if (!alike[index]) continue;
    const start = valueAt(close, index);
    const end = valueAt(ends, index);
    const dip = valueAt(lows, index) / start - 1;
    const pop = valueAt(highs, index) / start - 1;
    const noise = valueAt(atrPct, index) / 100;
    if (valueAt(close, end) > start) counts[dip <= -noise ? "dipThenRise" : "straightRise"]++;
    else counts[pop >= noise ? "popThenFade" : "straightFall"]++;
    dips.push(dip);
    pops.push(pop);
  }
  if (dips.length === 0) return null;
  return {
    dipThenRise: counts.dipThenRise / dips.length,
    straightRise: counts.straightRise / dips.length,
    popThenFade: counts.popThenFade / dips.length,
    straightFall: counts.straightFall / dips.length,
    medianDip: median(dips),
    medianPop: median(pops),
  };
}

/** What followed past days in the last bar's regime. Context, never a direction. */
export function oddsOf(bars: Closes, columns: RegimeColumns): { odds: Odds[]; shapes: PathShapes | null } {
  const today = regimeAt(columns, bars.days.length - 1);
  const alike = new Uint8Array(bars.days.length);
  if (today !== "unknown") {
    for (let index = 0; index < alike.length; index++) alike[index] = Number(regimeAt(columns, index) === today);
  }
  return {
    odds: WINDOWS.map((window) => oddsOver(bars, alike, window)),
    shapes: shapesOf(bars, alike, columns.atrPct),
  };
}
