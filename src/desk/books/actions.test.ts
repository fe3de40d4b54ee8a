import { expect, test } from "vitest";
import { barsOf } from "../../../test/support/bars.ts";
import { testDesk, yes } from "../../../test/support/desk.ts";
import { liveOrders } from "../../domain/orders/order-book.ts";
import { status } from "../account/status.ts";
import { protect } from "../orders/protect.ts";
import {
  recordCashInLieu,
  recordMerger,
  recordReinvestment,
  recordRename,
  recordReturnOfCapital,
  recordSpinOff,
  recordSplit,
  recordStockDividend,
} from "./actions.ts";
import { recordSettlement } from "./amend.ts";
import { history } from "./history.ts";
import { recordOpening, recordRemoval, recordTrade, recordTransfer } from "./holdings.ts";
import { lots } from "./lots.ts";
import { performance } from "./performance.ts";
import { reverse } from "./reverse.ts";

const [MONDAY, TUESDAY, WEDNESDAY] = ["2024-03-25", "2024-03-26", "2024-03-27"];

/** 1,000 paid in and spent on OLD on Monday. Prices run through Thursday, which is today. */
async function holding(quantity, closes, more = {}) {
  const market = Object.fromEntries(
    Object.entries({ SPY: [1, 1, 1, 1], ...closes }).map(([symbol, row]) => [symbol, barsOf(row)]),
  );
  const { desk, clock } = await testDesk({ broker: "manual", cash: "1000", market, ...more });
  await recordTrade(desk, { side: "buy", symbol: "OLD", quantity, price: 1000 / quantity, date: MONDAY });
  return { desk, clock, market };
}

const lotsOf = async (desk) =>
  (await lots(desk, {})).lots.map(({ symbol, quantity, cost, acquired }) =>
    [symbol, quantity, cost, acquired].join(" "),
  );
const UNMOVED = { netDeposits: "1000", profit: "0", twr: expect.closeTo(0, 9), maxDrawdown: expect.closeTo(0, 9) };

test("a spin-off divides cost by market value, keeps the date, and is no gain, loss or deposit", async () => {
  const { desk, clock } = await holding(10, { OLD: [100, 100, 80, 80], KID: [40, 40] });
  await expect(recordSpinOff(desk, { symbol: "OLD", into: "KID", received: 5 })).rejects.toThrow("--date");
  const { entry } = await recordSpinOff(desk, { symbol: "OLD", into: "KID", received: 5, date: WEDNESDAY });
  expect(await lotsOf(desk)).toEqual([`KID 5 200 ${MONDAY}`, `OLD 10 800 ${MONDAY}`]);
  expect(await performance(desk, {})).toMatchObject({
    ...UNMOVED,
    holdings: [
      { profit: "0", twr: 0 },
      { profit: "0", twr: 0 },
    ],
  });
  expect((await history(desk, { symbol: "KID" })).entries).toMatchObject([{ type: "spin-off" }]);
  clock.set(WEDNESDAY);
  expect(await status(desk, {})).toMatchObject({ equity: "1000", dayGain: "0" });
  clock.set("2024-03-28");

  await recordTrade(desk, { side: "sell", symbol: "KID", quantity: 5, price: 40, date: WEDNESDAY });
  await recordSettlement(desk, { seq: entry.seq, costShare: "25%" });
  expect(await lotsOf(desk)).toEqual([`OLD 10 750 ${MONDAY}`]);
  expect((await status(desk, {})).realizedGain).toBe("-50");
});

test("with no prices a spin-off needs the issuer's figure, and can be reversed", async () => {
  const { desk } = await holding(10, { OLD: [100, 100, 80, 80] });
  const terms = { symbol: "OLD", into: "KID", ratio: "1:4", date: WEDNESDAY };
  await expect(recordSpinOff(desk, terms)).rejects.toMatchObject({ code: "COST_SHARE_NEEDED" });
  const { entry } = await recordSpinOff(desk, { ...terms, costShare: "20%" });
  expect(await lotsOf(desk)).toEqual([`KID 2.5 200 ${MONDAY}`, `OLD 10 800 ${MONDAY}`]);
  await reverse(desk, { seq: entry.seq });
  expect(await lotsOf(desk)).toEqual([`OLD 10 1000 ${MONDAY}`]);
});

