import { type Bars, scaleBars, valueAt } from "./bars.ts";
import { median } from "./statistics.ts";

/** The logarithm of a close over the one before. */
export const moveAt = ({ close }: Bars, index: number): number =>
  Math.log(valueAt(close, index) / valueAt(close, index - 1));

/** The median size of a day's move. */
export const usualMove = (bars: Bars): number =>
  median(bars.close.subarray(1).map((_, index) => Math.abs(moveAt(bars, index + 1))));

/**
 * The prices from which Yahoo's adjustment for dividends made these: it scales all before an ex-date by one less the
 * dividend's share of the close before. `paid` is per share, on each ex-date's bar.
 */
export function beforeDividendAdjustment(bars: Bars, paid: Float64Array): Bars {
  const factors = new Float64Array(paid.length).fill(1);
  for (let index = paid.length - 1; index > 0; index--)
    factors[index - 1] = valueAt(factors, index) + valueAt(paid, index) / valueAt(bars.close, index - 1);
  return scaleBars(bars, (index) => valueAt(factors, index));
}
