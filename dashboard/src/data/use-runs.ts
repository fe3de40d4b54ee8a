import type { RunPage } from "../../../src/documents/run-page.ts";
import type { Spoken } from "../../../src/domain/words/phrase.ts";
import type { Reply } from "./api.ts";
import { type Read, useRead } from "./use-read.ts";

export const useRun = (id: string): Read<Spoken<RunPage>> =>
  useRead<Spoken<RunPage>>(`/documents/runs/${encodeURIComponent(id)}`, "runs", ({ status }) => status === "running");

export const useRuns = (limit: number): Read<Reply<"/runs">> =>
  useRead<Reply<"/runs">>(`/runs?limit=${limit}`, "runs", ({ runs }) =>
    runs.some(({ status }) => status === "running"),
  );
