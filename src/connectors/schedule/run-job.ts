import { setTimeout as sleep } from "node:timers/promises";
import { asDeskError } from "../../desk/describe-error.ts";
import type { Desk } from "../../desk/desk.ts";
import { jobLock, laneOf, readProgress, writeProgress } from "../../desk/jobs/progress-file.ts";
import { failed } from "../../domain/errors.ts";
import type { Job } from "../../domain/schedule/job.ts";
import { type Attempt, ended, nextStart, type Progress, progressOf, started } from "../../domain/schedule/progress.ts";
import { MINUTE_MS } from "../../domain/schedule/slots.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { perform } from "./work.ts";

export interface JobOptions {
  /** Runs it even when it is not due. Cash still moves only for periods that are owed. */
  force?: boolean;
  signal?: AbortSignal;
}

export type JobResult = { job: string } & (
  | { outcome: "not-due" | "busy" }
  | ({ outcome: "done" | "failed" } & Attempt)
);

/** Trying these again could pay a model twice for one slot. */
const FINAL_FAILURES = ["DEADLINE", "RUN_INCOMPLETE"];
const TURN_POLL_MS = 200;

function attemptOf(desk: Desk, startedAt: string, work: Promise<Text>): Promise<Attempt> {
  const end = (failure: string | null, message: Text): Attempt => ({
    startedAt,
    endedAt: desk.clock.now(),
    failure,
    message,
  });
  return work.then(
    (message) => end(null, message),
    (error: unknown) => end(asDeskError(error).code, asDeskError(error).said),
  );
}

/** `over` settles when the work itself does, which may be after the deadline has failed it. */
function withDeadline(
  job: Job,
  work: (signal: AbortSignal) => Promise<Text>,
  stop?: AbortSignal,
): { result: Promise<Text>; over: Promise<unknown> } {
  const deadline = new AbortController();
  const interrupt = (): void => deadline.abort();
  stop?.addEventListener("abort", interrupt);
  const working = work(deadline.signal);
  const result = new Promise<Text>((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(failed("DEADLINE", phrase("job.deadline", { minutes: job.deadlineMinutes })));
      interrupt();
    }, job.deadlineMinutes * MINUTE_MS);
    working.then(resolve, reject).finally(() => clearTimeout(timer));
  });
  return { result, over: working.catch(() => {}).finally(() => stop?.removeEventListener("abort", interrupt)) };
}

/** The job's progress, saved at first sight, since downtime is counted from then. */
async function noteProgress({ store, clock }: Desk, job: Job): Promise<Progress> {
  const known = await readProgress(store, job.name);
  const progress = progressOf(job, known, clock.now());
  if (progress !== known) await writeProgress(store, job.name, progress);
  return progress;
}

async function runInTurn(
  desk: Desk,
  job: Job,
  { force, signal }: JobOptions,
  overdue: (result: JobResult) => void,
): Promise<JobResult> {
  const { store, clock } = desk;
  const before = await noteProgress(desk, job);
  if (!force && nextStart(job, before) > clock.now()) return { job: job.name, outcome: "not-due" };
  // A lock gives up after two minutes, and the job ahead may rightly take longer.
  while (await store.isLocked(laneOf(job))) await sleep(TURN_POLL_MS, null, { signal });
  const { over, last } = await store.lock(laneOf(job), async () => {
    const startedAt = clock.now();
    const progress = started(before, startedAt);
    await writeProgress(store, job.name, progress);
    const { result, over } = withDeadline(job, (cut) => perform(desk, job, progress.through, cut), signal);
    const last = await attemptOf(desk, startedAt, result);
    const final = FINAL_FAILURES.includes(last.failure ?? "") && !signal?.aborted;
    await writeProgress(store, job.name, ended(job, progress, last, final));
    return { over, last };
  });
  const result: JobResult = { job: job.name, outcome: last.failure ? "failed" : "done", ...last };
  if (last.failure === "DEADLINE") overdue(result);
  await over;
  return result;
}

/** Runs a job if it is due and is not running anywhere else. It answers by the deadline, even if the work hangs. */
export async function runJob(desk: Desk, job: Job, options: JobOptions = {}): Promise<JobResult> {
  const { store, clock } = desk;
  const known = await readProgress(store, job.name);
  const isSettled = known && progressOf(job, known, clock.now()) === known && nextStart(job, known) > clock.now();
  if (isSettled && !options.force) return { job: job.name, outcome: "not-due" };
  if (await store.isLocked(jobLock(job.name))) return { job: job.name, outcome: "busy" };
  return new Promise((answer, reject) => {
    store.lock(jobLock(job.name), () => runInTurn(desk, job, options, answer)).then(answer, reject);
  });
}
