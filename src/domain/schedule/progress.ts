import type { Day, Instant } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import { type Job, movesCash } from "./job.ts";
import { instantAt, minutesLater, nextSlot, periodStart, rhythmOf, zoneOf } from "./slots.ts";
import type { Timing } from "./timing.ts";

/** One go at a job. `endedAt` is null while it runs, and stays so if its process is killed. */
export interface Attempt {
  startedAt: Instant;
  endedAt: Instant | null;
  /** The error's code. */
  failure: string | null;
  message: Text;
}

export interface Progress {
  /** What the job did, and when, at the time this was begun. */
  plan: string;
  /** Every slot up to here is dealt with. */
  through: Instant;
  /** Failed or unfinished goes at the slots after `through`. */
  tries: number;
  last: Attempt | null;
}

const RETRY_MINUTES = 10;
const MOST_TRIES = 3;

const planOf = ({ does, timing, from }: Job): string => JSON.stringify([does, timing, from]);

const eveOf = (day: Day, { timing }: Job): Instant => minutesLater(instantAt(day, 0, zoneOf(timing)), -1);

const daysOf = (timing: Timing): string =>
  rhythmOf(timing) === "day" ? JSON.stringify("days" in timing && timing.days) : rhythmOf(timing);

/** Where a job stands after a change of timing. A payment that is only moved within its period skips no period. */
function retimed(job: Job, known: Progress, now: Instant): Instant {
  const [does, timing]: [Job["does"], Timing] = JSON.parse(known.plan);
  if (!movesCash(job) || does !== job.does || !known.last || daysOf(timing) !== daysOf(job.timing)) return now;
  const unbooked = eveOf(periodStart(timing, nextSlot(timing, known.through)), job);
  return unbooked < now ? unbooked : now;
}

/** A new job owes nothing for the past unless its `from` says so. */
export function progressOf(job: Job, known: Progress | null, now: Instant): Progress {
  if (known?.plan === planOf(job)) return known;
  const start = job.from ? eveOf(job.from, job) : now;
  // An old `from` is no reason to go through the past again under a new timing.
  const hasBegun = known !== null && JSON.parse(known.plan)[2] === job.from && start <= now;
  return {
    plan: planOf(job),
    through: hasBegun ? retimed(job, known, now) : start,
    tries: 0,
    last: known?.last ?? null,
  };
}

/** When the job should next start. It is in the past when one is owed. */
export function nextStart({ timing }: Job, { through, tries, last }: Progress): Instant {
  const slot = nextSlot(timing, through);
  if (tries === 0 || !last) return slot;
  const [soonest = slot] = [minutesLater(last.startedAt, RETRY_MINUTES), nextSlot(timing, last.startedAt)].sort();
  return soonest;
}

export const started = (progress: Progress, now: Instant): Progress => ({
  ...progress,
  tries: progress.tries + 1,
  last: { startedAt: now, endedAt: null, failure: null, message: "" },
});

/** Cash is owed until it is booked. Other work is given up until its next slot, after three tries or a `final` one. */
export function ended(job: Job, progress: Progress, last: Attempt, final: boolean): Progress {
  const owed = nextSlot(job.timing, progress.through) <= last.startedAt;
  if (last.failure && owed && (movesCash(job) || (!final && progress.tries < MOST_TRIES))) return { ...progress, last };
  return { ...progress, through: owed ? last.startedAt : progress.through, tries: 0, last };
}
