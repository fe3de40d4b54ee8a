import fc from "fast-check";
import { expect, test } from "vitest";
import { backtestOn } from "../../../test/support/backtests.ts";
import { barsOf, randomBars } from "../../../test/support/bars.ts";
import { bundledStrategy, strategyOf } from "../../../test/support/strategies.ts";
import { sum } from "../money/decimal.ts";
import { DEFAULT_CAPS } from "../settings/rules.ts";
import { dayOf } from "../time.ts";

const start = { start: "2024-03-04" };
const once = (rest) => strategyOf(`enter: volume == 1\n${rest}`);
const signal = (close) => ({ close, volume: 1 });
const acme = (strategy, rows, study) => backtestOn(strategy, { ACME: barsOf(rows, start) }, study);

test("it decides at a close, fills at the next open, and pays its costs both ways", () => {
  const rows = [signal(90), { open: 100, close: 111 }, { open: 120, close: 50 }];
  const result = acme(once("exit: { a gain: close > 110 }\nsize: all-in"), rows, {
    cash: "1006",
    slippageBps: 10,
    commission: "5",
  });
  expect(result.trades).toMatchObject([
    {
      entryDate: "2024-03-05",
      entryPrice: "100.1",
      quantity: "10",
      exitDate: "2024-03-06",
      exitPrice: "119.88",
      gain: "187.8",
      condition: "a gain",
    },
  ]);
  expect(result).toMatchObject({ finalEquity: "1193.8", commissions: "10", buyAndHold: { finalEquity: "500" } });
});

test.each([
  ["at its level when the low touches it", { open: 99, low: 95, close: 99 }, "95"],
  ["at the open when that gaps through it", { open: 80, close: 99 }, "80"],
])("a stop fills %s", (_, bar, exitPrice) => {
  expect(acme(once("stop: 5%\nsize: { risk: 1% }"), [signal(100), 100, bar]).trades).toMatchObject([
    { quantity: "200", reason: "stop", exitPrice },
  ]);
});

test("a position leaves after its sessions, and one still open is valued at the last close", () => {
  const { trades, finalEquity, metrics } = acme(once("maxDays: 2\nsize: all-in"), [
    signal(10),
    10,
    10,
    signal(20),
    { open: 20, close: 30 },
  ]);
  expect(trades).toMatchObject([
    { reason: "time", sessions: 2 },
    { reason: "open", exitDate: null, gain: "100000" },
  ]);
  expect(finalEquity).toBe("300000");
  expect(metrics).toMatchObject({
    trades: 1,
    winRate: 1,
    profitFactor: null,
    exposure: 0.6,
    holdingTime: 2,
    maxDrawdown: 0,
  });
});

test("a ladder buys its second rung no higher than planned, and one kill-stop sells both", () => {
  const ladder = once(
    "ladder:\n  rungs: [{ below: 0%, share: 60% }, { below: 11%, share: 40% }]\nstop: 8%\nsize: { risk: 2% }",
  );
  const rows = [
    signal(100),
    100,
    88,
    { open: 92, close: 91 },
    88,
    { open: 90, low: 87, close: 88 },
    88,
    { open: 85, close: 80 },
  ];
  expect(acme(ladder, rows, { caps: DEFAULT_CAPS }).trades).toMatchObject([
    {
      buys: [
        { price: "100", quantity: "87" },
        { date: "2024-03-11", price: "89", quantity: "58" },
      ],
      exitPrice: "81.88",
      gain: "-1989.4",
    },
  ]);
});

test("the rulebook shrinks a buy, tightens its stop, and keeps the cooldown", () => {
  const rows = [signal(100), 100, { open: 100, ...signal(91) }, 91];
  const { trades, vetoes } = acme(once("stop: 20%\nsize: all-in"), rows, { caps: DEFAULT_CAPS });
  expect(trades).toMatchObject([{ quantity: "147", exitPrice: "92" }]);
  expect(vetoes).toEqual([{ date: "2024-03-06", symbol: "ACME", codes: ["COOLDOWN"] }]);
});

test("symbols share the cash and the caps, in the order given", () => {
  const market = Object.fromEntries([..."ABCDE"].map((symbol) => [symbol, barsOf([signal(100), 100], start)]));
  expect(backtestOn(once("stop: 5%\nsize: all-in"), market, { caps: DEFAULT_CAPS }).vetoes).toMatchObject([
    { symbol: "E", codes: ["MAX_DAILY_ORDERS"] },
  ]);
  expect(backtestOn(once("size: all-in"), market).trades).toMatchObject([{ symbol: "A", quantity: "1000" }]);
});

test("a target asset is bought to its weight in orders no larger than its own", () => {
  const targets = [{ symbol: "ACME", weight: "0.25", maxOrder: "10000" }];
  const [{ buys }] = acme(bundledStrategy("core-accumulation"), Array(8).fill(100), {
    caps: DEFAULT_CAPS,
    targets,
  }).trades;
  expect(buys.map(({ quantity }) => quantity)).toEqual(["98", "98", "52.92"]);
});

