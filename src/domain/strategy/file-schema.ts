import * as z from "zod";
import { percent, positiveDecimal, symbolField } from "../fields.ts";
import { sum } from "../money/decimal.ts";
import { hint } from "../words/hint.ts";
import { phrase } from "../words/phrase.ts";
import { PERIODS } from "./periods.ts";

const MAX_CONDITIONS = 50;
const line = z.string();

/** One expression, a list of them, or each under the owner's own words for it. */
const conditions = z
  .union(
    [line, z.array(z.union([line, z.record(line, line)])), z.record(line, line)],
    hint(phrase("strategy.giveConditions")),
  )
  .refine(
    (given) => typeof given === "string" || Object.keys(given).length <= MAX_CONDITIONS,
    hint(phrase("input.atMost", { count: MAX_CONDITIONS })),
  )
  .default([]);

export type WrittenConditions = z.output<typeof conditions>;

const NUMBER_HINT = hint(phrase("strategy.giveNumber"));

export const paramValue = z
  .string(NUMBER_HINT)
  .trim()
  .regex(/^[+-]?(?:\d{1,13}(?:\.\d*)?|\.\d+)$/, NUMBER_HINT)
  .transform(Number);

const someShare = percent.refine((share) => share !== "0", hint(phrase("strategy.giveShare")));

const SIZE_HINT = hint(
  phrase("input.oneOf", { names: ["all-in", "target", "{ risk: 1% }", "{ weight: 10% }", "{ amount: 5000 }"] }),
);

const ladder = z.strictObject({
  rungs: z
    .array(
      z.strictObject({ below: percent, share: someShare }),
      hint(phrase("strategy.giveRungs", { example: "- { below: 0%, share: 60% }" })),
    )
    .min(2)
    .max(10)
    .superRefine((rungs, context) => {
      if (context.issues.length > 0) return;
      const depths = rungs.map(({ below }) => Number(below));
      if (depths[0] !== 0 || depths.some((depth, index) => depth >= (depths[index + 1] ?? 1))) {
        context.addIssue(hint(phrase("strategy.giveDepths")));
      }
      if (!sum(rungs.map(({ share }) => share)).equals(1)) context.addIssue(hint(phrase("strategy.giveWhole")));
    }),
  when: conditions,
});

const about = z.string(hint(phrase("input.text"))).optional();

const params = z
  .record(z.string(), paramValue, hint(phrase("strategy.giveParams", { example: "{ fast: 50 }" })))
  .default({});

export const strategySchema = z.strictObject({
  about,
  params,
  enter: conditions,
  exit: conditions,
  requires: conditions,
  stop: z.string(hint(phrase("strategy.giveStop"))).optional(),
  trail: z.string(hint(phrase("strategy.giveTrail"))).optional(),
  maxDays: z.string(hint(phrase("strategy.giveSessions"))).optional(),
  size: z.union(
    [
      z.enum(["all-in", "target"]),
      z.strictObject({ risk: someShare }),
      z.strictObject({ weight: someShare }),
      z.strictObject({ amount: positiveDecimal }),
    ],
    SIZE_HINT,
  ),
  ladder: ladder.optional(),
});

export const planSchema = z.strictObject({
  about,
  params,
  hold: z.union(
    [line, z.array(z.union([line, z.record(line, line)])), z.record(line, line)],
    hint(phrase("strategy.giveHold", { example: "{ SPY: 60%, AGG: 40% }" })),
  ),
  top: line.optional(),
  rank: line.optional(),
  weight: line.optional(),
  while: conditions,
  otherwise: symbolField.optional(),
  rebalance: z.enum([...PERIODS, "never"]).default("month"),
  band: line.optional(),
});
