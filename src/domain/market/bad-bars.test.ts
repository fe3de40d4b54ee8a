import fc from "fast-check";
import { expect, test } from "vitest";
import { barsOf, randomBars } from "../../../test/support/bars.ts";
import { dayOf } from "../time.ts";
import { withoutBadBars } from "./bad-bars.ts";

const check = (bars, more = {}) =>
  withoutBadBars({ symbol: "ACME", source: "a.csv", splits: [], dividends: [], bars, ...more });
const faultsOf = ({ notes = [] }) => notes.map(({ text }) => text.phrase);
const times = (count, price) => Array(count).fill(price);

test.each([
  ["one bar in pounds", [500, 5.1, 520], [500, 510, 520], "repaired"],
  [
    "a week of bars in pence",
    [5, 510, 520, 530, 540, 5.5, 5.6, 5.5, 5.4],
    [5, 5.1, 5.2, 5.3, 5.4, 5.5, 5.6, 5.5, 5.4],
    "repaired",
  ],
  ["a last bar in pounds", [500, 510, 5.09], [500, 510], "offLevel"],
  ["a first bar in pounds", [5, 510, 520], [510, 520], "offLevel"],
  ["a bar a thousand times off", [5, 5000, 5], [5, 5], "offLevel"],
  ["a change of unit that has lasted", [...times(30, 500), ...times(20, 5)], times(20, 5), "offLevel"],
  ["a close above its high", [10, { open: 10, high: 10.2, low: 9.9, close: 11 }, 10], [10, 10], "outside"],
  ["a close alone in pounds", [500, { open: 500, high: 512, low: 499, close: 5.1 }, 520], [500, 510, 520], "repaired"],
])("%s", (_, rows, closes, fault) => {
  const history = check(barsOf(rows));
  expect([...history.bars.close].map((close) => Number(close.toFixed(6)))).toEqual(closes);
  expect(faultsOf(history)).toEqual([`market.${fault}`]);
});

test("a low alone in pounds is repaired, even on the last bar", () => {
  const history = check(barsOf([500, { open: 500, low: 4.99, close: 505 }]));
  expect([...history.bars.low]).toEqual([500, 499]);
  expect(history.notes[0].text.text).toMatch(/^The bar of 2024-03-28 for ACME, from a.csv, is repaired/);
});

test("a crash, a rounded close and an open outside the range all pass, and the source's bars are not written to", () => {
  const bars = barsOf([53.5, 25.75, 2, { open: 2.5, high: 2.1, low: 2, close: 2.11 }]);
  const history = check(bars);
  expect([[...history.bars.close], history.bars.high[3], faultsOf(history)]).toEqual([[...bars.close], 2.5, []]);
  expect(bars.high[3]).toBe(2.1);
});

test("a dividend that the price does not show is set aside, and a large one that it shows is kept", () => {
  const dividends = [
    { day: "2024-03-27", amount: "30" },
    { day: "2024-03-28", amount: "30" },
  ];
  const history = check(barsOf([100, 99.7, 70]), { dividends });
  expect([history.dividends, faultsOf(history)]).toEqual([[dividends[1]], ["market.oddDividend"]]);
});

test("whichever prices are 100 times off, each bar that is left is the true one", () => {
  const slip = fc.record({ at: fc.nat(59), columns: fc.subarray(["open", "high", "low", "close"], { minLength: 1 }) });
  const slips = fc.uniqueArray(slip, { selector: ({ at }) => at, maxLength: 8 });
  const property = fc.property(fc.nat(1e6), slips, fc.constantFrom(100, 0.01), (seed, made, factor) => {
    const [truth, bars] = [randomBars({ seed, count: 60 }), randomBars({ seed, count: 60 })];
    for (const { at, columns } of made) for (const column of columns) bars[column][at] *= factor;
    const left = check(bars).bars;
    expect(left.days.length).toBeGreaterThanOrEqual(60 - made.length);
    left.days.forEach((day, index) => {
      for (const column of ["open", "high", "low", "close"])
        expect(left[column][index], dayOf(day)).toBeCloseTo(truth[column][truth.days.indexOf(day)], 6);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
