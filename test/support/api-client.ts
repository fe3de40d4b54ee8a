import { once } from "node:events";
import { type IncomingHttpHeaders, type IncomingMessage, request } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

interface Asked {
  method?: string;
  headers?: Record<string, string>;
  body?: string | object;
}

// biome-ignore lint/suspicious/noExplicitAny: it is whatever the server sent
type Json = any;

export interface Heard {
  event: string;
  id?: number;
  data: Json;
}

export interface ApiClient {
  send(path: string, asked?: Asked): Promise<{ status: number; headers: IncomingHttpHeaders; body: Json }>;
  /** Resolves once the stream is open. `heard` grows as events come, and `ended` gives them all. */
  listen(path: string, asked?: Asked): Promise<{ heard: Heard[]; ended: Promise<Heard[]>; close(): void }>;
}

async function hear(response: IncomingMessage, heard: Heard[]): Promise<Heard[]> {
  let fields: Record<string, string> = {};
  const lines = createInterface({ input: response }).on("line", (line) => {
    const [, name, value = ""] = /^(\w+): (.*)/.exec(line) ?? [];
    if (name) fields[name] = value;
    if (line || !fields.event) return;
    heard.push({
      event: fields.event,
      id: fields.id ? Number(fields.id) : undefined,
      data: JSON.parse(fields.data ?? ""),
    });
    fields = {};
  });
  // A stream that is cut has ended too.
  await once(lines, "close").catch(() => {});
  return heard;
}

/** On `node:http`, which unlike `fetch` sends a path and a Host just as they are given. */
export function apiClient({ url, token }: { url: string; token?: string }): ApiClient {
  async function open(
    path: string,
    { body, method = body ? "POST" : "GET", headers }: Asked,
  ): Promise<IncomingMessage> {
    const sent = request(url, {
      path,
      method,
      headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
    });
    const [response] = await once(sent.end(typeof body === "object" ? JSON.stringify(body) : body), "response");
    return response;
  }
  return {
    async send(path, asked = {}) {
      const response = await open(path, asked);
      const { statusCode: status = 0, headers } = response;
      const body = await text(response);
      if (body.includes('{"phrase":')) throw new Error(`A phrase was sent unspoken: ${body}`);
      return { status, headers, body: headers["content-type"]?.includes("json") ? JSON.parse(body) : body };
    },
    async listen(path, asked = {}) {
      const [response, heard] = [await open(path, asked), []];
      return { heard, ended: hear(response, heard), close: () => response.destroy() };
    },
  };
}
