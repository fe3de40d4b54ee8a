import { failed } from "../errors.ts";
import { deviation, orNull } from "../market/statistics.ts";
import { placesOf } from "../money/currency.ts";
import { phrase } from "../words/phrase.ts";
import { chanceAbove, luckySharpe } from "./deflated-sharpe.ts";
import type { Axis } from "./grid.ts";
import { barsPerYear } from "./metrics.ts";
import { momentsOf } from "./moments.ts";
import type { Backtest } from "./result.ts";
import { sharpeOf, type Trial } from "./sweep.ts";

/** Floats may round one share the other way; more than that is a fault, and no result is better than a wrong one. */
const FLOAT_TOLERANCE = 0.005;

/** The best try, beside all the others and what luck alone would have given. */
export function withSweep(best: Backtest, trial: Trial, trials: Trial[], axes: Axis[]): Backtest {
  const { result, days, ours, buyAndHold } = best;
  if (Math.abs(trial.finalEquity - Number(result.finalEquity)) > 0.01 + FLOAT_TOLERANCE * Math.abs(trial.finalEquity)) {
    throw failed(
      "SWEEP_MISMATCH",
      phrase("backtest.sweepMismatch", { counted: trial.finalEquity.toFixed(2), exact: result.finalEquity }),
    );
  }
  const yearly = Math.sqrt(barsPerYear(days));
  const moments = momentsOf(ours.growth);
  const lucky = luckySharpe(trials.length, deviation(trials.map(sharpeOf)));
  const results = trials.map(({ mix, finalEquity, sharpe, maxDrawdown, trades }) => ({
    params: Object.fromEntries(
      axes.map(({ name }) => [name, mix.find(({ params }) => name in params)?.params[name] ?? Number.NaN]),
    ),
    finalEquity: finalEquity.toFixed(placesOf(result.currency)),
    sharpe: orNull(sharpe * yearly),
    maxDrawdown,
    trades,
  }));
  const deflatedSharpe = {
    tries: trials.length,
    luckySharpe: orNull(lucky * yearly),
    probability: orNull(chanceAbove(moments, lucky)),
    overBuyAndHold: orNull(chanceAbove(moments, lucky + Math.max(0, momentsOf(buyAndHold.growth).sharpe))),
  };
  return { ...best, result: { ...result, results, deflatedSharpe } };
}
