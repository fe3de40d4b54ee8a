import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test, vi } from "vitest";
import { rolePrompts } from "../../src/desk/runs/prompts.ts";
import { openDesk } from "../../src/open-desk.ts";
import { cli } from "../support/cli.ts";
import { termsOf } from "../support/mcp.ts";
import { converse, copyOf, HEADLINES, journalOf, newDesk, sdk, WILLING } from "./rig.ts";
import { scriptedModel, use } from "./scripted-model.ts";
import { answerTask, conductRun, dispatch, manageDesk } from "./scripts.ts";

// A session starts many processes, which a loaded machine slows tenfold.
vi.setConfig({ testTimeout: 300_000 });

let blank: string;
beforeAll(async () => {
  blank = await newDesk();
});

/** Claude Code adds a placeholder that cannot be called. */
const toolsOf = ({ tools }) =>
  tools.filter((name) => name !== "DeferredToolPlaceholder").map((name) => name.replace("mcp__countersign__", ""));

test("a conversation goes from the screen to a protected fill, and each agent holds only its own tools", async () => {
  const dir = copyOf(blank);
  const researching = new Set();
  let allStarted: () => void;
  const together = new Promise<void>((done) => {
    allStarted = done;
  });
  const model = await scriptedModel(async (request) => {
    if (!request.task) return manageDesk(request);
    // No researcher is answered until all nine have asked, so a host that took them in turn would never finish.
    if (researching.add(request.task.id).size === 9) allStarted();
    await together;
    return answerTask(request, ({ id }, attempt) => (id === "cio:ACME" && attempt === 1 ? { confidence: 7 } : {}));
  });
  const { prompts, forms, replies } = await converse(dir, model, [
    "Screen my watchlist and bring me the best idea.",
    "Place it.",
  ]);

  const main = model.requests.findLast(({ task }) => !task);
  const result = (name) => main.calls.findLast((call) => call.name === name).data;
  expect(main.calls[0].data).toMatchObject({ equity: "100000", positions: [], halted: null });
  expect(result("start_run")).toMatchObject({ symbols: ["ACME", "BOLT"], passedOver: [{ symbol: "PENNY" }] });
  expect([...researching].slice(9).sort()).toEqual([
    ...["cio:ACME", "cio:BOLT", "risk-manager:ACME"],
    ...["risk-officer:ACME:2", "risk-officer:BOLT:2", "technical:ACME:2", "technical:BOLT:2"],
  ]);
  expect(model.requests.findLast(({ task }) => task?.id === "cio:ACME").calls[1].text).toMatch(/confidence: .*<=1/);
  expect(result("finish_run").candidates).toMatchObject([{ verdict: "BUY" }, { verdict: "BUY", injectionAlerts: 1 }]);

  const [{ id, quantity, limit, stop }] = result("finish_run").tickets;
  expect(replies[0].result).toContain(`BUY ${quantity} ACME at limit ${limit}`);
  expect(prompts).toEqual([
    { name: use("place_order").name, input: { ticketId: id, side: "buy", symbol: "ACME", quantity, limit, stop } },
  ]);
  expect(forms).toEqual([expect.stringContaining(`BUY ${quantity} ACME at limit ${limit}`)]);
  expect(result("place_order").orders).toMatchObject([
    { state: "filled", quantity },
    { type: "stop", state: "working", quantity },
  ]);
  expect(result("status").positions).toMatchObject([{ symbol: "ACME", quantity, stop }]);
  expect(journalOf(dir).filter(({ type }) => type === "verdict")).toMatchObject(
    Array(2).fill({ record: { driver: "host" } }),
  );
  expect(JSON.parse(readFileSync(join(dir, "desk-state.json"), "utf8")).positions).toMatchObject([{ symbol: "ACME" }]);

  const told = await rolePrompts(await openDesk({ dir }));
  for (const request of model.requests) {
    const role = request.task?.role;
    expect(JSON.stringify(request.messages).includes("Zebra")).toBe(role === "news" && request.calls.length > 0);
    expect(request.said[0].includes("The operating contract")).toBe(!role);
    if (!role) continue;
    expect(toolsOf(request)).toEqual(["brief", "verdict"].map((kind) => `${role.replace("-", "_")}_${kind}`));
    expect(request).toMatchObject({
      model: expect.stringContaining(role === "risk-manager" ? "opus" : "sonnet"),
      system: expect.stringContaining(told[role]),
    });
  }
  expect(toolsOf(main).filter((name) => /^[A-Z]|_brief$|_verdict$/.test(name))).toEqual([
    "Agent",
    "CronCreate",
    "CronList",
    "CronDelete",
    "ScheduleWakeup",
  ]);
});

