import type * as z from "zod";
import { percent, symbolField } from "../fields.ts";
import { formatShare } from "../money/format.ts";
import { phrase, type Text } from "../words/phrase.ts";
import { type Condition, constantOf, type Figure, type Params, partsOf, type Test } from "./expression.ts";
import { type FileReader, linesOf } from "./file-reader.ts";
import type { planSchema } from "./file-schema.ts";
import { countProblem } from "./functions.ts";
import { mistake, parseFigure, type Scope } from "./parse.ts";
import type { Period } from "./periods.ts";

const MAX_HELD = 1000;

/** What to hold, and when to trade back to it. `top`, `band` and the weights of `hold` are numbers or parameters. */
export interface Plan {
  /** In order of spelling. A list has no weights, and shares the whole equally. */
  hold: { symbol: string; weight: Figure | null }[];
  top: Figure | null;
  rank: Figure | null;
  weight: Figure | null;
  while: Condition[];
  otherwise: string | null;
  rebalance: Period | "never";
  band: Figure | null;
}

/** Every symbol that it may hold, in order of spelling. */
export const heldByPlan = ({ hold, otherwise }: Plan): string[] =>
  [...new Set([...hold.map(({ symbol }) => symbol), ...(otherwise ? [otherwise] : [])])].sort();

/** As a fraction. Takes a `Strategy`. */
export const bandOf = ({ plan, params }: { plan: Plan | null; params: Params }): number | null =>
  plan?.band ? constantOf(plan.band, params) : null;

/** Those that read prices. A plan with none has fixed weights. */
export const signalsIn = (plan: Plan): (Figure | Test)[] =>
  [plan.rank, plan.weight, ...plan.while.map(({ test }) => test)].flatMap((node) => node ?? []);

/** A bare 5 or 0.05 is refused, since either could be meant the other way. */
function shareOf(text: string, scope: Scope): Figure {
  const share = percent.safeParse(text).data;
  if (share) return { kind: "number", value: Number(share) };
  const figure = /^[^%]*[a-z][^%]*$/i.test(text) ? parseFigure(text, scope) : null;
  if (figure && constantOf(figure, scope.params) !== null && partsOf(figure).some(({ kind }) => kind === "param"))
    return figure;
  throw mistake(phrase("input.share"));
}

function symbolOf(text: string): string {
  const { data } = symbolField.safeParse(text);
  if (!data) throw mistake(phrase("input.symbol"));
  return data;
}

/** What these parameters make wrong, each with its key. */
export function planProblems({ hold, top, band }: Plan, params: Params): [key: string, problem: Text][] {
  const weights = hold.map(({ weight }) => (weight && constantOf(weight, params)) ?? 0);
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const [kept, points] = [top && constantOf(top, params), band && constantOf(band, params)];
  const problems: [string, Text | false | null][] = [
    ["hold", !weights.every((weight) => weight >= 0) && phrase("strategy.negativeWeight")],
    ["hold", total > 1 + 1e-9 && phrase("strategy.overWhole", { total: formatShare(total) })],
    ["top", top && countProblem(() => "top", top, params, 1)],
    ["top", (kept ?? 0) > hold.length && phrase("strategy.topOverHold", { top: kept, count: hold.length })],
    ["band", points !== null && !(points >= 0 && points < 1) && phrase("strategy.bandRange")],
  ];
  return problems.flatMap(([key, problem]) => (problem ? [[key, problem]] : []));
}

function holdOf(written: z.output<typeof planSchema>["hold"], reader: FileReader, scope: Scope): Plan["hold"] {
  const lines = linesOf(typeof written === "string" ? written.split(",") : written, ["hold"]);
  if (lines.length === 0 || lines.length > MAX_HELD) {
    reader.report(["hold"], phrase("strategy.holdCount", { most: MAX_HELD }));
    return [];
  }
  if (new Set(lines.map(({ words }) => words === null)).size > 1)
    reader.report(["hold"], phrase("strategy.someWeights"));
  const hold = new Map<string, Figure | null>();
  for (const { path, words, text } of lines) {
    const symbol = reader.attempt(path, words ?? text, symbolOf);
    const weight = words === null ? null : reader.attempt(path, text, (typed) => shareOf(typed, scope));
    if (symbol && hold.has(symbol)) reader.report(path, phrase("strategy.heldTwice", { symbol }));
    if (symbol) hold.set(symbol, weight);
  }
  return [...hold.keys()].sort().map((symbol) => ({ symbol, weight: hold.get(symbol) ?? null }));
}

export function planOf(written: z.output<typeof planSchema>, reader: FileReader, scope: Scope): Plan {
  const figure = (key: "top" | "rank" | "weight"): Figure | null =>
    reader.attempt([key], written[key], (typed) => parseFigure(typed, scope));
  const plan: Plan = {
    hold: holdOf(written.hold, reader, scope),
    top: figure("top"),
    rank: figure("rank"),
    weight: figure("weight"),
    while: reader.conditions(written.while, ["while"], scope),
    otherwise: written.otherwise ?? null,
    rebalance: written.rebalance,
    band: reader.attempt(["band"], written.band, (typed) => shareOf(typed, scope)),
  };
  if ((written.top === undefined) !== (written.rank === undefined))
    reader.report([written.top === undefined ? "rank" : "top"], phrase("strategy.topAndRank"));
  if (plan.weight && plan.hold.some(({ weight }) => weight)) reader.report(["weight"], phrase("strategy.twoWeights"));
  if (plan.otherwise && linesOf(written.while, []).length === 0)
    reader.report(["otherwise"], phrase("strategy.otherwiseAlone"));
  if (plan.band && plan.rebalance === "never") reader.report(["band"], phrase("strategy.bandNever"));
  for (const [key, problem] of planProblems(plan, scope.params)) reader.report([key], problem);
  return plan;
}
