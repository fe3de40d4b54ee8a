import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import { describeCondition } from "./describe.ts";
import type { Evaluator } from "./evaluate.ts";
import type { Condition, Params } from "./expression.ts";
import { NOT_HELD, testWhileHeld } from "./position.ts";
import type { BuyRule } from "./sizing.ts";
import type { Strategy } from "./strategy.ts";
import { TRUE } from "./truth.ts";

/** A strategy whose price conditions hold, as a run freezes it. Plain JSON, with all that sizing and `checkRequires` need. */
export interface Setup extends BuyRule {
  strategy: string;
  /** What it found. */
  why: Text;
  requires: Condition[];
  params: Params;
}

/** The first of some conditions that holds at a bar, or that does not, with its figures. It evaluates no later one. */
export function firstWhere(
  holds: boolean,
  conditions: Condition[],
  evaluator: Evaluator,
  params: Params,
  bar = evaluator.length - 1,
  tenure = NOT_HELD,
): Text | null {
  const found = conditions.find(({ test }) => (testWhileHeld(test, evaluator, params)(bar, tenure) === TRUE) === holds);
  return found ? describeCondition(evaluator, found, params, bar, tenure) : null;
}

/** The first of the `needed` conditions that fails at the last bar. */
export function unmet(needed: Condition[], evaluator: Evaluator, params: Params): Text | null {
  const conditions = firstWhere(false, needed, evaluator, params);
  return conditions && phrase("screen.needs", { conditions });
}

/** Why a strategy does not buy at the last bar. */
export function obstacle({ exit, params }: Strategy, needed: Condition[], evaluator: Evaluator): Text {
  const lacking = unmet(needed, evaluator, params);
  if (lacking) return lacking;
  const condition = firstWhere(true, exit, evaluator, params);
  return condition ? phrase("screen.exitHolds", { condition }) : phrase("screen.noStopLevel");
}
