import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { SeedRange } from "./drill.ts";
import { addReport, type DrillReport, emptyReport } from "./report.ts";

/** A thread spends its first hundreds of seeds warming up, and holds a desk of its own in memory. */
const SEEDS_WORTH_A_THREAD = 1000;
const MOST_THREADS = 4;

/** The thread's file is beside the bundle, so this works only in the built package. */
const drillOnThread = (range: SeedRange, onSeeds: (count: number) => void): Promise<DrillReport> =>
  new Promise((resolve, reject) => {
    new Worker(new URL("drill-thread.js", import.meta.url), { workerData: range })
      .on("message", (said: DrillReport | number) => (typeof said === "number" ? onSeeds(said) : resolve(said)))
      .on("error", reject)
      .on("exit", () => reject(new Error("The drill stopped before its last seed.")));
  });

/** Shares the seeds among the cores. The report is the same on any number of them. */
export async function drillOnThreads(
  { from, seeds, broker }: SeedRange,
  onSeeds: (count: number) => void,
): Promise<DrillReport> {
  const threads = Math.min(availableParallelism(), MOST_THREADS, Math.ceil(seeds / SEEDS_WORTH_A_THREAD));
  const startOf = (thread: number): number => from + Math.floor((seeds * thread) / threads);
  const parts = Array.from({ length: threads }, (_, thread) =>
    drillOnThread({ broker, from: startOf(thread), seeds: startOf(thread + 1) - startOf(thread) }, onSeeds),
  );
  return (await Promise.all(parts)).reduce(addReport, emptyReport());
}
