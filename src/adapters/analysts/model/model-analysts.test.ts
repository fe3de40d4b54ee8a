import { APICallError } from "@ai-sdk/provider";
import { expect, test } from "vitest";
import { loopback } from "../../../../test/support/loopback.ts";
import { modelFor, modelSchema, priceOfModel } from "../../../domain/settings/model.ts";
import { spoken } from "../../../domain/words/phrase.ts";
import { modelAnalysts } from "./model-analysts.ts";
import { troubleOf } from "./trouble.ts";

const ANSWER = { choices: [{ message: { content: "{}" } }], usage: { prompt_tokens: 100, completion_tokens: 10 } };

/** One task put to a provider that gives these `[status, body]` replies in turn, and then keeps to the last. */
async function askOf(provider, ...replies) {
  const { url, requests } = await loopback((_, response, count) => {
    const [status, body] = replies[count - 1] ?? replies.at(-1);
    response.writeHead(status, { "content-type": "application/json", "retry-after": "0" }).end(JSON.stringify(body));
  });
  const settings = modelSchema.parse({ provider, baseUrl: url, name: "small" });
  const analysts = await modelAnalysts(settings, { COUNTERSIGN_MODEL_KEY: "dummy-key" });
  const task = { id: "macro", role: "macro", symbol: null, round: 1, brief: {}, repair: null };
  return { ...(await analysts.answer({ task, voice: { model: "small", text: "Answer." } })), requests };
}

test("Gemini's thinking is counted, though only its total has it", async () => {
  const { usage } = await askOf("gemini", [200, { ...ANSWER, usage: { ...ANSWER.usage, total_tokens: 900 } }]);
  expect(usage).toMatchObject({ inputTokens: 100, outputTokens: 800 });
});

test("OpenRouter's server error under a 200 is tried again", async () => {
  const { reply } = await askOf("openrouter", [200, { error: { code: 502, message: "Upstream" } }], [200, ANSWER]);
  expect(reply).toEqual({});
});

test.each([
  ["gemini", 400, [{ error: { code: 400, message: "API key not valid." } }], "400: API key not valid. Check"],
  ["openai", 429, { error: { code: "insufficient_quota", message: "No quota" } }, "No quota. Check the account's"],
  ["deepseek", 402, { error: { message: "Insufficient Balance" } }, "Balance. Check the account's credit"],
  ["openrouter", 404, { error: { code: 404, message: "No endpoints match your data policy" } }, "your data policy"],
])("%s's %i is told in its own words, and not tried again", async (provider, status, body, words) => {
  const { failure, requests } = await askOf(provider, [status, body]);
  expect(spoken([failure, requests.length])).toEqual([expect.stringContaining(words), 1]);
});

test("with no Retry-After, the waits after a 429 outlast a minute", () => {
  const error = new APICallError({ message: "Slow down", url: "", requestBodyValues: {}, statusCode: 429 });
  const waits = [1, 2, 3].map((attempt) => troubleOf(error, { title: "Gemini" }, "small", attempt).waitMs);
  expect(waits[0] + waits[1] + waits[2]).toBeGreaterThan(60_000);
});

test.each([
  ["anthropic", "/v1/messages"],
  ["ollama", "/v1/chat/completions"],
  ["openrouter", "/api/v1/chat/completions"],
  ["gemini", "/v1beta/openai/chat/completions"],
])("a bare address for %s is called at %s", async (provider, path) => {
  expect((await askOf(provider, [200, ANSWER])).requests[0].url).toBe(path);
});

test("the default model has a price, and a later model does not borrow one", () => {
  const settings = modelSchema.parse({});
  expect(priceOfModel(settings, modelFor(settings, "cio"))).toEqual({ input: "2", output: "10" });
  expect(priceOfModel(settings, "claude-opus-5-9")).toBeNull();
});
