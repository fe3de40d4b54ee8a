import { badInput } from "../errors.ts";
import { valueAt } from "../market/bars.ts";
import { orNull } from "../market/statistics.ts";
import type { Params } from "../strategy/expression.ts";
import { type Day, dayOf } from "../time.ts";
import { phrase } from "../words/phrase.ts";
import { requireBars } from "./market.ts";
import { barsPerYear, curveMetrics } from "./metrics.ts";
import type { Setting } from "./setting.ts";
import { type Simulation, simulate } from "./simulate.ts";
import { type Stage, stageOf } from "./stage.ts";
import { bestOf, type Mix, paramsOf, sweep, type Trial } from "./sweep.ts";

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
  variants: Mix[],
  { stage: { markets, days, terms }, named }: Setting,
  count: number,
  tick: () => void,
): { stage: Stage; simulation: Simulation; folds: Fold[]; first: Mix; latest: Mix } {
  const length = Math.floor(days.length / (count + 1));
  if (length < LEAST_BARS_IN_A_FOLD) {
    const bars = { folds: count, needed: (count + 1) * LEAST_BARS_IN_A_FOLD, bars: days.length };
    throw badInput("TOO_FEW_BARS", phrase("backtest.tooManyFolds", bars));
  }
  const stage = stageOf(markets, days.subarray(length), terms);
  requireBars(named, stage.days);
  const choose = (fold: number): Trial =>
    bestOf(sweep(variants, stageOf(markets, days.subarray(0, (fold + 1) * length + 1), terms), tick));
  const first = choose(0);
  const chosen = [first, ...Array.from({ length: count - 1 }, (_, fold) => choose(fold + 1))];
  const changes = chosen.map(({ mix }, fold) => ({ from: valueAt(stage.days, fold * length), strategies: mix }));
  const simulation = simulate(first.mix, stage, changes);

  // Withdrawals may have emptied the account before the last.
  const tested = simulation.days;
  const traded = chosen.filter((_, fold) => fold * length < tested.length - 1);
  const folds = traded.map(({ mix, sharpe }, fold): Fold => {
    const [start, end] = [fold * length, fold === traded.length - 1 ? tested.length : (fold + 1) * length + 1];
    const metrics = curveMetrics(tested.subarray(start, end), simulation.growth.subarray(start, end));
    return {
      from: dayOf(valueAt(tested, start)),
      to: dayOf(valueAt(tested, end - 1)),
      params: paramsOf(mix),
      trainedSharpe: orNull(sharpe * Math.sqrt(barsPerYear(days))),
      testedSharpe: metrics.sharpe,
      testedReturn: metrics.totalReturn,
    };
  });
  return { stage, simulation, folds, first: first.mix, latest: (traded.at(-1) ?? first).mix };
}
