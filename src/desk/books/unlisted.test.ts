import { expect, test } from "vitest";
import { barsOf } from "../../../test/support/bars.ts";
import { testDesk } from "../../../test/support/desk.ts";
import { status } from "../account/status.ts";
import { propose } from "../orders/propose.ts";
import { protect } from "../orders/protect.ts";
import { runCommittee } from "../runs/run-committee.ts";
import { recordRename } from "./actions.ts";
import { recordSettlement } from "./amend.ts";
import { deposit } from "./cash.ts";
import { history } from "./history.ts";
import { recordPrice, recordTrade } from "./holdings.ts";
import { lots } from "./lots.ts";
import { performance } from "./performance.ts";
import { reverse } from "./reverse.ts";

const flat = (price) => barsOf(Array(70).fill(price));
const manual = (cash, market = {}) =>
  testDesk({ broker: "manual", cash, day: "2024-03-28", market: { SPY: flat(1), ...market } });
const record = (desk, side, symbol, quantity, price, more) =>
  recordTrade(desk, { side, symbol, quantity, price, ...more });

test("a bill stands at cost until it is redeemed, whatever a share of its name does", async () => {
  const { desk } = await manual("10000", { BILL: flat(60) });
  await record(desk, "buy", "BILL", 9000, "98.7", { kind: "bill", date: "2024-01-10" });
  await deposit(desk, { amount: 5000, date: "2024-03-01" });
  expect(await status(desk, {})).toMatchObject({
    equity: "15000",
    dayGain: "0",
    positions: [{ value: "8883", averageCost: "98.7", price: null, valuedAt: "cost", stale: false }],
  });
  for (const { warnings } of [await status(desk, {}), await performance(desk, {}), await lots(desk, {})])
    expect(warnings.join()).toContain("BILL stands at cost");
  await record(desk, "sell", "BILL", 9000, 100);
  expect(await status(desk, {})).toMatchObject({ realizedGain: "117", dayGain: "117" });
  expect(await performance(desk, {})).toMatchObject({
    profit: "117",
    twr: expect.closeTo(117 / 15000, 9),
    maxDrawdown: 0,
  });
});

test("a fund with no ticker stands at its recorded price, and at the feed's once it is given a ticker", async () => {
  const { desk } = await manual("1000", { GEX: flat(220) });
  await record(desk, "buy", "GLOBAL", "4.5", 200, { kind: "fund", date: "2024-01-10" });
  await recordPrice(desk, { symbol: "GLOBAL", price: 210, date: "2024-02-01" });
  expect((await status(desk, {})).positions).toMatchObject([{ value: "945", valuedAt: "recorded", stale: false }]);
  expect((await performance(desk, {})).warnings.join()).toContain("recorded for GLOBAL (2024-02-01)");
  await recordRename(desk, { symbol: "GLOBAL", into: "GEX" });
  expect((await status(desk, {})).positions).toMatchObject([{ value: "990", valuedAt: "market", instrument: null }]);
});

test("a written option is owed until it expires, and its premium is no income before then", async () => {
  const { desk } = await manual("1000");
  await expect(record(desk, "sell", "PUT", 2, 3, { kind: "option" })).rejects.toMatchObject({ code: "OVERSELL" });
  await record(desk, "sell", "PUT", 2, 3, { kind: "option", short: true, fee: 1, date: "2024-03-01" });
  expect(await status(desk, {})).toMatchObject({
    equity: "1000",
    cash: { USD: "1599" },
    positions: [{ quantity: "-2", value: "-599" }],
  });
  await record(desk, "buy", "PUT", 2, 0);
  expect(await status(desk, {})).toMatchObject({ equity: "1599", realizedGain: "599", positions: [] });
  expect((await lots(desk, {})).sales).toMatchObject([{ cause: "cover", lots: [{ day: "2024-03-01" }] }]);
});

