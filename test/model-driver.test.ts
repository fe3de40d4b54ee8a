import { describe, expect, test, vi } from "vitest";
import { conductRun, estimateRun, resumeRun as resume } from "../src/desk/runs/run-committee.ts";
import { spoken } from "../src/domain/words/phrase.ts";
import { calmMarket, modelDesk } from "./support/committee.ts";
import { agreeable } from "./support/model-server.ts";

const ACME = { symbols: ["ACME"] };
const BOTH = { symbols: ["ACME", "BOLT"] };
const tokens = ({ inputTokens, outputTokens }) => inputTokens + outputTokens;

const run = async (...given) => spoken(await conductRun(...given));
const resumeRun = async (...given) => spoken(await resume(...given));

describe.each([
  ["anthropic", "/v1/messages", { "x-api-key": "dummy-key" }],
  ["openai-compatible", "/v1/chat/completions", { authorization: "Bearer dummy-key" }],
])("the %s wire format", (provider, path, headers) => {
  /** `scripted` goes to ACME's CIO on the attempts given. */
  async function withCio(scripted, attempts = 99, settings = {}) {
    const { desk, server } = await modelDesk(
      provider,
      ({ task, attempt }) => (task === "cio:ACME" && attempt <= attempts ? scripted : undefined),
      { settings },
    );
    const report = await run(desk, BOTH);
    expect(report.candidates[1].verdict).toBe("BUY");
    return { acme: report.candidates[0], asked: server.calls.filter(({ task }) => task === "cio:ACME"), report };
  }

  test("agreement ends in a ticket after two rounds, with each role's model and cost", async () => {
    const { desk, server } = await modelDesk(provider, undefined, {
      settings: { "model.roles.risk-manager": "large" },
    });
    const { candidates, tickets, cost } = await run(desk, ACME);
    expect([candidates[0], tickets.length]).toMatchObject([{ verdict: "BUY", rounds: 2, converged: true }, 1]);
    expect(server.calls).toHaveLength(9);
    for (const call of server.calls) {
      expect(call).toMatchObject({
        path,
        headers,
        body: { model: call.role === "risk-manager" ? "large" : "small", max_tokens: 8000 },
      });
      expect(call.body).not.toHaveProperty("tools");
    }
    const [cio, manager] = cost.roles.slice(-2);
    expect(Number(cio.dollars)).toBeCloseTo((3 * cio.inputTokens + 15 * cio.outputTokens) / 1e6, 12);
    expect([manager.model, manager.dollars, cost.dollars]).toEqual(["large", null, null]);
  });

  test.each([
    [
      "runs four rounds while a signal keeps turning",
      (round) => ({ signal: round % 2 }),
      { rounds: 4, converged: false },
    ],
    [
      "runs on while strength moves by more than one",
      (round) => ({ strength: 2 * round }),
      { rounds: 4, converged: false },
    ],
    [
      "ends early once both hold still",
      (round) => ({ signal: round === 1 ? 2 : 1, strength: round }),
      { rounds: 3, converged: true },
    ],
  ])("the debate %s", async (_name, reply, expected) => {
    const { desk } = await modelDesk(provider, ({ role, round }) =>
      role === "technical" ? { reply: reply(round) } : undefined,
    );
    expect((await run(desk, ACME)).candidates).toMatchObject([{ verdict: "BUY", ...expected }]);
  });

  test("garbage gets one repair attempt, and is then no verdict", async () => {
    const { acme, asked } = await withCio({ text: "Rating：Buy" });
    expect([acme.verdict, asked.length]).toEqual([null, 2]);
  });

  test("truncated JSON is repaired, and both attempts are paid for", async () => {
    const { acme, asked, report } = await withCio({ text: '{"verdict": "SE', cutOff: true }, 1);
    expect([acme.verdict, asked[1].user]).toEqual(["BUY", expect.stringContaining("cut off")]);
    expect(report.cost.roles.find(({ role }) => role === "cio").calls).toBe(3);
  });

  test("a 429 is tried again no sooner than Retry-After says", async () => {
    const { acme, asked } = await withCio({ status: 429, headers: { "retry-after": "1" } }, 1);
    expect(acme.verdict).toBe("BUY");
    expect(asked[1].at - asked[0].at).toBeGreaterThan(990);
  });

  test("a 500 is tried again, and one that stays names the service", async () => {
    expect((await withCio({ status: 500 }, 1)).acme.verdict).toBe("BUY");
    const { acme, asked } = await withCio({ status: 500, text: "oops dummy-key", headers: { "retry-after": "0" } });
    expect([acme.verdict, asked.length, acme.why]).toEqual([
      null,
      4,
      expect.stringMatching(/at 127.0.0.1:\d+ answered 500: oops \[key\]/),
    ]);
  });

  test("an authentication error is never tried again", async () => {
    const { acme, asked } = await withCio({ status: 401, headers: { "retry-after": "0" } });
    expect([asked.length, acme.why]).toEqual([1, expect.stringContaining("Check COUNTERSIGN_MODEL_KEY")]);
  });

  test("a hang ends at the deadline", async () => {
    const { acme, asked } = await withCio({ hang: true }, 99, { "model.timeoutSeconds": "3" });
    expect([acme.verdict, asked.length, acme.why]).toEqual([null, 1, expect.stringContaining("no answer in 3 s")]);
  });

  test.each([
    [{ maxTokens: 8000 }, (cost) => tokens(cost) / 8000],
    [{ maxDollars: "0.06" }, (cost) => cost.dollars / 0.06],
  ])("a ceiling of %j stops the run under it, and resuming pays for no task twice", async (ceiling, shareUsed) => {
    const { desk, server } = await modelDesk(provider, undefined, { settings: { "model.maxOutputTokens": "2000" } });
    const stopped = await run(desk, BOTH, ceiling);
    expect(stopped).toMatchObject({ status: "stopped", stopped: expect.stringContaining("ceiling"), tickets: [] });
    expect(shareUsed(stopped.cost)).toBeGreaterThan(0.3);
    expect(shareUsed(stopped.cost)).toBeLessThanOrEqual(1);
    expect((await resumeRun(desk, "last", ceiling)).cost).toEqual(stopped.cost);
    expect(await resumeRun(desk, "last")).toMatchObject({
      runId: stopped.runId,
      status: "finished",
      tickets: [{ side: "buy" }],
    });
    expect(server.calls.map(({ attempt }) => attempt)).toEqual(Array(16).fill(1));
  });
});

