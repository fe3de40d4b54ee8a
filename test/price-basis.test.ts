import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sourcedPrices } from "../src/adapters/prices/sourced-prices.ts";
import { backtest } from "../src/desk/backtests/backtest.ts";
import { facts } from "../src/desk/market/facts.ts";
import { propose } from "../src/desk/orders/propose.ts";
import { reject } from "../src/desk/orders/tickets.ts";
import { runCommittee } from "../src/desk/runs/run-committee.ts";
import { scorecard } from "../src/desk/scorecard/scorecard.ts";
import { splitBars } from "../src/domain/market/bars.ts";
import { asOfInstant } from "../src/domain/market/calendar.ts";
import { dayOf } from "../src/domain/time.ts";
import { deposit, performance, recordIncome, recordOpening, recordSplit, recordTrade } from "../src/index.ts";
import { barsOf, csvOf, randomBars } from "./support/bars.ts";
import { testDesk, trade } from "./support/desk.ts";
import { freshStatus } from "./support/fresh.ts";
import { deskOnFiles } from "./support/price-files.ts";
import { dataPath, noData } from "./support/shared-data.ts";
import { chartOf, serveCharts } from "./support/yahoo-charts.ts";

const START = { start: "2024-01-02" };
const times = (count, price) => Array(count).fill(price);
const flat = (...closes) => csvOf(barsOf(closes.flat(), START));
const manualDesk = (files, day = "2024-06-28") => deskOnFiles(files, { broker: "manual", day });

/** Ten shares at 100, a second deposit, and a split on 2024-03-01, which is the 42nd session. */
async function holdThroughSplit(desk, ratio = "10:1", { bought = true } = {}) {
  await deposit(desk, { amount: "1000", date: "2024-01-02" });
  const shares = { symbol: "ZZS", quantity: "10", date: "2024-01-03" };
  await (bought
    ? recordTrade(desk, { ...shares, side: "buy", price: "100" })
    : recordOpening(desk, { ...shares, price: "3" }));
  await deposit(desk, { amount: "1000", date: "2024-02-01" });
  if (ratio) await recordSplit(desk, { symbol: "ZZS", ratio, date: "2024-03-01" });
}

describe("a plain file, and books that hold a split", () => {
  test.each([
    ["adjusted", flat(times(124, 10)), "10:1", true],
    ["adjusted, with no trade to tell", flat(times(124, 10)), "10:1", false],
    ["as traded", flat(times(41, 100), times(83, 10)), "10:1", true],
    ["as traded, with the split booked two days early", flat(times(43, 100), times(81, 10)), "10:1", false],
    ["adjusted for a reverse split", flat(times(124, 500)), "1:5", true],
    ["as traded through a reverse split of 1:100", flat(times(41, 100), times(83, 10_000)), "1:100", true],
    ["adjusted, and ending before the split", flat(times(30, 10)), "10:1", true],
    ["as traded, and ending before the split", flat(times(30, 100)), "10:1", true],
  ])("%s, a price that never moves returns nothing", async (_, file, ratio, bought) => {
    const { desk, clock } = await manualDesk({ ZZS: file });
    await holdThroughSplit(desk, ratio, { bought });
    const { twr, maxDrawdown } = await performance(desk, {});
    expect([twr + 0, Math.abs(maxDrawdown)]).toEqual([0, 0]);
    clock.set("2024-01-31");
    expect((await freshStatus(desk)).positions).toMatchObject([{ quantity: "10", price: "100" }]);
  });

  test("where nothing tells the basis, the value is unknown and the cause is named", async () => {
    const { desk } = await manualDesk({ ZZS: flat(times(30, 10)) });
    await holdThroughSplit(desk, "10:1", { bought: false });
    const { equity, warnings } = await freshStatus(desk);
    expect(equity).toBeNull();
    expect(warnings.join()).toContain(
      "Nothing tells whether ZZS.csv is adjusted for the 10:1 split of ZZS on 2024-03-01",
    );
  });

  test("a slight split that nothing tells leaves today's price, and no earlier one", async () => {
    const { desk } = await manualDesk({ ZZS: csvOf(randomBars({ count: 124, ...START })) });
    await holdThroughSplit(desk, "21:20", { bought: false });
    expect((await freshStatus(desk)).equity).not.toBeNull();
    expect((await facts(desk, { symbol: "ZZS" })).bars).toBe(83);
    expect((await performance(desk, {})).warnings.join()).toContain("Nothing tells");
  });

  test("a file adjusted for a split that the books lack is refused until it is recorded", async () => {
    const { desk } = await manualDesk({ ZZS: flat(times(124, 10)) });
    await holdThroughSplit(desk, null);
    const { equity, warnings } = await freshStatus(desk);
    expect([equity, warnings.join()]).toEqual([null, expect.stringContaining("record split ZZS 10:1 --date DATE")]);
    await recordSplit(desk, { symbol: "ZZS", ratio: "10:1", date: "2024-03-01" });
    expect((await freshStatus(desk)).equity).toBe("2000");
  });

  test("a holding that was sold before the split keeps its worth while it was held", async () => {
    const { desk } = await manualDesk({ ZZS: flat(times(124, 10)) });
    await holdThroughSplit(desk, null);
    await recordTrade(desk, { symbol: "ZZS", side: "sell", quantity: "10", price: "100", date: "2024-02-15" });
    const { twr, maxDrawdown } = await performance(desk, {});
    expect([twr + 0, Math.abs(maxDrawdown)]).toEqual([0, 0]);
  });

  test("a paper stop does not fire when the file is downloaded anew after a split", async () => {
    const { desk, clock, save } = await deskOnFiles({ ZZS: flat(100, 100) }, { day: "2024-01-03", cash: "10000" });
    await trade(desk, "buy", "ZZS", "10", { stop: "95" });
    save("ZZS", flat(times(5, 25)));
    clock.set("2024-01-08");
    expect((await freshStatus(desk)).warnings.join()).toContain("record split ZZS 4:1");
    await recordSplit(desk, { symbol: "ZZS", ratio: "4:1", date: "2024-01-05" });
    expect(await freshStatus(desk)).toMatchObject({ equity: "10000", positions: [{ quantity: "40", stop: "23.75" }] });
  });

  test.skipIf(noData)("NVDA, bought before its split of 2024, on a file adjusted for it", async () => {
    const { desk } = await manualDesk({ NVDA: readFileSync(dataPath("bars", "NVDA.csv")) }, "2024-12-06");
    await deposit(desk, { amount: "5000", date: "2024-01-02" });
    await recordTrade(desk, { symbol: "NVDA", side: "buy", quantity: "10", price: "481.68", date: "2024-01-02" });
    await deposit(desk, { amount: "5000", date: "2024-03-01" });
    await recordSplit(desk, { symbol: "NVDA", ratio: "10:1", date: "2024-06-10" });
    expect((await performance(desk, {})).twr).toBeCloseTo((8396.5 / 5000) * (19405.96 / 13396.5) - 1, 3);
  });
});