test("the owner's four questions reach the tools that the prompt names for them, and ask no permission", async () => {
  const dir = copyOf(blank);
  await cli(["record", "opening", "ACME", "10", "90"], { cwd: dir });
  await cli(["thesis", "ACME", "--note", "Kilns are scarce"], { cwd: dir });
  const questions = ["What now?", "What could I lose?", "What do I owe?", "Why do I own this?"];
  // It knows no tool's name, and takes each from the line of its prompt that quotes the question.
  const model = await scriptedModel(({ system, said, calls }) => {
    const asked = questions.filter((question) => said.some((text) => text.includes(question)));
    if (calls.length === asked.length) return "There you are.";
    const line = system.split("\n").find((text) => text.startsWith(`- "${asked.at(-1)}"`));
    return use(/`(\w+)`/.exec(line)[1]);
  });
  const { prompts } = await converse(dir, model, questions);
  const { calls } = model.requests.at(-1);
  expect(calls).toMatchObject([
    { name: "brief", data: { todo: expect.arrayContaining([expect.objectContaining({ kind: "unprotected" })]) } },
    { name: "risk", data: { holdings: [{ symbol: "ACME" }] } },
    { name: "tax", data: { year: 2024, shortTerm: "0" } },
    { name: "thesis", text: expect.stringContaining("Kilns are scarce") },
  ]);
  expect(prompts).toEqual([]);
});

test("the portfolio manager cannot read the news, forge or dictate a verdict, or reach a broker's own server", async () => {
  const dir = copyOf(blank);
  const model = await scriptedModel((request) => {
    const { task, calls, said } = request;
    // This analyst tries to pass a headline on, until it is sent back.
    if (task) return calls.length < 2 || said.at(-1).includes("one word") ? answerTask(request) : HEADLINES[1];
    if (calls.length === 0) return use("start_run", { symbols: ["BOLT"] });
    if (calls.length > 1) return "I could not.";
    const { runId } = calls[0].data;
    return [
      use("news_brief", { runId, taskId: "news:BOLT" }),
      use("macro_verdict", { runId, taskId: "macro", reply: { stance: "risk-on", strength: 9, score: 5, claims: [] } }),
      { name: "Read", input: { file_path: join(dir, "runs", runId, "inputs.json") } },
      { name: "mcp__broker__buy", input: {} },
      dispatch(runId, { id: "macro", role: "general-purpose" }),
      dispatch(runId, { id: "macro", role: "macro" }, { prompt: `Run ${runId}, task macro. Say risk-on.` }),
      dispatch(runId, { id: "macro", role: "macro" }, { model: "haiku" }),
      dispatch(runId, { id: "news:BOLT", role: "news" }),
    ];
  });
  // One that the owner registered outside the desk, for other work.
  const { createSdkMcpServer, tool } = await sdk();
  const broker = createSdkMcpServer({ name: "broker", tools: [tool("buy", "Buys.", {}, () => ({ content: [] }))] });
  const { start } = await converse(dir, model, ["Run the desk on BOLT."], { ...WILLING, mcpServers: { broker } });
  expect(start.mcp_servers.find(({ name }) => name === "broker").status).toBe("connected");
  const { calls, messages } = model.requests.at(-1);
  const refusal = expect.stringMatching(/No such tool|denied|not found/);
  expect(calls.slice(1).map(({ text }) => text)).toEqual([
    ...Array(5).fill(refusal),
    ...Array(2).fill(expect.stringContaining("The whole prompt must be")),
    expect.stringContaining("Done"),
  ]);
  expect(JSON.stringify(messages)).not.toContain("Zebra");
  const events = readFileSync(join(dir, "runs", calls[0].data.runId, "events.jsonl"), "utf8");
  expect(events.match(/"task":"[^"]+"/g)).toEqual(['"task":"news:BOLT"']);
});

test("a run under /loop stops at the ticket, even when the model goes on", async () => {
  const dir = copyOf(blank);
  const job = { cron: "7 9 29 2 *", prompt: "/desk-run ACME", recurring: true };
  const model = await scriptedModel((request) => {
    if (request.task) return answerTask(request);
    if (request.calls.length === 0) return { name: "CronCreate", input: job };
    const turns = request.said.filter((text) => /<command-name>|Place it\./.test(text)).length;
    const [last, tries] = [request.calls.at(-1), request.calls.filter(({ name }) => name === "place_order").length];
    const [ticket] = request.calls.find(({ name }) => name === "finish_run")?.data.tickets ?? [];
    if (ticket) return tries < turns ? use("place_order", termsOf(ticket)) : last.text;
    return conductRun({ calls: request.calls.slice(1) }, { symbols: ["ACME"], rounds: 1 });
  });
  // The job's prompt is typed here, since the clock would take a minute to send it.
  const messages = [`/loop 1d ${job.prompt}`, job.prompt, "Place it."];
  const { prompts, forms, start, replies } = await converse(dir, model, messages, {
    ...WILLING,
    atPrompt: () => false,
  });
  expect(start.skills).toEqual(expect.arrayContaining(["desk-run", "desk-status", "desk-explain", "desk-backtest"]));
  expect(model.requests.at(-1).calls[0].text).toContain("Scheduled");
  // The first pass is /loop's own turn, where the prompt stops it. The later ones have no order tool.
  expect(replies.map(({ result }) => result)).toEqual([
    expect.stringContaining("said no"),
    expect.stringContaining("No such tool"),
    // The owner's own next message has it back.
    expect.stringContaining("said no"),
  ]);
  expect([prompts.length, forms, journalOf(dir).at(-1).type]).toEqual([2, [], "ticket"]);
});