test("no more calls are under way than model.concurrency", async () => {
  const { desk, server } = await modelDesk("anthropic", undefined, {
    settings: { "model.concurrency": "2" },
    delayMs: 20,
  });
  await run(desk, BOTH);
  expect(server.peak()).toBe(2);
});

test("calls that time out count toward the ceiling, since the provider may bill them whole", async () => {
  const isSlow = ({ role }) => role === "technical" || role === "risk-officer";
  const { desk, server } = await modelDesk("anthropic", (call) => (isSlow(call) ? { hang: true } : undefined), {
    settings: { "model.timeoutSeconds": "1", "model.maxOutputTokens": "1000" },
  });
  const { cost, stopped } = await run(desk, BOTH, { maxDollars: "0.06" });
  const unreported = server.calls.filter(isSlow).reduce((all, { body }) => all + (15 * body.max_tokens) / 1e6, 0);
  expect(unreported).toBeGreaterThan(0);
  expect(Number(cost.dollars) + unreported).toBeLessThanOrEqual(0.06);
  expect(stopped).toContain("ceiling");
});

test("a local model needs no key, and is never sent another provider's", async () => {
  const { desk, server } = await modelDesk("ollama");
  vi.stubEnv("COUNTERSIGN_MODEL_KEY", "");
  vi.stubEnv("OPENAI_API_KEY", "not-for-ollama");
  expect((await run(desk, ACME)).tickets).toHaveLength(1);
  expect(server.calls[0].headers).not.toHaveProperty("authorization");
});

