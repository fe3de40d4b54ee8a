import { useEffect, useState } from "react";
import type { RunReport } from "../../../src/domain/committee/results/report.ts";
import type { Reply } from "./api.ts";
import { useBeat } from "./use-beat.ts";
import { type Read, useRead } from "./use-read.ts";

/** A process that is killed writes nothing, so no change would ever tell of it. */
const LIVENESS_MS = 3000;

function useWhileRunning<Data>(path: string, isRunning: (data: Data) => boolean): Read<Data> {
  const [beats, setBeats] = useState(false);
  const read = useRead<Data>(path, "runs", useBeat(beats ? LIVENESS_MS : null));
  const running = read.data !== null && isRunning(read.data);
  useEffect(() => setBeats(running), [running]);
  return read;
}

export const useRun = (id: string): Read<RunReport> =>
  useWhileRunning(`/runs/${encodeURIComponent(id)}`, ({ status }) => status === "running");

export const useRuns = (limit: number): Read<Reply<"/runs">> =>
  useWhileRunning(`/runs?limit=${limit}`, ({ runs }) => runs.some(({ status }) => status === "running"));