/** One seeded history in each vendor's layout. It splits on bar 60, and pays 1.5% on bars 30 and 90. */
function vendorFiles(seed, ratio) {
  const adjusted = randomBars({ seed, count: 120, ...START });
  const traded = splitBars(adjusted, 1 / ratio, 60);
  const paid = (bars, at) => (at === 30 || at === 90 ? 0.015 * bars.close[at - 1] : 0);
  const full = (at) => 0.985 ** (Number(at < 30) + Number(at < 90));
  const file = (header, bars, scale, more = () => []) => {
    const prices = (at) => [bars.open, bars.high, bars.low, bars.close].map((column) => column[at] * scale(at));
    const rows = Array.from(bars.days, (day, at) => [dayOf(day), ...prices(at), ...more(at)].join());
    return [`Date,Open,High,Low,Close${header}`, ...rows].join("\n");
  };
  const [one, adjClose, split] = [() => 1, (at) => adjusted.close[at] * full(at), (at) => (at === 60 ? ratio : 0)];
  const told = [
    file(",divCash,splitFactor", traded, one, (at) => [paid(traded, at), split(at) || 1]),
    file(",Adj Close", traded, one, (at) => [adjClose(at)]),
    file(",Adj Close,Dividends,Stock Splits", adjusted, one, (at) => [adjClose(at), paid(adjusted, at), split(at)]),
    file(",Dividends,Stock Splits", adjusted, full, (at) => [paid(adjusted, at), split(at)]),
  ];
  const untold = [
    file(",Adj Close", adjusted, one, (at) => [adjClose(at)]),
    file("", traded, one),
    file("", adjusted, one),
    file("", adjusted, full),
  ];
  const cut = (count) => csvOf({ ...traded, days: traded.days.subarray(0, count) });
  return { told, untold, cut, traded, paid: (at) => paid(traded, at), day: (at) => dayOf(traded.days[at]) };
}

const histories = [fc.nat(1e6), fc.constantFrom(2, 3, 1.5, 7, 0.25)];

