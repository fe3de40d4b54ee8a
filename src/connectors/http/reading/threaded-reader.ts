import { lastSyncOf, type Synced } from "../../../desk/orders/last-sync.ts";
import type { OpenOptions } from "../../../open-desk.ts";
import { deskThread } from "../thread.ts";
import type { Reader } from "./reads.ts";

export interface ReadCall {
  path: string;
  input: Parameters<Reader>[2];
  /** Only the server's own thread hears from the broker. */
  synced: Synced;
}

/** Their time does not grow with the years of a journal. */
const SHORT = /^(?:\/documents)?\/(?:overview|status|tickets|orders|runs|candles|watchlist|passkeys|backtests)\b/;

/** Reads on two threads, so that a long one holds up neither the server nor the short ones. */
export function readerOnThreads(where: OpenOptions, notify: (message: string) => void): Reader {
  const thread = (): ((call: ReadCall) => Promise<string>) =>
    deskThread<ReadCall, string>("read-thread.js", where, notify).call;
  const [short, long] = [thread(), thread()];
  return (desk, path, input) =>
    (SHORT.test(path) ? short : long)({ path, input, synced: { ...lastSyncOf(desk), booked: [] } });
}
