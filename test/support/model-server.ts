import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/** One request, with the task that it carries. `attempt` counts requests for the same task, from 1. */
export interface ModelCall {
  task: string;
  role: string;
  symbol: string;
  round: number;
  attempt: number;
  system: string;
  user: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: Record<string, unknown>;
  at: number;
}

/** `reply` is laid over an agreeable one. Nothing at all means to agree. */
export interface Scripted {
  reply?: object;
  text?: string;
  cutOff?: boolean;
  status?: number;
  headers?: Record<string, string>;
  hang?: boolean;
}

/** A valid reply from a role that sees nothing wrong. The CIO buys under the first strategy offered. */
export function agreeable({ role, symbol, user }: Pick<ModelCall, "role" | "symbol" | "user">): object {
  const strategy = /^Name: (.+)$/m.exec(user)?.[1] ?? null;
  const [first, second = first] = [...user.matchAll(/^\{(.+?)\} /gm)].map((match) => match[1]);
  const claims = [
    `The figure that matters most here is {${first}}, and it is in line with the case.`,
    `Set against that, {${second}} gives no reason to think that the picture has changed.`,
    "The main risk is that the wider market turns before the idea has had time to work.",
  ];
  const replies: Record<string, object> = {
    macro: { stance: "neutral", strength: 5, score: 0, claims },
    news: { sentiment: "mixed", catalysts: [{ headline: 1, kind: "product", effect: "good" }], injections: [] },
    fundamental: {
      score: 1,
      confidence: "medium",
      valuation: "fair",
      growth: "steady",
      quality: "strong",
      balanceSheet: "fair",
      eventRisk: false,
      claims,
    },
    technical: {
      signal: 1,
      strength: 6,
      ground: "trend",
      trend: "up",
      momentum: "flat",
      volatility: "normal",
      backdrop: "good",
      support: "support",
      resistance: "resistance",
      entry: "close",
      stop: "atrStop",
      claims,
    },
    "risk-officer": { stance: "ok", strength: 4, ground: "none", concentration: 0, claims },
    cio: { verdict: strategy ? "BUY" : "HOLD", confidence: 0.65, strategy, memo: claims },
    "risk-manager": { decision: "APPROVE", quantity: null, stop: null, claims },
  };
  return { symbol, ...replies[role] };
}

type Content = string | { text: string }[] | undefined;
const textOf = (content: Content): string =>
  Array.isArray(content) ? content.map(({ text }) => text).join("") : (content ?? "");

/** Both wire formats. Tokens are counted as 3.5 characters each. */
function wireReply({ path, system, user }: ModelCall, text: string, cutOff: boolean): object {
  const [input, output] = [Math.ceil((system.length + user.length) / 3.5), Math.ceil(text.length / 3.5)];
  return path.endsWith("/messages")
    ? {
        id: "msg_1",
        type: "message",
        role: "assistant",
        content: [{ type: "text", text }],
        stop_reason: cutOff ? "max_tokens" : "end_turn",
        usage: { input_tokens: input, output_tokens: output },
      }
    : {
        id: "chat_1",
        choices: [
          { index: 0, message: { role: "assistant", content: text }, finish_reason: cutOff ? "length" : "stop" },
        ],
        usage: { prompt_tokens: input, completion_tokens: output },
      };
}

/** A stand-in for Anthropic's and OpenAI's APIs on loopback. `peak()` is the most calls that it held at once. */
export async function modelServer(
  script: (call: ModelCall) => Scripted | undefined | Promise<Scripted | undefined> = () => undefined,
  delayMs = 0,
): Promise<{ url: string; calls: ModelCall[]; peak(): number; close(): void }> {
  const calls: ModelCall[] = [];
  let [active, peak] = [0, 0];
  const server = createServer(async (request, response) => {
    peak = Math.max(peak, ++active);
    const body = (await json(request)) as { system?: Content; messages: { role: string; content: Content }[] };
    const said = (role: string): Content => body.messages.find((message) => message.role === role)?.content;
    const [system, user] = [textOf(body.system ?? said("system")), textOf(said("user"))];
    const task = /^# Task (\S+)/.exec(user)?.[1] ?? "";
    const [role = "", symbol = "", round = "1"] = task.split(":");
    const attempt = calls.filter((call) => call.task === task).length + 1;
    const call = {
      task,
      role,
      symbol,
      round: Number(round),
      attempt,
      system,
      user,
      path: request.url ?? "",
      headers: request.headers,
      body,
      at: performance.now(),
    };
    calls.push(call);
    const {
      reply,
      text = JSON.stringify({ ...agreeable(call), ...reply }),
      cutOff = false,
      status = 200,
      headers,
      hang,
    } = (await script(call)) ?? {};
    if (hang) return;
    await sleep(delayMs);
    active--;
    response.writeHead(status, { "content-type": "application/json", ...headers });
    response.end(
      JSON.stringify(
        status === 200 ? wireReply(call, text, cutOff) : { type: "error", error: { type: "api_error", message: text } },
      ),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = (): void => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, calls, peak: () => peak, close };
}
