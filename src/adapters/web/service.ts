import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import { badInput, type DeskError, failed } from "../../domain/errors.ts";
import { instantOf } from "../../domain/time.ts";
import { phrase, sentences, type Text } from "../../domain/words/phrase.ts";
import { readCache, writeCache } from "./disk-cache.ts";
import { proxiedFetch, retryAfterMs } from "./web-fetch.ts";

/** A web service that the desk reads from. */
export interface Service {
  /** `COUNTERSIGN_<NAME>_URL` sends its requests to a mirror or a stand-in. */
  name: string;
  /** How many requests may be under way, once it has answered one. */
  atOnce: number;
  /** The least time that a request keeps its place. */
  turnMs?: number;
  headers?(): Record<string, string>;
  /** What to do about a 401 or a 403, for one that shuts this caller out. */
  refusal?(status: number): Text | false;
  /** For a service that says it with a 200. */
  isThrottling?(body: string): boolean;
}

export interface Asking {
  /** A part of the service that is throttled apart, so that its back-off does not stop the rest. */
  part?: string;
  headers?: Record<string, string>;
  redirect?: "manual";
}

export interface Reply {
  status: number;
  headers: Headers;
  body: string;
}

interface Trouble {
  cause: Text;
  /** The service gave no answer that a quick second try could change. */
  isLasting?: boolean;
  waitMs?: number | null;
  /** Set when the fault may lie with this one path alone. */
  path?: string;
}

/** On disk, so that every process of this user backs off together. */
interface BackOff extends Trouble {
  strikes: number;
  until: number;
}

const MINUTE_MS = 60_000;
const QUICK_WAITS_MS = [250, 1000];
const LONGEST_SLEEP_MS = 3000;
const LONGEST_PAUSE_MS = 15 * MINUTE_MS;
const LONGEST_RETRY_AFTER_MS = 60 * MINUTE_MS;
const FIRST_BYTE_MS = 8000;
const WHOLE_REPLY_MS = 60_000;

/** These fail at once and never reach the service, so there is nothing to back off from. */
const NO_NETWORK = /^(?:ENOTFOUND|ECONNREFUSED|E(?:NET|HOST)UNREACH|EAI_AGAIN|no connection)$/;

const variableOf = ({ name }: Service): string => `COUNTERSIGN_${name.toUpperCase()}_URL`;

function addressAt(service: Service, address: string): URL {
  const url = new URL(address);
  const mirror = process.env[variableOf(service)]?.trim();
  if (!mirror) return url;
  if (/^https?:/i.test(mirror) && URL.canParse(mirror))
    return new URL(mirror.replace(/\/+$/, "") + url.pathname + url.search);
  throw badInput("BAD_INPUT", phrase("source.badAddress", { variable: variableOf(service) }));
}

/** Another mirror, key or proxy is another caller, and starts afresh. */
function keyOf(service: Service, part = ""): string {
  const { env } = process;
  const caller = [env[variableOf(service)], service.headers?.(), env.https_proxy, env.HTTPS_PROXY];
  return `back-off-${service.name}-${part}-${createHash("sha256").update(JSON.stringify(caller)).digest("hex").slice(0, 8)}`;
}

const backOffAt = async (key: string): Promise<BackOff | null> => {
  const kept = await readCache<BackOff | null>(key);
  // One from the future was written by a clock that has since been set back.
  return kept?.value?.cause && kept.fetchedAt <= Date.now() + MINUTE_MS ? kept.value : null;
};

export const liftBackOff = (service: Service): Promise<unknown> => writeCache(keyOf(service), null);

function nextBackOff(last: BackOff | null, trouble: Trouble): BackOff {
  const isSameFault = last?.path !== undefined && last.path === trouble.path;
  const counted = (last?.strikes ?? 0) + (isSameFault ? 0 : 1);
  const strikes = Math.max(counted, trouble.isLasting ? QUICK_WAITS_MS.length + 1 : 0);
  const ours =
    QUICK_WAITS_MS[strikes - 1] ?? Math.min(MINUTE_MS * 2 ** (strikes - QUICK_WAITS_MS.length - 1), LONGEST_PAUSE_MS);
  return {
    ...trouble,
    strikes,
    until: Date.now() + Math.max(ours, Math.min(trouble.waitMs ?? 0, LONGEST_RETRY_AFTER_MS)),
  };
}

