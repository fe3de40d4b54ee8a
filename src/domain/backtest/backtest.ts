import { badInput } from "../errors.ts";
import { phrase } from "../words/phrase.ts";
import { combinationsOf } from "./grid.ts";
import { whyNoTrades } from "./no-trades.ts";
import { type Backtest, backtestOf } from "./result.ts";
import { type Study, settingOf } from "./setting.ts";
import { simulate } from "./simulate.ts";
import { bestOf, type Mix, sweep, varied } from "./sweep.ts";
import { withSweep } from "./sweep-result.ts";
import { walkForward } from "./walk-forward.ts";

export function runBacktest(study: Study): Backtest {
  const { strategies, axes = [], folds, onProgress } = study;
  if (folds && axes.length === 0) throw badInput("BAD_SWEEP", phrase("backtest.foldsNeedRange"));
  const isBare = strategies.every(({ stop, size, plan }) => !stop && size !== "target" && !plan);
  if (study.caps && axes.length > 0 && isBare)
    throw badInput(
      "MISSING_STOP",
      phrase("backtest.everyTryVetoed", { strategies: strategies.map(({ name }) => name) }),
    );
  const variants = combinationsOf(axes).map((params) => varied(strategies, params));
  const setting = settingOf(study);
  const { stage } = setting;
  function once(mix: Mix): Backtest {
    const simulation = simulate(mix, stage);
    const backtest = backtestOf(mix, setting, simulation);
    const { result } = backtest;
    if (result.trades.length + result.vetoes.length === 0) result.whyNoTrades = whyNoTrades(mix, stage, simulation);
    return backtest;
  }
  if (axes.length === 0) return once(strategies);

  let done = 0;
  const tick = (): void => onProgress?.(++done, variants.length * (folds ?? 1));
  if (folds) {
    const walked = walkForward(variants, setting, folds, tick);
    const backtest = backtestOf(walked.latest, { ...setting, stage: walked.stage }, walked.simulation, walked.first);
    return { ...backtest, result: { ...backtest.result, walkForward: walked.folds } };
  }
  const trials = sweep(variants, stage, tick);
  const best = bestOf(trials);
  return withSweep(once(best.mix), best, trials, axes);
}