test.each([
  ["shares", { into: "NEW", received: 50 }, [`NEW 50 1000 ${MONDAY}`], "0"],
  ["cash", { cash: 1200 }, [], "200"],
  ["both", { into: "NEW", ratio: "1:4", cash: 600 }, [`NEW 25 500 ${MONDAY}`], "100"],
])("a merger for %s makes the 20%% that it paid, once", async (_, terms, left, realizedGain) => {
  const { desk } = await holding(100, { NEW: [24, 24, 24, 24] });
  for (const repeated of [false, true])
    expect(await recordMerger(desk, { symbol: "OLD", ...terms, date: WEDNESDAY, key: "k" })).toMatchObject({
      repeated,
    });
  expect(await lotsOf(desk)).toEqual(left);
  expect(await status(desk, {})).toMatchObject({ equity: "1200", realizedGain });
  const result = await performance(desk, {});
  expect(result).toMatchObject({ netDeposits: "1000", profit: "200", twr: expect.closeTo(0.2, 9), cashProfit: "0" });
  expect(result.holdings[0]).toMatchObject({ symbol: "OLD", held: false, profit: "200" });
});

test("a merger into another currency's shares keeps the cost that was paid", async () => {
  const { desk } = await holding(100, { "NEW.DE": [16, 16, 16, 16], "EURUSD=X": [1.25, 1.25, 1.25, 1.25] });
  await recordMerger(desk, { symbol: "OLD", into: "NEW.DE", received: 50, date: WEDNESDAY });
  expect((await status(desk, {})).positions).toMatchObject([{ currency: "EUR", costBasis: "800", baseCost: "1000" }]);
  expect(await performance(desk, {})).toMatchObject(UNMOVED);
});

test("a renamed holding keeps its lots and its past, though another company now has the old ticker", async () => {
  const { desk } = await holding(10, { OLD: [60, 60, 60, 60], NEW: [100, 90, 100, 110] });
  await recordRename(desk, { symbol: "OLD", into: "NEW" });
  expect(await lotsOf(desk)).toEqual([`NEW 10 1000 ${MONDAY}`]);
  expect((await status(desk, {})).dayGain).toBe("100");
  expect(await performance(desk, {})).toMatchObject({
    maxDrawdown: expect.closeTo(-0.1, 9),
    holdings: [{ symbol: "NEW", profit: "100", twr: expect.closeTo(0.1, 9) }],
  });
});

test("cash in lieu is a sale of the fraction that a reverse split left", async () => {
  const { desk } = await holding(25, {});
  await expect(recordCashInLieu(desk, { symbol: "OLD", amount: 225 })).rejects.toThrow("no fraction");
  await recordSplit(desk, { symbol: "OLD", ratio: "1:10", date: TUESDAY });
  await recordCashInLieu(desk, { symbol: "OLD", amount: 225 });
  expect(await lotsOf(desk)).toEqual([`OLD 2 800 ${MONDAY}`]);
  expect((await lots(desk, {})).sales).toMatchObject([{ cause: "cash-in-lieu", quantity: "0.5", gain: "25" }]);
});

test("a return of capital lowers each share's cost alike, and past a lot's cost is a gain", async () => {
  const { desk } = await holding(100, { OLD: [10, 10, 10, 10] });
  await recordOpening(desk, { symbol: "OLD", quantity: 100, price: "0.4", acquired: "2001-05-01", date: MONDAY });
  await expect(recordReturnOfCapital(desk, { symbol: "OLF", amount: 200 })).rejects.toMatchObject({ code: "NOT_HELD" });
  await recordReturnOfCapital(desk, { symbol: "OLD", amount: 200 });
  expect(await lotsOf(desk)).toEqual(["OLD 100 0 2001-05-01", `OLD 100 900 ${MONDAY}`]);
  expect(await status(desk, {})).toMatchObject({ cash: { USD: "200" }, realizedGain: "60" });
});

test("a reinvested dividend opens a lot, and a stock dividend spreads the old ones", async () => {
  const { desk } = await holding(10, { OLD: [100, 100, 100, 50] });
  await recordReinvestment(desk, { symbol: "OLD", quantity: "0.5", amount: 60, withholding: 10, date: TUESDAY });
  await recordStockDividend(desk, { symbol: "OLD", quantity: "10.5" });
  expect(await lotsOf(desk)).toEqual([`OLD 20 1000 ${MONDAY}`, `OLD 1 50 ${TUESDAY}`]);
  expect(await performance(desk, {})).toMatchObject({
    equity: "1050",
    netDeposits: "1000",
    holdings: [{ profit: "50" }],
  });
});

