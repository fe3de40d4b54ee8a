import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Command } from "commander";
import * as z from "zod";
import { backtestRequest, conductBacktest } from "../../../desk/backtests/backtest.ts";
import { parseInput } from "../../../desk/operation.ts";
import { readAxis, readParams } from "../../../domain/backtest/grid.ts";
import type { Backtest } from "../../../domain/backtest/result.ts";
import { badInput, failed, messageOf } from "../../../domain/errors.ts";
import { wholeNumber } from "../../../domain/fields.ts";
import { withParams } from "../../../domain/strategy/strategy.ts";
import { action, examples, say } from "../action.ts";
import { backtestText } from "../backtest-text.ts";
import { findStrategy } from "../find-strategy.ts";
import { marketAccess } from "../market-access.ts";

const request = backtestRequest.extend({
  sweep: z.array(z.string()).default([]),
  param: z.array(z.string()).default([]),
  walkForward: wholeNumber(1, 100).optional(),
  // So that a slip of the hand cannot write a page over prices or a strategy.
  report: z
    .string()
    .regex(/\.html?$/i, "Give a file that ends in .html")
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
    const line = `Tried ${done} of ${total}; about ${Math.ceil(((total - done) * elapsed) / (done - 1) / 1000)} s to go.`;
    if (isTTY) process.stderr.write(`\r\x1b[K${line}`);
    else say(line);
    [next, isShown] = [elapsed + (isTTY ? 200 : 10_000), true];
  };
}

async function writeReport(file: string, backtest: Backtest): Promise<void> {
  const { reportPage } = await import("../../../report/page.ts");
  await writeFile(file, reportPage(backtest)).catch((error: unknown) => {
    throw failed("UNWRITABLE_FILE", `The report could not be written: ${messageOf(error)}.`);
  });
}

export function register(program: Command): void {
  program
    .command("backtest <strategy-or-file> <symbols...>")
    .description("test a strategy on past prices, beside buy-and-hold; needs no desk")
    .option("--from <date>", "the first day")
    .option("--to <date>", "the last day")
    .option("--cash <amount>", "the opening cash (default: 100000)")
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
        "backtest mean-reversion AAPL MSFT --report report.html",
        "backtest golden-cross SPY --no-caps --sweep fast=2:50:2 --sweep slow=55:250:5",
      ),
    )
    .action(
      action(async ({ args: [named, typed], options, where }) => {
        const symbols = [typed ?? []].flat().flatMap((word) => word.split(",").filter(Boolean));
        const { sweep, param, walkForward: folds, report, ...terms } = parseInput(request, { ...options, symbols });
        if (report && !existsSync(dirname(report)))
          throw badInput("NO_SUCH_FOLDER", `There is no folder ${dirname(report)} for the report.`);
        const access = await marketAccess(where);
        const strategy = withParams(await findStrategy(access.desk, named), readParams(param));
        const backtest = await conductBacktest(access, terms, {
          strategy,
          axes: sweep.map(readAxis),
          folds,
          onProgress: sweepProgress(),
        });
        if (report) await writeReport(report, backtest);
        return { json: backtest.result, text: () => backtestText(backtest.result, report) };
      }),
    );
}
