import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { memoryStore } from "../src/adapters/store/memory-store.ts";
import { openJournal } from "../src/desk/journal/journal.ts";
import { areSigned } from "../src/desk/orders/consent.ts";
import { JOURNAL_FORMAT } from "../src/domain/entry.ts";
import { mandateFor } from "../src/domain/orders/order-book.ts";
import { cli, tempDir } from "./support/cli.ts";
import { testClock } from "./support/desk.ts";

// Never edit or remake these desks: they stand for what owners have on disk. A new format adds a folder.
const DESKS = readdirSync("test/fixtures", { recursive: true })
  .filter((name) => name.endsWith(".status.json"))
  .map((name) => join("test/fixtures", name.replace(".status.json", "")));

// Format 1's release left the currency out of the day's gain: 2,459.75 AUD rose by 0.02 CNY each.
const CORRECTED = { "test/fixtures/format-1/manual": { dayGain: "96.2", dayChange: expect.closeTo(0.00184, 5) } };

test("there are stored desks to open", () => expect(DESKS.length).toBeGreaterThan(1));

test.each(DESKS)("%s opens with the same status, replays its runs and takes a new entry", async (stored) => {
  const cwd = tempDir();
  cpSync(stored, cwd, { recursive: true });
  const run = (...args) => cli([...args, "--json"], { cwd });
  expect((await run("status")).json).toMatchObject({
    ...JSON.parse(readFileSync(`${stored}.status.json`, "utf8")),
    ...CORRECTED[stored],
  });
  for (const [, runId] of readFileSync(join(cwd, "journal.jsonl"), "utf8").matchAll(
    /"type":"verdict".*?"runId":"(\w+)"/g,
  ))
    expect(await run("replay", runId)).toMatchObject({ status: 0, json: { runId } });
  const journal = () => readFileSync(join(cwd, "journal.jsonl"), "utf8");
  const before = readFileSync(join(stored, "journal.jsonl"), "utf8");
  expect(journal()).toBe(before);
  // A broker keeps its desk's books, and these have no login.
  expect((await (/alpaca|robinhood/.test(stored) ? run("halt") : run("deposit", "1"))).status).toBe(0);
  expect(journal().startsWith(before)).toBe(true);
  expect(journal().match(new RegExp(`"type":"desk","format":${JOURNAL_FORMAT}`, "g"))).toHaveLength(1);
  expect((await run("log", "--verify")).json.ok).toBe(true);
});

test("a ticket signed under format 1 still bears the owner's signature once the journal is raised", async () => {
  const stored = (name) => readFileSync(join("test/fixtures/format-1/signed", name), "utf8");
  const store = memoryStore({ "journal.jsonl": stored("journal.jsonl") });
  const key = { publicKey: stored("public-key.pem"), salt: "", cost: 2, privateKey: "" };
  const config = memoryStore({ "signing-key.json": JSON.stringify(key) });
  await openJournal(store, testClock(), () => {}).transact(() => [{ type: "resume" }]);
  const state = await openJournal(store, testClock(), () => {}).read();
  const [{ ticket, consent }] = Object.values(state.orders.tickets);
  expect([state.format, mandateFor(state, "ACME").stop]).toEqual([JOURNAL_FORMAT, "95"]);
  expect(await areSigned({ config }, [ticket], consent.signature)).toBe(true);
});
