import { describeError } from "../../../desk/describe-error.ts";
import type { Desk } from "../../../desk/desk.ts";
import { voiceOf } from "../../../desk/operation.ts";
import { phasesOf } from "../../../desk/peers/openinvest/phases.ts";
import type { Sighting, Unstored } from "../../../desk/peers/openinvest/task-status.ts";
import { currentReport } from "../../../desk/runs/read-run.ts";
import { drivingLock, loadRun, newRunId, refreshRun } from "../../../desk/runs/run-files.ts";
import type { Run } from "../../../domain/committee/run.ts";
import { DeskError, refused } from "../../../domain/errors.ts";
import { sharedLooks } from "../streams.ts";
import type { Conductor, RunRequest } from "./conductor.ts";

const MAX_RUNS = 10;
const KEPT_FAILURES = 100;

export interface RunBoard {
  /** Gives the id at once. The run goes on behind it. */
  start(desk: Desk, request: RunRequest): { id: string; startedAt: string };
  /** Any run of the desk, whoever started it. Rejects with `UNKNOWN_RUN`. */
  look(id: string): Promise<Sighting | Unstored>;
}

async function sight(desk: Desk, known: Run, before?: Sighting): Promise<Sighting> {
  const run = await refreshRun(desk, known);
  if (
    run === before?.run &&
    before.report.status === "running" &&
    (await desk.store.isLocked(drivingLock(run.inputs.id)))
  )
    return before;
  const report = await currentReport(desk, run);
  // The report catches up when it finds no driver, and the two must cover the same lines.
  return report.events === run.events.length
    ? { run, report, phases: phasesOf(run), voice: voiceOf(desk) }
    : sight(desk, run);
}

export function runBoard(source: () => Promise<Desk>, conductor: Conductor): RunBoard {
  const accepted = new Map<string, Unstored>();
  const idsThat = (haveFailed: boolean): string[] =>
    [...accepted].flatMap(([id, { failure }]) => (Boolean(failure) === haveFailed ? id : []));

  async function look(id: string, before?: Sighting | Unstored): Promise<Sighting | Unstored> {
    const [desk, ours] = [await source(), accepted.get(id)];
    const last = before && "run" in before ? before : undefined;
    try {
      const found = await sight(desk, last?.run ?? (await loadRun(desk, id)), last);
      const cause = found.report.stopped && ours?.failure?.message;
      return cause ? { ...found, report: { ...found.report, stopped: cause } } : found;
    } catch (error) {
      if (ours && error instanceof DeskError && error.code === "UNKNOWN_RUN") return ours;
      throw error;
    }
  }

  return {
    look: sharedLooks(look),
    start(desk, request) {
      if (idsThat(false).length >= MAX_RUNS)
        throw refused("TOO_MANY_RUNS", `${MAX_RUNS} runs are going already. Let one finish first.`);
      for (const old of idsThat(true).slice(0, -KEPT_FAILURES)) accepted.delete(old);
      const [id, startedAt] = [newRunId(desk), desk.clock.wall()];
      accepted.set(id, { startedAt, failure: null });
      // After the reply has gone out.
      new Promise(setImmediate)
        .then(() => conductor.conduct(id, request))
        .then(
          () => accepted.delete(id),
          (error: unknown) => {
            const { message } = describeError(error, voiceOf(desk));
            accepted.set(id, { startedAt, failure: { message, at: desk.clock.wall() } });
            desk.notify(`Run ${id} failed. ${message}`);
          },
        );
      return { id, startedAt };
    },
  };
}
