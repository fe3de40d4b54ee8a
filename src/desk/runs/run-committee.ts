import * as z from "zod";
import type { RunInputs } from "../../domain/committee/inputs.ts";
import { type RunReport, reportOf } from "../../domain/committee/results/report.ts";
import { hasLapsed, type Run, statusOf } from "../../domain/committee/run.ts";
import { type Ceiling, estimateOf } from "../../domain/committee/spending/budget.ts";
import { badInput, refused } from "../../domain/errors.ts";
import { positiveDecimal, wholeNumber } from "../../domain/fields.ts";
import { priceOfModel } from "../../domain/settings/model.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { operation, parseInput } from "../operation.ts";
import { type Driving, drive } from "./drive.ts";
import { closeRun, stopRun } from "./finish-run.ts";
import { freezeInputs, runRequest } from "./freeze-inputs.ts";
import { reportOutput } from "./read-run.ts";
import { appendEvents, createRun, drivingLock, loadRun, newRunId, refreshRun, runIdField } from "./run-files.ts";

const drivenRequest = runRequest.extend({ analysts: z.enum(["rules", "model"]).optional() });

const ceilingInput = z.object({ maxDollars: positiveDecimal.optional(), maxTokens: wholeNumber(1, 1e9).optional() });

/** What only the owner, or a connector's own code, may add to a request. */
export interface RunOptions extends Pick<Driving, "signal" | "onProgress">, z.input<typeof ceilingInput> {
  /** From `newRunId`, for a caller that must give out the id before the prices are in. */
  runId?: string;
  /** Called once the run is stored, before its first task is asked. */
  onStart?(run: Run): void;
}

function ceilingOf({ settings: { model } }: Desk, { prompts, driver }: RunInputs, options: RunOptions): Ceiling | null {
  const { maxDollars = model.maxDollars, maxTokens = model.maxTokens } = parseInput(ceilingInput, options);
  if (driver === "rules" || (!maxDollars && !maxTokens)) return null;
  const unpriced = Object.values(prompts ?? {}).find((voice) => !priceOfModel(model, voice.model));
  if (maxDollars && unpriced) {
    throw badInput("NO_MODEL_PRICE", phrase("run.noModelPrice", { model: unpriced.model }));
  }
  return { dollars: maxDollars ?? null, tokens: maxTokens ?? null };
}

export const estimateFor = ({ settings }: Desk, run: Run): ReturnType<typeof estimateOf> =>
  estimateOf(run, (role) => priceOfModel(settings.model, run.inputs.prompts?.[role].model ?? null));

async function seeThrough(desk: Desk, start: Run, driving: Driving & RunOptions): Promise<RunReport> {
  driving.onStart?.(start);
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
  const ceiling = ceilingOf(desk, inputs, options);
  return desk.store.lock(drivingLock(inputs.id), async () =>
    seeThrough(desk, await createRun(desk, inputs), { ...options, analysts, ceiling }),
  );
}

/** Carries on from the stored answers. A ceiling covers the whole run, so what was spent before counts. */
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
    ceiling: ceilingOf(desk, known.inputs, options),
  };
  return desk.store.lock(drivingLock(id), async () => {
    const run = await appendEvents(desk, await refreshRun(desk, known), (current) =>
      statusOf(current) === "stopped" ? [{ type: "resumed" }] : [],
    );
    return seeThrough(desk, run, driving);
  });
}

/** What a model run would use. It calls no model and stores no run. */
export async function estimateRun(
  desk: Desk,
  given: z.input<typeof drivenRequest>,
): Promise<ReturnType<typeof estimateOf> & { symbols: string[] }> {
  const inputs = await freezeInputs(desk, newRunId(desk), { ...parseInput(drivenRequest, given), analysts: "model" });
  return { symbols: inputs.candidates.map(({ symbol }) => symbol), ...estimateFor(desk, { inputs, events: [] }) };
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
