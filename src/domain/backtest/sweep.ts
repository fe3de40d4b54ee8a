import type { Strategy } from "../strategy/strategy.ts";
import { countsInFloats, type Score, scoreInFloats } from "./float-engine.ts";
import type { Market, Terms } from "./market.ts";
import { tradeMetrics } from "./metrics.ts";
import { momentsOf } from "./moments.ts";
import { simulate } from "./simulate.ts";

export interface Trial extends Score {
  strategy: Strategy;
}

function scoreExactly(strategy: Strategy, markets: Market[], days: Int32Array, terms: Terms): Score {
  const simulation = simulate([strategy], markets, days, terms);
  const { sharpe, maxDrawdown } = momentsOf(simulation.equity);
  return {
    finalEquity: simulation.finalEquity.toNumber(),
    sharpe,
    maxDrawdown,
    trades: tradeMetrics(simulation).trades,
  };
}

/** Scores each variant of a strategy, calling `tick` after every one. */
export function sweep(
  variants: Strategy[],
  markets: Market[],
  days: Int32Array,
  terms: Terms,
  tick: () => void,
): Trial[] {
  const [market] = markets;
  return variants.map((strategy) => {
    const score =
      market && countsInFloats(strategy, markets, terms)
        ? scoreInFloats(strategy, market, days, terms)
        : scoreExactly(strategy, markets, days, terms);
    tick();
    return { strategy, ...score };
  });
}

/** A try that never traded has earned and risked nothing. */
export const sharpeOf = ({ sharpe }: Score): number => (Number.isFinite(sharpe) ? sharpe : 0);

/** By Sharpe ratio, and the first among equals. */
export const bestOf = (trials: Trial[]): Trial =>
  trials.reduce((best, next) => (sharpeOf(next) > sharpeOf(best) ? next : best));
