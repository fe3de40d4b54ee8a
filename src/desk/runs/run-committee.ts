import * as z from "zod";
import { type RunReport, reportOf } from "../../domain/committee/results/report.ts";
import { hasLapsed, type Run, statusOf } from "../../domain/committee/run.ts";
import { type Budget, budgetOf } from "../../domain/committee/spending/pacing.ts";
import { refused } from "../../domain/errors.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { operation, parseInput } from "../operation.ts";
import { type Driving, drive } from "./drive.ts";
import { closeRun, stopRun } from "./finish-run.ts";
import { freezeInputs, runRequest } from "./freeze-inputs.ts";
import { reportOutput } from "./read-run.ts";
import { appendEvents, createRun, drivingLock, loadRun, newRunId, refreshRun, runIdField } from "./run-files.ts";
import { type ceilingInput, ceilingSet, tariffOf } from "./tariff.ts";

const drivenRequest = runRequest.extend({ analysts: z.enum(["rules", "model"]).optional() });

/** What only the owner, or a connector's own code, may add to a request. */
export interface RunOptions extends Pick<Driving, "signal" | "onProgress">, z.input<typeof ceilingInput> {
  /** From `newRunId`, for a caller that must give out the id before the prices are in. */
  runId?: string;
  /** Called once the run is stored, before its first task is asked. Formulas have no budget. */
  onStart?(run: Run, budget: Budget | null): void;
}

/** A model run's estimate and ceiling, and the pace that follows. It rejects before anything is stored. */
async function costed(
  desk: Desk,
  run: Run,
  options: z.input<typeof ceilingInput>,
): Promise<{ budget: Budget; pace: Driving["pace"] }> {
  const tariff = await tariffOf(desk, run.inputs);
  const budget = budgetOf(run, tariff, ceilingSet(desk, run.inputs, options));
  return { budget, pace: { ...tariff, ceiling: budget.ceiling } };
}

const FREE = { budget: null, pace: null };

async function seeThrough(
  desk: Desk,
  start: Run,
  driving: Driving & RunOptions & { budget: Budget | null },
): Promise<RunReport> {
  driving.onStart?.(start, driving.budget);
  const { run, stopped } = await drive(desk, start, driving);
  return reportOf(await (stopped ? stopRun(desk, run, stopped) : closeRun(desk, run)));
}

/** A whole run, from the screen to its tickets. The caller brings the views up to date. */
export async function conductRun(
  desk: Desk,
  given: z.input<typeof drivenRequest>,
  options: RunOptions = {},
): Promise<RunReport> {
  const request = parseInput(drivenRequest, given);
  const analysts = await desk.analysts(request.analysts ?? desk.settings.analysts);
  const inputs = await freezeInputs(desk, options.runId ?? newRunId(desk), request);
  const cost = inputs.driver === "rules" ? FREE : await costed(desk, { inputs, events: [] }, options);
  return desk.store.lock(drivingLock(inputs.id), async () =>
    seeThrough(desk, await createRun(desk, inputs), { ...options, analysts, ...cost }),
  );
}

/** Carries on from the stored answers. The owner's ceiling covers the whole run, so what was spent before counts. */
export async function resumeRun(desk: Desk, runId: string, options: RunOptions = {}): Promise<RunReport> {
  const known = await loadRun(desk, parseInput(runIdField, runId));
  const { id, driver, account } = known.inputs;
  if (statusOf(known) === "finished") return reportOf(known);
  if (driver === "host") throw refused("WRONG_DRIVER", phrase("run.hostDriven", { id }));
  if (hasLapsed(known, desk.clock.now())) throw refused("RUN_LAPSED", phrase("run.lapsed", { id, day: account.day }));
  if (await desk.store.isLocked(drivingLock(id))) throw refused("RUN_BUSY", phrase("run.busy", { id }));
  const driving = {
    ...options,
    analysts: await desk.analysts(driver),
    ...(driver === "rules" ? FREE : await costed(desk, known, options)),
  };
  return desk.store.lock(drivingLock(id), async () => {
    // A killed run has no "stopped" to undo, but whoever follows its file must learn that it goes on.
    const run = await appendEvents(desk, await refreshRun(desk, known), (current) =>
      statusOf(current) === "finished" ? [] : [{ type: "resumed" }],
    );
    return seeThrough(desk, run, driving);
  });
}

/** What a model run would use. It calls no model and stores no run. */
export async function estimateRun(
  desk: Desk,
  given: z.input<typeof drivenRequest>,
  options: z.input<typeof ceilingInput> = {},
): Promise<Budget & { symbols: string[] }> {
  const inputs = await freezeInputs(desk, newRunId(desk), { ...parseInput(drivenRequest, given), analysts: "model" });
  const { budget } = await costed(desk, { inputs, events: [] }, options);
  return { symbols: inputs.candidates.map(({ symbol }) => symbol), ...budget };
}

export const runCommittee = operation(
  {
    name: "run",
    about: "Screens, researches, debates and sizes, and stops at a ticket. It sends nothing.",
    input: drivenRequest,
    output: reportOutput,
    access: "act",
    changes: true,
  },
  (desk, request) => conductRun(desk, request),
);
