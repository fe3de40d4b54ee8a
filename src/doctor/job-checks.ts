import { type Standing, standingOf } from "../desk/jobs/standing.ts";
import { localTime } from "../domain/schedule/slots.ts";
import { jobsOf } from "../domain/settings/schedule.ts";
import { sentences } from "../domain/words/phrase.ts";
import type { Check, Checks, Diagnosis } from "./check.ts";
import { checksOf } from "./check.ts";

const STATUSES: Record<Standing["state"], Check["status"]> = {
  ok: "ok",
  running: "ok",
  unseen: "warning",
  missed: "problem",
  failed: "problem",
  stuck: "problem",
};

function findingOf({ state, last, next, timezone, problem }: Standing): Diagnosis {
  const times = `${last ? `Last ${localTime(last.startedAt, timezone)}` : "Not run yet"}, next ${localTime(next, timezone)} (${timezone}).`;
  const news = state === "running" ? "It is running." : (problem ?? last?.message ?? "");
  return { status: STATUSES[state], detail: sentences(times, news) };
}

export const jobChecks: Checks = (desk) => {
  const looks = jobsOf(desk.settings.schedule).map((job) => [
    `job ${job.name}`,
    () => standingOf(desk, job).then(findingOf),
  ]);
  return checksOf(Object.fromEntries(looks))(desk);
};
