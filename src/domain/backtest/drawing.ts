import { valueAt } from "../market/bars.ts";
import { drawdownsOf } from "../market/drawdown.ts";
import type { Backtest } from "./result.ts";
import { lastBarsOf, returnsBy, rollingReturns } from "./track-record.ts";

/** About one for each pixel of a chart. */
const POINTS = 700;
const ROLLING_YEARS = 3;

/** One figure over time, for each account. */
export type Lines = Record<"ours" | "buyAndHold", number[]> & { benchmark: number[] | null };

/** A backtest's curves, thinned for charts. Plain JSON, so that it can be kept. Days are day numbers. */
export interface Drawing {
  days: number[];
  equity: Lines;
  /** Less withdrawals. Null where nothing came or went. */
  paidIn: number[] | null;
  /** The deepest since the point before, so that thinning hides no crash. */
  falls: Lines;
  /** Yearly returns over the `years` up to each day. Null where the test is too short. */
  rolling: { years: number; days: number[]; returns: Lines } | null;
  /** By YYYY-MM. */
  months: Record<string, number>;
}

const short = (value: number): number => Number(value.toPrecision(7));

export function drawingOf({ result, days, ours, buyAndHold, benchmark }: Backtest): Drawing {
  const count = Math.min(POINTS, days.length);
  const points = Array.from({ length: count }, (_, point) => Math.round((point * (days.length - 1)) / (count - 1)));
  const lines = (read: (curve: typeof ours) => number[]): Lines => ({
    ours: read(ours).map(short),
    buyAndHold: read(buyAndHold).map(short),
    benchmark: benchmark && read(benchmark).map(short),
  });
  const paid = ours.flows.slice();
  for (let at = 0; at < paid.length; at++)
    paid[at] = valueAt(paid, at) + (at === 0 ? Number(result.cash) : valueAt(paid, at - 1));
  const ends = lastBarsOf(days, "month");
  const years = ends.length > 24 * ROLLING_YEARS ? ROLLING_YEARS : 1;
  const rolled = ends.slice(12 * years).map((at) => valueAt(days, at));
  return {
    days: points.map((at) => valueAt(days, at)),
    equity: lines(({ equity }) => points.map((at) => valueAt(equity, at))),
    paidIn: ours.growth === ours.equity ? null : points.map((at) => short(valueAt(paid, at))),
    falls: lines(({ growth }) => {
      const falls = drawdownsOf(growth);
      return points.map((at, point) => Math.min(...falls.subarray((points[point - 1] ?? -1) + 1, at + 1)));
    }),
    rolling:
      rolled.length < 12
        ? null
        : { years, days: rolled, returns: lines(({ growth }) => rollingReturns(growth, ends, years)) },
    months: Object.fromEntries(returnsBy("month", days, ours.growth)),
  };
}
