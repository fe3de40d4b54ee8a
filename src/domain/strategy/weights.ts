import { countThrough, type PriceHistory, valueAt } from "../market/bars.ts";
import { type Day, dayNumber, dayOf } from "../time.ts";
import { phrase, type Text } from "../words/phrase.ts";
import { type Evaluator, evaluatorsOf } from "./evaluate.ts";
import { constantOf, type Params } from "./expression.ts";
import { heldByPlan, type Plan, signalsIn } from "./plan.ts";
import { type Strategy, symbolsNeeded } from "./strategy.ts";
import { both, FALSE, UNDEFINED } from "./truth.ts";

/** Longer than any exchange's holidays. A symbol with no newer bar has stopped trading. */
export const LAPSED_AFTER_DAYS = 12;

/** A plan's weights at one close, in the order of `heldByPlan`. */
export interface Weighed {
  /** Null where the plan cannot be read, which is never a reason to trade. */
  weights: number[] | null;
  /** The symbols that had too little history. */
  lacking: string[];
}

/** What a plan's expressions say of one symbol at a close. Null where one of them is undefined. */
type Verdict = { rank: number; weight: number; passes: boolean } | null;

function verdictsOf(
  plan: Plan,
  params: Params,
  written: number,
  history: PriceHistory | undefined,
  evaluatorOf: (history: PriceHistory) => Evaluator,
): (day: number) => Verdict {
  const fixed = { rank: 0, weight: written, passes: true };
  if (signalsIn(plan).length === 0) return () => fixed;
  if (!history) return () => null;
  const evaluator = evaluatorOf(history);
  const [ranks, weights] = [plan.rank, plan.weight].map((figure) => figure && evaluator.figure(figure, params));
  const [first, ...rest] = plan.while.map(({ test }) => evaluator.test(test, params));
  const truths = first && rest.reduce((all, next) => both(all, next), first);
  return (day) => {
    const bar = countThrough(history.bars, day) - 1;
    if (!(day - valueAt(history.bars.days, bar) <= LAPSED_AFTER_DAYS)) return null;
    const [rank, weight] = [ranks ? valueAt(ranks, bar) : 0, weights ? valueAt(weights, bar) : written];
    if (!Number.isFinite(rank + weight) || truths?.[bar] === UNDEFINED) return null;
    return { rank, weight: Math.max(0, weight), passes: truths?.[bar] !== FALSE };
  };
}

/** Reads a plan at any day number's close. Each symbol is read at its own latest bar. */
export function weigherOf(
  plan: Plan,
  params: Params,
  histories: readonly PriceHistory[],
  evaluatorOf = evaluatorsOf(histories),
): (day: number) => Weighed {
  const symbols = heldByPlan(plan);
  const places = new Map(symbols.map((symbol, place) => [symbol, place]));
  const bySymbol = new Map(histories.map((history) => [history.symbol, history]));
  const members = plan.hold.map(({ symbol, weight }) => {
    const written = (weight && constantOf(weight, params)) ?? 1 / plan.hold.length;
    const verdictAt = verdictsOf(plan, params, written, bySymbol.get(symbol), evaluatorOf);
    return { symbol, place: places.get(symbol) ?? 0, written, verdictAt };
  });
  const whole = plan.hold[0]?.weight ? members.reduce((sum, { written }) => sum + written, 0) : 1;
  const top = plan.top && constantOf(plan.top, params);
  const shelter = places.get(plan.otherwise ?? "");
  const isRelative = top !== null || plan.weight !== null;

  return (day) => {
    const lacking: string[] = [];
    let kept: { place: number; verdict: NonNullable<Verdict> }[] = [];
    for (const { symbol, place, verdictAt } of members) {
      const verdict = verdictAt(day);
      if (verdict) kept.push({ place, verdict });
      else lacking.push(symbol);
    }
    // A symbol with a share of its own cannot be left out, since that would sell it.
    if (kept.length === 0 || (lacking.length > 0 && !isRelative)) return { weights: null, lacking };
    // The sort is stable, so ties go by symbol.
    if (top !== null) kept = kept.sort((a, b) => b.verdict.rank - a.verdict.rank).slice(0, top);
    const total = kept.reduce((sum, { verdict }) => sum + verdict.weight, 0);
    const scale = isRelative && total > 0 ? whole / total : 1;
    const weights = symbols.map(() => 0);
    for (const { place, verdict } of kept) {
      const to = verdict.passes ? place : shelter;
      if (to !== undefined) weights[to] = (weights[to] ?? 0) + verdict.weight * scale;
    }
    return { weights, lacking };
  };
}

function unreadable(symbol: string, histories: PriceHistory[], day: Day): Text[] {
  const bars = histories.find((history) => history.symbol === symbol)?.bars;
  if (!bars) return [phrase("weights.noPrices", { symbol })];
  const last = valueAt(bars.days, countThrough(bars, dayNumber(day)) - 1);
  return dayNumber(day) - last > LAPSED_AFTER_DAYS ? [phrase("weights.lapsed", { symbol, day: dayOf(last) })] : [];
}

/**
 * The weight of every symbol that a plan may hold, at a day's close. They are null where the plan cannot be read, and
 * the notes then say why: nothing may be traded on that. Otherwise the notes name each symbol that was left out.
 */
export function weightsAt(
  strategy: Strategy,
  histories: PriceHistory[],
  day: Day,
): { weights: Record<string, number> | null; notes: Text[] } {
  const { plan, params, name } = strategy;
  if (!plan) return { weights: null, notes: [phrase("weights.notAPlan", { strategy: name })] };
  const missing = symbolsNeeded(strategy).flatMap((symbol) => unreadable(symbol, histories, day));
  if (missing.length > 0) return { weights: null, notes: missing };
  const { weights, lacking } = weigherOf(plan, params, histories)(dayNumber(day));
  if (!weights) return { weights, notes: [phrase("weights.undecided", { strategy: name, symbols: lacking, day })] };
  return {
    weights: Object.fromEntries(heldByPlan(plan).map((symbol, place) => [symbol, weights[place] ?? 0])),
    notes: lacking.map((symbol) => phrase("weights.leftOut", { symbol, day })),
  };
}
