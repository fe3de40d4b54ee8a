import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { backtestOn } from "../../../test/support/backtests.ts";
import { barsOf, randomBars } from "../../../test/support/bars.ts";
import { dataPath, noData } from "../../../test/support/shared-data.ts";
import { bundledStrategy, historyOf, strategyOf } from "../../../test/support/strategies.ts";
import { countThrough, filterBars, sliceBars } from "../market/bars.ts";
import { sessionOn } from "../market/calendar.ts";
import { sum } from "../money/decimal.ts";
import { DEFAULT_CAPS } from "../settings/rules.ts";
import { heldByPlan } from "../strategy/plan.ts";
import { withParams } from "../strategy/strategy.ts";
import { dayNumber, dayOf } from "../time.ts";
import { readBlend } from "./benchmark.ts";
import { readAxis } from "./grid.ts";

const monthly = (amount) => ({ amount, every: "month" });
const half = (rest = "rebalance: month") => strategyOf(`hold: { A: 50%, B: 50% }\n${rest}`);
/** 2024-01-31 is the third. */
const from29th = (rows) => barsOf(rows, { start: "2024-01-29" });
const ordersOf = ({ baskets }) =>
  baskets.map(({ date, why, orders }) => [
    date,
    why,
    ...orders.map((o) => `${o.side} ${o.quantity} ${o.symbol} ${o.price}`),
  ]);

test("a plan decides at its first close and at a month's last, and fills at the next open, sales first", () => {
  const result = backtestOn(half(), { A: from29th([90, 100, 150, 150]), B: from29th([50, 50, 50, 50]) });
  expect(ordersOf(result)).toEqual([
    ["2024-01-30", "weights", "buy 500 A 100", "buy 1000 B 50"],
    ["2024-02-01", "weights", "sell 83.3333 A 150", "buy 249.9999 B 50"],
  ]);
  expect(result).toMatchObject({ finalEquity: "125000", paidIn: "100000", plan: { share: 1 } });
  expect(result.weights[0]).toEqual({ date: "2024-01-31", weights: { A: 0.6, B: 0.4 } });
});

test("a band is read at the close, whatever the next open does", () => {
  const baskets = (close, open) =>
    backtestOn(half("rebalance: month\nband: 5%"), {
      A: from29th([100, 100, close, open]),
      B: from29th([50, 50, 50, 50]),
    }).baskets.length;
  expect([baskets(120, 150), baskets(150, 120)]).toEqual([1, 2]);
});

test("a deposit and a dividend buy what is underweight and sell nothing, and neither passes for a return", () => {
  const market = {
    A: from29th([100, 100, 150, 150, 150, 150]),
    B: { bars: from29th([50, 50, 50, 50, 49, 49]), dividends: [{ day: "2024-02-02", amount: "1" }] },
  };
  const result = backtestOn(half("rebalance: never"), market, { deposit: monthly("5000") });
  expect(ordersOf(result).slice(1)).toEqual([
    ["2024-02-01", "new-cash", "buy 100 B 50"],
    ["2024-02-05", "new-cash", "buy 22.4489 B 49"],
  ]);
  expect(result).toMatchObject({ paidIn: "105000", finalEquity: "130000", buyAndHold: { finalEquity: "130000" } });
  expect([result.metrics.totalReturn, result.buyAndHold.totalReturn]).toEqual(Array(2).fill(expect.closeTo(0.25, 12)));
});

test("XIRR is the rate at which what was paid in grows to the final equity", () => {
  const bars = randomBars({ count: 600 });
  const result = backtestOn(
    strategyOf("hold: [A]\nrebalance: never"),
    { A: bars },
    { cash: "0", deposit: monthly("500") },
  );
  const ends = [...bars.days].filter((day, at) => dayOf(day).slice(0, 7) !== dayOf(bars.days[at + 1] ?? 0).slice(0, 7));
  const grown = ends.reduce((all, day) => all + 500 * (1 + result.metrics.xirr) ** ((bars.days.at(-1) - day) / 365), 0);
  expect([result.period.from, +result.paidIn]).toEqual([dayOf(ends[0]), 500 * ends.length]);
  expect(grown).toBeCloseTo(+result.finalEquity, 1);
});

