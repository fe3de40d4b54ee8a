import { deepestFall } from "../market/drawdown.ts";

/** Of a curve's returns from bar to bar. `spread` is the sample standard deviation, and `sharpe` is per bar. */
export interface Moments {
  count: number;
  average: number;
  spread: number;
  /** The root mean square of the losses. */
  downside: number;
  sharpe: number;
  skew: number;
  kurtosis: number;
  maxDrawdown: number;
}

/** In one pass, since a command runs this too few times for the compiler to make several cheap. */
export function momentsOf(equity: Float64Array): Moments {
  let [first, second, third, fourth, losses, previous] = [0, 0, 0, 0, 0, 0];
  for (let index = 0; index < equity.length; index++) {
    const value = equity[index] as number; // `index` is within the curve.
    const change = index === 0 ? 0 : value / previous - 1;
    const square = change * change;
    first += change;
    second += square;
    third += square * change;
    fourth += square * square;
    if (change < 0) losses += square;

    previous = value;
  }
  const count = equity.length - 1;
  const average = first / count;
  const variance = second / count - average ** 2;
  const spread = Math.sqrt((variance * count) / (count - 1));
  const thirdCentral = (third - 3 * average * second) / count + 2 * average ** 3;
  const fourthCentral = (fourth - 4 * average * third + 6 * average ** 2 * second) / count - 3 * average ** 4;
  return {
    count,
    average,
    spread,
    downside: Math.sqrt(losses / count),
    sharpe: average / spread,
    skew: thirdCentral / variance ** 1.5,
    kurtosis: fourthCentral / variance ** 2,
    maxDrawdown: deepestFall(equity),
  };
}
