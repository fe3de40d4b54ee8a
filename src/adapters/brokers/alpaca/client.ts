import type * as z from "zod";
import type { Clock } from "../../../desk/ports/clock.ts";
import { DeskError, failed } from "../../../domain/errors.ts";
import type { Order } from "../../../domain/orders/order.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { pacer } from "../pacer.ts";
import { refuseIfLate } from "../too-late.ts";
import { headersOf, type Keys } from "./keys.ts";
import { rateLimit } from "./rate-limit.ts";

export type Fetch = (address: string, init: RequestInit) => Promise<Response>;

export type Query = Record<string, string | undefined>;

/** Alpaca answered, and said no. */
export class Refusal extends DeskError {
  readonly status: number;
  readonly detail: string;

  constructor(status: number, detail: string, request: string | null) {
    const code = status === 401 ? "LOGIN_NEEDED" : "BROKER_REFUSED";
    // Alpaca's support asks for the request's id, which cannot be had later.
    const reference = request ? `${status}, ${request.slice(0, 64)}` : `${status}`;
    super("failed", code, phrase("alpaca.refused", { detail: detail.replace(/\.$/, ""), reference }));
    this.status = status;
    this.detail = detail;
  }
}

export const isRefusal = (error: unknown, ...statuses: number[]): error is Refusal =>
  error instanceof Refusal && statuses.includes(error.status);

export interface Client {
  get<Reply>(path: string, shape: z.ZodType<Reply>, query?: Query): Promise<Reply>;
  /** Sent again only when it was turned away unread, and never once it is too late for `order`. */
  post<Reply>(path: string, shape: z.ZodType<Reply>, body: object, order: Order): Promise<Reply>;
  delete(path: string): Promise<void>;
}

const DEADLINE_MS = 20_000;
const RETRY_MS = 250;
/** Together these stay under 200 calls in any minute. */
const [MS_PER_CALL, BURST] = [630, 100];
/** Reading leaves this many calls of each minute for an order or a cancel. */
const KEPT_FOR_ORDERS = 3;

export const queryOf = (query: Query): string =>
  new URLSearchParams(
    Object.entries(query).filter((pair): pair is [string, string] => pair[1] !== undefined),
  ).toString();

/** To the second, which is the one form that every route is documented to take. */
export const stampOf = (at: string): string => `${at.slice(0, 19)}Z`;

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function parsed<Reply>(path: string, shape: z.ZodType<Reply>, text: string): Reply {
  const result = shape.safeParse(jsonOf(text));
  if (result.success) return result.data;
  const where = [path, result.error.issues[0]?.path.join(".")].filter(Boolean).join(" ");
  throw failed("BAD_REPLY", phrase("alpaca.unreadable", { where }));
}

export function alpacaClient(send: Fetch, host: string, keys: () => Promise<Keys>, clock: Clock, tries = 4): Client {
  const [pace, limit] = [pacer(clock, MS_PER_CALL, BURST), rateLimit(clock)];

  async function once(method: string, target: string, body?: object, order?: Order): Promise<string> {
    const { id, secret } = await keys();
    await pace();
    await limit.wait(method === "GET" ? KEPT_FOR_ORDERS : 0);
    refuseIfLate(order, clock);
    const request: RequestInit = {
      method,
      headers: { ...headersOf({ id, secret }), ...(body && { "content-type": "application/json" }) },
      body: body && JSON.stringify(body),
      // The keys would follow a redirect.
      redirect: "manual",
      signal: AbortSignal.timeout(DEADLINE_MS),
    };
    const [{ ok, status, headers }, text] = await send(host + target, request)
      .then(async (response) => [response, await response.text()] as const)
      .catch((error: unknown) => {
        // Only a code is shown, since a message can quote a header.
        const code = String(Object(Object(error).cause).code ?? Object(error).name).slice(0, 30);
        throw failed("NO_NETWORK", phrase("alpaca.silent", { code }));
      });
    limit.note(status, headers);
    if (ok) return text;
    // Its words go into the journal.
    const detail = String(Object(jsonOf(text)).message ?? "…");
    const withoutKeys = [secret, id].reduce((said, key) => (key.length < 8 ? said : said.replaceAll(key, "…")), detail);
    throw new Refusal(status, withoutKeys.slice(0, 300), headers.get("x-request-id"));
  }

  async function call(method: string, target: string, body?: object, order?: Order): Promise<string> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await once(method, target, body, order);
      } catch (error) {
        const isPassing = error instanceof Refusal ? error.status >= 500 : Object(error).code === "NO_NETWORK";
        if (attempt >= tries || !(isRefusal(error, 429) || (isPassing && method !== "POST"))) throw error;
        await clock.sleep(RETRY_MS * attempt);
      }
    }
  }

  return {
    get: async (path, shape, query) =>
      parsed(path, shape, await call("GET", query ? `${path}?${queryOf(query)}` : path)),
    post: async (path, shape, body, order) => parsed(path, shape, await call("POST", path, body, order)),
    delete: async (path) => void (await call("DELETE", path)),
  };
}

/** Every page, or an error: never a part. `nextOf` gives the token of the page that follows, if one does. */
export async function allPages<Page>(
  path: string,
  read: (token?: string) => Promise<Page>,
  nextOf: (page: Page) => string | null | undefined,
): Promise<Page[]> {
  const [pages, seen] = [[await read()], new Set<string>()];
  for (const page of pages) {
    const token = nextOf(page);
    if (!token) break;
    if (seen.has(token) || seen.size >= 5000) throw failed("BAD_REPLY", phrase("alpaca.endlessPages", { path }));
    seen.add(token);
    pages.push(await read(token));
  }
  return pages;
}