test("a withdrawal sells the most overweight, and the test ends when the money does", () => {
  const market = { A: from29th([100, 100, 150, ...Array(45).fill(150)]), B: from29th(Array(48).fill(50)) };
  const plan = half("rebalance: never");
  expect(ordersOf(backtestOn(plan, market, { withdraw: monthly("15000") }))[1]).toEqual([
    "2024-01-31",
    "raise",
    "sell 100.0001 A 150",
  ]);
  expect(backtestOn(plan, market, { withdraw: monthly("70000") })).toMatchObject({
    hasRunOut: true,
    period: { to: "2024-02-29" },
    withdrawn: "125000",
    finalEquity: "0",
    metrics: { totalReturn: expect.closeTo(0.25, 9), maxDrawdown: expect.closeTo(0, 9) },
    buyAndHold: { withdrawn: "125000" },
  });
});

test("a benchmark that runs out of money before the plan keeps its own return", () => {
  const market = { A: from29th([100, 100, 100, 100, 100]), B: from29th([50, 50, 25, 40, 40]) };
  const benchmark = { blend: readBlend("B"), isAskedFor: true };
  expect(backtestOn(strategyOf("hold: [A]"), market, { withdraw: monthly("70000"), benchmark })).toMatchObject({
    finalEquity: "30000",
    benchmark: { finalEquity: "0", withdrawn: "50000", totalReturn: expect.closeTo(-0.2, 9) },
  });
});

test("a blended benchmark goes back to its weights each month, and a plan's first weights never do", () => {
  const market = { A: from29th([100, 100, 200, { open: 200, close: 100 }]), B: from29th([50, 50, 50, 50]) };
  const result = backtestOn(half(), market, { benchmark: { blend: readBlend("50% a + B=50%"), isAskedFor: true } });
  expect(result).toMatchObject({
    finalEquity: "112500",
    benchmark: { name: "50% A + 50% B", finalEquity: "112500" },
    buyAndHold: { finalEquity: "100000" },
  });
  for (const text of ["A:60%,B", "A:60%,B:60%", "A:60,B:40", "A,A", "60%"])
    expect(() => readBlend(text)).toThrow("not a benchmark");
});

test("under the caps a basket waits out a day's loss, and strategies beside it get only what it leaves", () => {
  const caps = { ...DEFAULT_CAPS, cashBuffer: "0.01" };
  const flat = from29th(Array(6).fill(50));
  const crashed = backtestOn(half(), { A: from29th([100, 100, 80, 80, 80, 80]), B: flat }, { caps });
  expect(crashed.vetoes).toEqual([{ date: "2024-01-31", symbol: "A", codes: ["DAILY_LOSS_HALT"] }]);
  expect(crashed.baskets.map(({ date }) => date)).toEqual(["2024-01-30", "2024-02-02"]);

  const idea = strategyOf("enter: close > 0\nstop: 5%\nsize: all-in", "idea");
  const { trades } = backtestOn([half(), idea], { A: flat, B: flat, C: flat }, { caps, share: "0.9" });
  expect(trades.map(({ symbol, strategy, quantity }) => `${strategy} ${quantity} ${symbol}`)).toEqual([
    "trial 900 A",
    "trial 900 B",
    "idea 176 C",
  ]);
});

test("a ranking starts when it can be read, names what it left out, and cashes out what stops trading", () => {
  const [all, steady] = [
    randomBars({ count: 200, drift: 0.02 }),
    randomBars({ count: 200, seed: 2, volatility: 0.001 }),
  ];
  const market = { GONE: sliceBars(all, 0, 90), OLD: steady, YOUNG: sliceBars(steady, 150, 200) };
  const result = backtestOn(
    strategyOf("hold: [GONE, OLD, YOUNG]\ntop: 1\nrank: change(close, 20)\nrebalance: month"),
    market,
  );
  expect(result.period.from).toBe(dayOf(all.days[20]));
  expect(result.trades[0]).toMatchObject({ symbol: "GONE", reason: "plan", exitPrice: String(all.close[89]) });
  expect(result.assumptions.map(({ text }) => text).join()).toMatch(/starts on[\s\S]*too little history: .*YOUNG/);
});

