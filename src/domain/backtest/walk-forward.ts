import { badInput } from "../errors.ts";
import { valueAt } from "../market/bars.ts";
import { orNull } from "../market/statistics.ts";
import type { Params } from "../strategy/expression.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { type Day, dayOf } from "../time.ts";
import { type Market, periodOf, type Terms } from "./market.ts";
import { barsPerYear, curveMetrics } from "./metrics.ts";
import { type Simulation, simulate } from "./simulate.ts";
import { bestOf, sweep } from "./sweep.ts";

const LEAST_BARS_IN_A_FOLD = 20;

export interface Fold {
  from: Day;
  to: Day;
  /** The best on every bar through `from`. */
  params: Params;
  trainedSharpe: number | null;
  testedSharpe: number | null;
  testedReturn: number;
}

/**
 * Cuts the period into `count + 1` equal parts. Each but the first is traded with the variant that was best on all
 * before it, in one unbroken account, so every result comes from bars that played no part in the choice.
 */
export function walkForward(
  variants: Strategy[],
  markets: Market[],
  days: Int32Array,
  terms: Terms,
  count: number,
  tick: () => void,
): { simulation: Simulation; folds: Fold[] } {
  const length = Math.floor(days.length / (count + 1));
  if (length < LEAST_BARS_IN_A_FOLD) {
    throw badInput(
      "TOO_FEW_BARS",
      `${count} folds need ${(count + 1) * LEAST_BARS_IN_A_FOLD} bars, and there are ${days.length}. Take fewer.`,
    );
  }
  const tested = periodOf(markets, dayOf(valueAt(days, length)), dayOf(valueAt(days, days.length - 1)));
  const choose = (fold: number): ReturnType<typeof bestOf> =>
    bestOf(sweep(variants, markets, days.subarray(0, (fold + 1) * length + 1), terms, tick));
  const first = choose(0);
  const chosen = [first, ...Array.from({ length: count - 1 }, (_, fold) => choose(fold + 1))];
  const changes = chosen.map(({ strategy }, fold) => ({
    from: valueAt(tested, fold * length),
    strategies: [strategy],
  }));
  const simulation = simulate([first.strategy], markets, tested, terms, changes);

  const folds = chosen.map(({ strategy, sharpe }, fold): Fold => {
    const [start, end] = [fold * length, fold === count - 1 ? tested.length : (fold + 1) * length + 1];
    const metrics = curveMetrics(tested.subarray(start, end), simulation.equity.subarray(start, end));
    return {
      from: dayOf(valueAt(tested, start)),
      to: dayOf(valueAt(tested, end - 1)),
      params: strategy.params,
      trainedSharpe: orNull(sharpe * Math.sqrt(barsPerYear(days))),
      testedSharpe: metrics.sharpe,
      testedReturn: metrics.totalReturn,
    };
  });
  return { simulation, folds };
}
