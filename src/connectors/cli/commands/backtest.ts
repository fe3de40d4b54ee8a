import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Command } from "commander";
import * as z from "zod";
import { conductBacktest } from "../../../desk/backtests/backtest.ts";
import { backtestRequest } from "../../../desk/backtests/request.ts";
import { parseInput } from "../../../desk/operation.ts";
import { backtestDocument } from "../../../documents/backtest.ts";
import { readAxis, readParams } from "../../../domain/backtest/grid.ts";
import type { Backtest } from "../../../domain/backtest/result.ts";
import { badInput, failed, messageOf } from "../../../domain/errors.ts";
import { wholeNumber } from "../../../domain/fields.ts";
import { documentOf, nextStep, paragraph } from "../../../domain/words/document.ts";
import { hint } from "../../../domain/words/hint.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { action, examples, say } from "../action.ts";
import { findStrategies } from "../find-strategy.ts";
import { marketAccess } from "../market-access.ts";

const request = backtestRequest.extend({
  sweep: z.array(z.string()).default([]),
  param: z.array(z.string()).default([]),
  walkForward: wholeNumber(1, 100).optional(),
  // So that a slip of the hand cannot write a page over prices or a strategy.
  report: z
    .string()
    .regex(/\.html?$/i, hint(phrase("backtest.reportFile")))
    .optional(),
});

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** Silent for the first second. Then it rewrites one line of a terminal, or adds a line to a log now and then. */
function sweepProgress(): (done: number, total: number) => void {
  const { isTTY } = process.stderr;
  let [start, next, isShown] = [0, 1000, false];
  return (done, total) => {
    // Fetching prices and the first, cold try say nothing of the pace.
    if (done === 1) start = performance.now();
    const elapsed = performance.now() - start;
    if (done === total && isShown && isTTY) process.stderr.write("\r\x1b[K");
    if (done === total || elapsed < next) return;
    const seconds = Math.ceil(((total - done) * elapsed) / (done - 1) / 1000);
    const line = phrase("backtest.progress", { done, total, seconds }).text;
    if (isTTY) process.stderr.write(`\r\x1b[K${line}`);
    else say(line);
    [next, isShown] = [elapsed + (isTTY ? 200 : 10_000), true];
  };
}

async function writeReport(file: string, backtest: Backtest): Promise<void> {
  const { reportPage } = await import("../../../report/page.ts");
  await writeFile(file, reportPage(backtest)).catch((error: unknown) => {
    throw failed("UNWRITABLE_FILE", phrase("backtest.unwritten", { cause: messageOf(error) }));
  });
}

export function register(program: Command): void {
  program
    .command("backtest [strategy-or-file] [symbols...]")
    .description("test a strategy, a plan or the whole desk on past prices")
    .option("--from <date>", "the first day")
    .option("--to <date>", "the last day")
    .option("--cash <amount>", "the opening cash (default: 100000)")
    .option("--deposit <amount/period>", "pay in at each period's last close, as in 500/month")
    .option("--withdraw <amount/period>", "take out at each period's last close, as in 4000/year")
    .option("--benchmark <symbol>", "what to compare with; a blend is SPY:60%,AGG:40%")
    .option("--share <percent>", "the plan's part of equity, leaving the rest to other strategies")
    .option("--slippage-bps <n>", "lost on each fill, in hundredths of a percent (default: 5)")
    .option("--commission <amount>", "paid for each order (default: 0)")
    .option("--no-caps", "skip the whole rulebook")
    .option("--param <name=value>", "override a parameter; may be repeated", repeated)
    .option("--sweep <name=from:to:step>", "try a range of a parameter; may be repeated", repeated)
    .option("--walk-forward <folds>", "with --sweep: trade each fold with what was best before it")
    .option("--report <file>", "write an HTML page with charts")
    .addHelpText(
      "after",
      examples(
        "backtest sixty-forty --deposit 500/month --report report.html",
        "backtest three-fund,mean-reversion AAPL MSFT --share 80%",
        "backtest golden-cross SPY --no-caps --sweep fast=2:50:2 --sweep slow=55:250:5",
      ),
    )
    .action(
      action(async ({ args: [named, typed], options, where }) => {
        const symbols = [typed ?? []].flat().flatMap((word) => word.split(",").filter(Boolean));
        const { sweep, param, walkForward: folds, report, ...terms } = parseInput(request, { ...options, symbols });
        if (report && !existsSync(dirname(report)))
          throw badInput("NO_SUCH_FOLDER", phrase("backtest.noFolder", { folder: dirname(report) }));
        const access = await marketAccess(where);
        const backtest = await conductBacktest(access, terms, await findStrategies(access.desk, named), {
          params: readParams(param),
          axes: sweep.map(readAxis),
          folds,
          onProgress: sweepProgress(),
        });
        if (report) await writeReport(report, backtest);
        const { result, id } = backtest;
        return {
          json: { id, ...result },
          text: () =>
            documentOf(
              backtestDocument(result),
              paragraph(report ? phrase("backtest.reportIn", { file: report }) : phrase("backtest.forCharts")),
              id && nextStep(phrase("backtest.keptAs", { id }), "backtests"),
            ),
        };
      }),
    );
}
