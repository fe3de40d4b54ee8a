import { parentPort, workerData } from "node:worker_threads";
import { drill } from "./drill.ts";

const SEEDS_A_MESSAGE = 50;
let done = 0;

// Counts of seeds done, then the report.
const report = await drill(workerData, () => {
  if (++done % SEEDS_A_MESSAGE === 0) parentPort?.postMessage(SEEDS_A_MESSAGE);
});
parentPort?.postMessage(done % SEEDS_A_MESSAGE);
parentPort?.postMessage(report);
