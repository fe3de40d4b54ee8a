import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tempDir } from "../../../test/support/cli.ts";
import { trade, yes } from "../../../test/support/desk.ts";
import { deskAt, keptDesk } from "../../../test/support/kept-desk.ts";
import { liveDesk } from "../../../test/support/robinhood/desk.ts";
import { status } from "../account/status.ts";
import { deposit, withdraw } from "../books/cash.ts";
import { reverse } from "../books/reverse.ts";
import { importStatement } from "../import/import.ts";
import { undoImport } from "../import/undo.ts";
import { seal } from "../journal/chain.ts";
import { log, verifyJournal } from "../journal/log.ts";
import { halt, resume } from "../orders/halt.ts";
import { orders, sync } from "../orders/orders.ts";
import { propose } from "../orders/propose.ts";
import { repair } from "./repair.ts";

const pay = async (place, amount, more = {}) => deposit(await place.open(), { amount: String(amount), ...more });
const mend = async (place, more = {}) => repair(await place.open(), { commit: true, ...more });
const loseCopy = async (place) => rmSync((await (await place.open()).journal.copy()).path);
const linesOf = (text) => text.trimEnd().split("\n");
const textOf = (lines) => `${lines.join("\n")}\n`;
const BUY = { side: "buy", symbol: "ACME", quantity: "10", stop: "95" };

/** Two machines each write to one desk, and the sync service keeps the other's journal beside ours. */
async function conflicted(place, here, there) {
  const other = place.copied();
  await here(await place.open());
  await there(await other.open());
  place.put(other.text(), "journal (conflicted copy 2024-03-04).jsonl");
  expect(await place.damage()).toBe("JOURNAL_FORKED");
  return other;
}

describe("a journal that an older one has replaced", () => {
  async function shortened() {
    const place = await keptDesk();
    const older = place.text();
    await pay(place, 500);
    const whole = place.text();
    place.put(older);
    return { place, older, whole };
  }

  test("is noticed, takes no change, can be read and halted, and comes back byte for byte", async () => {
    const { place, older, whole } = await shortened();
    const desk = await place.open();
    for (const refused of [verifyJournal(desk, {}), deposit(desk, { amount: "1" }), propose(desk, BUY), sync(desk, {})])
      await expect(refused).rejects.toMatchObject({ code: "JOURNAL_SHORTENED" });
    expect(await log(desk, {})).toMatchObject({ total: 2, damage: expect.stringContaining("has 1 more") });
    await halt(desk, { reason: "Something is off" });
    expect(await status(desk, {})).toMatchObject({
      halted: "Something is off",
      warnings: [expect.stringMatching(/repair/)],
    });
    expect(await repair(desk, {})).toMatchObject({ restored: [{ seq: 3, summary: expect.stringContaining("500") }] });
    expect(place.text()).toBe(older);

    const { kept } = await mend(place);
    expect(readFileSync(join(place.dir, kept[0]), "utf8")).toBe(older);
    expect(place.text().slice(0, whole.length)).toBe(whole);
    expect(await status(desk, {})).toMatchObject({ halted: "Something is off", equity: "10500", warnings: [] });
    await resume(desk, {});
    await pay(place, 1);
    expect((await status(desk, {})).halted).toBeNull();
  });

  test("stays as it is only when the owner says so, and what it lacks is kept", async () => {
    const { place, whole } = await shortened();
    const { leftOut, kept } = await mend(place, { asIs: true });
    expect(leftOut).toMatchObject([{ seq: 3 }]);
    expect(kept.map((name) => readFileSync(join(place.dir, name), "utf8"))).toContain(whole);
    place.put(whole, "journal 2.jsonl");
    expect([await place.damage(), await place.cash()]).toEqual([null, "10000"]);
  });

  test("is noticed by a process that stays up, and after the desk was moved", async () => {
    const place = await keptDesk();
    const [desk, older] = [await place.open(), place.text()];
    await deposit(desk, { amount: "5" });
    place.put(older);
    await expect(desk.journal.transact(() => [{ type: "resume" }])).rejects.toThrow("has 1 more");
    const moved = join(tempDir(), "moved");
    renameSync(place.dir, moved);
    expect(await deskAt(moved).damage()).toBe("JOURNAL_SHORTENED");
  });
});

