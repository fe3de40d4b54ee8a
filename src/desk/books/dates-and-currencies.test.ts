import { expect, test } from "vitest";
import { barsOf } from "../../../test/support/bars.ts";
import { testClock, testDesk } from "../../../test/support/desk.ts";
import { report as lotsReport } from "../../documents/lots.ts";
import { callReport } from "../../documents/report.ts";
import { status } from "../account/status.ts";
import { recordCurrency } from "./amend.ts";
import { deposit, recordExchange } from "./cash.ts";
import { history } from "./history.ts";
import { recordOpening, recordPrice, recordTrade } from "./holdings.ts";
import { lots } from "./lots.ts";
import { performance } from "./performance.ts";

const flat = (price) => barsOf(Array(5).fill(price));
const yuanDesk = (market, more) =>
  testDesk({ broker: "manual", cash: "100000", currency: "CNY", market: { "USDCNY=X": flat(7), ...market }, ...more });
const runningClock = (at, timeZone) => ({ ...testClock(at), pinned: false, timeZone: () => timeZone });
const datesOf = async (desk) => (await history(desk, {})).entries.slice(1).map(({ date }) => date);

test("the day's gain counts the currency, on shares and on cash", async () => {
  const { desk } = await yuanDesk({ "USDCNY=X": barsOf([7, 7, 7.1]), ACME: barsOf([100, 100, 99]) });
  await recordExchange(desk, {
    amount: 77000,
    currency: "CNY",
    toAmount: 11000,
    toCurrency: "USD",
    date: "2024-03-26",
  });
  await recordTrade(desk, { side: "buy", symbol: "ACME", quantity: 100, price: 100, date: "2024-03-26" });
  expect(await status(desk, {})).toMatchObject({ equity: "100390", dayGain: "390" });
});

test("a stale rate is reported with its own date, not the share's", async () => {
  const { desk } = await yuanDesk({ "USDCNY=X": barsOf([7, 7], { end: "2024-03-01" }), ACME: flat(100) });
  await recordOpening(desk, { symbol: "ACME", quantity: 1, price: 100, currency: "USD", rate: 7 });
  expect((await status(desk, {})).warnings).toEqual([
    "The rate from USD to CNY is out of date: it is from 2024-03-01.",
  ]);
});

test.each([
  ["the setting", { timezone: "Asia/Shanghai" }, "America/Chicago", "2024-03-28"],
  ["the machine", {}, "Asia/Tokyo", "2024-03-28"],
  ["a machine that does not say", {}, undefined, "2024-03-27"],
])("an entry has the owner's date, as told by %s", async (_, settings, machine, date) => {
  const { desk } = await yuanDesk(
    { "600519.SS": flat(100) },
    { settings, ports: { clock: runningClock("2024-03-28T02:00:00.000Z", machine) } },
  );
  const buy = (more) => recordTrade(desk, { side: "buy", symbol: "600519.SS", quantity: 1, price: 100, ...more });
  await buy();
  await buy({ date: "2024-03-28" });
  await buy({ date: "2024-03-26" });
  await expect(buy({ date: "2024-03-29" })).rejects.toThrow("after the desk's date");
  expect(await datesOf(desk)).toEqual(["2024-03-26", date, "2024-03-28"]);
  expect((await lots(desk, {})).lots.at(-1)).toMatchObject({ acquired: "2024-03-28", daysHeld: 0 });
  expect((await status(desk, {})).positions).toMatchObject([{ quantity: "3" }]);
});

test("a price or rate recorded on an Asian morning counts at once", async () => {
  const { desk } = await yuanDesk({}, { ports: { clock: runningClock("2024-03-28T02:00:00.000Z", "Asia/Shanghai") } });
  await recordPrice(desk, { symbol: "AUDCNY=X", price: "4.7" });
  await recordOpening(desk, { symbol: "MINE", quantity: 10, price: 5, currency: "AUD" });
  await recordPrice(desk, { symbol: "MINE", price: 6 });
  expect((await status(desk, {})).positions).toMatchObject([
    { baseCost: "235", baseValue: "282", priceDay: "2024-03-28" },
  ]);
});

test("yesterday in Auckland is booked while New York is still open, and stays before today", async () => {
  const clock = runningClock("2024-03-27T18:00:00.000Z", "Pacific/Auckland");
  const { desk } = await yuanDesk({}, { ports: { clock } });
  await deposit(desk, { amount: 2 });
  clock.set("2024-03-27T18:05:00.000Z");
  await deposit(desk, { amount: 1, date: "2024-03-27" });
  expect(await datesOf(desk)).toEqual(["2024-03-27", "2024-03-28"]);
});

