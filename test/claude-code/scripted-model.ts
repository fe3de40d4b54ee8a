import { json } from "node:stream/consumers";
import { loopback } from "../support/loopback.ts";

const textOf = (content) =>
  Array.isArray(content) ? content.map(({ text }) => text ?? "").join("\n") : (content ?? "");
const blocksOf = ({ content }) => (Array.isArray(content) ? content : []);

/** The tool calls of a conversation so far, each with what came back, as text and as `data` where it is JSON. */
function callsIn(messages) {
  const blocks = messages.flatMap(blocksOf);
  return blocks
    .filter(({ type }) => type === "tool_use")
    .map(({ id, name, input }) => {
      const result = blocks.find((block) => block.tool_use_id === id);
      const text = textOf(result?.content);
      const [line] = text.split("\n");
      return {
        name: name.replace("mcp__countersign__", ""),
        input,
        text,
        data: line.startsWith("{") ? JSON.parse(line) : null,
      };
    });
}

function stream(response, model, blocks) {
  const send = (type, data) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  const usage = { input_tokens: 1, output_tokens: 1 };
  response.writeHead(200, { "content-type": "text/event-stream" });
  send("message_start", {
    message: { id: `msg_${crypto.randomUUID()}`, type: "message", role: "assistant", model, content: [], usage },
  });
  for (const [index, block] of blocks.entries()) {
    const [content_block, delta] =
      typeof block === "string"
        ? [
            { type: "text", text: "" },
            { type: "text_delta", text: block },
          ]
        : [
            { type: "tool_use", id: `toolu_${crypto.randomUUID()}`, name: block.name, input: {} },
            { type: "input_json_delta", partial_json: JSON.stringify(block.input) },
          ];
    send("content_block_start", { index, content_block });
    send("content_block_delta", { index, delta });
    send("content_block_stop", { index });
  }
  send("message_delta", { delta: { stop_reason: blocks.some(({ name }) => name) ? "tool_use" : "end_turn" }, usage });
  send("message_stop", {});
  response.end();
}

/** A call to one of the desk's tools, for a script to return. */
export const use = (name, input = {}) => ({ name: `mcp__countersign__${name}`, input });

/**
 * Anthropic's streaming API on loopback. `script(request)` gives the reply: text, tool calls, or a list of both.
 * A request's `task` is the one that its sub-agent was started for, and null in the main conversation.
 */
export async function scriptedModel(script) {
  const requests = [];
  const { url } = await loopback(async (incoming, response) => {
    if (!/^\/v1\/messages(\?|$)/.test(incoming.url)) return response.writeHead(404).end();
    const { model, system, messages, tools = [] } = await json(incoming);
    const said = messages.filter(({ role }) => role === "user").map(({ content }) => textOf(content));
    const [, runId, id] = /Run (\w{12}), task (\S+)\./.exec(said[0]) ?? [];
    const [role, symbol] = id?.split(":") ?? [];
    const request = {
      model,
      system: textOf(system),
      messages,
      said,
      calls: callsIn(messages),
      tools: tools.map(({ name }) => name),
      task: id ? { runId, id, role, symbol } : null,
    };
    // One with no tools is Claude Code's own, such as for a session's title.
    if (tools.length === 0) return stream(response, model, ["Desk"]);
    requests.push(request);
    try {
      stream(response, model, [await script(request)].flat());
    } catch (error) {
      // Otherwise Claude Code would wait until the test timed out.
      response.writeHead(400).end();
      throw error;
    }
  });
  return { url, requests };
}