test("the books' returns agree on a history as traded, split-adjusted and fully adjusted", async () => {
  const property = fc.asyncProperty(...histories, async (seed, ratio) => {
    const { told, untold, traded, paid, day } = vendorFiles(seed, ratio);
    const results = [];
    for (const file of [...told, ...untold]) {
      const { desk, clock } = await manualDesk({ ACME: file }, day(119));
      const [symbol, dividend] = [
        "ACME",
        (at, shares) => ({ kind: "dividend", symbol, amount: (paid(at) * shares).toFixed(2), date: day(at) }),
      ];
      await deposit(desk, { amount: "50000", date: day(0) });
      await recordTrade(desk, { symbol, side: "buy", quantity: "40", price: traded.close[5].toFixed(4), date: day(5) });
      await recordIncome(desk, dividend(30, 40));
      await deposit(desk, { amount: "30000", date: day(45) });
      await recordSplit(desk, { symbol, ratio: `${4 * ratio}:4`, date: day(60) });
      await recordIncome(desk, dividend(90, 40 * ratio));
      const whole = await performance(desk, {});
      clock.set(day(50));
      results.push([whole.twr, whole.maxDrawdown, (await performance(desk, {})).twr]);
    }
    for (const result of results)
      for (const [at, figure] of result.entries()) expect(figure).toBeCloseTo(results[0][at], 5);
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test("no result sees a later split or dividend", async () => {
  const figuresOf = async (file, day) => {
    const { desk } = await manualDesk({ ACME: file }, day);
    const { close, indicators } = await facts(desk, { symbol: "ACME" });
    const { splits, dividends } = await desk.prices.history("ACME", desk.clock.now());
    return {
      figures: [close, indicators.sma20, indicators.atr14],
      splits,
      dividends: dividends.map((each) => each.day),
    };
  };
  const property = fc.asyncProperty(...histories, fc.integer({ min: 21, max: 59 }), async (seed, ratio, at) => {
    const { told, cut, day } = vendorFiles(seed, ratio);
    const then = await figuresOf(cut(at + 1), day(at));
    for (const file of told) {
      const { figures, ...actions } = await figuresOf(file, day(at));
      expect(actions).toEqual({ splits: [], dividends: at >= 30 ? [day(30)] : [] });
      for (const [index, figure] of figures.entries()) expect(figure).toBeCloseTo(then.figures[index], 5);
    }
  });
  await fc.assert(property, { seed: 2, numRuns: 10 });
});

test.skipIf(noData)("a paper desk holds AAPL through two splits with its stop, and is paid each dividend", async () => {
  const file = readFileSync(dataPath("as-traded", "AAPL.csv"), "utf8");
  const { desk, clock } = await deskOnFiles({ AAPL: file }, { day: "2014-04-14", cash: "100000" });
  await trade(desk, "buy", "AAPL", "10", { stop: "490" });
  for (const day of ["2014-06-06", "2014-06-09", "2017-01-03", "2020-12-11"]) {
    clock.set(day);
    await freshStatus(desk);
  }
  const owed = file
    .split("\n")
    .map((line) => line.split(","))
    .filter((cells) => cells[0] > "2014-04-14" && cells[7] > 0)
    .map(([day, ...cells]) => cells[6] * (day < "2014-06-09" ? 10 : day < "2020-08-31" ? 70 : 280));
  const paid = (await desk.journal.entries()).filter(({ type }) => type === "income").map(({ amount }) => amount);
  expect(paid).toEqual(owed.reverse().map((amount) => String(Number(amount.toFixed(2)))));
  expect(paid).toHaveLength(27);
  expect((await freshStatus(desk)).positions).toMatchObject([
    { quantity: "280", stop: "17.5", protection: "protected" },
  ]);
});

test.each([
  ["in pounds", 5.09],
  ["whose close is far under its low", { open: 500, high: 505, low: 498, close: 250 }],
])("a bar %s fills no stop and latches no halt, and status names it", async (_, bad) => {
  const files = { "VOD.L": flat(500, 500, bad, 510) };
  const { desk, clock } = await deskOnFiles(files, { day: "2024-01-03", cash: "10000", currency: "GBP" });
  await trade(desk, "buy", "VOD.L", "280", { stop: "4.75" });
  for (const day of ["2024-01-04", "2024-01-05"]) {
    clock.set(day);
    const { halted, positions, warnings } = await freshStatus(desk);
    expect([halted, positions]).toMatchObject([null, [{ quantity: "280", protection: "protected" }]]);
    expect(warnings.join()).toContain("The bar of 2024-01-04 for VOD.L");
  }
});

test("a paper holding that was bought at a split-adjusted price is not split again", async () => {
  const { desk, clock, save } = await deskOnFiles({ ZZS: flat(25, 25) }, { day: "2024-01-03", cash: "10000" });
  await trade(desk, "buy", "ZZS", "40", { stop: "24" });
  save("ZZS", "Date,Close,Stock Splits\n2024-01-02,25,0\n2024-01-03,25,0\n2024-01-04,25,4\n");
  clock.set("2024-01-04");
  expect(await freshStatus(desk)).toMatchObject({ equity: "10000", positions: [{ quantity: "40", stop: "24" }] });
});

test("a spin-off that the feed lists as a split stops no buying, and is settled by booking it", async () => {
  const bars = barsOf(times(10, 80), START);
  const market = { GE: { bars, splits: [{ day: "2024-01-08", to: "1253", from: "1000" }] }, GEV: bars, ACME: bars };
  const { desk } = await testDesk({ market, broker: "manual", cash: "100000", day: "2024-01-12" });
  await recordTrade(desk, { symbol: "GE", side: "buy", quantity: "100", price: "100.24", date: "2024-01-03" });
  const { warnings } = await freshStatus(desk);
  expect(warnings).toEqual([expect.stringContaining("record spin-off GE NEW SHARES --date 2024-01-08")]);
  expect((await propose(desk, { side: "buy", symbol: "ACME", quantity: "10", stop: "76" })).risk.decision).toBe(
    "APPROVE",
  );
  const spinOff = {
    type: "spin-off",
    symbol: "GE",
    into: "GEV",
    to: "1",
    from: "4",
    costShare: "0.2",
    source: "owner",
  };
  await desk.journal.transact(() => [{ ...spinOff, effectiveAt: "2024-01-08T15:00:00.000Z" }]);
  expect(await freshStatus(desk)).toMatchObject({ warnings: [], positions: [{ quantity: "100" }, { quantity: "25" }] });
});

test("a split that a statement dates before the feed does is no spike in the returns", async () => {
  const market = { ZZS: { bars: barsOf(times(124, 10), START), splits: [{ day: "2024-03-04", to: "10", from: "1" }] } };
  const { desk } = await testDesk({ market, broker: "manual", day: "2024-06-28" });
  await holdThroughSplit(desk);
  expect(Math.abs((await performance(desk, {})).maxDrawdown)).toBe(0);
});

test("a run and a backtest name the bar that they did without", async () => {
  const closes = [...times(30, 50), { open: 50, high: 51, low: 49, close: 70 }, ...times(30, 50)];
  const { desk } = await deskOnFiles({ ACME: flat(closes) }, { day: "2024-03-28" });
  const named = "The bar of 2024-02-14 for ACME, from ACME.csv, is set aside";
  expect((await runCommittee(desk, { symbols: ["ACME"] })).warnings.join()).toContain(named);
  expect((await backtest(desk, { strategy: "mean-reversion", symbols: ["ACME"] })).assumptions.join()).toContain(named);
});

test("the odds count dividends, so a price that only pays itself out has made no loss", async () => {
  const bars = barsOf(Array.from({ length: 300 }, (_, at) => 100 - at / 10));
  const dividends = Array.from(bars.days, (day) => ({ day: dayOf(day), amount: "0.11" }));
  const { desk } = await testDesk({ market: { PAYS: { bars, dividends }, FALLS: bars } });
  const chanceOfLoss = async (symbol) => (await facts(desk, { symbol })).odds[0].base.pBelow;
  expect([await chanceOfLoss("PAYS"), await chanceOfLoss("FALLS")]).toEqual([0, 1]);
});

test("the scorecard takes a price that fell by its dividend as no change", async () => {
  const bars = barsOf([...times(30, 100), ...times(30, 90)]);
  const dividends = [{ day: dayOf(bars.days[30]), amount: "10" }];
  const { desk, clock } = await testDesk({ market: { ACME: { bars, dividends } }, day: dayOf(bars.days[25]) });
  const { ticket } = await propose(desk, { side: "buy", symbol: "ACME", quantity: "10", stop: "95" });
  await reject(desk, { id: ticket.id });
  clock.set(dayOf(bars.days[59]));
  expect((await scorecard(desk, {})).windows[1].rejections[0].saved).toBeCloseTo(0, 10);
});

test("Yahoo's bar in pounds among pence is set aside on its day, and repaired after it", async () => {
  const chart = chartOf(barsOf([500, 505, 5.09, 510], START), {
    currency: "GBp",
    exchangeTimezoneName: "Europe/London",
  });
  await serveCharts({ "VOD.L": chart });
  const closesOn = async (day) => [...(await sourcedPrices().history("VOD.L", asOfInstant(day))).bars.close];
  expect(await closesOn("2024-01-04")).toEqual([5, 5.05]);
  expect(await closesOn("2024-01-05")).toEqual([5, 5.05, expect.closeTo(5.09, 9), 5.1]);
});
