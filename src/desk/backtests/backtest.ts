import * as z from "zod";
import { runBacktest } from "../../domain/backtest/backtest.ts";
import type { Backtest } from "../../domain/backtest/result.ts";
import type { Study } from "../../domain/backtest/setting.ts";
import { varied } from "../../domain/backtest/sweep.ts";
import { causeOf } from "../../domain/errors.ts";
import type { Params } from "../../domain/strategy/expression.ts";
import type { Strategy } from "../../domain/strategy/strategy.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { loadStrategies, strategyNamed } from "../runs/load-strategies.ts";
import { decimal } from "../shapes.ts";
import { keep } from "./kept.ts";
import { type BacktestRequest, backtestRequest } from "./request.ts";
import { type MarketAccess, strategiesOfDesk, studyOf } from "./study.ts";

/** The folders of the package's templates that hold strategies. */
export const BUNDLED = ["desk/strategies", "examples", "plans"];

/** `a,b` names two. */
export const namesIn = (text = ""): string[] => [...new Set(text.split(",").flatMap((name) => name.trim() || []))];

/** With no strategies it tests the whole desk. `id` is what the desk kept the result as. */
export async function conductBacktest(
  access: MarketAccess,
  request: BacktestRequest,
  named: Strategy[],
  { params = {}, ...search }: Pick<Study, "axes" | "folds" | "onProgress"> & { params?: Params } = {},
): Promise<Backtest & { id: string | null }> {
  const { desk } = access;
  const strategies = named.length > 0 ? named : await strategiesOfDesk(desk);
  const study = await studyOf(access, request, strategies, named.length === 0);
  const backtest = runBacktest({ ...study, ...search, strategies: varied(study.strategies, params) });
  const id = await (desk && keep(desk, backtest))?.catch((error: unknown) => {
    desk?.notify(phrase("backtest.notKept", { cause: causeOf(error) }));
    return null;
  });
  return { ...backtest, id: id ?? null };
}

async function strategiesNamed(desk: Desk, names: string[]): Promise<Strategy[]> {
  const own = await loadStrategies(desk);
  const bundled = Object.assign({}, ...(await Promise.all(BUNDLED.map((folder) => desk.templates(folder)))));
  return names.map((name) => strategyNamed(own, name, bundled));
}

/** A sweep can hold a process for minutes, so only the command line offers one. */
export const backtest = operation(
  {
    name: "backtest",
    about:
      "Tests a strategy, a plan or the whole desk on past prices, under the desk's caps and beside buy-and-hold and a benchmark.",
    input: backtestRequest.extend({
      strategy: z
        .string()
        .trim()
        .max(400)
        .optional()
        .describe("One name, or several with commas. Without it, the whole desk."),
    }),
    output: z.looseObject({
      finalEquity: decimal,
      paidIn: decimal,
      trades: z.array(z.looseObject({ symbol: z.string(), entryDate: z.string(), reason: z.string() })),
      metrics: z.looseObject({ maxDrawdown: z.number(), sharpe: z.number().nullable() }),
      buyAndHold: z.looseObject({ finalEquity: decimal }),
      assumptions: z.array(z.string()),
      untested: z.array(z.string()),
    }),
    access: "act",
  },
  async (desk, { strategy, ...request }) =>
    (await conductBacktest({ ...desk, desk }, request, await strategiesNamed(desk, namesIn(strategy)))).result,
);
