import { type Command, Option } from "commander";
import type { Desk } from "../../../desk/desk.ts";
import { readRun } from "../../../desk/runs/read-run.ts";
import { replayRun } from "../../../desk/runs/replay-run.ts";
import { conductRun, estimateRun, type RunOptions, resumeRun } from "../../../desk/runs/run-committee.ts";
import { callReport } from "../../../documents/report.ts";
import { explanationDocument, runDocument } from "../../../documents/run.ts";
import { report as thesisReport } from "../../../documents/thesis.ts";
import type { RunReport } from "../../../domain/committee/results/report.ts";
import { badInput } from "../../../domain/errors.ts";
import { blocks, green, red, table } from "../../../terminal/layout.ts";
import { action, examples, type Shown } from "../action.ts";
import { estimateText, liveProgress } from "../run-progress.ts";

interface Flags {
  analysts?: "rules" | "model";
  rounds?: string;
  top?: string;
  maxDollars?: string;
  maxTokens?: string;
  estimate?: true;
  resume?: string | true;
}

/** The first Ctrl-C stops the run where it can be resumed. A second ends the process as usual. */
async function watched(
  desk: Desk,

  conduct: (options: RunOptions) => Promise<RunReport>,
): Promise<Shown> {
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  const { end, onStart, onProgress } = liveProgress();
  const begin: RunOptions["onStart"] = (...started) => {
    process.once("SIGINT", interrupt);
    onStart?.(...started);
  };
  try {
    const report = await conduct({ onStart: begin, onProgress, signal: interruption.signal });
    await desk.afterChange();
    const hasFailed =
      report.stopped ||
      report.candidates.some(({ verdict }) => !verdict) ||
      report.passedOver.some(({ failed }) => failed);
    return {
      json: report,
      text: () => runDocument(report, desk.venue.name),
      exitCode: hasFailed ? 1 : undefined,
    };
  } finally {
    end();
    process.off("SIGINT", interrupt);
  }
}

export function register(program: Command): void {
  program
    .command("run [symbols...]")
    .description("screen, research and debate, and stop at a ticket")
    .option("--analysts <driver>", "rules (formulas, no key) or model")
    .option("--rounds <n>", "the most rounds of debate (default 4)")
    .option("--top <n>", "the most buys to propose (default 1)")
    .option(
      "--max-dollars <amount>",
      "stop before the models cost more than this (default: about three times the estimate)",
    )
    .option("--max-tokens <n>", "stop before they use more tokens than this")
    .option("--estimate", "say what a model run would use, and call no model")
    .addOption(
      new Option("--resume [run]", "carry on a stopped run, the last by default").conflicts([
        "analysts",
        "rounds",
        "top",
        "estimate",
      ]),
    )
    .addHelpText("after", examples("run", "run AAPL NVDA --analysts model --max-dollars 0.50"))
    .action(
      action<Flags>(
        async ({ args: [symbols], options: { estimate, resume, maxDollars, maxTokens, ...asked }, open }) => {
          if (resume && symbols.length > 0)
            throw badInput("USAGE", "--resume carries on a run with the symbols that it had. Give it none.");
          const desk = await open();
          const request = { symbols, ...asked };
          if (estimate) {
            const result = await estimateRun(desk, request, { maxDollars, maxTokens });
            return { json: result, text: () => estimateText(result.symbols.length, result) };
          }
          return watched(desk, (live) => {
            const options = { ...live, maxDollars, maxTokens };
            return resume
              ? resumeRun(desk, resume === true ? "last" : resume, options)
              : conductRun(desk, request, options);
          });
        },
      ),
    );

  program
    .command("explain [symbol|run]")
    .description("show why you own a symbol; or who said what in a run, and how the size was reached")
    .addHelpText("after", examples("explain AAPL", "explain", "explain 3f9a1c07be42"))
    .action(
      action(async ({ args: [named = "last"], open }) => {
        // A run's id with a slip in it is no symbol.
        if (!/^(?:last|(?=.*\d)(?=.*[a-f])[0-9a-f]{7,}|\d{12})$/i.test(named)) {
          const { result, document } = await callReport(thesisReport, await open(), { symbol: named });
          return { json: result, text: document };
        }
        const report = await readRun.phrased(await open(), { runId: named });
        return { json: report, text: () => explanationDocument(report) };
      }),
    );

  program
    .command("replay [run]")
    .description("reach a run's result again from its stored replies, with no network")
    .addHelpText("after", examples("replay 3f9a1c07be42"))
    .action(
      action(async ({ args: [runId = "last"], open }) => {
        const result = await replayRun(await open(), { runId });
        const rows = result.candidates.map(({ symbol, verdict, order }) => [
          symbol,
          verdict ?? "no verdict",
          order ? `${order.side} ${order.quantity}` : "none",
        ]);
        const finding = result.same
          ? green(`Run ${result.runId}, by ${result.analysts}, replays to what the journal holds.`)
          : [
              red(`Run ${result.runId} does not replay: its files, or Countersign's rules, have changed since.`),
              ...result.differences,
            ].join("\n");
        return {
          json: result,
          text: () => blocks(rows.length > 0 && table(["Symbol", "Verdict", "Order"], rows), finding),
          exitCode: result.same ? undefined : 1,
        };
      }),
    );
}
