import { valueAt } from "../market/bars.ts";
import type { Span } from "./expression.ts";
import { nextPeriodStart } from "./periods.ts";

/**
 * Weeks or months, as they stood at each daily close: the unfinished one counts as the latest. So a column on long bars
 * still has a value for every day, and a finished bar's is that of its last day.
 */
export interface LongBars {
  /** Each day's long bar, and each long bar's last day. */
  barOf: Int32Array;
  lastDays: Int32Array;
}

export function longBarsOf(days: Int32Array, span: Span): LongBars {
  const barOf = new Int32Array(days.length);
  const lastDays: number[] = [];
  let next = Number.NEGATIVE_INFINITY;
  for (let index = 0, bar = -1; index < days.length; index++) {
    if (valueAt(days, index) >= next) {
      next = nextPeriodStart(span === "weekly" ? "week" : "month", valueAt(days, index));
      bar++;
    }
    barOf[index] = bar;
    lastDays[bar] = index;
  }
  return { barOf, lastDays: Int32Array.from(lastDays) };
}

const GATHER: Record<string, (soFar: number, today: number) => number> = {
  open: (first) => first,
  high: Math.max,
  low: Math.min,
  volume: (soFar, today) => soFar + today,
};

export function longField({ barOf }: LongBars, name: string, daily: Float64Array): Float64Array {
  const gather = GATHER[name];
  if (!gather) return daily;
  const column = daily.slice();
  for (let index = 1; index < column.length; index++)
    if (barOf[index] === barOf[index - 1]) column[index] = gather(valueAt(column, index - 1), valueAt(daily, index));
  return column;
}

/** For each day, the last day of the long bar that is `count` before its own, or -1. */
export function daysBack({ barOf, lastDays }: LongBars, count: number): Int32Array {
  return barOf.map((bar, index) => (count === 0 ? index : bar < count ? -1 : valueAt(lastDays, bar - count)));
}

/** An indicator at each day, from the finished bars and that day's unfinished one. It reads the last `reach` of them. */
export function overLongBars(
  { barOf, lastDays }: LongBars,
  inputs: Float64Array[],
  reach: number,
  indicator: (inputs: Float64Array[]) => Float64Array,
): Float64Array {
  const result = new Float64Array(barOf.length);
  const columns = inputs.map((daily) => ({ daily, long: new Float64Array(lastDays.length) }));
  let windows: Float64Array[] = [];
  for (let index = 0; index < result.length; index++) {
    const bar = valueAt(barOf, index);
    if (bar !== barOf[index - 1])
      windows = columns.map(({ long }) => long.subarray(Math.max(0, bar + 1 - reach), bar + 1));
    for (const { daily, long } of columns) long[bar] = valueAt(daily, index);
    result[index] = valueAt(indicator(windows), Math.min(bar, reach - 1));
  }
  return result;
}
