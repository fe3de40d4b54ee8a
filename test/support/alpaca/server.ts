import { text } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { loopback } from "../loopback.ts";
import { brokerage } from "./brokerage.ts";
import { breachesOf } from "./spec.ts";
import { alpacaWire } from "./wire.ts";

/**
 * The stand-in on loopback for one test, which fails if any call broke the spec. `script("POST /v2/orders", answer)`
 * puts `answer(usual)` in the place of that route's next reply. It gives a Response, or null to drop the connection.
 */
export async function alpacaServer({ keys, pageSize, ...options }) {
  const [account, calls, scripts] = [brokerage(options), [], []];
  const wire = alpacaWire(account, { keys, pageSize, watch: (call) => calls.push(structuredClone(call)) });
  const { url } = await loopback(async (incoming, outgoing) => {
    const { method, headers } = incoming;
    const request = new Request(url + incoming.url, { method, headers, body: (await text(incoming)) || undefined });
    const index = scripts.findIndex(([route]) => `${method} ${incoming.url}`.startsWith(route));
    const response = await (index < 0 ? wire(request) : scripts.splice(index, 1)[0][1](() => wire(request)));
    if (response) outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.text());
    else outgoing.destroy();
  });
  onTestFinished(() => expect([...new Set(calls.flatMap(breachesOf))]).toEqual([]));
  return {
    url,
    account,
    calls,
    script: (route, answer, times = 1) => scripts.push(...Array(times).fill([route, answer])),
    called: (wanted) => calls.filter(({ route }) => route === wanted),
    /** The orders that Alpaca turned down, each by its message. */
    refusals: () => calls.flatMap(({ body, status, reply }) => (body && status !== 200 ? reply.message : [])),
  };
}