test("a plan's foreign symbol is counted at each day's rate", () => {
  const market = { A: from29th(Array(4).fill(100)), B: { bars: from29th(Array(4).fill(50)), currency: "EUR" } };
  const rates = { EUR: (day) => (day < dayNumber("2024-01-31") ? 1 : 1.2) };
  expect(backtestOn(half("rebalance: never"), market, { rates }).finalEquity).toBe("110000");
  expect(() => backtestOn(half(), market)).toThrow("no past exchange rates");
});

test("riskOn is the macro formula's, from the prices that the desk reads", () => {
  const strategy = strategyOf("enter: close > 0\nsize: all-in\nrequires: [riskOn, daysToEarnings > 5]");
  const closes = (change) =>
    barsOf(Array.from({ length: 260 }, (_, at) => (at < 250 ? 100 - change * at * 0.01 : 100 + 9 * change)));
  const market = { ACME: barsOf(Array(30).fill(10)) };
  const references = [historyOf("SPY", closes(1)), historyOf("^VIX", closes(-1))];
  expect(backtestOn(strategy, market, { references })).toMatchObject({
    trades: [{ entryDate: dayOf(market.ACME.days[21]) }],
    withheld: 20,
    untested: ["daysToEarnings > 5"],
  });
  expect(backtestOn(strategy, market).untested).toEqual(["riskOn", "daysToEarnings > 5"]);
});

const CALENDARS = { A: "us", "B.L": "london", "C.T": "tokyo", Z: "us" };

const worldOf = (seed, count) =>
  Object.fromEntries(
    Object.entries(CALENDARS).map(([symbol, calendar], at) => {
      const all = randomBars({ seed: 4 * seed + at, count, price: 10 });
      const bars = filterBars(all, (bar) => sessionOn(dayOf(all.days[bar]), calendar));
      return [
        symbol,
        { bars, calendar, dividends: [70, 131, 220].map((bar) => ({ day: dayOf(bars.days[bar]), amount: "0.1" })) },
      ];
    }),
  );

const ROVING = [
  "top: 2\nrank: monthly(change(total, n))\nwhile: weekly(close > ema(4))\notherwise: Z\nrebalance: week",
  'weight: 1 / stddev(change(total, 1), 5 * n)\nwhile: of("B.L", monthly(total > sma(total, 2)))\notherwise: Z\nrebalance: month',
  'top: 1\nrank: monthly(rsi(n) - of("Z", weekly(change(high, 3))))\nwhile: close > 0\notherwise: Z\nrebalance: day\nband: 3%',
].map((rule) => strategyOf(`params: { n: 2 }\nhold: [A, B.L, C.T]\n${rule}`));

test("later bars never change an earlier weight or basket, and the gains add up to the equity", () => {
  let compared = 0;
  const property = fc.property(fc.nat(1e5), fc.nat(150), fc.nat(2), fc.boolean(), (seed, back, which, capped) => {
    const [world, other] = [worldOf(seed, 300), worldOf(seed + 1, 300)];
    const cut = dayNumber("2024-03-01") - back;
    for (const [symbol, { bars }] of Object.entries(other))
      for (const name of ["open", "high", "low", "close"])
        bars[name].set(world[symbol].bars[name].subarray(0, countThrough(bars, cut)));
    const study = { caps: capped ? DEFAULT_CAPS : null, slippageBps: 5, commission: "1", deposit: monthly("900") };
    const [before, after] = [world, other].map((market) => {
      const result = backtestOn(ROVING[which], market, { ...study, withdraw: { amount: "5000", every: "quarter" } });
      const gained = sum(result.trades.map(({ gain }) => gain))
        .plus(result.paidIn)
        .minus(result.withdrawn);
      expect(gained.minus(result.finalEquity).abs().toNumber()).toBeLessThanOrEqual(0.005);
      return [...result.baskets, ...result.weights].filter(({ date }) => date <= dayOf(cut));
    });
    expect(after).toEqual(before);
    compared += before.length;
  });
  fc.assert(property, { seed: 5, numRuns: 18 });
  expect(compared).toBeGreaterThan(300);
});

