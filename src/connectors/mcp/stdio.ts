import { setTimeout as sleep } from "node:timers/promises";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { Desk } from "../../desk/desk.ts";
import { LOOK_EVERY_MS, orderFollower } from "../../desk/orders/follow.ts";
import { causeOf } from "../../domain/errors.ts";
import { phrase, textOf } from "../../domain/words/phrase.ts";
import type { OpenOptions } from "../../open-desk.ts";
import { deskSource } from "../../open-desk.ts";
import { mcpServer } from "./server.ts";
import { DESK_TOOLS, TOOLS } from "./tools.ts";

/** An order that was approved in a conversation gets its stop for as long as that lasts. */
async function followOrders(where: OpenOptions, gone: AbortSignal): Promise<void> {
  const look = orderFollower();
  let source: (() => Promise<Desk>) | undefined;
  while (await sleep(LOOK_EVERY_MS, true, { signal: gone, ref: false }).catch(() => false)) {
    try {
      source ??= deskSource(where);
      await look(await source());
    } catch (error) {
      process.stderr.write(`${textOf(phrase("follow.failing", { cause: causeOf(error) }))}\n`);
    }
  }
}

/** Serves until the input ends. Calls under way are then finished, so that no order is left half sent. */
export async function serveStdio(where: OpenOptions, withRoles: boolean): Promise<void> {
  const gone = new AbortController();
  const server = mcpServer(where, { tools: withRoles ? TOOLS : DESK_TOOLS, gone: gone.signal });
  process.stdin.once("end", () => gone.abort());
  await server.connect(new StdioServerTransport());
  void followOrders(where, gone.signal);
}
