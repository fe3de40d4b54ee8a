import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { backup, restore } from "../src/back-up.ts";
import { perform } from "../src/connectors/schedule/work.ts";
import { deposit } from "../src/desk/books/cash.ts";
import { repair } from "../src/desk/repair/repair.ts";
import { readJob } from "../src/domain/schedule/job.ts";
import { cli, tempDir } from "./support/cli.ts";
import { keptDesk } from "./support/kept-desk.ts";

const openToOthers = (dir) =>
  ["", ...fs.readdirSync(dir, { recursive: true })].filter((name) => fs.statSync(join(dir, name)).mode & 0o077);

test("a backup holds the desk and no secret, opens with tar, and is restored only to a new folder", async () => {
  const place = await keptDesk({ broker: "manual" });
  for (const name of [".env", "api-key.txt"]) place.put("SECRET", name);
  place.put("My own notes", "笔记.md");
  const [out, dir] = [tempDir(), join(tempDir(), "back")];
  const { file, leftOut } = await backup(await place.open(), { file: join(out, "desk.tar.gz") });
  expect([leftOut, fs.statSync(file).mode & 0o777]).toEqual([["api-key.txt"], 0o600]);
  expect(execFileSync("tar", ["-xzOf", file], { encoding: "utf8" })).toContain(place.text());
  expect(execFileSync("tar", ["-xzOf", file], { encoding: "utf8" })).not.toContain("SECRET");

  await expect(restore(file, { dir: place.dir })).rejects.toMatchObject({ code: "DESK_EXISTS" });
  const bytes = fs.readFileSync(file);
  for (const spoilt of [bytes.subarray(0, -9), bytes.with(900, bytes[900] ^ 1), Buffer.from("text")]) {
    fs.writeFileSync(join(out, "spoilt"), spoilt);
    await expect(restore(join(out, "spoilt"), { dir })).rejects.toMatchObject({ code: "BAD_BACKUP" });
  }
  expect(fs.existsSync(dir)).toBe(false);
  const { desk } = await restore(file, { dir });
  for (const name of ["journal.jsonl", "rules.md", "笔记.md", "strategies/mean-reversion.md"])
    expect(await desk.store.read(name)).toBe(fs.readFileSync(join(place.dir, name), "utf8"));
  expect([await desk.journal.damage(), openToOthers(dir)]).toEqual([null, []]);
});

test("a scheduled backup replaces only its own earlier one, and never with damaged books", async () => {
  const place = await keptDesk();
  const [desk, out, older] = [await place.open(), tempDir("my backups"), place.text()];
  const run = (to) => perform(desk, readJob("nightly", `backup ${to} at 02:00 daily`, "UTC"), "", null);
  await run(out);
  await deposit(desk, { amount: "1" });
  expect((await run(out)).text).toContain("3 journal entries");
  const [name] = fs.readdirSync(out);
  expect(name).toMatch(/^desk-\w+-2024-03-04\.tar\.gz$/);
  await expect(run("rules.md")).rejects.toMatchObject({ code: "FILE_EXISTS" });
  await expect(run(join(out, "unplugged/"))).rejects.toMatchObject({ code: "NO_SUCH_FOLDER" });
  await expect(backup(await (await keptDesk()).open(), { file: join(out, name) })).rejects.toThrow("there already");
  place.put(older);
  await expect(run(out)).rejects.toMatchObject({ code: "JOURNAL_SHORTENED" });
});

test("a restore to another folder says where the entries made since the backup are", async () => {
  const place = await keptDesk({ broker: "manual" });
  const { file } = await backup(await place.open(), { file: join(tempDir(), "desk.tar.gz") });
  const notices = [];
  const restored = () =>
    restore(file, { dir: join(tempDir(), "back"), ports: { notify: (said) => notices.push(said) } });
  await restored();
  expect(notices).toEqual([]);
  await deposit(await place.open(), { amount: "500" });
  const { path } = await (await place.open()).journal.copy();
  fs.rmSync(place.dir, { recursive: true });
  const { desk } = await restored();
  expect(notices).toEqual([expect.stringMatching(/1 entry that the backup lacks.*repair --from/)]);
  expect(notices[0]).toContain(path);
  await repair(desk, { commit: true, from: { name: path, bytes: fs.readFileSync(path) } });
  expect((await desk.journal.read()).books.cash).toEqual({ USD: "10500" });
});

test("a desk whose whole folder is gone is restored from the journal's copy", async () => {
  const place = await keptDesk({ broker: "manual", currency: "EUR" });
  const { path } = await (await place.open()).journal.copy();
  expect(fs.statSync(path).mode & 0o777).toBe(0o600);
  fs.rmSync(place.dir, { recursive: true });
  const { desk } = await restore(path, { dir: place.dir });
  expect((await desk.journal.read()).books.cash).toEqual({ EUR: "10000" });
});

test("real money stays from other users and out of git, on an old desk too, and outlives git clean", async () => {
  const cwd = tempDir();
  fs.cpSync("test/fixtures/format-1/manual", cwd, { recursive: true });
  fs.writeFileSync(join(cwd, ".gitignore"), ".countersign/\njournal*\nportfolio*.md\ndesk-state.json\n");
  fs.chmodSync(cwd, 0o755);
  const run = (...args) => cli([...args, "--json"], { cwd });
  const git = (...args) => execFileSync("git", args, { cwd, encoding: "utf8", env: { PATH: process.env.PATH } });
  await run("export", "books.txt");
  expect(openToOthers(cwd).filter((name) => !name.startsWith("prices"))).toEqual([]);
  const books = fs.readFileSync(join(cwd, "journal.jsonl"), "utf8");
  fs.writeFileSync(join(cwd, "Schwab 2024.CSV"), "");
  git("init", "-q");
  const seen = git("ls-files", "-o", "--exclude-standard");
  expect(seen).toContain("prices/AUDCNY.csv");
  expect(seen).not.toMatch(/books|Schwab|journal/);

  git("clean", "-fdXq");
  expect(await run("status")).toMatchObject({ status: 1, json: { error: { code: "JOURNAL_MISSING" } } });
  expect((await run("doctor")).json.checks[0].detail).toContain("repair --commit");
  expect((await run("halt")).json.halted).toBe(true);
  expect((await run("repair", "--commit")).status).toBe(0);
  expect(fs.readFileSync(join(cwd, "journal.jsonl"), "utf8").slice(0, books.length)).toBe(books);
});
