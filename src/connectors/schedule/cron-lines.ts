import { badInput } from "../../domain/errors.ts";
import type { Job } from "../../domain/schedule/job.ts";
import type { Timing } from "../../domain/schedule/timing.ts";
import { phrase } from "../../domain/words/phrase.ts";

/** Every zone differs from UTC by a multiple of this, so the same minutes are right on any machine, all year. */
const QUARTER = 15;

function minutesOf(timing: Timing): string {
  if (timing.by === "interval") {
    const step = [QUARTER, 5, 3].find((minutes) => timing.minutes % minutes === 0);
    return step ? `*/${step}` : "*";
  }
  const wanted = timing.by === "clock" ? timing.times : [timing.minutesAfter];
  const minutes = Array.from({ length: 60 }, (_, minute) => minute);
  return minutes.filter((minute) => wanted.some((time) => (minute - time) % QUARTER === 0)).join();
}

/** One word for the shell. Cron itself reads a bare % as a line break. */
function quoted(word: string): string {
  if (/[\n\r]|\\%/.test(word)) throw badInput("BAD_PATH", phrase("job.badPath", { path: JSON.stringify(word) }));
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''").replaceAll("%", "'\\%'")}'`;
}

/** Cron only wakes each job. The job's own zone and the market calendar decide whether it is due. */
export const cronLines = (jobs: Job[], command: string[]): string[] =>
  jobs.flatMap((job) => [
    `# ${job.name}: ${job.line}`,
    `${minutesOf(job.timing)} * * * * ${[...command, "jobs", "run", job.name, "--if-due"].map(quoted).join(" ")} >/dev/null`,
  ]);
