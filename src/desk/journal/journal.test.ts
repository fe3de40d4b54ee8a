import { expect, test } from "vitest";
import { testClock } from "../../../test/support/desk.ts";
import { memoryStore } from "../../adapters/store/memory-store.ts";
import { openJournal } from "./journal.ts";

const FILE = "journal.jsonl";
const money = (type, amount, more = {}) => ({ type, amount, currency: "USD", rate: "1", source: "owner", ...more });
const open = (store, notices = []) => openJournal(store, testClock(), (notice) => notices.push(notice.text));
const cashOf = async (store) => (await open(store).read()).books.cash.USD;

async function storeWith(count) {
  const store = memoryStore();
  const journal = open(store);
  for (let index = 0; index < count; index++) await journal.transact(() => [money("deposit", "1")]);
  return store;
}

const edit = async (store, change) => store.replace(FILE, change((await store.read(FILE)).split("\n")).join("\n"));

test("a write cut at any byte is booked whole or not at all, and what was cut is kept", async () => {
  const whole = await storeWith(1);
  const before = (await whole.readBytes(FILE)).length;
  await open(whole).transact(() => [money("deposit", "10", { note: "工资" }), money("deposit", "100")], { key: "k" });
  const bytes = await whole.readBytes(FILE);
  for (let length = before + 1; length < bytes.length; length++) {
    const store = memoryStore({ [FILE]: bytes.toString() });
    await store.truncate(FILE, length);
    const complete = length === bytes.length - 1;
    expect(await cashOf(store)).toBe(complete ? "111" : "1");
    const notices = [];
    await open(store, notices).transact(() => [money("deposit", "110")], { key: "k" });
    await open(store).transact(() => [money("deposit", "1000")]);
    expect(await cashOf(store)).toBe("1111");
    if (!complete) expect(await store.read(/journal\.unfinished\S+txt/.exec(notices[0])[0])).toMatch(/^\{/);
  }
});

test.each([
  ["an edited amount", (lines) => lines.with(1, lines[1].replace('"1"', '"9"')), "line 2 does not match its hash"],
  [
    "an edited last line",
    (lines) => lines.with(249, lines[249].replace('"1"', '"9"')),
    "line 250 does not match its hash",
  ],
  ["a removed line", (lines) => lines.toSpliced(2, 1), "line 3 holds entry 4"],
  ["a repeated line", (lines) => lines.toSpliced(2, 0, lines[1]), "line 3 holds entry 2"],
  ["a line of rubbish", (lines) => lines.with(4, "<<<<<<< HEAD"), "line 5 is not a journal entry"],
])("%s stops writes and is named, checkpoint or not", async (_, change, message) => {
  const store = await storeWith(250);
  const alreadyOpen = open(store);
  await alreadyOpen.read();
  expect(await store.stamp(".countersign/checkpoint")).not.toBeNull();
  await edit(store, change);
  const damaged = await store.read(FILE);
  expect((await open(store).damage()).message).toContain(message);
  expect(await cashOf(store)).toBe(String(/\d+/.exec(message)[0] - 1));
  await expect(alreadyOpen.transact(() => [money("deposit", "1")])).rejects.toThrow(message);
  expect(await store.read(FILE)).toBe(damaged);
});

test("Windows line ends, a byte-order mark and a blank last line change nothing", async () => {
  const store = await storeWith(3);
  await store.replace(FILE, `\ufeff${(await store.read(FILE)).replaceAll("\n", "\r\n")}\r\n`);
  await open(store).transact(() => [money("deposit", "1")]);
  expect(await cashOf(store)).toBe("4");
});

test("a checkpoint that was edited, or is of a longer journal, is not believed", async () => {
  const store = await storeWith(210);
  const checkpoint = await store.read(".countersign/checkpoint");
  await store.replace(".countersign/checkpoint", checkpoint.replace('"USD":"200"', '"USD":"900"'));
  expect(await cashOf(store)).toBe("210");
  await edit(store, (lines) => [...lines.slice(0, 7), ""]);
  expect(await cashOf(store)).toBe("7");
});

test("a key books once, and is refused for another request", async () => {
  const store = await storeWith(1);
  const pay = (journal, amount) =>
    journal.transact(() => [money("deposit", amount)], { key: 'a "key"', request: amount });
  const results = await Promise.all([pay(open(store), "5"), pay(open(store), "5")]);
  expect(results.map(({ repeated }) => repeated)).toEqual([false, true]);
  await expect(pay(open(store), "6")).rejects.toMatchObject({ code: "KEY_REUSED" });
  expect(await cashOf(store)).toBe("6");
});

test("a backdated entry is checked against all that follows it", async () => {
  const store = memoryStore();
  const on = (day) => ({ effectiveAt: `2024-01-${day}T20:00:00.000Z` });
  await open(store).transact(() => [
    money("deposit", "100", on("02")),
    money("withdrawal", "80", on("10")),
    money("deposit", "500", on("20")),
  ]);
  await expect(open(store).transact(() => [money("withdrawal", "30", on("05"))])).rejects.toThrow(
    "overdrawn by 10.00 USD on 2024-01-10",
  );
  await open(store).transact(() => [money("withdrawal", "20", on("05"))]);
  expect(await cashOf(store)).toBe("500");
});

test("a journal from a newer release is refused by name", async () => {
  const store = memoryStore();
  await open(store).transact(() => [{ type: "desk", format: 99, id: "a", broker: "paper", currency: "USD" }]);
  await expect(open(store).read()).rejects.toMatchObject({ code: "NEWER_FORMAT" });
});

const FIRST = { type: "desk", format: 1, id: "d", broker: "manual", currency: "USD" };

test.each([
  ["an entry of any kind", (journal) => journal.transact(() => [{ type: "resume" }]), ["desk", "desk", "resume"]],
  ["a file beside it", (journal) => journal.raiseFormat(), ["desk", "desk"]],
])("a journal of format 1 is raised once, ahead of %s", async (_, write, types) => {
  const store = memoryStore();
  await open(store).transact(() => [FIRST]);
  const before = await store.read(FILE);
  await open(store).transact(() => []);
  await expect(open(store).transact(() => [money("withdrawal", "1")])).rejects.toThrow("overdrawn");
  expect(await store.read(FILE)).toBe(before);
  await write(open(store));
  await open(store).raiseFormat();
  const lines = await open(store).entries();
  expect(lines.map(({ type }) => type)).toEqual(types);
  expect(lines[1]).toMatchObject({ ...FIRST, format: 2 });
  expect((await open(store).read()).opened.seq).toBe(1);
});

test("a format newer than this release's is refused wherever it is written", async () => {
  const store = await storeWith(3);
  await open(store).transact(() => [{ ...FIRST, format: 3 }]);
  await expect(open(store).read()).rejects.toThrow("newer Countersign (format 3)");
});