test("moving, copying and remaking a desk raise no alarm, nor does what another machine adds", async () => {
  const place = await keptDesk();
  const [early, scratch] = [place.copied(), tempDir()];
  for (const amount of [1, 2]) {
    rmSync(scratch, { recursive: true });
    await pay(place.copied(scratch), 100 * amount);
    await pay(place, amount);
  }
  await pay(early, 7);
  const other = place.copied();
  await pay(other, 10);
  place.put(`\ufeff${other.text().replaceAll("\n", "\r\n")}`);
  place.put(early.text().split("\n")[0], "journal.jsonl.bak");
  place.put((await keptDesk()).text(), "journal-of-another-desk.jsonl");
  await pay(place, 20);
  const moved = deskAt(join(tempDir(), "moved"));
  renameSync(place.dir, moved.dir);
  await pay(moved, 30);
  await pay(await place.create({ cash: "5" }), 1);
  expect([await moved.cash(), await place.cash(), await early.cash()]).toEqual(["10063", "6", "10007"]);
  rmSync(place.file);
  await mend(place);
  expect(await place.cash()).toBe("6");
});

test("a copy that is torn or gone is made again, and one that cannot be written stops nothing", async () => {
  const place = await keptDesk();
  const { path } = await (await place.open()).journal.copy();
  for (const spoilt of [place.text().slice(0, -40), "\0".repeat(5000), ""]) {
    writeFileSync(path, spoilt);
    await pay(place, 1);
    expect(readFileSync(path, "utf8")).toBe(place.text());
  }
  const home = process.env.COUNTERSIGN_HOME;
  process.env.COUNTERSIGN_HOME = place.file;
  await pay(place, 1).finally(() => Object.assign(process.env, { COUNTERSIGN_HOME: home }));
  expect([await place.cash(), place.notices]).toEqual(["10004", [expect.stringContaining("cannot be kept")]]);
});

describe("a conflicted copy", () => {
  test("gives up its trade, and the other machine takes the mended journal with no alarm", async () => {
    const place = await keptDesk();
    const other = await conflicted(
      place,
      (desk) => deposit(desk, { amount: "5" }),
      (desk) => trade(desk, "buy", "ACME", "10", { stop: "95" }),
    );
    await mend(place);
    other.put(place.text());
    await sync(await other.open(), {});
    expect(await status(await other.open(), {})).toMatchObject({
      cash: { USD: "9005" },
      positions: [{ quantity: "10", stop: "95" }],
      warnings: [],
    });
  });

  test("buys once where both sides approved one ticket, and books a key once", async () => {
    const place = await keptDesk();
    const { ticket } = await propose(await place.open(), BUY);
    const both = (desk) => deposit(desk, { amount: "7", key: "salary" }).then(() => yes(desk, ticket));
    await conflicted(place, both, both);
    expect((await mend(place)).merged).toEqual([]);
    const desk = await place.open();
    await expect(yes(desk, ticket)).rejects.toMatchObject({ kind: "refused" });
    await sync(desk, {});
    expect((await orders(desk, {})).orders).toMatchObject([{ side: "buy" }, { type: "stop", quantity: "10" }]);
    expect(await place.cash()).toBe("9007");
  });

  test("never sends an approval that it held unsent, nor lifts a halt", async () => {
    const place = await keptDesk();
    await trade(await place.open(), "buy", "ACME", "10", { stop: "95" });
    const { ticket } = await propose(await place.open(), { side: "sell", symbol: "ACME", quantity: "10" });
    const approval = { type: "approval", ticketId: ticket.id, consent: { method: "terminal" } };
    await conflicted(
      place,
      (desk) => halt(desk, {}),
      (desk) => desk.journal.transact(() => [approval, { type: "resume" }]),
    );
    expect((await mend(place)).closedTickets).toMatchObject([{ id: ticket.id }]);
    await sync(await place.open(), {});
    expect(await status(await place.open(), {})).toMatchObject({
      halted: expect.any(String),
      positions: [{ quantity: "10" }],
    });
  });

  test("reverses and undoes its own entries, not those that now have their numbers", async () => {
    const place = await keptDesk({ broker: "manual" });
    const bring = (desk, ...amounts) => {
      const rows = amounts.map((amount) => `2024-02-01,deposit,${amount},USD\n`);
      return importStatement(desk, {
        file: "a.csv",
        bytes: Buffer.from(`date,type,amount,currency\n${rows.join("")}`),
        commit: true,
      });
    };
    await conflicted(
      place,
      (desk) => bring(desk, 1, 2, 4).then(() => bring(desk, 800)),
      async (desk) => {
        await undoImport(desk, { id: (await bring(desk, 10)).id });
        await deposit(desk, { amount: "20" });
        await reverse(desk, { seq: (await desk.journal.read()).seq });
        await bring(desk, 800);
      },
    );
    await mend(place);
    expect(await place.cash()).toBe("10807");
  });

  test("keeps both withdrawals though together they overdraw, and says so", async () => {
    const place = await keptDesk();
    const take = (desk) => withdraw(desk, { amount: "8000" });
    await conflicted(place, take, take);
    expect((await mend(place)).warnings).toEqual([expect.stringContaining("overdrawn by 6,000.00 USD")]);
  });
});

