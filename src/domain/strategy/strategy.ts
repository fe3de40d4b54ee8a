import { badInput, DeskError } from "../errors.ts";
import { percent } from "../fields.ts";
import { parseFrontmatter, readFrontmatter } from "../frontmatter.ts";
import type { DecimalText } from "../money/decimal.ts";
import { didYouMean } from "../text.ts";
import { textOf } from "../words/phrase.ts";
import type { Condition, Figure, Params } from "./expression.ts";
import { strategySchema, type WrittenConditions } from "./file-schema.ts";
import { BAR_FIELDS, countProblem, FUNCTIONS, periodProblems } from "./functions.ts";
import { parseFigure, parseTest, type Scope } from "./parse.ts";
import { RESEARCH_FIELDS, RESEARCH_FLAGS } from "./requires.ts";

/** `risk` is a fraction of equity. */
export type Size = "all-in" | "target" | { risk: DecimalText };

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
  stop: { below: DecimalText } | { level: Figure } | null;
  maxDays: Figure | null;
  size: Size;
  ladder: { rungs: PlannedRung[]; when: Condition[] } | null;
}

type Path = PropertyKey[];
type Written = { path: Path; words: string | null; text: string };

function linesOf(written: WrittenConditions, path: Path): Written[] {
  if (typeof written === "string") return written.trim() ? [{ path, words: null, text: written }] : [];
  if (Array.isArray(written)) return written.flatMap((item, index) => linesOf(item, [...path, index]));
  return Object.entries(written).map(([words, text]) => ({ path: [...path, words], words, text }));
}

/** `2 * atr(14)` is how far away a stop lies. Taken as a level, it would be a stop that never fires. */
const isDistance = (figure: Figure): boolean => {
  if (figure.kind === "arithmetic") return isDistance(figure.left) && isDistance(figure.right);
  if (figure.kind === "ago") return isDistance(figure.of);
  return figure.kind === "call" ? ["atr", "stddev"].includes(figure.name) : figure.kind !== "field";
};

function stopOf(text: string, scope: Scope): Strategy["stop"] {
  const share = percent.safeParse(text).data;
  if (share && share !== "0" && share !== "1") return { below: share };
  const level = /^[^a-z]*%/i.test(text) ? null : parseFigure(text, scope);
  if (level && !isDistance(level)) return { level };
  throw badInput(
    "BAD_EXPRESSION",
    "Give a share below the entry, such as 8%, or a level, such as close - 2 * atr(14).",
  );
}

function maxDaysOf(text: string, scope: Scope): Figure {
  const figure = parseFigure(text, scope);
  const problem = countProblem("The count of sessions", figure, scope.params, 1);
  if (problem) throw badInput("BAD_EXPRESSION", problem);
  return figure;
}

const isTaken = (name: string): boolean =>
  FUNCTIONS.has(name) ||
  [...BAR_FIELDS, ...RESEARCH_FIELDS, ...RESEARCH_FLAGS, "and", "or", "not", "true", "false"].includes(name);

/** Reads a strategy file, and reports its mistakes together, each with its line. */
export function readStrategy(name: string, file: string, text: string): Strategy {
  const frontmatter = readFrontmatter(file, text);
  const { about = null, params, size, ladder, ...written } = parseFrontmatter(frontmatter, strategySchema);
  const prices: Scope = { params, fields: BAR_FIELDS, flags: [], hasBars: true };
  const research: Scope = { params, fields: RESEARCH_FIELDS, flags: RESEARCH_FLAGS, hasBars: false };

  const problems: string[] = [];
  const report = (path: Path, message: string): void => {
    problems.push(`${file} line ${frontmatter.lineOf(path)}: ${message}`);
  };
  function attempt<Value>(path: Path, typed: string | undefined, read: (text: string) => Value): Value | null {
    try {
      return typed === undefined ? null : read(typed);
    } catch (error) {
      if (!(error instanceof DeskError)) throw error;
      report(path, `${String(path[0])} has ${JSON.stringify(typed?.slice(0, 120))}. ${error.message}`);
      return null;
    }
  }
  const conditionsOf = (given: WrittenConditions, path: Path, scope: Scope): Condition[] =>
    linesOf(given, path).flatMap(({ path: at, words, text: typed }) => {
      const test = attempt(at, typed, (expression) => parseTest(expression, scope));
      return test ? { words, text: typed.trim(), test } : [];
    });

  const strategy: Strategy = {
    name,
    text,
    body: frontmatter.body,
    about,
    params,
    enter: conditionsOf(written.enter, ["enter"], prices),
    exit: conditionsOf(written.exit, ["exit"], prices),
    requires: conditionsOf(written.requires, ["requires"], research),
    stop: attempt(["stop"], written.stop, (typed) => stopOf(typed, prices)),
    maxDays: attempt(["maxDays"], written.maxDays, (typed) => maxDaysOf(typed, prices)),
    size,
    ladder: ladder ? { rungs: ladder.rungs, when: conditionsOf(ladder.when, ["ladder", "when"], prices) } : null,
  };

  for (const param of Object.keys(params).filter((key) => isTaken(key) || !/^[A-Za-z]\w*$/.test(key))) {
    report(["params", param], `a parameter cannot be called "${param}". Use letters and digits, and no built-in name.`);
  }
  if (size !== "target" && linesOf(written.enter, []).length === 0) {
    report(["enter"], "enter has no condition. Give at least one, such as close > sma(50).");
  }
  if (typeof size === "object" && written.stop === undefined) {
    report(["size"], "sizing by risk needs a stop. Add one, such as stop: 8%.");
  }
  if (ladder && typeof size !== "object")
    report(["size"], "a ladder is sized by its whole risk. Give size: { risk: 2% }.");
  if (problems.length > 0) throw badInput("BAD_FILE", problems.join("\n"));
  return strategy;
}

/** The same strategy with other values for some of its parameters. */
export function withParams(strategy: Strategy, changes: Params): Strategy {
  const known = Object.keys(strategy.params);
  for (const name of Object.keys(changes).filter((key) => !known.includes(key))) {
    const hint = textOf(didYouMean(name, known)) || `Its parameters: ${known.join(", ") || "none"}.`;
    throw badInput("UNKNOWN_PARAMETER", `${strategy.name} has no parameter "${name}". ${hint}`);
  }
  const params = { ...strategy.params, ...changes };
  const { enter, exit, ladder, stop, maxDays } = strategy;
  const expressions = [...enter, ...exit, ...(ladder?.when ?? [])].map(({ test }) => test);
  const problem =
    [...expressions, ...(stop && "level" in stop ? [stop.level] : [])].flatMap((part) =>
      periodProblems(part, params),
    )[0] ??
    (maxDays && countProblem("maxDays", maxDays, params, 1));
  if (problem) throw badInput("BAD_PARAMETER", `${strategy.name} with ${writeParams(changes)}: ${problem}`);
  return { ...strategy, params };
}

export const writeParams = (params: Params): string =>
  Object.entries(params)
    .map(([name, value]) => `${name}=${value}`)
    .join(" ");
