import * as z from "zod";
import { claimText } from "../../../domain/committee/grounding.ts";
import type { CandidateReport, RunReport } from "../../../domain/committee/results/report.ts";
import type { Run } from "../../../domain/committee/run.ts";
import type { Instant } from "../../../domain/time.ts";
import type { Voice } from "../../../domain/words/phrase.ts";
import { spoken, textOf } from "../../../domain/words/phrase.ts";
import type { Phase } from "./phases.ts";

const KEPT_PHASES = 200;

const phaseShape = z.looseObject({ phase: z.string(), at: z.string() });

const assetShape = z.looseObject({
  verdict: z.string().nullable(),
  cio_memo: z.string().nullable(),
  debate_meta: z.object({ max_rounds: z.number(), final_round: z.number(), converged: z.boolean() }),
  error: z.string().nullable(),
});

/** A run in openInvest's field names. */
export const taskStatusShape = z.looseObject({
  task_id: z.string(),
  status: z.enum(["queued", "running", "done", "error"]),
  phase: z.string(),
  started_at: z.string(),
  ended_at: z.string().nullable(),
  events: z.array(phaseShape),
  last_event: phaseShape.nullable(),
  error: z.string().nullable(),
  result: z
    .looseObject({
      symbols: z.array(z.string()),
      max_debate_rounds: z.number(),
      by_asset: z.record(z.string(), assetShape),
    })
    .nullable(),
});

export type TaskStatus = z.output<typeof taskStatusShape>;

/** A stored run at one moment. */
export interface Sighting {
  run: Run;
  report: RunReport;
  phases: Phase[];
  voice: Voice;
}

function assetOf(candidate: CandidateReport, maxRounds: number): z.output<typeof assetShape> {
  const { verdict, confidence, regime, steps, rounds, converged, why } = candidate;
  const memo = steps.find(({ role, status }) => role === "cio" && status === "answered");
  return {
    verdict,
    confidence,
    regime,
    cio_memo: memo?.claims.map((claim) => textOf(claimText(claim))).join("\n") ?? null,
    debate_meta: { max_rounds: maxRounds, final_round: rounds, converged },
    error: verdict ? null : textOf(why ?? "There is no verdict."),
  };
}

function resultOf({ candidates, passedOver, maxRounds, tickets }: RunReport, voice: Voice): TaskStatus["result"] {
  const debate_meta = { max_rounds: maxRounds, final_round: 0, converged: false };
  const by_asset = Object.fromEntries([
    ...candidates.map((candidate) => [candidate.symbol, assetOf(candidate, maxRounds)]),
    ...passedOver
      .filter(({ failed }) => failed)
      .map(({ symbol, why }) => [symbol, { verdict: null, cio_memo: null, debate_meta, error: why }]),
  ]);
  return spoken({ symbols: Object.keys(by_asset), max_debate_rounds: maxRounds, by_asset, tickets }, voice);
}

function statusWith(task_id: string, started_at: Instant, status: TaskStatus["status"], phases: Phase[]): TaskStatus {
  const last = phases.at(-1);
  return {
    task_id,
    status,
    phase: last?.phase ?? status,
    started_at,
    ended_at: status === "done" || status === "error" ? (last?.at ?? null) : null,
    events: phases.slice(-KEPT_PHASES).map((phase) => ({ ...phase })),
    last_event: last ? { ...last } : null,
    error: null,
    result: null,
  };
}

/** A run that was accepted and is not stored: it is reading prices, or it failed while doing so. */
export interface Unstored {
  startedAt: Instant;
  failure: { message: string; at: Instant } | null;
}

export function unstoredStatus(id: string, { startedAt, failure }: Unstored): TaskStatus {
  const queued = { phase: "queued", line: 0, at: startedAt };
  if (!failure) return statusWith(id, startedAt, "queued", [queued]);
  const phases = [queued, { phase: "error", line: 0, at: failure.at }];
  return { ...statusWith(id, startedAt, "error", phases), error: failure.message };
}

/** The run as it stood after a line of its events. */
export function statusAt({ run, report, phases, voice }: Sighting, line = run.events.length): TaskStatus {
  const { runId, startedAt, status, stopped } = report;
  const passed = phases.filter((phase) => phase.line <= line);
  if (line < run.events.length || status === "running") return statusWith(runId, startedAt, "running", passed);
  const phase = status === "finished" ? "done" : "error";
  const ending = { phase, line, at: run.events.at(-1)?.at ?? startedAt };
  return {
    ...statusWith(runId, startedAt, phase, [...passed, ending]),
    error: stopped && textOf(stopped, voice),
    result: status === "finished" ? resultOf(report, voice) : null,
  };
}