test("every try of a plan's sweep equals the exact engine's, and a walk-forward trades the best before each fold", () => {
  const axes = [readAxis("n=2,3")];
  const property = fc.property(fc.nat(1e5), fc.nat(2), fc.boolean(), fc.boolean(), (seed, which, capped, saves) => {
    const [market, caps] = [worldOf(seed, 300), capped ? { ...DEFAULT_CAPS, dailyLoss: "0.01" } : null];
    const study = { from: "2023-06-01", caps, slippageBps: 5, commission: "1", deposit: saves ? monthly("900") : null };
    for (const tried of backtestOn(ROVING[which], market, { ...study, axes }).results) {
      const { finalEquity, metrics, baskets } = backtestOn(withParams(ROVING[which], tried.params), market, study);
      expect(Math.abs(tried.finalEquity - finalEquity)).toBeLessThan(0.02);
      expect(tried).toMatchObject({
        trades: baskets.length,
        sharpe: expect.closeTo(metrics.sharpe, 5),
        maxDrawdown: expect.closeTo(metrics.maxDrawdown, 6),
      });
    }
  });
  fc.assert(property, { seed: 2, numRuns: 14 });
  const market = worldOf(1, 400);
  for (const { from, params } of backtestOn(ROVING[0], market, { axes, folds: 3 }).walkForward)
    expect(params).toEqual(backtestOn(ROVING[0], market, { axes, to: from }).params);
});

test("falls, years, rolling returns and turnover, worked on paper", () => {
  const closes = Array.from({ length: 520 }, (_, at) => (at < 100 ? 100 : at < 200 ? 80 : at < 400 ? 120 : 108));
  const bars = barsOf(closes, { start: "2022-01-03" });
  const result = backtestOn(strategyOf("hold: [A]\nrebalance: year"), { A: bars });
  const [near, on] = [(value) => expect.closeTo(value, 9), (at) => dayOf(bars.days[at])];
  expect(result).toMatchObject({
    falls: [
      { depth: near(-0.2), peak: on(99), trough: on(100), recovered: on(200) },
      { depth: near(-0.1), peak: on(399), trough: on(400), recovered: null },
    ],
    years: [
      { year: 2022, return: near(0.2) },
      { year: 2023, return: near(-0.1) },
      { year: 2024, return: 0 },
    ],
    rolling: [{ years: 1, windows: 12, worst: near(-0.1), best: near(0.5) }],
    metrics: { turnover: 0 },
  });
  const switched = backtestOn(half(), { A: from29th([100, 100, 150, 150]), B: from29th([50, 50, 50, 50]) });
  expect(switched.metrics.turnover).toBeCloseTo((0.1 * 252) / 3, 4);
});

describe.skipIf(noData)("against bt", () => {
  /** bt fills at the close that it decided on, so each open is the adjusted close before. */
  function fund(symbol) {
    const rows = readFileSync(dataPath("funds", `${symbol}.csv`), "utf8")
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(","));
    const close = Float64Array.from(rows, (row) => row[5]);
    const open = close.map((price, at) => close[at - 1] ?? price);
    return {
      days: Int32Array.from(rows, ([day]) => dayNumber(day)),
      open,
      high: close,
      low: close,
      close,
      volume: close,
    };
  }
  const winner = 'while: monthly(change(total, 12)) > of("BIL", monthly(change(total, 12)))\notherwise: AGG';

  test.each([
    ["60-40-monthly", strategyOf("hold: { SPY: 60%, AGG: 40% }\nrebalance: month")],
    ["60-40-band-5-points-daily", strategyOf("hold: { SPY: 60%, AGG: 40% }\nrebalance: day\nband: 5%")],
    ["gtaa5", bundledStrategy("trend-five")],
    ["gem-absolute-first", bundledStrategy("dual-momentum")],
    [
      "gem-relative-first",
      strategyOf(`hold: [SPY, EFA]\ntop: 1\nrank: monthly(change(total, 12))\n${winner}\nrebalance: month`),
    ],
  ])("%s ends within 0.01% of its equity", (name, strategy) => {
    const { start, end, results } = JSON.parse(readFileSync(dataPath("reference", "bt-reference.json"), "utf8"));
    const market = Object.fromEntries(heldByPlan(strategy.plan).map((symbol) => [symbol, fund(symbol)]));
    const references = market.BIL ? [] : [historyOf("BIL", fund("BIL"))];
    const { finalEquity, metrics } = backtestOn(strategy, market, { references, from: start, to: end });
    expect(Math.abs(finalEquity / results[name].final - 1)).toBeLessThan(0.0001);
    expect(metrics.maxDrawdown).toBeCloseTo(results[name].maxDrawdown, 3);
  });
});
