import type { Client } from "@modelcontextprotocol/sdk/client/index.js";
import * as z from "zod";
import type { Clock } from "../../../desk/ports/clock.ts";
import { DeskError, failed } from "../../../domain/errors.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { packageVersion } from "../../templates.ts";
import { loginNeeded } from "../logins.ts";
import { pacer } from "../pacer.ts";
import type { Wire } from "./client.ts";
import { type Drift, driftOf, type ToolDefinition } from "./drift.ts";
import type { Grants } from "./grant.ts";

const DEADLINE_MS = 20_000;
/** Four calls a second are known to hold, and a short burst above that. */
const MS_PER_CALL = 250;
const BURST = 60;
const INVALID_PARAMS = -32602;

// The SDK's own helpers would check replies against the server's schemas, which real replies are known to break.
const toolList = z.object({
  tools: z.array(
    z.object({ name: z.string(), inputSchema: z.looseObject({}), outputSchema: z.looseObject({}).optional() }),
  ),
  nextCursor: z.string().optional(),
});
const toolResult = z.object({
  isError: z.boolean().optional(),
  structuredContent: z.unknown().optional(),
  _meta: z.object({ rh_error_category: z.unknown().optional() }).optional(),
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })).optional(),
});

/** A 401 means that the request was not read, so sending it again with a new token repeats nothing. */
const authorizedFetch =
  (grants: Grants) =>
  async (url: string | URL, init: RequestInit = {}): Promise<Response> => {
    // The desk listens to no stream, which would keep a finished command from exiting.
    if (init.method === "GET") return new Response(null, { status: 405 });
    const { proxiedFetch } = await import("../../web/web-fetch.ts");
    let token: string | undefined;
    for (let attempt = 0; attempt < 3; attempt++) {
      token = await grants.accessToken(token);
      const headers = new Headers(init.headers);
      headers.set("authorization", `Bearer ${token}`);
      const response = await proxiedFetch(url, { ...init, headers, signal: AbortSignal.timeout(DEADLINE_MS) });
      if (response.status !== 401) return response;
      await response.body?.cancel();
    }
    throw loginNeeded(phrase("robinhood.loginRefused"));
  };

async function connect(grants: Grants): Promise<{ client: Client; drift: Drift[] }> {
  await grants.accessToken();
  const [{ Client }, { StreamableHTTPClientTransport }] = await Promise.all([
    import("@modelcontextprotocol/sdk/client/index.js"),
    import("@modelcontextprotocol/sdk/client/streamableHttp.js"),
  ]);
  const client = new Client({ name: "countersign", version: packageVersion() });
  const options = { timeout: DEADLINE_MS };
  const transport = new StreamableHTTPClientTransport(new URL(grants.server), { fetch: authorizedFetch(grants) });
  await client.connect(transport, options);
  const tools: ToolDefinition[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.request({ method: "tools/list", params: { cursor } }, toolList, options);
    tools.push(...page.tools);
    cursor = page.nextCursor === cursor ? undefined : page.nextCursor;
  } while (cursor);
  return { client, drift: driftOf(tools) };
}

/** It gives only a code: a failed request's text could hold the token that was sent with it. */
function unreachable(error: unknown): DeskError {
  if (error instanceof DeskError) return error;
  const code = String(Object(error).code ?? Object(Object(error).cause).code ?? "").slice(0, 30);
  return failed("NO_NETWORK", phrase("robinhood.silent", { code: code || phrase("robinhood.noReply") }));
}

/** Robinhood's MCP server over Streamable HTTP. After any failure the next call starts a new session. */
export function mcpWire(grants: Grants, clock: Clock): Wire {
  let session: ReturnType<typeof connect> | undefined;
  const pace = pacer(clock, MS_PER_CALL, BURST);

  function connected(): ReturnType<typeof connect> {
    session ??= connect(grants).catch((error: unknown) => {
      session = undefined;
      throw unreachable(error);
    });
    return session;
  }

  return {
    drift: async () => (await connected()).drift,
    async call(name, args) {
      await pace();
      const { client } = await connected();
      const request = { method: "tools/call", params: { name, arguments: args } } as const;
      return client.request(request, toolResult, { timeout: DEADLINE_MS }).catch((error: unknown) => {
        const { code, message } = Object(error);
        const isThrottled = code === 429 || /RATE_LIMITED/.test(message);
        const text = isThrottled ? "RATE_LIMITED" : "API error 400: it does not take these arguments";
        if (isThrottled || code === INVALID_PARAMS) return { isError: true, content: [{ type: "text", text }] };
        session = undefined;
        throw unreachable(error);
      });
    },
  };
}
