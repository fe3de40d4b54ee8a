import * as z from "zod";
import type { Desk } from "../../desk/desk.ts";
import { parseInput } from "../../desk/operation.ts";
import { finishRun } from "../../desk/runs/finish-run.ts";
import { readRun } from "../../desk/runs/read-run.ts";
import { replayRun } from "../../desk/runs/replay-run.ts";
import { runCommittee } from "../../desk/runs/run-committee.ts";
import { runIdField } from "../../desk/runs/run-files.ts";
import { explainCandidate, explainRest, titleOf } from "../../domain/committee/results/explanation.ts";
import type { RunReport } from "../../domain/committee/results/report.ts";
import { badInput, refused } from "../../domain/errors.ts";
import { symbolField } from "../../domain/fields.ts";
import { ticketViews } from "./ticket-view.ts";
import { type Tool, toolOf } from "./tool.ts";

/** A run's outcome. Fields are picked, never dropped, so that no headline can come along. */
async function runView(report: RunReport, desk: Desk): Promise<object> {
  const { runId, status, stopped, day, driver, analysts, macro, exits, passedOver, unticketed, warnings } = report;
  const candidates = report.candidates.map(
    ({ symbol, action, close, regime, verdict, confidence, strategy, why, ...rest }) => ({
      symbol,
      action,
      close,
      regime,
      verdict,
      confidence,
      strategy,
      why,
      stances: Object.fromEntries(rest.steps.map(({ role, call, status }) => [role, call?.stance ?? status])),
      thesis: rest.thesis?.state,
      injectionAlerts: rest.alerts.length,
    }),
  );
  return {
    runId,
    status,
    stopped,
    day,
    driver,
    analysts,
    market: macro.call?.stance ?? null,
    marketInjectionAlerts: report.marketNews?.alerts.length,
    candidates,
    exits,
    passedOver,
    unticketed,
    warnings,
    ...(await ticketViews(report.tickets, [report.basket], desk)),
  };
}

const explainInput = z.object({ runId: runIdField.default("last"), symbol: symbolField.optional() });

const explain: Tool = {
  name: "explain",
  about:
    "Who said what in a run, what the debate changed, which guard fired, and how each size was reached. For why a holding is owned, call thesis.",
  input: explainInput,
  output: z.object({
    runId: z.string(),
    candidates: z.array(z.object({ title: z.string(), passages: z.array(z.object({ heading: z.string() })) })),
  }),
  access: "read",
  async call(desk, given) {
    const { runId, symbol } = parseInput(explainInput, given);
    const report = await readRun.phrased(desk, { runId });
    // Whoever dispatches the roles could otherwise tell one what another said.
    if (report.status === "running")
      throw refused("TASKS_OPEN", `Run ${report.runId} is explained once it has finished.`);
    const heard = report.candidates.filter((candidate) => !symbol || candidate.symbol === symbol);
    if (symbol && heard.length === 0)
      throw badInput(
        "NOT_HEARD",
        `Run ${report.runId} did not hear ${symbol}. The thesis tool says why a holding is owned.`,
      );
    const candidates = heard.map((candidate) => ({
      title: titleOf(candidate),
      injectionAlerts: candidate.alerts.length,
      passages: explainCandidate(report, { ...candidate, alerts: [] }),
    }));
    return { runId: report.runId, day: report.day, candidates, rest: symbol ? [] : explainRest(report) };
  },
};

export const RUN_TOOLS: Tool[] = [
  {
    ...toolOf(runCommittee, runView),
    about:
      "A whole run in one call, answered by the built-in formulas or by the model in desk.md. It stops at a ticket and sends nothing.",
  },

  toolOf(readRun, runView),
  explain,
  toolOf(replayRun, async ({ same, differences, ...report }, desk) => ({
    same,
    differences,
    ...(await runView(report, desk)),
  })),
];

export const finishTool = toolOf(finishRun, runView);
