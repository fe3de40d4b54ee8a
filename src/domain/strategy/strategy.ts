import type * as z from "zod";
import { badInput } from "../errors.ts";
import { parseFrontmatter, readFrontmatter } from "../frontmatter.ts";
import type { DecimalText } from "../money/decimal.ts";
import { choicesFor } from "../text.ts";
import { phrase, sentences, type Text } from "../words/phrase.ts";
import { type Condition, type Figure, type Params, symbolsIn, type Test, writeParams } from "./expression.ts";
import { type FileReader, linesOf, readerOf } from "./file-reader.ts";
import { planSchema, strategySchema } from "./file-schema.ts";
import { BAR_FIELDS, countProblem, FUNCTIONS, periodProblems } from "./functions.ts";
import { mistake, parseFigure, priceScope, type Scope } from "./parse.ts";
import { type Plan, planOf, planProblems, signalsIn } from "./plan.ts";
import { RESEARCH_FIELDS, RESEARCH_FLAGS } from "./requires.ts";
import { firstStopOf, levelOfTrail, readStop, type WrittenStop } from "./stops.ts";

/** `risk` and `weight` are fractions of equity, and `amount` is in the base currency. */
export type Size = "all-in" | "target" | { risk: DecimalText } | { weight: DecimalText } | { amount: DecimalText };

/** Fractions: how far under the first entry a rung lies, and its part of the shares. */
export interface PlannedRung {
  below: DecimalText;
  share: DecimalText;
}

/** A strategy file, checked. It is plain JSON. */
export interface Strategy {
  name: string;
  /** The whole file. */
  text: string;
  /** The owner's reasoning, for the CIO. */
  body: string;
  about: string | null;
  params: Params;
  enter: Condition[];
  exit: Condition[];
  requires: Condition[];
  /** A fraction under the entry (under a ladder's deepest rung), or a level read at the signal's close. */
  stop: WrittenStop | null;
  /** Read at each close of a holding, and only ever raises its stop. */
  trail: { text: string; level: Figure } | null;
  maxDays: Figure | null;
  /** Null for a plan, which has none of the above either. */
  size: Size | null;
  ladder: { rungs: PlannedRung[]; when: Condition[] } | null;
  plan: Plan | null;
}

type Rule = Omit<Strategy, "name" | "text" | "body" | "about" | "params">;

const NO_RULE: Rule = {
  enter: [],
  exit: [],
  requires: [],
  stop: null,
  trail: null,
  maxDays: null,
  size: null,
  ladder: null,
  plan: null,
};

const maxDaysProblem = (figure: Figure, params: Params): Text | null =>
  countProblem(() => phrase("expression.sessions"), figure, params, 1);

function maxDaysOf(text: string, scope: Scope): Figure {
  const figure = parseFigure(text, scope);
  const problem = maxDaysProblem(figure, scope.params);
  if (problem) throw mistake(problem);
  return figure;
}

/** A parameter may hide any other name, such as `entry` or `total`. */
const isTaken = (name: string): boolean =>
  FUNCTIONS.has(name) ||
  [...BAR_FIELDS, ...RESEARCH_FIELDS, ...RESEARCH_FLAGS, "and", "or", "not", "true", "false"].includes(name);