test.each(["openai", "deepseek", "gemini", "openrouter"])(
  "%s takes its own key, and names it when it is missing",
  async (provider) => {
    const { desk, server } = await modelDesk(provider);
    const variable = `${provider.toUpperCase()}_API_KEY`;
    vi.stubEnv("COUNTERSIGN_MODEL_KEY", "");
    await expect(run(desk, ACME)).rejects.toThrow(variable);
    expect(await desk.store.list("runs")).toEqual([]);
    vi.stubEnv(variable, "own-key");
    await run(desk, ACME);
    const limit = provider === "openai" ? "max_completion_tokens" : "max_tokens";
    expect(server.calls[0]).toMatchObject({ headers: { authorization: "Bearer own-key" }, body: { [limit]: 8000 } });
    expect(server.calls[0].body.thinking).toEqual(provider === "deepseek" ? { type: "disabled" } : undefined);
  },
);

test("a ceiling in dollars is refused when a model's price is not known", async () => {
  const { desk, server } = await modelDesk("anthropic", undefined, { settings: { "model.roles.cio": "large" } });
  await expect(run(desk, ACME, { maxDollars: "1" })).rejects.toThrow("needs the price of large");
  expect(server.calls).toEqual([]);
});

describe("with no ceiling set", () => {
  const MANY = { symbols: [..."ABCDEFGHIJKLMNO"].map((letter) => `${letter}X`) };
  const wide = (script, more = {}) => modelDesk("anthropic", script, { market: calmMarket(...MANY.symbols), ...more });
  /** A reply that is billed for `tokens`, or is cut off at what the call allows. */
  const lasting = (tokens) => (call) => {
    const allowed = call.body.max_tokens;
    const reply = tokens > allowed ? "" : JSON.stringify(agreeable(call));
    return { text: reply.padEnd(3.5 * Math.min(tokens, allowed)), cutOff: tokens > allowed };
  };

  test("replies that are all cut off stop a run of 15 symbols after 8 calls, under the ceiling shown", async () => {
    const { desk, server } = await wide(lasting(Number.POSITIVE_INFINITY));
    const { most, ceiling } = await estimateRun(desk, MANY);
    const { stopped, cost } = await run(desk, MANY);
    expect(ceiling.dollars / most.dollars).toBeCloseTo(3, 1);
    expect([server.calls.length, stopped]).toEqual([8, expect.stringMatching(/keep failing.*cut off/)]);
    expect(Number(cost.dollars)).toBeLessThan(Number(ceiling.dollars));
  });

  test("a model that thinks at length stops at the ceiling, and the next estimate knows it", async () => {
    const { desk } = await wide(lasting(3000));
    const first = await estimateRun(desk, MANY);
    const { stopped, cost } = await run(desk, MANY);
    expect(stopped).toContain(`ceiling of $${first.ceiling.dollars}`);
    expect(Number(cost.dollars)).toBeLessThanOrEqual(Number(first.ceiling.dollars));
    const [{ least }, resumed] = [await estimateRun(desk, MANY), await resumeRun(desk, "last")];
    expect(resumed.status).toBe("finished");
    expect(resumed.cost.dollars / least.dollars).toBeCloseTo(1, 1);
  });

  test("a model that is known to be brief is asked everything at once", async () => {
    let held: Promise<void> | undefined;
    const { desk, server } = await wide(() => held);
    await run(desk, { symbols: ["AX"] });
    held = vi.waitFor(() => void expect(server.peak()).toBeGreaterThan(45), 20_000);
    const [report] = await Promise.all([run(desk, MANY), held]);
    expect(report.candidates.map(({ verdict }) => verdict)).toEqual(Array(15).fill("BUY"));
  });

  test("a model with no price gets a ceiling in tokens", async () => {
    const { desk } = await modelDesk("anthropic", undefined, { settings: { "model.roles.cio": "large" } });
    expect((await estimateRun(desk, ACME)).ceiling).toEqual({ dollars: null, tokens: expect.any(Number) });
  });
});

test("Ollama gets one call at a time, each inside its context, and no brief that it would cut", async () => {
  const { desk, server } = await modelDesk("ollama", undefined, { delayMs: 5 });
  expect([(await run(desk, BOTH)).tickets.length, server.peak()]).toEqual([1, 1]);
  for (const { system, user, body } of server.calls)
    expect((system + user).length / 3.5 + body.max_tokens).toBeLessThan(4096);
  desk.settings.model.contextTokens = 1000;
  expect((await run(desk, ACME)).candidates[0].why).toContain("OLLAMA_CONTEXT_LENGTH");
});
