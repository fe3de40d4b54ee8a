import { AsyncLocalStorage } from "node:async_hooks";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import type { RequestOptions } from "@modelcontextprotocol/sdk/shared/protocol.js";
import {
  CallToolRequestSchema,
  type CallToolResult,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from "@modelcontextprotocol/sdk/types.js";
import { packageVersion } from "../../adapters/templates.ts";
import { describeError } from "../../desk/describe-error.ts";
import type { Desk } from "../../desk/desk.ts";
import { voiceOf } from "../../desk/operation.ts";
import { PLAIN_ENGLISH, spoken } from "../../domain/words/phrase.ts";
import { deskSource, type OpenOptions } from "../../open-desk.ts";
import { refuseUngated } from "./claude-code/in-force.ts";
import { inline } from "./inline.ts";
import { listingOf } from "./listing.ts";
import { askOwner } from "./owner-form.ts";
import type { Tool } from "./tool.ts";
import { TOOLS } from "./tools.ts";

const INSTRUCTIONS =
  "One person's investment desk. Quote its figures, and work out none of your own. A run ends at a ticket: show its card and stop. Only the owner can approve an order, in a form that you cannot answer.";

export interface Serving {
  tools?: Tool[];
  /** Aborts when the client has gone, which is a no to every open form. */
  gone?: AbortSignal;
}

const asText = (value: object): CallToolResult["content"] => [{ type: "text", text: JSON.stringify(value) }];

/** The desk as an MCP server, on any transport. Inputs are parsed by the operations, so it refuses as the CLI does. */
export function mcpServer(where: OpenOptions, { tools = TOOLS, gone }: Serving = {}): Server {
  const noticesOfCall = new AsyncLocalStorage<string[]>();
  function notify(message: string): void {
    noticesOfCall.getStore()?.push(message);
    where.ports?.notify?.(message);
  }
  const open = deskSource({ ...where, ports: { ...where.ports, notify } });
  const server = new Server(
    { name: "countersign", version: packageVersion() },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );

  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(listingOf) }));

  async function perform(desk: Desk, tool: Tool, given: unknown, asking: RequestOptions): Promise<object> {
    const checkHost = async (otherwise: string): Promise<void> =>
      server.getClientVersion()?.name === "claude-code" ? refuseUngated(desk, otherwise) : undefined;
    // Only the host's settings keep a role's tools from the main conversation.
    if (tool.role) await checkHost('The "run" tool needs no sub-agents.');
    return tool.call(desk, given, {
      async confirm(form) {
        await checkHost(form.otherwise);
        await askOwner(server, form, asking);
      },
    });
  }

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, requestId }) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool)
      throw new McpError(ErrorCode.InvalidParams, `There is no tool ${JSON.stringify(params.name.slice(0, 60))}.`);
    const asking = { signal: AbortSignal.any(gone ? [signal, gone] : [signal]), relatedRequestId: requestId };
    const notices: string[] = [];
    const withNotices = (result: object): object => (notices.length > 0 ? { ...result, notices } : result);
    let voice = PLAIN_ENGLISH;
    try {
      const result = await noticesOfCall.run(notices, async () => {
        const desk = await open();
        voice = voiceOf(desk);
        return perform(desk, tool, params.arguments ?? {}, asking);
      });
      const structuredContent = inline(withNotices(spoken(result, voice)));
      return { structuredContent, content: asText(structuredContent) };
    } catch (error) {
      const { code, message } = describeError(error, voice);
      return { isError: true, content: asText(withNotices({ error: { code, message } })) };
    }
  });
  return server;
}
