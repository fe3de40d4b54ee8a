import { SYNC_JOB_LOCK } from "../../desk/account/read-account.ts";
import { asDeskError } from "../../desk/describe-error.ts";
import type { Desk } from "../../desk/desk.ts";
import { forgetAllBut, laneOf } from "../../desk/jobs/progress-file.ts";
import { lease } from "../../desk/lease.ts";
import type { Job } from "../../domain/schedule/job.ts";
import { jobsOf } from "../../domain/settings/schedule.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";
import { alertWatch } from "./alert-watch.ts";
import { runJob } from "./run-job.ts";

export interface Scheduler {
  /** Starts what is due and checks the alerts, and resolves when that has ended. A lane that is still at work is left alone. */
  tick(desk: Desk): Promise<void>;
  /** For when the desk cannot be opened: no sync will come, so tickets must not count on one. */
  pause(): Promise<void>;
  stop(): Promise<void>;
}

const ALERTS = "alerts";

export function scheduler(warn: (message: Text) => void): Scheduler {
  const stopping = new AbortController();
  const lanes = new Map<string, Promise<void>>();
  const alerts = alertWatch(warn, stopping.signal);
  const syncAlive = lease(SYNC_JOB_LOCK);

  async function runLane(desk: Desk, jobs: Job[]): Promise<void> {
    for (const job of jobs) {
      if (stopping.signal.aborted) return;
      const result = await runJob(desk, job, { signal: stopping.signal }).catch((error: unknown) => ({
        outcome: "failed",
        message: asDeskError(error).said,
      }));
      if (result.outcome === "failed" && "message" in result && !stopping.signal.aborted)
        warn(sentences(phrase("job.failed", { name: job.name }), result.message));
    }
  }

  return {
    async tick(desk) {
      const jobs = jobsOf(desk.settings.schedule);
      await (jobs.some(({ does }) => does === "sync") ? syncAlive.take(desk.store) : syncAlive.release());
      await forgetAllBut(
        desk.store,
        jobs.map(({ name }) => name),
      );
      const idle = [...new Set(jobs.map(laneOf))].filter((lane) => !lanes.has(lane));
      for (const lane of idle) {
        const own = jobs.filter((job) => laneOf(job) === lane);
        lanes.set(
          lane,
          runLane(desk, own).finally(() => lanes.delete(lane)),
        );
      }
      if (!lanes.has(ALERTS)) {
        idle.push(ALERTS);
        lanes.set(
          ALERTS,
          alerts.look(desk).finally(() => lanes.delete(ALERTS)),
        );
      }
      await Promise.all(idle.map((lane) => lanes.get(lane)));
    },
    pause: syncAlive.release,
    async stop() {
      stopping.abort();
      await Promise.all([syncAlive.release(), ...lanes.values()]);
      await alerts.settled();
    },
  };
}
