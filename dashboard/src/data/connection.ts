import { QueryClient } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import type { Versions } from "../../../src/connectors/http/changes.ts";
import { get, keepTokenFromAddress, Refusal } from "./api.ts";

export type Part = keyof Versions;

export interface Connection extends Versions {
  state: "connecting" | "live" | "lost" | "locked";
}

const RETRY_MS = 1500;

/** Two missed keep-alives. A phone that changes network gets no other sign. */
const SILENCE_MS = 55_000;

let connection: Connection = { state: "connecting", desk: "", runs: "" };
const listeners = new Set<() => void>();

/** The server says when an answer is out of date, and loopback needs no network. */
export const queries = new QueryClient({
  defaultOptions: { queries: { staleTime: 60_000, retry: false, networkMode: "always", refetchOnWindowFocus: false } },
});

/** A read under way may have missed the change, so it is let finish and then made again. A burst costs two reads. */
function readAgain(part?: Part): void {
  for (const { queryKey, promise } of queries.getQueryCache().findAll({ queryKey: part ? [part] : [] })) {
    const again = (): Promise<void> => queries.invalidateQueries({ queryKey }, { cancelRefetch: false });
    promise?.then(again, again);
  }
}

function update(change: Partial<Connection>): void {
  const before = connection;
  connection = { ...before, ...change };
  // With no stream, the read says why: a mistake in desk.md, for one.
  if (connection.state !== before.state) readAgain();
  else for (const part of ["desk", "runs"] as const) if (connection[part] !== before[part]) readAgain(part);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useConnection = (): Connection => useSyncExternalStore(subscribe, () => connection);

/** Read with `fetch`, since `EventSource` cannot send a token. */
async function listen(line: AbortController): Promise<void> {
  const hangUpLater = (): number => window.setTimeout(() => line.abort(), SILENCE_MS);
  let [timer, unread] = [hangUpLater(), ""];
  const { body } = await get("/changes", line.signal);
  const write = (text: string): void => {
    clearTimeout(timer);
    timer = hangUpLater();
    const events = (unread + text).split("\n\n");
    unread = events.pop() ?? "";
    const data = events.findLast((event) => event.startsWith("event: change"))?.match(/^data: (.*)$/m)?.[1];

    if (data) update({ ...JSON.parse(data), state: "live" });
  };
  await body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write }));
}

export async function stayConnected(): Promise<never> {
  let line = new AbortController();
  keepTokenFromAddress();
  addEventListener("hashchange", () => keepTokenFromAddress() && location.reload());
  // A browser allows a server six connections, so a hidden tab gives its own up.
  addEventListener("visibilitychange", () => document.hidden && line.abort("hidden"));

  for (;;) {
    if (document.hidden) await new Promise((shown) => addEventListener("visibilitychange", shown, { once: true }));
    line = new AbortController();
    const error = await listen(line).catch((cause: unknown) => cause);
    if (line.signal.reason === "hidden") continue;
    update({ state: error instanceof Refusal && error.status === 401 ? "locked" : "lost" });
    await new Promise((again) => setTimeout(again, RETRY_MS));
  }
}
