import { valueAt } from "../market/bars.ts";
import { median } from "../market/statistics.ts";
import { nextPeriodStart } from "../strategy/periods.ts";
import { type Day, dayOf } from "../time.ts";

/** What a curve of time-weighted growth did over the years, as its owner would have felt it. */

const WINDOW_YEARS = [1, 3, 5, 10];
const LISTED_FALLS = 5;

/** The position of the last bar of each month or year, the unfinished one included. */
export function lastBarsOf(days: Int32Array, period: "month" | "year"): number[] {
  const lasts: number[] = [];
  for (let at = 0, next = Number.NEGATIVE_INFINITY; at < days.length; at++) {
    if (valueAt(days, at) >= next) next = nextPeriodStart(period, valueAt(days, at));
    if (!(valueAt(days, at + 1) < next)) lasts.push(at);
  }
  return lasts;
}

/** Each calendar period's return, by YYYY-MM or YYYY. One that holds only the first close has none. */
export function returnsBy(period: "month" | "year", days: Int32Array, growth: Float64Array): Map<string, number> {
  const lasts = lastBarsOf(days, period).filter((at) => at > 0);
  return new Map(
    lasts.map((at, index) => [
      dayOf(valueAt(days, at)).slice(0, period === "year" ? 4 : 7),
      valueAt(growth, at) / valueAt(growth, lasts[index - 1] ?? 0) - 1,
    ]),
  );
}

/** Yearly returns over every window of some years that starts at a month's end. */
export interface Rolling {
  years: number;
  windows: number;
  worst: number;
  median: number;
  best: number;
  /** The share of them in which it beat buy-and-hold. */
  ahead: number;
}

/** `ends` are the positions of the closes that end a month. */
export const rollingReturns = (growth: Float64Array, ends: number[], years: number): number[] =>
  ends
    .slice(12 * years)
    .map((at, start) => (valueAt(growth, at) / valueAt(growth, ends[start] ?? 0)) ** (1 / years) - 1);

export function rollingOf(growth: Float64Array, rival: Float64Array, ends: number[]): Rolling[] {
  return WINDOW_YEARS.flatMap((years) => {
    const [ours, theirs] = [rollingReturns(growth, ends, years), rollingReturns(rival, ends, years)];
    if (ours.length === 0) return [];
    const ahead = ours.filter((value, index) => value > (theirs[index] ?? 0)).length / ours.length;
    return {
      years,
      windows: ours.length,
      worst: Math.min(...ours),
      median: median(ours),
      best: Math.max(...ours),
      ahead,
    };
  });
}

export interface Fall {
  /** Negative. */
  depth: number;
  peak: Day;
  trough: Day;
  /** The first close back at the peak. Null while there is none. */
  recovered: Day | null;
}

/** The deepest first. Each runs from a peak until the curve is back there, so none lies within another. */
export function deepestFalls(days: Int32Array, growth: Float64Array): Fall[] {
  const falls: { depth: number; peak: number; trough: number; end: number }[] = [];
  for (let at = 1, peak = 0, trough = 0; at <= growth.length; at++) {
    if (valueAt(growth, at) < valueAt(growth, peak)) {
      if (valueAt(growth, at) < valueAt(growth, trough)) trough = at;
      continue;
    }
    if (trough > peak)
      falls.push({ depth: valueAt(growth, trough) / valueAt(growth, peak) - 1, peak, trough, end: at });
    peak = trough = at;
  }
  const dateAt = (at: number): Day => dayOf(valueAt(days, at));
  return falls
    .sort((a, b) => a.depth - b.depth)
    .slice(0, LISTED_FALLS)
    .map(({ depth, peak, trough, end }) => ({
      depth,
      peak: dateAt(peak),
      trough: dateAt(trough),
      recovered: end < days.length ? dateAt(end) : null,
    }));
}
