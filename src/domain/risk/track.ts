import { countThrough, type PriceHistory, valueAt } from "../market/bars.ts";
import { totalReturn } from "../market/total-return.ts";

/** What something was worth on a day number, dividends reinvested and in the base currency. NaN where unknown. */
export type Track = (day: number) => number;

/** A close older than this says nothing of a day's worth. The longest closures, as at Chinese New Year, are shorter. */
const MAX_AGE_DAYS = 12;

export function trackOf(history: PriceHistory, rateOn: Track): Track {
  const { bars } = history;
  const worth = totalReturn(history);
  return (day) => {
    const index = countThrough(bars, day) - 1;
    return day - valueAt(bars.days, index) <= MAX_AGE_DAYS ? valueAt(worth, index) * rateOn(day) : Number.NaN;
  };
}

/** The return to each of `days` from the one before it. */
export function returnsOn(track: Track, days: Int32Array): Float64Array {
  const worth = Float64Array.from(days, track);
  return worth.subarray(1).map((value, index) => value / valueAt(worth, index) - 1);
}

export interface Joint {
  /** The days on which both are known. */
  count: number;
  covariance: number;
  variances: [first: number, second: number];
}

/** Sample moments of two columns of returns. */
export function jointOf(first: Float64Array, second: Float64Array): Joint {
  let [count, sumA, sumB, sumAB, sumAA, sumBB] = [0, 0, 0, 0, 0, 0];
  for (let index = 0; index < first.length; index++) {
    const a = valueAt(first, index);
    const b = valueAt(second, index);
    if (Number.isNaN(a + b)) continue;
    count++;
    sumA += a;
    sumB += b;
    sumAB += a * b;
    sumAA += a * a;
    sumBB += b * b;
  }
  const moment = (products: number, a: number, b: number): number => (products - (a * b) / count) / (count - 1);
  return {
    count,
    covariance: moment(sumAB, sumA, sumB),
    variances: [moment(sumAA, sumA, sumA), moment(sumBB, sumB, sumB)],
  };
}
