import { QueryCache, QueryClient } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import type { Versions } from "../../../src/connectors/http/changes.ts";
import { get, isUnadmitted, keepIfAdmitted } from "./api.ts";

export type Part = keyof Versions;

export interface Connection extends Versions {
  state: "connecting" | "live" | "lost" | "locked";
  /** The last link that was opened had a token that the server does not know. */
  isLinkRefused: boolean;
}

const RETRY_MS = 1500;

/** Two missed keep-alives. A phone that changes network gets no other sign. */
const SILENCE_MS = 55_000;

let connection: Connection = { state: "connecting", desk: "", runs: "", isLinkRefused: false };
const listeners = new Set<() => void>();
let line = new AbortController();
/** The token of a link that was just opened, until the server has been asked about it. */
let offered: string | null = null;

/** Connects again at once, as whoever the page now is. */
export const reconnect = (): void => line.abort("again");

/** The server says when an answer is out of date, and loopback needs no network. */
export const queries = new QueryClient({
  defaultOptions: {
    queries: { staleTime: 60_000, retry: false, networkMode: "always", refetchOnWindowFocus: false },
    // An act is made now or not at all, never when the network comes back.
    mutations: { networkMode: "always" },
  },
  // A stream outlives the sign-in that opened it.
  queryCache: new QueryCache({ onError: (error) => isUnadmitted(error) && connection.state === "live" && reconnect() }),
});

/** A read under way may have missed the change, so it is let finish and then made again. A burst costs two reads. */
function readAgain(part?: Part): void {
  for (const { queryKey, promise } of queries.getQueryCache().findAll({ queryKey: part ? [part] : [] })) {
    const again = (): Promise<void> => queries.invalidateQueries({ queryKey }, { cancelRefetch: false });
    Promise.resolve(promise).then(again, again);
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

export const dismissRefusal = (): void => update({ isLinkRefused: false });

/** Takes the token out of the address bar. A link that was cut short or mistyped is tried, and refused, as any other. */
function takeOffered(): void {
  if (!location.hash.startsWith("#token=")) return;
  offered = /^#token=([\w-]*)/.exec(location.hash)?.[1] ?? "";
  location.replace("#/");
  reconnect();
}

async function tryOffered(signal: AbortSignal): Promise<void> {
  if (offered === null) return;
  const isLinkRefused = !(await keepIfAdmitted(offered, signal));
  offered = null;
  update({ isLinkRefused });
}

/** Read with `fetch`, since `EventSource` cannot send a token. */
async function listen(line: AbortController): Promise<void> {
  await tryOffered(line.signal);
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
  takeOffered();
  addEventListener("hashchange", takeOffered);
  // A browser allows a server six connections, so a hidden tab gives its own up.
  addEventListener("visibilitychange", () => document.hidden && reconnect());

  for (;;) {
    if (document.hidden) await new Promise((shown) => addEventListener("visibilitychange", shown, { once: true }));
    line = new AbortController();
    const error = await listen(line).catch((cause: unknown) => cause);
    if (line.signal.reason === "again") continue;
    update({ state: isUnadmitted(error) ? "locked" : "lost" });
    await new Promise((again) => {
      setTimeout(again, RETRY_MS);
      line.signal.addEventListener("abort", again);
    });
  }
}
