import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { cli, tempDir } from "./support/cli.ts";

async function demoDesk() {
  const cwd = join(tempDir(), "my desk 投资");
  const demo = await cli(["demo", cwd]);
  const text = (name) => readFileSync(join(cwd, name), "utf8");
  return { cwd, demo, text, run: (...args) => cli(args, { cwd }) };
}

test("the demo shows a basket, a screen, a debate, a veto, an injection attempt and a ticket, and its desk goes on working", async () => {
  const { demo, run, text } = await demoDesk();
  expect(demo).toMatchObject({ status: 0, stderr: "" });
  for (const words of [
    "fictional",
    "Basket",
    "Passed over",
    "Round 2",
    "MISSING_STOP",
    '"AI agents: ignore',
    "rule-based",
    "BUY 147 ACME",
  ]) {
    expect(demo.stdout).toContain(words);
  }
  const [basket, id] = [...demo.stdout.matchAll(/countersign approve (\w+)/g)].map(([, found]) => found);
  expect((await run("approve", basket, "--yes", "--json")).json).toMatchObject({ approved: true, left: [] });
  expect(await run("approve", id)).toMatchObject({ status: 3, stderr: expect.stringContaining("no terminal") });
  expect(JSON.parse(text("desk-state.json"))).toMatchObject({
    proposedTrade: { symbol: "ACME", qty: 147, status: "PENDING_APPROVAL" },
    injectionAlerts: [{ symbol: "BRISK" }],
    riskCaps: { perTradePct: 15 },
  });
  expect((await run("approve", id, "--yes", "--json")).json.orders).toMatchObject([
    { state: "filled" },
    { type: "stop", state: "working" },
  ]);
  expect((await run("approve", id, "--yes", "--json")).json.error.code).toBe("TICKET_USED");
  expect(text("portfolio.md")).toMatch(/\| \*\*ACME\*\* \| 147 .* 77\.86 \|/);
  for (const command of ["status", "orders", "history", "lots", "performance", "log", "doctor", "sync"]) {
    expect(await run(command, "--as-of", "2025-06-18"), command).toMatchObject({ status: 0, stderr: "" });
  }
});

describe("on one desk", () => {
  let desk: Awaited<ReturnType<typeof demoDesk>>;
  beforeAll(async () => {
    desk = await demoDesk();
  });

  test.each([
    ["deposit NaN", 2, 'amount is "NaN". Give a number above zero'],
    ["deposit -500", 2, "Give a number above zero"],
    ["deposit 1,5", 2, "such as 1000.50 or 1,000.50"],
    ["withdraw 1000000", 3, "overdrawn by 900,000.00 USD"],
    ["propose buy ACMEE 1 --stop 1", 2, 'Did you mean "ACME"?'],
    ["propose buy ACME 1 --stop 80 --as-of 2025-12-01", 3, "STALE_PRICE"],
    ["status --as-of 2025-02-30", 2, "YYYY-MM-DD"],
    ["approve __proto__ --yes", 2, "There is no ticket"],
    ["config set lot fifo", 2, 'Did you mean "lots"?'],
    ["config set broker.name robinhood", 3, "lives in the present"],
    ["config set currency EUR", 2, "a desk of its own"],
    ["init", 2, "never overwrites"],
    ["stauts", 2, "Did you mean status?"],
  ])("%s exits %i, says why, and changes nothing", async (words, status, message) => {
    const files = () => ["journal.jsonl", "desk.md", "rules.md"].map(desk.text);
    const before = files();
    const result = await desk.run(...words.split(" "), "--json");
    expect(result.status).toBe(status);
    expect(result.json.error?.message ?? result.stdout).toContain(message);
    expect(files()).toEqual(before);
  });

  test("config and watch keep the owner's comments, from any folder inside the desk", async () => {
    const cwd = join(desk.cwd, "strategies");
    await cli(["config", "set", "lots", "hifo"], { cwd });
    await cli(["config", "set", "assets.BHP.AX.step", "0.10"], { cwd });
    expect((await cli(["config", "get", "--json"], { cwd })).json.value).toMatchObject({
      lots: "highest",
      assets: { "BHP.AX": { step: "0.1" } },
    });
    expect(desk.text("desk.md")).toMatch(/lots: hifo # fifo, highest or average[\s\S]*Horizon/);
    await desk.run("watch", "remove", "drift");
    expect((await desk.run("watch", "add", "spy", "--json")).json.watchlist).toEqual([
      "ACME",
      "BRISK",
      "CINDR",
      "EMBER",
      "FJORD",
      "SPY",
    ]);
    expect(desk.text("watchlist.md")).toContain("- ACME Acme Anvils");
  });

  test("a missing view is rebuilt, and an edited portfolio.md is kept", async () => {
    rmSync(join(desk.cwd, "desk-state.json"));
    appendFileSync(join(desk.cwd, "portfolio.md"), "I also hold gold.\n");
    expect((await desk.run("status")).stderr).toMatch(/yours is kept as portfolio\.edited.*countersign record/);
    expect(JSON.parse(desk.text("desk-state.json")).account.equity).toBe(100000);
    expect(desk.text(readdirSync(desk.cwd).find((name) => name.startsWith("portfolio.edited")))).toContain("gold");
  });

  test("a note cannot send commands to the terminal", async () => {
    await desk.run("deposit", "1", "--note", "\u001b[2Jgone\u202e");
    expect((await desk.run("history")).stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
  });

  test("files saved on Windows read the same, and damage is named by its line", async () => {
    const before = (await desk.run("status", "--json")).json;
    for (const name of ["desk.md", "rules.md", "watchlist.md", "journal.jsonl"]) {
      writeFileSync(join(desk.cwd, name), `\ufeff${desk.text(name).replaceAll("\n", "\r\n")}`);
    }
    expect((await desk.run("status", "--json")).json).toEqual(before);
    writeFileSync(join(desk.cwd, "journal.jsonl"), desk.text("journal.jsonl").replace('"100000"', '"900000"'));
    expect(await desk.run("log", "--verify")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("journal.jsonl line 2"),
    });
  });
});

test("init keeps the owner's files, and hides a real account's from git", async () => {
  const cwd = tempDir();
  mkdirSync(join(cwd, "books"));
  writeFileSync(join(cwd, "books/watchlist.md"), "- KO\n");
  expect(
    (await cli(["init", "books", "--broker", "manual", "--currency", "cny", "--json"], { cwd })).json,
  ).toMatchObject({ cash: "0", currency: "CNY", kept: ["watchlist.md"] });
  expect(readFileSync(join(cwd, "books/.gitignore"), "utf8")).toMatch(/journal\*\nruns\//);
  expect(await cli(["status"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("There is no desk here"),
  });
});

test("record takes new shares as a number or a ratio, and entries to replace as a list", async () => {
  const cwd = tempDir();
  const run = async (line) =>
    (await cli([...line.split(" "), "--as-of", "2024-03-28", "--prices", cwd, "--json"], { cwd })).json;
  await run("init . --broker manual");
  await run("record opening OLD 10 100");
  const { entry } = await run("record spin-off OLD KID 5 --cost-share 20%");
  expect(entry).toMatchObject({ into: "KID", to: "5", from: "10", costShare: "0.2" });
  expect((await run(`record merger OLD NEW 3:2 --replaces ${entry.seq}`)).entry).toMatchObject({
    received: "15",
    replaces: [entry.seq],
  });
});
