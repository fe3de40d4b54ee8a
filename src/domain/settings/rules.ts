import * as z from "zod";
import { DeskError } from "../errors.ts";
import { nonNegativeDecimal, percent, positiveDecimal, symbolField, wholeNumber } from "../fields.ts";
import { parseFrontmatter, readFrontmatter } from "../frontmatter.ts";
import type { DecimalText } from "../money/decimal.ts";
import { dec, sum } from "../money/decimal.ts";
import { formatShare } from "../money/format.ts";
import { hint } from "../words/hint.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";

export const RULES_FILE = "rules.md";

// No cap has a default here: one that is missing from the owner's file stops buying, and is never guessed.
const caps = z.strictObject({
  perTrade: percent,
  concentration: percent,
  cashBuffer: percent,
  stopLoss: percent,
  dailyLoss: percent,
  maxPositions: wholeNumber(0, 1000),
  maxDailyOrders: wholeNumber(0, 1000),
  cooldownSessions: wholeNumber(0, 1000),
  priceBand: percent,
  ladderRisk: percent,
});

/** Shares are fractions, as decimal text. */
export type Caps = z.output<typeof caps>;

/** The caps that `init` writes. */
export const DEFAULT_CAPS: Caps = {
  perTrade: "0.15",
  concentration: "0.25",
  cashBuffer: "0.1",
  stopLoss: "0.08",
  dailyLoss: "0.05",
  maxPositions: 6,
  maxDailyOrders: 4,
  cooldownSessions: 5,
  priceBand: "0.05",
  ladderRisk: "0.02",
};

const target = z.strictObject({ symbol: symbolField, weight: percent, maxOrder: positiveDecimal.optional() });

/** `maxOrder` is in the base currency. */
export type Target = z.output<typeof target>;

export const rulesSchema = z.strictObject({
  caps,
  targets: z
    .preprocess((value) => value || [], z.array(target, hint(phrase("rules.targetList"))))
    .refine((targets) => sum(targets.map(({ weight }) => weight)).lessThanOrEqualTo(1), {
      error: hint(phrase("rules.targetSum")),
      // A weight that was refused is still the text that was typed.
      when: ({ issues }) => issues.length === 0,
    })
    .refine(
      (targets) => new Set(targets.map(({ symbol }) => symbol)).size === targets.length,
      hint(phrase("rules.targetTwice")),
    )
    .default([]),
  /** The strategy that says what to hold, and its part of equity. */
  plan: z.preprocess(
    (value) => (typeof value === "string" && value ? { strategy: value } : value || undefined),
    z.strictObject({ strategy: z.string().trim().min(1).max(100), share: percent.optional() }).optional(),
  ),
  /** In the base currency. */
  minOrder: nonNegativeDecimal.optional(),
  riskProfile: z.enum(["balanced", "aggressive"]).default("balanced"),
  approval: z.enum(["signature", "session"]).default("signature"),
});

/** A broken file is a `problem`, not an error: it stops every buy, and must never stop a sell. */
export interface Rules extends Omit<z.output<typeof rulesSchema>, "caps"> {
  caps: Caps | null;
  problem: Text | null;
}

export const unusableRules = (problem: Text): Rules => ({
  caps: null,
  targets: [],
  riskProfile: "balanced",
  approval: "signature",
  problem,
});

/** Orders under this many US dollars' worth are dropped, unless `minOrder` says otherwise. */
export const MIN_ORDER_DOLLARS = "25";

/** All but the cash buffer, unless the owner gave less. */
export const planShare = ({ plan, caps }: Pick<Rules, "plan" | "caps">): DecimalText =>
  plan?.share ??
  dec(1)
    .minus(caps?.cashBuffer ?? 0)
    .toString();

function planProblem(rules: z.output<typeof rulesSchema>): Text | null {
  if (!rules.plan) return null;
  if (rules.targets.length > 0) return phrase("rules.planAndTargets");
  const [share, buffer] = [planShare(rules), rules.caps.cashBuffer];
  if (share === "0") return phrase("rules.planHasNoShare");
  return dec(share).plus(buffer).greaterThan(1)
    ? phrase("rules.planTooLarge", { share: formatShare(share), buffer: formatShare(buffer) })
    : null;
}

export function readRules(text: string): Rules {
  try {
    const frontmatter = readFrontmatter(RULES_FILE, text);
    const rules = parseFrontmatter(frontmatter, rulesSchema);
    const problem = planProblem(rules);
    return problem
      ? unusableRules(phrase("rules.planLine", { line: frontmatter.lineOf(["plan"]), problem }))
      : { ...rules, problem: null };
  } catch (error) {
    if (error instanceof DeskError) return unusableRules(error.said);
    throw error;
  }
}
