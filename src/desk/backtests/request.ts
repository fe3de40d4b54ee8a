import * as z from "zod";
import type { Flow } from "../../domain/backtest/stage.ts";
import { dayField, nonNegativeDecimal, percent, positiveDecimal, symbolField, yesOrNo } from "../../domain/fields.ts";
import { PERIODS } from "../../domain/strategy/periods.ts";
import { hint } from "../../domain/words/hint.ts";
import { phrase } from "../../domain/words/phrase.ts";

const MAX_SYMBOLS = 500;

const flowField = z
  .string(hint(phrase("backtest.flowHint")))
  .max(64)
  .transform((text, context): Flow => {
    const [typed, period, ...rest] = text.split("/");
    const amount = positiveDecimal.safeParse(typed).data;
    const every = PERIODS.find((name) => name === period?.trim().toLowerCase());
    if (amount && every && rest.length === 0) return { amount, every };
    context.issues.push({ code: "custom", input: text, message: hint(phrase("backtest.flowHint")) });
    return z.NEVER;
  });

export const backtestRequest = z.object({
  symbols: z
    .array(symbolField)
    .max(MAX_SYMBOLS)
    .default([])
    .describe("A plan needs none. A desk's default is its watchlist."),
  from: dayField.optional(),
  to: dayField.optional(),
  cash: nonNegativeDecimal.default("100000"),
  deposit: flowField.optional().describe("Such as 500/month."),
  withdraw: flowField.optional().describe("Such as 4000/year."),
  benchmark: z.string().trim().min(1).max(400).optional().describe("A symbol, or a blend such as SPY:60%,AGG:40%."),
  share: percent.optional().describe("The plan's part of equity, such as 80%."),
  slippageBps: nonNegativeDecimal.transform(Number).pipe(z.number().max(1000)).default(5),
  commission: nonNegativeDecimal.default("0"),
  caps: yesOrNo.default(true),
});

export type BacktestRequest = z.output<typeof backtestRequest>;
