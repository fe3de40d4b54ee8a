import type { RuleCode } from "../rulebook/finding.ts";
import { writeParams } from "../strategy/expression.ts";
import { phrase, type Text } from "../words/phrase.ts";
import type { BacktestResult } from "./result.ts";

type Lists = "trades" | "baskets" | "vetoes" | "weights" | "years" | "rolling" | "falls" | "results" | "walkForward";

/** A result without its long lists: enough for a line, a card or a comparison. */
export interface Digest extends Omit<BacktestResult, Lists | "assumptions"> {
  hasTraded: boolean;
  /** How many buys were vetoed, and how often each rule did it, the commonest first. */
  vetoed: { count: number; codes: [code: RuleCode, count: number][] };
  folds: number | null;
}

export function digestOf(result: BacktestResult): Digest {
  const { trades, baskets, vetoes, weights, years, rolling, falls, results, walkForward, assumptions, ...rest } =
    result;
  const counts = new Map<RuleCode, number>();
  for (const code of vetoes.flatMap(({ codes }) => codes)) counts.set(code, (counts.get(code) ?? 0) + 1);
  return {
    ...rest,
    hasTraded: trades.length > 0,
    vetoed: { count: vetoes.length, codes: [...counts].sort((a, b) => b[1] - a[1]) },
    folds: walkForward?.length ?? null,
  };
}

function choiceOf({ params, deflatedSharpe, folds }: Digest): Text {
  if (folds) return phrase("backtest.walked", { folds });
  const used = writeParams(params);
  return deflatedSharpe ? phrase("backtest.bestOf", { tries: deflatedSharpe.tries, params: used }) : used;
}

/** How it was reached, so that the best of many tries, or a run with no caps, is never shown as a plain test. */
export const methodOf = (digest: Digest): Text[] =>
  [choiceOf(digest), digest.adjustments ? "" : phrase("backtest.noCaps")].filter(Boolean);

/** How many of each long list a report gives, unless it is asked for all. */
export const LATEST = 5;

export const bestTries = (results: NonNullable<BacktestResult["results"]>): typeof results =>
  results.toSorted((a, b) => (b.sharpe ?? 0) - (a.sharpe ?? 0)).slice(0, LATEST);

/** The latest of each long list, and each year's last weights. */
export const abridged = <Result extends Pick<BacktestResult, "trades" | "baskets" | "vetoes" | "weights" | "results">>(
  result: Result,
): Result => ({
  ...result,
  trades: result.trades.slice(-LATEST),
  baskets: result.baskets.slice(-LATEST),
  vetoes: result.vetoes.slice(-LATEST),
  weights: result.weights.filter(({ date }, index) => !result.weights[index + 1]?.date.startsWith(date.slice(0, 4))),
  ...(result.results && { results: bestTries(result.results) }),
});
