import { FUNDAMENTALS, type FundamentalId } from "../market/research.ts";
import type { Text } from "../words/phrase.ts";
import { describeCondition } from "./describe.ts";
import { evaluatorOver } from "./evaluate.ts";
import type { Condition, Params } from "./expression.ts";
import { FALSE, UNDEFINED } from "./truth.ts";

const OPINIONS = [
  /** −2 to +2. */
  "fundamentalScore",
  /** −2 to +2. */
  "technicalSignal",
  /** −1 negative, 0 mixed, +1 positive. */
  "newsSentiment",
  /** How many injection attempts the headlines held. */
  "injectionAlerts",
  /** Sessions until the next report. */
  "daysToEarnings",
] as const;

export const RESEARCH_FIELDS = [...OPINIONS, ...Object.keys(FUNDAMENTALS)];

export const RESEARCH_FLAGS = ["riskOff", "riskOn"] as const;

/** What the committee found. A value that is null or absent leaves its conditions unchecked. */
export type ResearchValues = Partial<
  Record<(typeof OPINIONS)[number] | FundamentalId, number | null> &
    Record<(typeof RESEARCH_FLAGS)[number], boolean | null>
>;

/** Conditions in plain words. All are met when both lists are empty. */
export interface RequiresCheck {
  failed: Text[];
  unchecked: string[];
}

/** Takes a `Strategy` or a `Setup`. */
export function checkRequires(
  { requires, params }: { requires: Condition[]; params: Params },
  values: ResearchValues,
): RequiresCheck {
  const found = new Map(Object.entries(values));
  const evaluator = evaluatorOver({
    days: Int32Array.of(0),
    field: (name) => Float64Array.of(Number(found.get(name) ?? Number.NaN)),
  });
  const where = (truth: number): Condition[] =>
    requires.filter(({ test }) => evaluator.test(test, params)[0] === truth);
  return {
    failed: where(FALSE).map((condition) => describeCondition(evaluator, condition, params)),
    unchecked: where(UNDEFINED).map(({ words, text }) => words ?? text),
  };
}