test("shares moved between own accounts keep their lots, and ones given away are a withdrawal", async () => {
  const { desk } = await holding(10, { OLD: [100, 100, 100, 100] });
  await expect(recordTransfer(desk, { symbol: "OLD", broker: "B", quantity: 11 })).rejects.toMatchObject({
    code: "OVERSELL",
  });
  await recordTransfer(desk, { symbol: "OLD", broker: "B" });
  expect((await status(desk, {})).positions).toMatchObject([{ broker: "B", costBasis: "1000" }]);
  expect(await performance(desk, {})).toMatchObject(UNMOVED);
  await recordRemoval(desk, { symbol: "OLD", quantity: 4 });
  expect(await performance(desk, {})).toMatchObject({ ...UNMOVED, netDeposits: "600" });
});

test("an action replaces the entries that stood for it, in their place, and reversing it brings them back", async () => {
  const { desk } = await holding(100, { NEW: [24, 24, 24, 24] });
  const out = await recordRemoval(desk, { symbol: "OLD", quantity: 100, date: WEDNESDAY });
  const back = await recordOpening(desk, { symbol: "NEW", quantity: 50, price: 20, date: WEDNESDAY });
  await recordTrade(desk, { side: "sell", symbol: "NEW", quantity: 10, price: 24, date: WEDNESDAY });
  const replaces = [out.entry.seq, back.entry.seq];
  const { entry, summary } = await recordMerger(desk, { symbol: "OLD", into: "NEW", received: 50, replaces });
  expect(summary).toContain("in place of: 100 OLD left the account");
  expect(await lotsOf(desk)).toEqual([`NEW 40 800 ${MONDAY}`]);
  expect((await performance(desk, {})).netDeposits).toBe("1000");
  await expect(recordMerger(desk, { symbol: "OLD", cash: 1, replaces })).rejects.toMatchObject({
    code: "UNKNOWN_ENTRY",
  });
  await reverse(desk, { seq: entry.seq });
  expect(await lotsOf(desk)).toEqual([`NEW 40 800 ${WEDNESDAY}`]);
});

async function withStop(broker) {
  const market = { SPY: barsOf([1, 1]), OLD: barsOf([100, 100]), KID: barsOf([8]), NEW: barsOf([50, 50]) };
  const { desk, clock } = await testDesk({ broker, cash: "100000", market, day: WEDNESDAY });
  await recordOpening(desk, { symbol: "OLD", quantity: 10, price: 100 });
  await yes(desk, (await protect(desk, { symbol: "OLD", stop: "93" })).ticket);
  clock.set("2024-03-28");
  return desk;
}

const RESHAPES = [
  ["OLD", (desk) => recordSpinOff(desk, { symbol: "OLD", into: "KID", received: 5 })],
  ["NEW", (desk) => recordMerger(desk, { symbol: "OLD", into: "NEW", received: 20 })],
  ["NEW", (desk) => recordRename(desk, { symbol: "OLD", into: "NEW" })],
];

test.each(["paper", "manual"].flatMap((broker) => RESHAPES.map((reshape) => [broker, ...reshape])))(
  "on a %s desk no stop outlives the shares that it was set for, and %s is unprotected until it has a new one",
  async (broker, symbol, reshape) => {
    const desk = await withStop(broker);
    const stopOf = async () => (await status(desk, {})).positions.find((held) => held.symbol === symbol).stop;
    expect((await reshape(desk)).warnings.join()).toContain(`protect ${symbol} --stop`);
    expect(liveOrders((await desk.journal.read()).orders)).toEqual([]);
    expect([await stopOf(), (await status(desk, {})).unprotected.includes(symbol)]).toEqual([null, true]);
    await yes(desk, (await protect(desk, { symbol, stop: "45" })).ticket);
    expect([await stopOf(), (await status(desk, {})).unprotected.includes(symbol)]).toEqual(["45", false]);
  },
);

test("a spin-off that was booked as the feed's split is not booked twice", async () => {
  const { desk } = await holding(10, { OLD: [100, 100, 80, 80], KID: [40, 40] });
  const { entry } = await recordSplit(desk, { symbol: "OLD", ratio: "1253:1000", date: WEDNESDAY });
  const terms = { symbol: "OLD", into: "KID", ratio: "1:2", date: WEDNESDAY };
  await expect(recordSpinOff(desk, terms)).rejects.toThrow("as a 1253:1000 split");
  await recordSpinOff(desk, { ...terms, replaces: [entry.seq] });
  expect((await status(desk, {})).positions).toMatchObject([{ quantity: "5" }, { quantity: "10" }]);
});
