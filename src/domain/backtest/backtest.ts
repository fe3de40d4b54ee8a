import { badInput } from "../errors.ts";
import type { PriceHistory } from "../market/bars.ts";
import { dec } from "../money/decimal.ts";
import type { Target } from "../settings/rules.ts";
import { type Strategy, withParams } from "../strategy/strategy.ts";
import type { Day } from "../time.ts";
import { bySpelling } from "../trading/rank.ts";
import { type Axis, combinationsOf } from "./grid.ts";
import { marketsOf, periodOf, type Terms } from "./market.ts";
import { whyNoTrades } from "./no-trades.ts";
import { type Backtest, backtestOf } from "./result.ts";
import { simulate } from "./simulate.ts";
import { bestOf, sweep } from "./sweep.ts";
import { withSweep } from "./sweep-result.ts";
import { walkForward } from "./walk-forward.ts";

export interface Study extends Omit<Terms, "currency"> {
  strategy: Strategy;
  /** Traded beside it, from the same cash. */
  others?: Strategy[];
  histories: PriceHistory[];
  from?: Day;
  to?: Day;
  axes?: Axis[];
  /** With `axes`: how many walk-forward folds. */
  folds?: number;
  onProgress?(done: number, total: number): void;
}

/** Only a target strategy has targets. Symbols that rules.md does not list share the account equally. */
function targetsOf({ strategy, histories, targets, caps }: Study): Target[] {
  if (strategy.size !== "target") return [];
  const listed = targets.filter((target) => histories.some(({ symbol }) => symbol === target.symbol));
  if (listed.length === histories.length) return listed;
  const weight = dec(1)
    .minus(caps?.cashBuffer ?? 0)
    .dividedBy(histories.length)
    .toDecimalPlaces(6, 1)
    .toString();
  return histories.map(({ symbol }) => ({ symbol, weight })).sort((a, b) => bySpelling(a.symbol, b.symbol));
}

function termsOf(study: Study): Terms {
  const [currency = "USD", other] = new Set(study.histories.map((history) => history.currency));
  if (other)
    throw badInput("MIXED_CURRENCIES", `These symbols trade in ${currency} and ${other}. Test one currency at a time.`);
  const { cash, slippageBps, commission, caps } = study;
  return { currency, cash, slippageBps, commission, caps, targets: targetsOf(study) };
}

export function runBacktest(study: Study): Backtest {
  const { strategy, axes = [], folds, onProgress } = study;
  const terms = termsOf(study);
  const markets = marketsOf(study.histories.toSorted((a, b) => bySpelling(a.symbol, b.symbol)));
  const days = periodOf(markets, study.from, study.to);
  function once(variant: Strategy): Backtest {
    const backtest = backtestOf(
      variant,
      markets,
      terms,
      simulate([variant, ...(study.others ?? [])], markets, days, terms),
    );
    const { result } = backtest;
    if (result.trades.length + result.vetoes.length === 0) result.whyNoTrades = whyNoTrades(variant, markets, days);
    return backtest;
  }
  if (axes.length === 0) {
    if (folds)
      throw badInput(
        "BAD_SWEEP",
        "A walk-forward chooses among parameters. Add a range, such as --sweep fast=10:50:10.",
      );
    return once(strategy);
  }
  if (terms.caps && !strategy.stop && strategy.size !== "target") {
    throw badInput(
      "MISSING_STOP",
      `${strategy.name} has no stop, so the rulebook would veto every try. Give it one, or add --no-caps.`,
    );
  }

  const variants = combinationsOf(axes).map((params) => withParams(strategy, params));
  let done = 0;
  const tick = (): void => onProgress?.(++done, variants.length * (folds ?? 1));
  if (folds) {
    const walked = walkForward(variants, markets, days, terms, folds, tick);
    const latest = withParams(strategy, walked.folds.at(-1)?.params ?? {});
    const backtest = backtestOf(latest, markets, terms, walked.simulation);
    return { ...backtest, result: { ...backtest.result, walkForward: walked.folds } };
  }
  const trials = sweep(variants, markets, days, terms, tick);
  const best = bestOf(trials);
  return withSweep(once(best.strategy), best, trials, axes);
}
