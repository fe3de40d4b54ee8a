import * as z from "zod";
import { runBacktest, type Study } from "../../domain/backtest/backtest.ts";
import type { Backtest } from "../../domain/backtest/result.ts";
import { badInput, messageOf } from "../../domain/errors.ts";
import { dayField, nonNegativeDecimal, positiveDecimal, symbolField, yesOrNo } from "../../domain/fields.ts";
import { DEFAULT_CAPS } from "../../domain/settings/rules.ts";
import type { Strategy } from "../../domain/strategy/strategy.ts";
import { choicesFor } from "../../domain/text.ts";
import { textOf } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { BACKTESTS_FILE, type BacktestSummary, summaryOf } from "../peers/aelix/backtest-summary.ts";
import { loadStrategies } from "../runs/load-strategies.ts";
import { loadRules } from "../setup/load-rules.ts";
import { decimal } from "../shapes.ts";

const MAX_SYMBOLS = 500;
const KEPT_SUMMARIES = 8;

export const backtestRequest = z.object({
  symbols: z
    .array(symbolField)
    .min(1, "Give at least one symbol")
    .max(MAX_SYMBOLS, `Give at most ${MAX_SYMBOLS} symbols`),
  from: dayField.optional(),
  to: dayField.optional(),
  cash: positiveDecimal.default("100000"),
  slippageBps: nonNegativeDecimal.transform(Number).pipe(z.number().max(1000, "Give at most 1000")).default(5),
  commission: nonNegativeDecimal.default("0"),
  caps: yesOrNo.default(true),
});

/** Prices and a clock, with the desk that they belong to if there is one. */
export interface MarketAccess extends Pick<Desk, "prices" | "clock"> {
  desk: Desk | null;
}

export function strategyNamed(strategies: Strategy[], name: string): Strategy {
  const found = strategies.find((strategy) => strategy.name === name);
  if (found) return found;
  const known = [...new Set(strategies.map((strategy) => strategy.name))];
  const hint = textOf(choicesFor(name, known));
  throw badInput("UNKNOWN_STRATEGY", `There is no strategy ${JSON.stringify(name)}. ${hint}`);
}

async function rulesOf(desk: Desk | null, capped: boolean): Promise<Pick<Study, "caps" | "targets">> {
  const { caps, targets, problem } = desk ? await loadRules(desk) : { caps: DEFAULT_CAPS, targets: [], problem: null };
  if (capped && !caps) throw badInput("RULES_INVALID", `${textOf(problem ?? "")}\nMend that, or test with --no-caps.`);
  return { caps: capped ? caps : null, targets };
}

/** The file is only a view of past results, so a damaged one starts again. */
function summariesIn(text: string | null): BacktestSummary[] {
  try {
    return [...JSON.parse(text ?? "[]")];
  } catch {
    return [];
  }
}

async function keepSummary(desk: Desk, latest: BacktestSummary): Promise<void> {
  await desk.store.lock("backtests", async () => {
    const others = summariesIn(await desk.store.read(BACKTESTS_FILE)).filter(
      ({ strategy, symbol }) => strategy !== latest.strategy || symbol !== latest.symbol,
    );
    await desk.store.replace(BACKTESTS_FILE, `${JSON.stringify([latest, ...others].slice(0, KEPT_SUMMARIES))}\n`);
  });
  await desk.afterChange();
}

export async function conductBacktest(
  { prices, clock, desk }: MarketAccess,
  { symbols, caps, ...request }: z.output<typeof backtestRequest>,
  study: Pick<Study, "strategy" | "axes" | "folds" | "onProgress">,
): Promise<Backtest> {
  if (request.from && request.to && request.from > request.to) {
    throw badInput("BAD_INPUT", `The period starts on ${request.from}, after its end on ${request.to}.`);
  }
  const rules = await rulesOf(desk, caps);
  const histories = await Promise.all([...new Set(symbols)].map((symbol) => prices.history(symbol, clock.now())));
  const backtest = runBacktest({ ...request, ...rules, ...study, histories });
  if (desk) {
    await keepSummary(desk, summaryOf(backtest, clock.wall())).catch((error: unknown) =>
      desk.notify(`This result was not kept for the dashboard. ${messageOf(error)}`),
    );
  }
  return backtest;
}

/** A sweep can hold a process for minutes, so only the command line offers one. */
export const backtest = operation(
  {
    name: "backtest",
    about: "Tests one of the desk's strategies on past prices, under its caps and beside buy-and-hold.",
    input: backtestRequest.extend({ strategy: z.string().trim().max(100) }),
    output: z.looseObject({
      finalEquity: decimal,
      trades: z.array(z.looseObject({ symbol: z.string(), entryDate: z.string(), reason: z.string() })),
      metrics: z.looseObject({ maxDrawdown: z.number(), sharpe: z.number().nullable() }),
      buyAndHold: z.looseObject({ finalEquity: decimal }),
      assumptions: z.array(z.string()),
      untested: z.array(z.string()),
    }),
    access: "act",
  },
  async (desk, { strategy, ...request }) =>
    (
      await conductBacktest({ ...desk, desk }, request, {
        strategy: strategyNamed(await loadStrategies(desk), strategy),
      })
    ).result,
);

export const listBacktests = operation(
  {
    name: "list_backtests",
    about: "The desk's latest backtests in short, newest first.",
    input: z.strictObject({}),
    output: z.looseObject({ backtests: z.array(z.looseObject({ strategy: z.string(), symbol: z.string() })) }),
    access: "read",
  },
  async ({ store }) => ({ backtests: summariesIn(await store.read(BACKTESTS_FILE)) }),
);
