import { type Standing, standingOf } from "../desk/jobs/standing.ts";
import { localTime } from "../domain/schedule/slots.ts";
import { jobsOf } from "../domain/settings/schedule.ts";
import { phrase, sentences } from "../domain/words/phrase.ts";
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

function diagnosisOf({ state, last, next, timezone, problem }: Standing): Diagnosis {
  const coming = { next: localTime(next, timezone), zone: timezone };
  const times = last
    ? phrase("doctor.jobTimes", { ...coming, last: localTime(last.startedAt, timezone) })
    : phrase("doctor.jobFirst", coming);
  const news = state === "running" ? phrase("doctor.jobRunning") : (problem ?? last?.message ?? "");
  return { status: STATUSES[state], detail: sentences(times, news) };
}

export const jobChecks: Checks = (desk) => {
  const looks = jobsOf(desk.settings.schedule).map((job) => [
    `job ${job.name}`,
    () => standingOf(desk, job).then(diagnosisOf),
  ]);
  return checksOf(Object.fromEntries(looks))(desk);
};
