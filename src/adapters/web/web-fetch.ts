import type { EnvHttpProxyAgent } from "undici";

let proxy: EnvHttpProxyAgent | undefined;

/** undici 6 calls this agent experimental on standard error, which every command would then print. */
function quietAgent(Agent: typeof EnvHttpProxyAgent, options: EnvHttpProxyAgent.Options): EnvHttpProxyAgent {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return new Agent(options);
  } finally {
    process.emitWarning = emitWarning;
  }
}

/** As curl reads it: an empty variable is not set, and `127.0.0.1:7890` means http. */
function proxyIn(variable: string): string {
  const address = process.env[variable] || process.env[variable.toUpperCase()] || "";
  return address && !address.includes("://") ? `http://${address}` : address;
}

/** `fetch` through `HTTPS_PROXY` where one is set, which Node 20's own ignores. Loopback always goes direct. */
export const proxiedFetch: typeof fetch = async (input, init) => {
  const [httpProxy, httpsProxy] = [proxyIn("http_proxy"), proxyIn("https_proxy")];
  const url = new URL(input instanceof Request ? input.url : input);
  const isLocal = /^(?:localhost|127\.0\.0\.1|\[::1\])$/.test(url.hostname);
  if (isLocal || !(httpProxy || httpsProxy)) return fetch(input, init);
  const undici = await import("undici");
  proxy ??= quietAgent(undici.EnvHttpProxyAgent, { httpProxy, httpsProxy });
  // undici's fetch is the one inside Node, under types of its own.
  const response = await (undici.fetch as unknown as typeof fetch)(url, {
    ...init,
    dispatcher: proxy,
  } as unknown as RequestInit);
  // Its class is its own too, and the MCP client reads an OAuth error only from a real `Response`.
  return new Response(response.body, response);
};

/** A `Retry-After` header, which is seconds or a date, in milliseconds. */
export function retryAfterMs(header: string | null | undefined): number | null {
  if (!header) return null;
  const wait = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(wait) ? null : Math.max(0, wait);
}