test("performance starts when the desk opened, or at --from, and splits by year", async () => {
  const rising = barsOf(
    Array.from({ length: 40 }, (_, index) => 100 + index),
    { start: "2023-12-01" },
  );
  const { desk, clock } = await testDesk({
    broker: "manual",
    cash: "1100",
    day: "2023-12-01",
    market: { SPY: rising, ACME: rising },
  });
  clock.set("2024-01-30");
  await recordTrade(desk, { side: "buy", symbol: "ACME", quantity: 10, price: 110, date: "2023-12-15" });
  const near = (value) => expect.closeTo(value, 9);
  expect(await performance(desk, {})).toMatchObject({
    from: "2023-12-01",
    benchmark: { twr: near(0.39) },
    years: [
      { year: 2023, profit: "90", twr: near(9 / 110), benchmark: near(0.19) },
      { year: 2024, profit: "200", twr: near(20 / 119), benchmark: near(20 / 119) },
    ],
  });
  await deposit(desk, { amount: 500 });
  expect(await performance(desk, { from: "2024-01-01" })).toMatchObject({
    startEquity: "1190",
    netDeposits: "500",
    profit: "200",
    twr: near(20 / 119),
    benchmark: { profit: "200" },
    holdings: [{ symbol: "ACME", profit: "200", twr: near(20 / 119) }],
  });
  expect(await performance(desk, { from: "2020-01-01" })).toEqual(await performance(desk, {}));
  await expect(performance(desk, { from: "2024-02-01" })).rejects.toThrow("after the desk's date");
});

test("a code that is no currency is refused, unless the owner has recorded its rate", async () => {
  const { desk } = await yuanDesk({});
  await expect(deposit(desk, { amount: 5, currency: "UDS" })).rejects.toThrow("UDS is not a currency");
  await expect(recordExchange(desk, { amount: 7, currency: "CNY", toAmount: 1, toCurrency: "UDS" })).rejects.toThrow(
    "UDS",
  );
  await expect(testDesk({ currency: "UDS" })).rejects.toThrow("UDS is not a currency");
  await deposit(desk, { amount: 5, currency: "CNH" });
  await recordPrice(desk, { symbol: "BTCCNY=X", price: 500000 });
  expect((await deposit(desk, { amount: 1, currency: "BTC" })).entry.rate).toBe("500000");
});

test("a recorded price far from the market's is refused until the owner insists", async () => {
  const { desk } = await testDesk({ market: { KO: flat(59.94) } });
  await expect(recordPrice(desk, { symbol: "KO", price: 5994 })).rejects.toThrow("was 59.94 USD, far from yours");
  expect((await recordPrice(desk, { symbol: "KO", price: 5994, anyway: true })).warnings).toHaveLength(1);
});

test("gold is not taken for the US share of its name, and what was booked so can be put right", async () => {
  const { desk } = await yuanDesk({ GOLD: flat(17), "GC=F": flat(2200) });
  const gold = { symbol: "GOLD", quantity: 10, price: 480 };
  await expect(recordOpening(desk, gold)).rejects.toMatchObject({ code: "CURRENCY_NEEDED" });
  await recordOpening(desk, { ...gold, currency: "USD" });
  await recordOpening(desk, gold);
  desk.settings.assets.GOLD = { currency: "CNY" };
  expect(await status(desk, {})).toMatchObject({
    unrealizedGain: null,
    warnings: [expect.stringContaining("record currency GOLD CNY")],
  });
  expect((await recordCurrency(desk, { symbol: "GOLD", currency: "CNY" })).summary).toBe(
    "Moved 2 entries of GOLD from USD to CNY",
  );
  expect((await status(desk, {})).positions).toMatchObject([{ currency: "CNY", quantity: "20", baseCost: "9600" }]);
  await expect(recordCurrency(desk, { symbol: "GOLD", currency: "CNY" })).rejects.toThrow("No trade or opening");
});

test("lots sums a long list up, and gives it all when asked", async () => {
  const { desk } = await testDesk({ broker: "manual", market: { ACME: flat(11) } });
  const lot = {
    type: "opening",
    symbol: "ACME",
    quantity: "1",
    price: "10",
    currency: "USD",
    rate: "1",
    source: "owner",
  };
  await desk.journal.transact(() => Array(70).fill(lot));
  expect((await callReport(lotsReport, desk, {})).result).toMatchObject({
    summed: true,
    lots: [],
    holdings: [{ lots: 70, cost: "700", gain: "70" }],
  });
  expect((await lots(desk, {})).lots).toHaveLength(70);
});
