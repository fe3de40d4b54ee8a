import type { OpenOptions } from "../../../open-desk.ts";
import { deskThread } from "../thread.ts";
import type { Conductor, RunRequest } from "./conductor.ts";

/** Null asks the thread to stop its runs. */
export type RunCall = { runId: string; request: RunRequest } | null;

/** Runs on a thread of their own, so that screening a long watchlist keeps no request waiting. */
export function conductorOnThread(where: OpenOptions, notify: (message: string) => void): Conductor {
  const { call, end } = deskThread<RunCall, void>("run-thread.js", where, notify);
  return { conduct: (runId, request) => call({ runId, request }), stop: () => end(null) };
}
