import * as z from "zod";
import { actionInWords } from "../../domain/committee/results/explanation.ts";
import { ACTIONS, type CandidateReport, type RunReport, reportOf } from "../../domain/committee/results/report.ts";
import { hasLapsed, type Run, statusOf } from "../../domain/committee/run.ts";
import { DRIVERS, VERDICTS } from "../../domain/committee/verdict.ts";
import { DeskError } from "../../domain/errors.ts";
import { wholeNumber } from "../../domain/fields.ts";
import { REGIMES } from "../../domain/market/regime.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { drivingLock, eventsFile, loadRun, refreshRun, runIdField, runIdsThen } from "./run-files.ts";

const summaryOutput = z.object({
  runId: z.string(),
  status: z.enum(["running", "stopped", "finished"]),
  day: z.string(),
  driver: z.enum(DRIVERS),
  candidates: z.array(
    z.looseObject({
      symbol: z.string(),
      regime: z.enum(REGIMES),
      verdict: z.enum(VERDICTS).nullable(),
      action: z.enum(ACTIONS),
    }),
  ),
});

export const reportOutput = summaryOutput.extend({
  tickets: z.array(z.looseObject({ id: z.string(), symbol: z.string() })),
});

/** A run as it stands. One whose process died is shown as stopped, never as still running. */
export async function currentReport(desk: Desk, known: Run): Promise<RunReport> {
  if (statusOf(known) !== "running") return reportOf(known);
  if (known.inputs.driver === "host") {
    return {
      ...reportOf(known),
      ...(hasLapsed(known, desk.clock.now()) && { status: "stopped", stopped: phrase("run.leftUnfinished") }),
    };
  }
  if (await desk.store.isLocked(drivingLock(known.inputs.id))) return reportOf(known);
  // Its driver may have finished between the two looks.
  const report = reportOf(await refreshRun(desk, known));
  return report.status === "running" ? { ...report, status: "stopped", stopped: phrase("run.processEnded") } : report;
}

export const readRun = operation(
  {
    name: "read_run",
    about: "A run at any stage: who said what, the debate, the guards, the sizes, the tickets and the cost.",
    input: z.object({ runId: runIdField }),
    output: reportOutput,
    access: "read",
  },
  async (desk, { runId }) => currentReport(desk, await loadRun(desk, runId)),
);

export type RunSummary = Omit<z.output<typeof summaryOutput>, "candidates"> & {
  candidates: (Pick<CandidateReport, "symbol" | "regime" | "verdict" | "action"> & { outcome: Text })[];
  startedAt: string;
  ticketIds: string[];
  /** Holdings whose exit fired and that the committee did not hear. */
  exits: string[];
  /** What it could not check, which makes a run with no ticket no quiet day. */
  unchecked: string[];
};

async function summaryOf(desk: Desk, id: string): Promise<RunSummary[]> {
  try {
    const report = await currentReport(desk, await loadRun(desk, id));
    const { runId, status, day, driver, startedAt } = report;
    const candidates = report.candidates.map(({ symbol, regime, verdict, action }) => ({
      symbol,
      regime,
      verdict,
      action,
      outcome: actionInWords({ action, verdict }),
    }));
    const ticketIds = report.tickets.map((ticket) => ticket.id);
    const exits = report.exits.flatMap(({ symbol }) =>
      candidates.some((heard) => heard.symbol === symbol) ? [] : symbol,
    );
    const unchecked = report.passedOver.flatMap(({ symbol, failed }) => (failed ? symbol : []));
    return [{ runId, status, day, driver, startedAt, candidates, ticketIds, exits, unchecked }];
  } catch (error) {
    if (!(error instanceof DeskError)) throw error;
    // The owner may clear old runs away. The journal keeps their verdicts.
    if (error.code !== "UNKNOWN_RUN") desk.notify(error.said);
    return [];
  }
}

/** A finished run's summary takes a whole deliberation to find, and an open dashboard asks for it at every change. */
const finished = new WeakMap<Desk["store"], Map<string, RunSummary[]>>();

async function summariesOf(desk: Desk, ids: string[]): Promise<RunSummary[]> {
  const known = finished.get(desk.store) ?? new Map<string, RunSummary[]>();
  finished.set(desk.store, known);
  const summaries: RunSummary[] = [];
  for (const id of ids) {
    const version = `${id} ${await desk.store.stamp(eventsFile(id))}`;
    // A long list must not keep a server's other requests waiting.
    if (!known.has(version)) await new Promise(setImmediate);
    const found = known.get(version) ?? (await summaryOf(desk, id));
    if (found[0]?.status === "finished") known.set(version, found);
    summaries.push(...found);
  }
  return summaries;
}

export const listRuns = operation(
  {
    name: "list_runs",
    about: "The latest runs, newest first.",
    input: z.object({ limit: wholeNumber(1, 500).default(20) }),
    output: z.looseObject({ runs: z.array(summaryOutput) }),
    access: "read",
  },
  async (desk, { limit }) => ({ runs: await summariesOf(desk, await runIdsThen(desk, limit)) }),
);
