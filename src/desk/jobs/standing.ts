import * as z from "zod";
import { causeOf } from "../../domain/errors.ts";
import type { Job } from "../../domain/schedule/job.ts";
import { type Attempt, nextStart, progressOf } from "../../domain/schedule/progress.ts";
import { localTime, minutesLater, zoneOf } from "../../domain/schedule/slots.ts";
import { jobsOf } from "../../domain/settings/schedule.ts";
import type { Instant } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { jobLock, laneOf, readProgress } from "./progress-file.ts";

export interface Standing {
  name: string;
  does: Job["does"];
  line: string;
  timezone: string;
  /** `unseen` is a job that no scheduler has met. `stuck` is still at work past its deadline. */
  state: "unseen" | "ok" | "running" | "stuck" | "failed" | "missed";
  last: Attempt | null;
  /** In the past when it is owed. */
  next: Instant;
  /** What is wrong and what to do, when something is. */
  problem: Text | null;
}

/** The system's cron may wake a job a quarter of an hour late. */
const GRACE_MINUTES = 20;

const HOW_TO_START = phrase("job.howToStart");

export async function standingOf({ store, clock, settings }: Desk, job: Job): Promise<Standing> {
  const now = clock.now();
  const wasLocked = await store.isLocked(jobLock(job.name));
  let damage: Text | undefined;
  const known = await readProgress(store, job.name).catch((error: unknown) => {
    damage = causeOf(error);
    return null;
  });
  // Asked on both sides of the read, as the job may start or end in between.
  const isRunning = wasLocked || (await store.isLocked(jobLock(job.name)));
  const progress = progressOf(job, known, now);
  const { last } = progress;
  const next = nextStart(job, progress);
  const timezone = (job.timing.by !== "clock" && settings.schedule.timezone) || zoneOf(job.timing);
  const at = (instant: Instant): string => `${localTime(instant, timezone)} ${timezone}`;
  const standing = (state: Standing["state"], problem: Text | null = null): Standing => ({
    name: job.name,
    does: job.does,
    line: job.line,
    timezone,
    state,
    last,
    next,
    problem,
  });

  if (damage) return standing("failed", damage);
  if (isRunning) {
    const overdue = last?.endedAt
      ? last.failure === "DEADLINE"
      : last && minutesLater(last.startedAt, job.deadlineMinutes + 1) < now;
    return last && overdue
      ? standing("stuck", phrase("job.stuck", { since: at(last.startedAt) }))
      : standing("running");
  }
  if (!known) return standing("unseen", sentences(phrase("job.unseen"), HOW_TO_START));
  if (minutesLater(next, GRACE_MINUTES) < now && !(await store.isLocked(laneOf(job))))
    return standing("missed", sentences(phrase("job.missed", { at: at(next) }), HOW_TO_START));
  if (last && !last.endedAt) return standing("failed", phrase("job.killed", { at: at(last.startedAt) }));
  return last?.failure ? standing("failed", last.message) : standing("ok");
}

/** Each job's last and next run, and whether it needs the owner. */
export const standingsOf = (desk: Desk): Promise<Standing[]> =>
  Promise.all(jobsOf(desk.settings.schedule).map((job) => standingOf(desk, job)));

export const jobs = operation(
  {
    name: "jobs",
    about: "Each scheduled job's last and next run, and whether it needs the owner.",
    access: "read",
    input: z.strictObject({}),
    output: z.looseObject({ jobs: z.array(z.looseObject({ name: z.string(), state: z.string(), next: z.string() })) }),
  },
  async (desk) => ({ jobs: await standingsOf(desk) }),
);
