import { answerCalls } from "../thread.ts";
import { conductorHere } from "./conductor.ts";
import type { RunCall } from "./threaded-conductor.ts";

answerCalls<RunCall, void>((source) => {
  const conductor = conductorHere(source);
  return (run) => (run ? conductor.conduct(run.runId, run.request) : conductor.stop());
});