function tradingRule(
  { size, ladder, ...written }: z.output<typeof strategySchema>,
  reader: FileReader,
  prices: Scope,
): Rule {
  const { attempt, conditions, report } = reader;
  const research: Scope = { params: prices.params, fields: RESEARCH_FIELDS, flags: RESEARCH_FLAGS, hasBars: false };
  const { params } = prices;
  const trail = attempt(["trail"], written.trail, (text) => ({
    text: text.trim(),
    rule: readStop("trail", text, params),
  }));
  const rule: Rule = {
    enter: conditions(written.enter, ["enter"], prices),
    exit: conditions(written.exit, ["exit"], priceScope(params, true)),
    requires: conditions(written.requires, ["requires"], research),
    stop:
      attempt(["stop"], written.stop, (typed) => readStop("stop", typed, params)) ?? (trail && firstStopOf(trail.rule)),
    trail: trail && { text: trail.text, level: levelOfTrail(trail.rule) },
    maxDays: attempt(["maxDays"], written.maxDays, (typed) => maxDaysOf(typed, prices)),
    size,
    ladder: ladder ? { rungs: ladder.rungs, when: conditions(ladder.when, ["ladder", "when"], prices) } : null,
    plan: null,
  };
  const isByRisk = typeof size === "object" && "risk" in size;
  if (size !== "target" && linesOf(written.enter, []).length === 0) report(["enter"], phrase("strategy.noEntry"));
  if (isByRisk && (written.stop ?? written.trail) === undefined) report(["size"], phrase("strategy.riskNeedsStop"));
  if (ladder && !isByRisk) report(["size"], phrase("strategy.ladderNeedsRisk", { example: "{ risk: 2% }" }));
  return rule;
}

/** Reads a strategy file, and reports its mistakes together, each with its line. One that has `hold` is a plan. */
export function readStrategy(name: string, file: string, text: string): Strategy {
  const frontmatter = readFrontmatter(file, text);
  const has = (key: string): boolean => Object.hasOwn(Object(frontmatter.data), key);
  const isPlan = has("hold") || (!has("size") && ["top", "rank", "while", "rebalance", "band"].some(has));
  const written = isPlan ? parseFrontmatter(frontmatter, planSchema) : parseFrontmatter(frontmatter, strategySchema);
  const { about = null, params } = written;
  const reader = readerOf(frontmatter);
  const prices = priceScope(params);
  const rule =
    "hold" in written ? { ...NO_RULE, plan: planOf(written, reader, prices) } : tradingRule(written, reader, prices);
  for (const param of Object.keys(params).filter((key) => isTaken(key) || !/^[A-Za-z]\w*$/.test(key)))
    reader.report(["params", param], phrase("strategy.badParam", { param }));
  reader.check();
  return { name, text, body: frontmatter.body, about, params, ...rule };
}

/** All that read prices. */
const expressionsOf = ({ enter, exit, ladder, stop, trail, plan }: Strategy): (Figure | Test)[] => [
  ...[...enter, ...exit, ...(ladder?.when ?? [])].map(({ test }) => test),
  ...(stop && "level" in stop ? [stop.level] : []),
  ...(trail ? [trail.level] : []),
  ...(plan ? signalsIn(plan) : []),
];

/** The histories that its expressions read, besides that of a symbol which it is asked about. */
export function symbolsNeeded(strategy: Strategy): string[] {
  const expressions = expressionsOf(strategy);
  const own = expressions.length > 0 ? (strategy.plan?.hold ?? []) : [];
  return [...new Set([...own.map(({ symbol }) => symbol), ...symbolsIn(expressions)])].sort();
}

/** The same strategy with other values for some of its parameters. */
export function withParams(strategy: Strategy, changes: Params): Strategy {
  const { name, maxDays, plan } = strategy;
  const known = Object.keys(strategy.params);
  for (const param of Object.keys(changes).filter((key) => !known.includes(key)))
    throw badInput(
      "UNKNOWN_PARAMETER",
      sentences(phrase("strategy.noParam", { strategy: name, param }), choicesFor(param, known)),
    );
  const params = { ...strategy.params, ...changes };
  const problem =
    expressionsOf(strategy).flatMap((part) => periodProblems(part, params))[0] ??
    (maxDays && maxDaysProblem(maxDays, params)) ??
    (plan && planProblems(plan, params)[0]?.[1]);
  if (problem)
    throw badInput(
      "BAD_PARAMETER",
      phrase("strategy.withParams", { strategy: name, params: writeParams(changes), problem }),
    );
  return { ...strategy, params };
}