test("a dividend is paid on shares held the night before, in today's shares", () => {
  const dividends = [
    { day: "2024-03-05", amount: "9" },
    { day: "2024-03-06", amount: "2" },
  ];
  const history = {
    bars: barsOf([signal(100), 100, 100, 100], start),
    dividends,
    splits: [{ day: "2024-03-07", to: "2", from: "1" }],
  };
  expect(backtestOn(once("size: all-in"), { ACME: history })).toMatchObject({
    finalEquity: "101000",
    buyAndHold: { finalEquity: "101000" },
  });
});

test("a period too short and a mix of currencies are refused", () => {
  const bars = barsOf([1, 2, 3], start);
  expect(() => acme(once("size: all-in"), [1, 2, 3], { from: "2025-01-01" })).toThrow(
    "run from 2024-03-04 to 2024-03-06",
  );
  expect(() => backtestOn(once("size: all-in"), { A: bars, B: { bars, currency: "EUR" } })).toThrow("USD and EUR");
});

const strategies = ["mean-reversion", "left-side-accumulation", "core-accumulation"].map(bundledStrategy);
strategies.push(
  strategyOf("enter: crossesAbove(ema(5), sma(20))\nexit: macd() < macdSignal()\nstop: lowest(low, 10)\nsize: all-in"),
);

test("changing later bars never changes an earlier trade, and the gains add up to the equity", () => {
  let compared = 0;
  const property = fc.property(
    fc.nat(1e6),
    fc.integer({ min: 100, max: 390 }),
    fc.nat(3),
    fc.boolean(),
    (seed, cut, which, capped) => {
      const walk = (offset) => randomBars({ seed: seed + offset, count: 400, volatility: 0.025, price: 300 });
      const [market, changed] = [0, 1].map(() => ({ A: walk(0), B: walk(1), C: walk(2) }));
      for (const bars of Object.values(changed)) {
        for (const name of ["open", "high", "low", "close", "volume"])
          bars[name].set(walk(9)[name].subarray(cut + 1), cut + 1);
      }
      const day = dayOf(market.A.days[cut]);
      const [before, after] = [market, changed].map((bars) => {
        const study = { caps: capped ? DEFAULT_CAPS : null, slippageBps: 5, commission: "1" };
        const { trades, vetoes, finalEquity } = backtestOn(strategies[which], bars, study);
        expect(
          Math.abs(
            sum(trades.map(({ gain }) => gain))
              .plus(100000)
              .minus(finalEquity),
          ),
        ).toBeLessThanOrEqual(0.005);
        return {
          closed: trades.filter(({ exitDate }) => exitDate && exitDate <= day),
          buys: trades
            .flatMap(({ symbol, buys }) =>
              buys.filter(({ date }) => date <= day).map((buy) => JSON.stringify([symbol, buy])),
            )
            .sort(),
          vetoes: vetoes.filter(({ date }) => date < day),
        };
      });
      expect(after).toEqual(before);
      compared += before.buys.length;
    },
  );
  fc.assert(property, { seed: 7, numRuns: 30 });
  expect(compared).toBeGreaterThan(150);
});

test("it counts the buys that the rulebook changed, and how much of the account was at work", () => {
  const run = (rest, study) => acme(once(rest), [signal(100), 100], study);
  const caps = DEFAULT_CAPS;
  expect(run("stop: 20%\nsize: { risk: 1% }", { caps }).adjustments).toEqual({ shrunk: 0, tightened: 1 });
  expect(run("stop: 8%\nsize: all-in", { caps }).adjustments).toEqual({ shrunk: 1, tightened: 0 });
  expect(run("stop: 5%\nsize: { risk: 1% }")).toMatchObject({
    adjustments: null,
    whyNoTrades: null,
    metrics: { exposure: 0.5, averageInvested: 0.1 },
  });
});

test.each([
  ["enter: close > highest(high, 5)", "never held. highest and lowest include today's bar"],
  ["enter: close > sma(500)", '"close > sma(500)" was never defined'],
  ["enter: [close > open, close < open]", "never all held at one close"],
  ["enter: close > open\nexit: close > 0", "an exit held too"],
  ["enter: close > open", "under one share"],
])("a strategy that never trades says why: %s", (rule, why) => {
  const result = backtestOn(strategyOf(`${rule}\nsize: all-in`), { ACME: randomBars({ count: 60 }) }, { cash: "1" });
  expect(result.whyNoTrades.text).toContain(why);
});

test("weekly bars are refused, since every yearly figure would be wrong", () => {
  const bars = randomBars({ count: 60 });
  const weekly = { ...bars, days: bars.days.map((_, index) => bars.days[0] + 7 * index) };
  expect(() => backtestOn(once("size: all-in"), { ACME: weekly })).toThrow("needs daily bars");
});