test("a short sale that costs more than the account had is a return of -100%, and no less", async () => {
  const { desk } = await manual("1000", { UP: barsOf([10, 12, 40, 90, 60]) });
  await record(desk, "sell", "UP", 100, 10, { short: true, date: "2024-03-22" });
  expect(await status(desk, {})).toMatchObject({ equity: "-4000", unrealizedGain: "-5000" });
  const result = await performance(desk, {});
  expect(result).toMatchObject({
    profit: "-5000",
    twr: -1,
    maxDrawdown: -1,
    years: [{ twr: -1 }],
    holdings: [{ twr: null }],
  });
  expect(result.warnings.join()).toContain("below zero on 2024-03-26");
  expect((await performance(desk, { from: "2024-03-26" })).twr).toBeNull();
});

async function withUnreadRow(amount) {
  const { desk } = await manual("1000", { ACME: flat(10) });
  const row = {
    type: "unexplained",
    source: "plain",
    importId: "i1",
    text: "Misc",
    amount,
    currency: "USD",
    rate: "1",
  };
  const { entries } = await desk.journal.transact(() => [{ ...row, effectiveAt: "2024-03-01T20:59:59.000Z" }]);
  return { desk, seq: entries[0].seq };
}

test("a row that was not understood is no gain and no deposit, and waits until it is settled", async () => {
  const { desk, seq } = await withUnreadRow("50");
  const waiting = async () => (await status(desk, {})).unsettled.map((entry) => entry.seq);
  expect(await performance(desk, {})).toMatchObject({
    equity: "1050",
    netDeposits: "1000",
    unexplained: "50",
    profit: "0",
  });
  expect(await waiting()).toEqual([seq]);
  expect((await status(desk, {})).warnings.join()).toContain(`record settlement ${seq}`);
  expect((await history(desk, { unsettled: true })).entries).toMatchObject([{ seq }]);
  await expect(recordSettlement(desk, { seq, as: "withdrawal" })).rejects.toThrow("moved 50.00 USD");
  const { entry } = await recordSettlement(desk, { seq, as: "interest" });
  expect(await performance(desk, {})).toMatchObject({ equity: "1050", unexplained: "0", profit: "50", warnings: [] });
  expect(await waiting()).toEqual([]);
  await reverse(desk, { seq: entry.seq });
  expect(await waiting()).toEqual([seq]);
});

test("a trade may settle such a row, and goes with it when its import is undone", async () => {
  const { desk, seq } = await withUnreadRow("-500");
  const { warnings } = await record(desk, "buy", "ACME", 49, 10, { replaces: [seq] });
  expect(warnings).toEqual(["It moves -490.00 USD in cash, where what it replaces moved -500.00 USD."]);
  expect((await lots(desk, {})).lots).toMatchObject([{ acquired: "2024-03-01" }]);
  await desk.journal.transact(() => [{ type: "import-undone", of: "i1", source: "owner" }]);
  expect(await status(desk, {})).toMatchObject({ cash: { USD: "1000" }, positions: [] });
});

test("the desk trades none of them, they stop no other buy, and what a short brought in is not spent", async () => {
  const { desk } = await manual("10000", { ACME: flat(10), UP: flat(10) });
  for (let index = 0; index < 12; index++) await record(desk, "buy", `BOND${index}`, 700, 100, { kind: "bond" });
  await record(desk, "sell", "UP", 500, 10, { short: true });
  const ruling = async (side, symbol, more) => (await propose(desk, { side, symbol, quantity: 1000, ...more })).risk;
  for (const [side, symbol] of [
    ["sell", "BOND1"],
    ["buy", "BOND1"],
    ["buy", "UP"],
    ["sell", "UP"],
  ])
    expect((await ruling(side, symbol, side === "buy" && { stop: "9.5" })).findings.map(({ code }) => code)).toContain(
      "NOT_TRADED",
    );
  await expect(protect(desk, { symbol: "BOND1", stop: "90" })).rejects.toMatchObject({ code: "NOT_TRADED" });
  // Of 6,600 in cash, 5,000 is owed and 1,000 is the buffer.
  expect((await propose(desk, { side: "buy", symbol: "ACME", quantity: 1000, stop: "9.5" })).ticket.quantity).toBe(
    "60",
  );
  expect((await runCommittee(desk, {})).tickets.filter(({ symbol }) => /BOND|UP/.test(symbol))).toEqual([]);
});
