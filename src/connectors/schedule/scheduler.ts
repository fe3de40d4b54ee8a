import { SYNC_JOB_LOCK } from "../../desk/account/read-account.ts";
import { asDeskError } from "../../desk/describe-error.ts";
import type { Desk } from "../../desk/desk.ts";
import { forgetAllBut, laneOf } from "../../desk/jobs/progress-file.ts";
import { lease } from "../../desk/lease.ts";
import { orderFollower } from "../../desk/orders/follow.ts";
import { causeOf } from "../../domain/errors.ts";
import type { Job } from "../../domain/schedule/job.ts";
import { jobsOf } from "../../domain/settings/schedule.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";
import { alertWatch } from "./alert-watch.ts";
import { runJob } from "./run-job.ts";

export interface Scheduler {
  /** Starts what is due, checks the alerts and follows orders, and resolves when that has ended. A lane that is still at work is left alone. */
  tick(desk: Desk): Promise<void>;
  /** For when the desk cannot be opened: no sync will come, so tickets must not count on one. */
  pause(): Promise<void>;
  stop(): Promise<void>;
}

export function scheduler(warn: (message: Text) => void): Scheduler {
  const stopping = new AbortController();
  const lanes = new Map<string, Promise<void>>();
  const alerts = alertWatch(warn, stopping.signal);
  const syncAlive = lease(SYNC_JOB_LOCK);
  const followOrders = orderFollower();
  /** What runs with no job asking for it, each in a lane of its own. */
  const watches: Record<string, (desk: Desk) => Promise<void>> = {
    alerts: alerts.look,
    following: (desk) =>
      followOrders(desk).catch((error: unknown) => warn(phrase("follow.failing", { cause: causeOf(error) }))),
  };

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
      const willSync = desk.venue.books === "broker" || jobs.some(({ does }) => does === "sync");
      await (willSync ? syncAlive.take(desk.store) : syncAlive.release());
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
      for (const [lane, watch] of Object.entries(watches).filter(([name]) => !lanes.has(name))) {
        idle.push(lane);
        lanes.set(
          lane,
          watch(desk).finally(() => lanes.delete(lane)),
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