test("where an approval is lost for good, nothing is dropped unasked and its ticket cannot be approved again", async () => {
  const place = await keptDesk();
  const { ticket } = await propose(await place.open(), BUY);
  await yes(await place.open(), ticket);
  await loseCopy(place);
  const damaged = textOf(linesOf(place.text()).map((line, index) => (index > 2 ? line.replace("2024", "2023") : line)));
  place.put(damaged);
  await expect(mend(place)).rejects.toMatchObject({ code: "ENTRIES_LOST" });
  expect(place.text()).toBe(damaged);
  expect((await mend(place, { dropLost: true })).closedTickets).toMatchObject([{ id: ticket.id }]);
  await expect(yes(await place.open(), ticket)).rejects.toMatchObject({ kind: "refused" });
});

test("a halt on a damaged journal cancels a real buy that was placed after the damage", async () => {
  const live = await liveDesk();
  const { desk, server } = live;
  await live.trade("buy", "ACME", "5", { limit: "99", stop: "95" });
  await desk.store.replace("journal.jsonl", (await desk.store.read("journal.jsonl")).replace('"seq":2,', '"seq":2, '));
  const before = server.calls.length;
  expect((await halt(desk, {})).workingBuys).toHaveLength(1);
  expect(server.calls.slice(before).filter(({ name }) => !name.startsWith("get_"))).toMatchObject([
    { name: "cancel_equity_order" },
  ]);
  await repair(desk, { commit: true });
  await sync(desk, {});
  expect(await status(desk, {})).toMatchObject({ halted: expect.any(String), workingOrders: 0 });
});

const inflated = (line) => line.replace('"amount":"', '"amount":"9');

