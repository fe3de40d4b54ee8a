import { type Bars, countThrough, valueAt } from "../market/bars.ts";
import { type DecimalText, priceOf } from "../money/decimal.ts";
import { formatPrice } from "../money/format.ts";
import type { Ladder } from "../orders/mandate.ts";
import { plural } from "../text.ts";
import { type Day, dayNumber } from "../time.ts";
import { describeCondition, type Evaluator, evaluatorOf } from "./evaluate.ts";
import type { Condition, Params } from "./expression.ts";
import { addsAt, type ExitReason, entersAt, exitAt, signalsOf, stopRuleAt } from "./signals.ts";
import type { BuyRule } from "./sizing.ts";
import type { Strategy } from "./strategy.ts";
import { TRUE } from "./truth.ts";

/** What a strategy says of a symbol at its last bar. Plain JSON, with all that `wantedBuy` and `checkRequires` need. */
export interface Setup extends BuyRule {
  strategy: string;
  holds: boolean;
  /** A sentence: what it found, or the first thing it lacks. */
  why: string;
  requires: Condition[];
  params: Params;
}

function firstWhere(holds: boolean, conditions: Condition[], evaluator: Evaluator, params: Params): string | null {
  const found = conditions.find(({ test }) => (evaluator.test(test, params).at(-1) === TRUE) === holds);
  return found ? describeCondition(evaluator, found, params) : null;
}

function obstacle({ exit, params }: Strategy, needed: Condition[], evaluator: Evaluator): string {
  const lacking = firstWhere(false, needed, evaluator, params);
  if (lacking) return `It needs ${lacking}.`;
  const leaving = firstWhere(true, exit, evaluator, params);
  return leaving ? `Its exit already holds: ${leaving}.` : "Its stop has no level yet.";
}

/** The first entry condition that fails, in words. It evaluates no later one, so a screen can turn most symbols away cheaply. */
export function unmetEntry({ enter, params }: Strategy, bars: Bars): string | null {
  const lacking = firstWhere(false, enter, evaluatorOf(bars), params);
  return lacking && `It needs ${lacking}.`;
}

export function setupOf(strategy: Strategy, bars: Bars): Setup {
  const { name, enter, size, ladder, requires, params } = strategy;
  const evaluator = evaluatorOf(bars);
  const signals = signalsOf(strategy, evaluator);
  const last = evaluator.length - 1;
  const holds = entersAt(signals, last);
  const found = enter.map(({ words, text }) => words ?? text).join("; ");
  return {
    strategy: name,
    holds,
    why: holds
      ? found
        ? `It has ${found}.`
        : "It buys toward a target weight."
      : obstacle(strategy, enter, evaluator),
    size,
    stop: stopRuleAt(strategy, signals, last),
    rungs: ladder?.rungs ?? null,
    requires,
    params,
  };
}

export interface NextRung {
  /** Counted from 0. */
  index: number;
  /** Never pay more than this. */
  price: DecimalText;
  quantity: DecimalText;
  stop: DecimalText;
  due: boolean;
  why: string;
}

/** A rung is due at a close that is at or under its level, above the kill-stop, and steady. Null when none is left. */
export function nextRung(strategy: Strategy, bars: Bars, ladder: Ladder, rungsTaken: number): NextRung | null {
  const rung = ladder.rungs[rungsTaken];
  if (!rung) return null;
  const evaluator = evaluatorOf(bars);
  const last = evaluator.length - 1;
  const close = priceOf(valueAt(bars.close, last));
  const level = `Rung ${rungsTaken + 1} of ${ladder.rungs.length} is planned at ${formatPrice(rung.price)}`;
  const answer = (due: boolean, why: string): NextRung => ({ index: rungsTaken, ...rung, stop: ladder.stop, due, why });
  if (close.greaterThan(rung.price)) return answer(false, `${level}, and the close is ${formatPrice(close)}.`);
  if (close.lessThanOrEqualTo(ladder.stop))
    return answer(false, `The close is through the kill-stop of ${formatPrice(ladder.stop)}.`);
  if (!strategy.ladder) return answer(false, `${strategy.name} no longer has a ladder.`);
  return addsAt(signalsOf(strategy, evaluator), last)
    ? answer(true, `${level}, and the close is ${formatPrice(close)}.`)
    : answer(false, `${level}. ${obstacle(strategy, strategy.ladder.when, evaluator)}`);
}

export interface FiredExit {
  reason: ExitReason;
  why: string;
}

/** Whether the strategy sells, at the last bar, a holding first bought on `openedOn`. Its stop is the broker's to fire. */
export function firedExit(strategy: Strategy, bars: Bars, openedOn: Day): FiredExit | null {
  const evaluator = evaluatorOf(bars);
  const signals = signalsOf(strategy, evaluator);
  const held = evaluator.length - countThrough(bars, dayNumber(openedOn));
  const reason = exitAt(signals, evaluator.length - 1, held);
  if (!reason) return null;
  const why =
    reason === "time"
      ? `It has been held ${plural(held, "session")}, and ${strategy.name} allows ${signals.maxDays}.`
      : `The exit of ${strategy.name} holds: ${firstWhere(true, strategy.exit, evaluator, strategy.params)}.`;
  return { reason, why };
}
