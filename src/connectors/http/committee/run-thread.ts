import { parentPort, workerData } from "node:worker_threads";
import { asDeskError } from "../../../desk/describe-error.ts";
import { deskSource } from "../../../open-desk.ts";
import { conductorHere } from "./conductor.ts";
import type { ThreadCall } from "./threaded-conductor.ts";

const notify = (message: string): void => parentPort?.postMessage(message);
const conductor = conductorHere(deskSource({ ...workerData, ports: { notify } }));

parentPort?.on("message", ({ run, reply }: ThreadCall) => {
  (run ? conductor.conduct(run.runId, run.request) : conductor.stop()).then(
    () => reply.postMessage(null),
    (error: unknown) => reply.postMessage(asDeskError(error).said),
  );
});