/** Each takes the journal's lines, the index of one, and the lines of a machine that parted from it there. */
const DAMAGE = {
  shortened: (lines, at) => textOf(lines.slice(0, at)),
  cut: (lines, at) => textOf(lines.slice(0, at + 1)).slice(0, -90),
  gone: () => null,
  spaced: (lines, at) => textOf(lines.with(at, lines[at].replace(",", ", "))),
  edited: (lines, at) => textOf(lines.with(at, inflated(lines[at]))),
  wrapped: (lines, at) => textOf(lines.with(at, lines[at].replace('"type"', '\n"type"'))),
  removed: (lines, at) => textOf(lines.toSpliced(at, 1)),
  repeated: (lines, at) => textOf(lines.toSpliced(at, 0, lines[at])),
  swapped: (lines, at) => textOf(lines.toSpliced(at - 1, 2, lines[at], lines[at - 1])),
  zeroed: (lines, at) => textOf(lines.with(at, "\0".repeat(99))),
  rehashed: (lines, at) =>
    seal(
      lines.with(at, inflated(lines[at])).map((line) => ({ ...JSON.parse(line), hash: undefined })),
      "",
    ).text,
  forked: (_, __, theirs) => textOf(theirs),
  beside: (lines) => textOf(lines),
  markers: (lines, at, theirs) =>
    textOf([...lines.slice(0, at), "<<<<<<< HEAD", ...lines.slice(at), "=======", ...theirs.slice(at), ">>>>>>> main"]),
  union: (lines, at, theirs) => textOf([...lines, ...theirs.slice(at)]),
};
const TWO_SIDED = ["forked", "beside", "markers", "union"];
/** A chain that is whole in itself can be doubted only by a copy. */
const NEEDS_COPY = ["shortened", "cut", "gone", "rehashed", "forked"];

test.each(Object.keys(DAMAGE))("%s: repair gives back every acknowledged entry, or names it", async (kind) => {
  const sizes = fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 2, maxLength: 4 });
  const check = async (ours, theirs, pick, choosesCopy) => {
    const place = await keptDesk({ cash: "0" });
    const acknowledged = [];
    async function write(where, transactions) {
      const { journal } = await where.open();
      for (const size of transactions) {
        const amounts = Array.from({ length: size }, (_, index) => String(1000 + acknowledged.length + index));
        await journal.transact(() =>
          amounts.map((amount) => ({ type: "deposit", amount, currency: "USD", rate: "1", source: "owner" })),
        );
        acknowledged.push(...amounts);
      }
    }
    await write(place, ours.slice(0, 1));
    const other = TWO_SIDED.includes(kind) ? place.copied() : null;
    const parted = linesOf(place.text()).length;
    await write(place, ours.slice(1));
    if (other) await write(other, theirs);
    const lines = linesOf(place.text());
    const hasCopy = choosesCopy || NEEDS_COPY.includes(kind);
    const at = other ? parted : 1 + (pick % (lines.length - (hasCopy || kind !== "removed" ? 1 : 4) || 1));
    if (!hasCopy && kind === "removed" && at >= lines.length - 1) return;
    if (!hasCopy) await loseCopy(place);
    const damaged = DAMAGE[kind](lines, at, other && linesOf(other.text()));
    if (damaged === null) rmSync(place.file);
    else place.put(damaged);
    if (kind === "beside") place.put(other.text(), "journal.sync-conflict-20240304-ABCDEFG.jsonl");

    await expect(verifyJournal(await place.open(), {})).rejects.toThrow("repair");
    const { lost } = await repair(await place.open(), {});
    if (lost.length > 0) await expect(mend(place)).rejects.toMatchObject({ code: "ENTRIES_LOST" });
    const { kept } = await mend(place, { dropLost: lost.length > 0 });
    await verifyJournal(await place.open(), {});
    const booked = (await (await place.open()).journal.entries()).flatMap(({ amount }) => amount ?? []);
    const isNamed = lost.some(({ line, missing }) => (missing?.[0] ?? line) === at + 1);
    expect(booked.sort()).toEqual(acknowledged.filter((amount) => !isNamed || amount !== JSON.parse(lines[at]).amount));
    if (hasCopy || !["edited", "wrapped", "removed", "zeroed"].includes(kind)) expect(lost).toEqual([]);
    if (hasCopy && !other) expect(place.text()).toBe(textOf(lines));
    if (damaged) expect(kept.map((name) => readFileSync(join(place.dir, name), "utf8"))).toContain(damaged);
  };
  const numRuns = Number(process.env.COUNTERSIGN_TEST_FUZZ ?? 4);
  await fc.assert(fc.asyncProperty(sizes, sizes, fc.nat(), fc.boolean(), check), { seed: 21, numRuns });
});