function troubleIn(service: Service, url: URL, { status, headers, body }: Reply): Trouble | null {
  const source = service.name;
  const waitMs = retryAfterMs(headers.get("retry-after"));
  if (status === 429 || (status === 200 && service.isThrottling?.(body)))
    return { cause: phrase("source.throttled", { source, status }), waitMs };
  const cause = phrase("source.answered", { source, status });
  if (status >= 500) return { cause, waitMs, ...(status === 500 && { path: url.pathname }) };
  const refusal = (status === 401 || status === 403) && service.refusal?.(status);
  return refusal || status === 403 ? { cause: refusal || cause, isLasting: true } : null;
}

async function send(service: Service, url: URL, { headers, redirect }: Asking): Promise<Reply | Trouble> {
  const source = service.name;
  const patience = new AbortController();
  let timer = setTimeout(() => patience.abort(), FIRST_BYTE_MS);
  try {
    const response = await proxiedFetch(url, {
      headers: { "user-agent": "Mozilla/5.0 (compatible; countersign)", ...service.headers?.(), ...headers },
      redirect,
      signal: patience.signal,
    });
    clearTimeout(timer);
    timer = setTimeout(() => patience.abort(), WHOLE_REPLY_MS);
    const reply = { status: response.status, headers: response.headers, body: await response.text() };
    return troubleIn(service, url, reply) ?? reply;
  } catch (error) {
    if (patience.signal.aborted) return { cause: phrase("source.silent", { source }), isLasting: true };
    // Only the code is shown, since a message can quote a header, and so a key.
    const problem = String(Object(Object(error).cause).code ?? "no connection");
    const cause = phrase("source.unreachable", { source, problem });
    if (NO_NETWORK.test(problem)) throw failed("NO_NETWORK", cause);
    return { cause };
  } finally {
    clearTimeout(timer);
  }
}

const pausedBy = ({ cause, until }: BackOff): DeskError =>
  failed(
    "NO_NETWORK",
    sentences(cause, phrase("source.paused", { time: instantOf(until + MINUTE_MS - 1).slice(11, 16) })),
  );

const queues = new Map<string, LimitFunction>();

/**
 * A read with a deadline. After throttling, a refusal, a server error or silence, nobody asks that service until the
 * back-off ends: a short one is waited out, and a long one is an error at once.
 */
export async function ask(service: Service, address: string, asking: Asking = {}): Promise<Reply> {
  const url = addressAt(service, address);
  const key = keyOf(service, asking.part);
  // One request goes first, so that a service in trouble is not met with a burst.
  const inTurn = queues.get(key) ?? pLimit(1);
  queues.set(key, inTurn);

  async function attempt(): Promise<Reply | Trouble> {
    const [whole, before] = await Promise.all([asking.part ? backOffAt(keyOf(service)) : null, backOffAt(key)]);
    for (const backOff of [whole, before]) {
      const waitMs = (backOff?.until ?? 0) - Date.now();
      if (backOff && waitMs > LONGEST_SLEEP_MS) throw pausedBy(backOff);
      if (waitMs > 0) await sleep(waitMs);
    }
    const [outcome] = await Promise.all([send(service, url, asking), service.turnMs && sleep(service.turnMs)]);
    inTurn.concurrency = "cause" in outcome ? 1 : service.atOnce;
    if (!("cause" in outcome)) {
      if (before) await writeCache(key, null);
    } else if ((await backOffAt(key))?.until === before?.until) {
      // Requests that were under way together count as one strike.
      await writeCache(key, nextBackOff(before, outcome));
    }
    return outcome;
  }

  for (let tries = 1; ; tries++) {
    const outcome = await inTurn(attempt);
    if (!("cause" in outcome)) return outcome;
    if (!outcome.isLasting && tries <= QUICK_WAITS_MS.length) continue;
    const backOff = await backOffAt(key);
    throw backOff && backOff.until - Date.now() > LONGEST_SLEEP_MS
      ? pausedBy(backOff)
      : failed("NO_NETWORK", outcome.cause);
  }
}

/** What `read` makes of a reply that is neither an error nor a surprise. The error never quotes what was sent. */
export function readReply<Value>(
  { name: source }: Service,
  { status, body }: Reply,
  read: (body: string) => Value,
): Value {
  if (status >= 300 && status !== 404) throw failed("BAD_REPLY", phrase("source.answered", { source, status }));
  try {
    return read(body);
  } catch (error) {
    throw failed("BAD_REPLY", phrase("source.unreadable", { source }), error);
  }
}
