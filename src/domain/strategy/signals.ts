import { valueAt } from "../market/bars.ts";
import { type DecimalText, priceOf } from "../money/decimal.ts";
import type { Evaluator } from "./evaluate.ts";
import { type Condition, constantOf } from "./expression.ts";
import { figureWhileHeld, seesPosition, type Tenure, testWhileHeld, type WhileHeld } from "./position.ts";
import type { Strategy } from "./strategy.ts";
import { both, either, FALSE, TRUE, type Truths } from "./truth.ts";

/** What a strategy says at every close of one symbol. The live desk reads the last bar, and a backtest all of them. */
export interface Signals {
  enter: Truths;
  exit: Truths;
  /** Each exit condition by itself. Those that see the position are also in `heldExits`, as `exit` knows of none. */
  exits: WhileHeld[];
  heldExits: WhileHeld[];
  trail: WhileHeld | null;
  /** Where a ladder may take a later rung. Null without a ladder. */
  add: Truths | null;
  /** The stop's level, for a strategy that gives one as an expression. */
  stopLevel: Float64Array | null;
  /** Infinite when the strategy sets none. */
  maxDays: number;
}

export function signalsOf(
  { params, enter, exit, ladder, stop, trail, maxDays }: Strategy,
  evaluator: Evaluator,
): Signals {
  const columns = (conditions: Condition[]): Truths[] => conditions.map(({ test }) => evaluator.test(test, params));
  const joined = ([first, ...rest]: Truths[], join: typeof both, empty: number): Truths =>
    first && rest.length === 0
      ? first
      : rest.reduce((all, next) => join(all, next), first?.slice() ?? new Uint8Array(evaluator.length).fill(empty));
  const exitColumns = columns(exit);
  const heldExits: WhileHeld[] = [];
  const exits = exit.map(({ test }, position): WhileHeld => {
    const column = exitColumns[position];
    if (!seesPosition(test)) return (bar) => column?.[bar] ?? FALSE;
    const held = testWhileHeld(test, evaluator, params);
    heldExits.push(held);
    return held;
  });
  return {
    enter: joined(columns(enter), both, TRUE),
    exit: joined(exitColumns, either, FALSE),
    exits,
    heldExits,
    trail: trail && figureWhileHeld(trail.level, evaluator, params),
    add: ladder && joined(columns(ladder.when), both, TRUE),
    stopLevel: stop && "level" in stop ? evaluator.figure(stop.level, params) : null,
    maxDays: (maxDays && constantOf(maxDays, params)) ?? Number.POSITIVE_INFINITY,
  };
}

/** There is no entry on a bar where an exit holds, or where the stop's level is undefined. */
export const entersAt = ({ enter, exit, stopLevel }: Signals, index: number): boolean =>
  enter[index] === TRUE && exit[index] !== TRUE && (!stopLevel || valueAt(stopLevel, index) > 0);

export const addsAt = ({ add, exit }: Signals, index: number): boolean => add?.[index] === TRUE && exit[index] !== TRUE;

export type ExitReason = "exit" | "time";

/** Whether a holding must be sold after a close. */
export function exitAt({ exit, heldExits, maxDays }: Signals, index: number, tenure: Tenure): ExitReason | null {
  if (exit[index] === TRUE) return "exit";
  for (const holds of heldExits) if (holds(index, tenure) === TRUE) return "exit";
  return index - tenure.firstBar + 1 >= maxDays ? "time" : null;
}

/** A stop that waits only for its entry price. */
export type StopRule = { below: DecimalText } | { level: DecimalText } | null;

export function stopRuleAt({ stop }: Strategy, { stopLevel }: Signals, index: number): StopRule {
  if (!stop || "below" in stop) return stop;
  const level = stopLevel?.[index] ?? Number.NaN;
  return level > 0 && Number.isFinite(level) ? { level: priceOf(level).toString() } : null;
}
