import { badInput } from "../errors.ts";
import type { Params } from "../strategy/expression.ts";
import { type Strategy, withParams } from "../strategy/strategy.ts";
import { choicesFor } from "../text.ts";
import { phrase, sentences } from "../words/phrase.ts";
import { countsInFloats, scoreInFloats } from "./float-engine.ts";
import { scorePlanInFloats } from "./float-plan.ts";
import { planIn } from "./keeper.ts";
import { tradeMetrics } from "./metrics.ts";
import { momentsOf } from "./moments.ts";
import { simulate } from "./simulate.ts";
import type { Stage } from "./stage.ts";
import type { Score } from "./tally.ts";

/** Strategies that trade together, from the same cash. */
export type Mix = Strategy[];

export const paramsOf = (mix: Mix): Params => Object.assign({}, ...mix.map(({ params }) => params));

/** A parameter changes in every strategy that has one of its name. */
export function varied(mix: Mix, changes: Params): Mix {
  if (mix.length === 1) return mix.map((strategy) => withParams(strategy, changes));
  const known = Object.keys(paramsOf(mix));
  for (const param of Object.keys(changes).filter((name) => !known.includes(name))) {
    const none = phrase("backtest.noParam", { strategies: mix.map(({ name }) => name), param });
    throw badInput("UNKNOWN_PARAMETER", sentences(none, choicesFor(param, known)));
  }
  return mix.map((strategy) =>
    withParams(strategy, Object.fromEntries(Object.entries(changes).filter(([name]) => name in strategy.params))),
  );
}

/** `trades` counts a plan's baskets, and other strategies' closed trades. */
export interface Trial extends Score {
  mix: Mix;
}

function scoreExactly(mix: Mix, stage: Stage): Score {
  const simulation = simulate(mix, stage);
  const { sharpe, maxDrawdown } = momentsOf(simulation.growth);
  const trades = mix.length === 1 && planIn(mix) ? simulation.baskets.length : tradeMetrics(simulation).trades;
  return { finalEquity: simulation.finalEquity.toNumber(), sharpe, maxDrawdown, trades };
}

function scored(mix: Mix, stage: Stage): Score {
  const [[strategy, other], [market], plan] = [mix, stage.markets, planIn(mix)];
  if (other || !strategy || !market || stage.terms.withdraw) return scoreExactly(mix, stage);
  if (plan) return scorePlanInFloats(plan, stage);
  return countsInFloats(strategy, stage) ? scoreInFloats(strategy, market, stage) : scoreExactly(mix, stage);
}

/** Scores each variant, calling `tick` after every one. */
export const sweep = (variants: Mix[], stage: Stage, tick: () => void): Trial[] =>
  variants.map((mix) => {
    const { finalEquity, sharpe, maxDrawdown, trades } = scored(mix, stage);
    tick();
    return { mix, finalEquity, sharpe, maxDrawdown, trades };
  });

/** A try that never traded has earned and risked nothing. */
export const sharpeOf = ({ sharpe }: Score): number => (Number.isFinite(sharpe) ? sharpe : 0);

/** By Sharpe ratio, and the first among equals. */
export const bestOf = (trials: Trial[]): Trial =>
  trials.reduce((best, next) => (sharpeOf(next) > sharpeOf(best) ? next : best));
