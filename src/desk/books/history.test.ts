import { expect, test } from "vitest";
import { barsOf } from "../../../test/support/bars.ts";
import { testDesk, trade, yes } from "../../../test/support/desk.ts";
import { answer } from "../../connectors/chat/answer.ts";
import { report } from "../../documents/history.ts";
import { callReport } from "../../documents/report.ts";
import { PLAIN_ENGLISH } from "../../domain/words/phrase.ts";
import { plainText } from "../../domain/words/plain.ts";
import { log } from "../journal/log.ts";
import { sync } from "../orders/orders.ts";
import { propose } from "../orders/propose.ts";
import { reject } from "../orders/tickets.ts";
import { deposit, recordIncome } from "./cash.ts";
import { history } from "./history.ts";
import { recordTrade } from "./holdings.ts";
import { reverse } from "./reverse.ts";

const flat = Array(60).fill(100);
const market = {
  ACME: barsOf([...flat, { open: 99, low: 94, close: 98 }, 100], { end: "2024-03-06" }),
  BOLT: barsOf([...flat, 100, 100], { end: "2024-03-06" }),
};
const buy = async (desk, symbol) => (await propose(desk, { side: "buy", symbol, quantity: "10", stop: "95" })).ticket;
const found = async (desk, search) => (await history(desk, search)).entries.map(({ summary }) => summary);
const shown = async (desk, search) => plainText((await callReport(report, desk, search)).document(), PLAIN_ENGLISH);

async function keptByHand() {
  const { desk, clock } = await testDesk({ market, broker: "manual", cash: "100000", day: "2024-03-04" });
  await deposit(desk, { amount: "2500", note: "March Salary", date: "2024-03-01" });
  await recordTrade(desk, { side: "buy", symbol: "ACME", quantity: "3", price: "100", date: "2024-02-01" });
  await recordIncome(desk, { kind: "dividend", symbol: "ACME", amount: "7", date: "2024-02-15" });
  return { desk, clock };
}

test.each([
  [{ symbol: "acme" }, [/Bought 3/, /7.00/]],
  [{ kind: "cash" }, [/100,000/, /Salary/]],
  [{ symbol: "ACME", kind: "income" }, [/7.00/]],
  [{ from: "2024-02-15", to: "2024-02-15" }, [/7.00/]],
  [{ to: "2024-02-01" }, [/100,000/, /Bought 3/]],
  [{ text: "ｓａｌａｒｙ 2500" }, [/Salary/]],
  [{ text: ".*" }, []],
])("history is searched by %j", async (search, rows) => {
  expect(await found((await keptByHand()).desk, search)).toEqual(rows.map((row) => expect.stringMatching(row)));
});

test("a search says how many it found, and refuses dates that run backwards", async () => {
  const { desk } = await keptByHand();
  expect(await shown(desk, { symbol: "ACME" })).toContain("2 entries match.");
  expect(await shown(desk, { symbol: "ACME", limit: 1 })).toContain("The last 1 of 2.");
  expect(await shown(desk, { text: "rent" })).toBe("No entry matches.");
  await expect(history(desk, { from: "2024-03-02", to: "2024-03-01" })).rejects.toThrow("is after the end");
  expect(await answer("/history ACME income", { desk })).toMatch(/7.00.*1 entry matches/s);
});

test("an order is one story, from its ticket through its fill to its stop", async () => {
  const { desk, clock } = await testDesk({ market, day: "2024-03-04" });
  await trade(desk, "buy", "ACME", "10", { stop: "95" });
  const refused = await buy(desk, "BOLT");
  await reject(desk, { id: refused.id, reason: "Too dear" });
  const story = async (symbol) =>
    (await history(desk, { kind: "order", symbol })).entries.at(-1).told.story.map(({ text }) => text);
  const begun = [
    /^Ticket \w+, from you: buy 10 ACME/,
    /^Approved/,
    /^Sent: buy 10/,
    /^Bought 10/,
    /^Placed: a stop at 95/,
  ];
  expect(await story("ACME")).toEqual([...begun, /^The stop is working/].map((step) => expect.stringMatching(step)));
  expect((await story("BOLT")).at(-1)).toBe(`Ticket ${refused.id}: you rejected it: Too dear`);
  expect(await found(desk, { kind: "all", text: refused.id })).toEqual([
    expect.stringMatching(/BOLT.*you rejected it/),
  ]);
  expect(await found(desk, {})).toHaveLength(2);

  await buy(desk, "BOLT");
  clock.set("2024-03-06");
  await sync(desk, {});
  expect(await story("ACME")).toEqual([...begun, /^Stopped out/].map((step) => expect.stringMatching(step)));
  expect(await shown(desk, { kind: "order" })).toMatch(/expired with no answer.*2024-03-05 +Stopped out/s);
  expect((await log(desk, {})).entries.findLast(({ type }) => type === "trade").summary).toContain("which fills order");
});

test("an order filled in parts is told once, and a part that was reversed is no part of it", async () => {
  const { desk } = await keptByHand();
  const ticket = await buy(desk, "BOLT");
  await yes(desk, ticket);
  const fill = (quantity) =>
    recordTrade(desk, { side: "buy", symbol: "BOLT", quantity, price: "100", ticket: ticket.id });
  for (const quantity of ["1", "4", "2"]) await fill(quantity);
  const { seq } = (await history(desk, { symbol: "BOLT" })).entries[0];
  await reverse(desk, { seq });
  const { entries } = await history(desk, { kind: "order" });
  expect(entries.map(({ told }) => told.story.filter(({ text }) => /Bought/.test(text)).length)).toEqual([0, 0, 2]);
  expect(entries[0].told.takenBackBy).toBe(seq + 3);
  for (const list of [entries, (await log(desk, {})).entries])
    expect(list.find((entry) => entry.seq === seq).summary).toContain(`taken back by entry ${seq + 3}`);
  expect(await found(desk, { symbol: "BOLT" })).toHaveLength(2);
});
