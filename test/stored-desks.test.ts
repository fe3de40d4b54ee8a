import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { JOURNAL_FORMAT } from "../src/domain/entry.ts";
import { cli, tempDir } from "./support/cli.ts";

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
  expect((await run("deposit", "1")).status).toBe(0);
  expect(journal().startsWith(before)).toBe(true);
  expect(journal().match(new RegExp(`"type":"desk","format":${JOURNAL_FORMAT}`, "g"))).toHaveLength(1);
  expect((await run("log", "--verify")).json.ok).toBe(true);
});
