import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "hono";
import { streamSSE } from "hono/streaming";
import { describeError } from "../../desk/describe-error.ts";
import { refused } from "../../domain/errors.ts";

const KEEP_ALIVE_MS = 25_000;
const MAX_STREAMS = 256;

/** Files are polled, since another process may write them and file watching differs on every system. */
export const POLL_MS = 100;

let lastTurn: Promise<unknown> = Promise.resolve();

/** Streams wake together. Each waits for a turn of the event loop of its own, so that requests get in between. */
function ownTurn(): Promise<unknown> {
  lastTurn = lastTurn.then(() => new Promise(setImmediate));
  return lastTurn;
}

export interface StreamEvent {
  event: string;
  id?: number;
  data: object;
}

/** A source of events. `pause` waits for the next look, and gives false once the client has gone. */
export type Follow = (pause: () => Promise<boolean>) => AsyncIterable<StreamEvent>;

export type OpenStream = (context: Context, follow: Follow) => Response;

export function eventStreams(): OpenStream {
  let open = 0;
  return (context, follow) => {
    if (context.req.method === "HEAD") return context.body(null, 200, { "Content-Type": "text/event-stream" });
    if (open >= MAX_STREAMS) throw refused("TOO_MANY_STREAMS", `${MAX_STREAMS} streams are open. Close one first.`);
    open++;
    // Or nginx would hold the events back.
    context.header("X-Accel-Buffering", "no");
    return streamSSE(context, async (stream) => {
      const keepAlive = setInterval(() => stream.write(": keepalive\n\n"), KEEP_ALIVE_MS);
      const isWanted = (): boolean => !stream.aborted && !context.req.raw.signal.aborted;
      try {
        for await (const { event, id, data } of follow(() => sleep(POLL_MS).then(isWanted))) {
          await ownTurn();
          if (!isWanted()) break;
          await stream.writeSSE({ event, id: id?.toString(), data: JSON.stringify(data) });
        }
      } catch (error) {
        const data = JSON.stringify({ status: "error", error: describeError(error).message });
        await stream.writeSSE({ event: "error", data });
      } finally {
        clearInterval(keepAlive);
        open--;
      }
    });
  };
}

/** Lets every stream share one look per poll. `look` is given what it found the time before. */
export function sharedLooks<Found>(
  look: (key: string, before: Found | undefined) => Promise<Found>,
): (key: string) => Promise<Found> {
  const recent = new Map<string, { at: number; found: Promise<Found> }>();
  return (key) => {
    const now = performance.now();
    const last = recent.get(key);
    if (last && now - last.at < POLL_MS / 2) return last.found;
    for (const [other, { at }] of recent) if (now - at > 50 * POLL_MS) recent.delete(other);
    const found = Promise.resolve(last?.found.catch(() => undefined)).then(async (before) => {
      await ownTurn();
      return look(key, before);
    });
    recent.set(key, { at: now, found });
    return found;
  };
}
