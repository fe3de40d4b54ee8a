import type { ROUTES } from "../../../src/connectors/http/routes.ts";
import type { REPORTS } from "../../../src/documents/reports.ts";

type Routes = typeof ROUTES & {
  [Name in keyof typeof REPORTS as `/${Name}`]: Awaited<ReturnType<(typeof REPORTS)[Name][2]>>["report"]["operation"];
};

/** What a route answers. It is the server's own type, so a change there fails the build here. */
export type Reply<Path extends keyof Routes> = Awaited<ReturnType<Routes[Path]>>;

export type Overview = Reply<"/overview">;

const TOKEN_KEY = "countersign-token";

/** Keeps the token of an address that `serve` printed, and takes it out of the address bar. */
export function keepTokenFromAddress(): boolean {
  const token = /^#token=([\w-]+)/.exec(location.hash)?.[1];
  if (!token) return false;
  localStorage.setItem(TOKEN_KEY, token);
  location.replace("#/");
  return true;
}

/** The server answered, and said no. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** The only request that the dashboard ever makes is a GET. */
export async function get(path: string, signal: AbortSignal): Promise<Response> {
  const headers = { Authorization: `Bearer ${localStorage.getItem(TOKEN_KEY) ?? ""}` };
  const response = await fetch(`/api${path}`, { headers, signal });
  if (response.ok) return response;
  // A tunnel whose server has gone answers with a page of its own, which fails here as any lost connection does.
  throw new Refusal(response.status, (await response.json()).error.message);
}
