import fc from "fast-check";
import { expect, test } from "vitest";
import { backtestOn } from "../../../test/support/backtests.ts";
import { randomBars } from "../../../test/support/bars.ts";
import { bundledStrategy, strategyOf } from "../../../test/support/strategies.ts";
import { sliceBars } from "../market/bars.ts";
import { DEFAULT_CAPS } from "../settings/rules.ts";
import { withParams } from "../strategy/strategy.ts";
import { dayOf } from "../time.ts";
import { chanceAbove, luckySharpe } from "./deflated-sharpe.ts";
import { combinationsOf, readAxis } from "./grid.ts";

const goldenCross = bundledStrategy("golden-cross");
const axes = (...ranges) => ranges.map(readAxis);

test("a range counts in decimals, and a bad or huge one is refused", () => {
  expect(axes("k=0.1:0.3:0.1", "n=1:3", "m=5,2").map(({ values }) => values)).toEqual([
    [0.1, 0.2, 0.3],
    [1, 2, 3],
    [5, 2],
  ]);
  for (const text of ["k", "k=", "k=3:1", "k=1:5:0", "k=1:x", "k=1:2:3:4"])
    expect(() => readAxis(text)).toThrow("not a range");
  expect(() => readAxis("k=1:999999999")).toThrow("at most 100,000");
  expect(() => combinationsOf(axes("a=1:1000", "b=1:1000"))).toThrow("at most 100,000");
  expect(() => combinationsOf(axes("a=1:2", "a=3:4"))).toThrow("swept twice");
});

test("every try of a sweep equals the exact engine's, in floats or not", () => {
  const property = fc.property(
    fc.nat(1e6),
    fc.nat(30),
    fc.nat(9),
    fc.constantFrom(
      "size: all-in",
      "size: all-in\nstop: 3%",
      "size: { risk: 1% }\nstop: lowest(low, 3)",
      "size: { weight: 40% }\ntrail: 2%",
      "size: { amount: 5000 }\ntrail: best - atr(5)",
      "size: all-in\ntrail: highest(high, 5) - 2 * atr(5)",
      "size: all-in\nstop: 5%\ntrail: max(entry * 0.99, best * 0.97)",
    ),
    fc.constantFrom("rsi(5) > 75", "rsi(5) > 75", "[close > entry * 1.02, rsi(5) < 30]"),
    (seed, slippageBps, commission, sizing, exit) => {
      const strategy = strategyOf(
        `params: { n: 5, days: 5 }\nenter: close > sma(n)\nexit: ${exit}\nmaxDays: days\n${sizing}`,
      );
      const bars = randomBars({ seed, count: 200 });
      const dividends = [40, 90, 91, 150].map((index) => ({ day: dayOf(bars.days[index]), amount: "0.5" }));
      const study = {
        slippageBps,
        commission: String(commission),
        from: dayOf(bars.days[20]),
        to: dayOf(bars.days[180]),
      };
      const market = { ACME: { bars, dividends } };
      for (const tried of backtestOn(strategy, market, { ...study, axes: axes("n=3,30", "days=1,4,500") }).results) {
        const { finalEquity, metrics } = backtestOn(withParams(strategy, tried.params), market, study);
        expect(Math.abs(tried.finalEquity - finalEquity)).toBeLessThan(0.02);
        expect(tried).toMatchObject({
          trades: metrics.trades,
          sharpe: expect.closeTo(metrics.sharpe, 5),
          maxDrawdown: expect.closeTo(metrics.maxDrawdown, 6),
        });
      }
    },
  );
  fc.assert(property, { seed: 3, numRuns: 40 });
});

test("the deflated Sharpe ratio gives the figures of its paper's example", () => {
  const lucky = luckySharpe(100, Math.sqrt(0.5 / 250));
  expect(lucky).toBeCloseTo(0.1132, 4);
  expect(chanceAbove({ count: 1250, sharpe: 2.5 / Math.sqrt(250), skew: -3, kurtosis: 10 }, lucky)).toBeCloseTo(
    0.9004,
    4,
  );
});

test("the best of many tries on a random walk is rarely taken for skill", () => {
  const chances = Array.from({ length: 20 }, (_, seed) => {
    const study = { axes: axes("fast=2:20:2", "slow=25:120:5") };
    return backtestOn(goldenCross, { ACME: randomBars({ seed, count: 1000 }) }, study).deflatedSharpe.probability;
  });
  expect(chances.filter((chance) => chance >= 0.95).length).toBeLessThanOrEqual(1);
});

test("a walk-forward trades each fold with the best of the bars before it, and reports its progress", () => {
  const market = { ACME: randomBars({ count: 800 }) };
  const study = { axes: axes("fast=2:10:4", "slow=20:60:20") };
  const progress = [];
  const { walkForward, period } = backtestOn(goldenCross, market, {
    ...study,
    folds: 3,
    onProgress: (...step) => progress.push(step),
  });
  expect(period).toMatchObject({ from: dayOf(market.ACME.days[200]), bars: 600 });
  expect(progress.at(-1)).toEqual([27, 27]);
  for (const { from, params } of walkForward)
    expect(params).toEqual(backtestOn(goldenCross, market, { ...study, to: from }).params);
  const [first] = walkForward;
  const alone = backtestOn(withParams(goldenCross, first.params), market, { from: first.from, to: first.to });
  expect(first.testedReturn).toBeCloseTo(alone.metrics.totalReturn, 12);
});

test("a sweep that the rulebook would wholly veto is refused at once", () => {
  expect(() => backtestOn(goldenCross, { ACME: randomBars() }, { caps: DEFAULT_CAPS, axes: axes("fast=2:9") })).toThrow(
    "--no-caps",
  );
});

test("a walk-forward refuses a symbol whose prices end before its first fold", () => {
  const bars = randomBars({ count: 400 });
  const study = { axes: axes("fast=2,4"), folds: 1 };
  expect(() => backtestOn(goldenCross, { ACME: bars, GONE: sliceBars(bars, 0, 100) }, study)).toThrow(
    "GONE has under two bars",
  );
});
