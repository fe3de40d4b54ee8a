import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { memoryStore } from "../src/adapters/store/memory-store.ts";
import { createDesk } from "../src/create-desk.ts";
import { describeError } from "../src/desk/describe-error.ts";
import { orders, runCommittee, status, sync, tickets, verifyJournal } from "../src/index.ts";
import { csvOf } from "./support/bars.ts";
import { cli, cliEnv, cliPath, tempDir } from "./support/cli.ts";
import { always, calmMarket } from "./support/committee.ts";
import { testDesk, yes } from "./support/desk.ts";

/** A paper desk on disk that has bought ACME. */
async function tradedDesk(name = "desk") {
  const cwd = join(tempDir(), name);
  const prices = join(cwd, "prices");
  mkdirSync(prices, { recursive: true });
  for (const [symbol, bars] of Object.entries(calmMarket("ACME", "BOLT")))
    writeFileSync(join(prices, `${symbol}.csv`), csvOf(bars));
  await createDesk({ dir: cwd, prices }, { settings: { asOf: "2024-03-28" } }, always());
  const run = (...args) => cli([...args, "--json"], { cwd });
  const [ticket] = (await run("run", "ACME")).json.tickets;
  expect((await run("approve", ticket.id, "--yes")).json.orders[0].state).toBe("filled");
  return { cwd, run };
}

test("a desk works in a folder with spaces and Chinese, and after git gives every file Windows line ends", async () => {
  const { cwd, run } = await tradedDesk("我的 desk & co's");
  const { runId } = (await run("run", "BOLT")).json;
  const before = await Promise.all([run("status"), run("log", "--verify"), run("replay", runId)]);
  for (const file of readdirSync(cwd, { recursive: true }).filter((name) => /\.(md|jsonl?|csv|txt)$/.test(name)))
    writeFileSync(join(cwd, file), readFileSync(join(cwd, file), "utf8").replaceAll("\n", "\r\n"));
  expect(await Promise.all([run("status"), run("log", "--verify"), run("replay", runId)])).toEqual(before);
  expect((await run("explain")).stdout).toContain(runId);
  expect((await run("approve", (await run("tickets")).json.tickets[0].id, "--yes")).status).toBe(0);
  expect((await run("status")).json.positions).toHaveLength(2);
});

test("a damaged journal stops writes, names its line, and works again once restored", async () => {
  const { cwd, run } = await tradedDesk();
  const [journal, before] = [join(cwd, "journal.jsonl"), await run("status")];
  const whole = readFileSync(journal, "utf8");
  const damaged = whole.replace('"amount":"100000"', '"amount":"900000"');
  writeFileSync(journal, damaged);
  for (const args of [["status"], ["doctor"], ["deposit", "1"], ["run", "BOLT"], ["log", "--verify"]])
    expect(await run(...args)).toMatchObject({ status: 1, stdout: expect.stringContaining("journal.jsonl line 2") });
  expect(await run("log")).toMatchObject({ status: 0, json: { damage: expect.stringContaining("line 2") } });
  expect(readFileSync(journal, "utf8")).toBe(damaged);
  writeFileSync(journal, whole);
  expect(await run("status")).toEqual(before);
});

test("a read-only desk can be read and backtested, and a write says why it failed", async () => {
  const { cwd, run } = await tradedDesk();
  const before = (await run("status")).json;
  execFileSync("chmod", ["-R", "a-w", cwd]);
  onTestFinished(() => void execFileSync("chmod", ["-R", "u+w", cwd]));
  // Root may write anywhere until it gives up that right.
  const [program, ...lead] = [
    ...(process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] : []),
    ...[process.execPath, cliPath()],
  ];
  const asReader = (...args) => spawnSync(program, [...lead, ...args], { cwd, env: cliEnv(), encoding: "utf8" });

  expect(JSON.parse(asReader("status", "--json").stdout)).toEqual({
    ...before,
    warnings: [expect.stringContaining("Fills could not be brought in")],
  });
  expect(asReader("backtest", "always", "ACME")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("not kept"),
  });
  expect(asReader("deposit", "1")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^Permission was denied/),
  });
});

test("a disk that fills at any write of a run and its approval loses nothing, and buys once", async () => {
  const fillAt = async (room) => {
    const disk = { room: Infinity };
    const store = { ...memoryStore() };
    for (const [method, write] of ["append", "replace"].map((name) => [name, store[name]])) {
      store[method] = async (...args) => {
        if (disk.room-- <= 0) throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
        return write(...args);
      };
    }
    const { desk } = await testDesk({ market: calmMarket("ACME"), files: always(), ports: { store } });
    disk.room = room;
    const failure = await runCommittee(desk, { symbols: ["ACME"] })
      .then((run) => yes(desk, run.tickets[0]))
      .then(() => null, describeError);
    const filled = disk.room < 0;
    disk.room = Infinity;
    if (failure) expect(failure.message, `write ${room}`).toMatch(/disk is full|no space left/);

    await sync(desk, {});
    if ((await status(desk, {})).positions.length === 0) {
      const [waiting] = (await tickets(desk, {})).tickets;
      await yes(desk, waiting ?? (await runCommittee(desk, { symbols: ["ACME"] })).tickets[0]);
    }
    const { cash, positions } = await status(desk, {});
    const working = (await orders(desk, {})).orders.filter((order) => order.state === "working");
    const { ok } = await verifyJournal(desk, {});
    return {
      filled,
      books: {
        ok,
        cash,
        held: positions.map(({ quantity }) => quantity),
        stops: working.map(({ quantity }) => quantity),
      },
    };
  };

  const { books } = await fillAt(Infinity);
  expect([books.held.length, books.stops]).toEqual([1, books.held]);
  for (let room = 0, filled = true; filled; room++) {
    const trial = await fillAt(room);
    expect(trial.books, `write ${room}`).toEqual(books);
    filled = trial.filled;
  }
});
