import type { ROUTES } from "../../../src/connectors/http/routes.ts";
import type { REPORTS } from "../../../src/documents/reports.ts";

type Routes = typeof ROUTES & {
  [Name in keyof typeof REPORTS as `/${Name}`]: Awaited<ReturnType<(typeof REPORTS)[Name][2]>>["report"]["operation"];
};

/** What a route answers. It is the server's own type, so a change there fails the build here. */
export type Reply<Path extends keyof Routes> = Awaited<ReturnType<Routes[Path]>>;

export type Overview = Reply<"/overview">;

const LINK_KEY = "countersign-token";
const SESSION_KEY = "countersign-session";

/** What signing in with a passkey gives. It reads for some hours, and acts until `actsUntil`. */
interface Session {
  token: string;
  actsUntil: number;
}

export const session = (): Session | null => JSON.parse(localStorage.getItem(SESSION_KEY) ?? "null");

export const keepSession = (kept: Session | null): void => localStorage.setItem(SESSION_KEY, JSON.stringify(kept));

/** The server answered, and said no. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const isUnadmitted = (error: unknown): boolean => error instanceof Refusal && error.status === 401;

async function request(path: string, token: string | null | undefined, init: RequestInit): Promise<Response> {
  const response = await fetch(path, { ...init, headers: { Authorization: `Bearer ${token ?? ""}` } });
  if (response.ok) return response;
  // A tunnel whose server has gone answers with a page of its own, which fails here as any lost connection does.
  throw new Refusal(response.status, (await response.json()).error.message);
}

/** Keeps a link's token only if the server takes it, so that a wrong link costs nothing. */
export async function keepIfAdmitted(token: string, signal: AbortSignal): Promise<boolean> {
  try {
    await request("/api/documents", token, { signal });
  } catch (error) {
    if (isUnadmitted(error)) return false;
    throw error;
  }
  localStorage.setItem(LINK_KEY, token);
  return true;
}

/** Reads as the signed-in owner or, once that has ended, by the link's token. */
export async function get(path: string, signal: AbortSignal): Promise<Response> {
  const token = session()?.token;
  try {
    return await request(`/api${path}`, token ?? localStorage.getItem(LINK_KEY), { signal });
  } catch (error) {
    if (!token || !isUnadmitted(error)) throw error;
    if (session()?.token === token) keepSession(null);
    return get(path, signal);
  }
}

/** Never with the link's token, which only reads. */
export async function post<Answer>(path: string, body: object = {}): Promise<Answer> {
  // Under the page's own policy, some browsers would not say which origin asks.
  const init = { method: "POST", body: JSON.stringify(body), referrerPolicy: "same-origin" } as const;
  return (await request(path, session()?.token, init)).json();
}
