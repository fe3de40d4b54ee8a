import { expect, test } from "vitest";
import { bundledStrategy, strategyOf } from "../../../test/support/strategies.ts";
import { withParams } from "./strategy.ts";

test.each(["mean-reversion", "left-side-accumulation", "core-accumulation", "golden-cross"])(
  "%s is plain JSON, with its reasoning",
  (name) => {
    const strategy = bundledStrategy(name);
    expect(JSON.parse(JSON.stringify(strategy))).toEqual(strategy);
    expect(strategy.body).not.toBe("");
  },
);

test.each([
  ["clsoe > 1", '"clsoe" is not a known name. Did you mean "close"?'],
  ["smaa(5) > 1", 'Did you mean "sma"?'],
  ["close > sma50", 'Did you mean "sma(50)"?'],
  ["close > SMA_50", 'Did you mean "sma(50)"?'],
  ["close > entryPrice", "sees only open, high, low, close, volume"],
  ["supertrend(10) > 1", "There are: sma, ema"],
  ["sma(5) crosses above sma(20)", "Write crossesAbove(a, b)"],
  ["close > sma", "Write sma(period) or sma(series, period)."],
  ["close > sma(2.5)", "The period of sma is 2.5"],
  ["close > sma(close)", "must be a number or a parameter"],
  ["close[-1] > close", "The count of bars ago is -1"],
  ["close > entry", "Only exit and trail can see entry"],
  ["close = 1", "Compare with =="],
  ["close", "where a condition is needed"],
  ["1 < close < 2", "Join comparisons with and"],
  ["not close > 1", "not (a > b)"],
  ["volume > 1,000,000", "no commas"],
  ["close > 8%", "as a fraction"],
  ["close.constructor > 1", "Use only numbers"],
  ["toString > 1", "not a known name"],
  ["fundamentalScore > 1", "not a known name"],
  [`${"(".repeat(600)}close`, "over the limit"],
])("a mistake is reported with its line: %s", (condition, message) => {
  const read = () => strategyOf(`size: all-in\nenter:\n  - close > 0\n  - ${condition}`);
  expect(read).toThrow("trial.md line 5: enter has");
  expect(read).toThrow(message);
});

test.each([
  ["enter: close > 1\nsize: all-in\nexits: close < 1", 'line 4: exits is not a known name. Did you mean "exit"?'],
  ["enter: close > 1\nsize: { risk: 1% }", "line 3: sizing by risk needs a stop"],
  ["enter: close > 1\nsize: all-in\ntakeProfit: 5%", "There are: about, params, enter, exit"],
  ["enter: close > 1\nsize: allin", "line 3: size is"],
  ["enter: close > 1\nsize: all-in\nstop: 8", "line 4: stop has"],
  ["enter: close > 1\nsize: all-in\nstop: -8%", "such as 8%"],
  ["enter: close > 1\nsize: all-in\nstop: 2 * atr(14)", "such as close - 2 * atr(14)"],
  ["enter: close > 1\nsize: all-in\nmaxDays: 0", "line 4: maxDays has"],
  ["enter: [sma(volume, 20) > 1]\nsize: all-in", "put each condition in quotes"],
  ["enter: close > 1\nsize: all-in\ntrail: 3 * atr(14)", "such as best - 3 * atr(14)"],
  ["enter: close > 1\nsize: all-in\nexit: sma(close / entry, 5) > 1", "cannot go inside sma()"],
  ["size: all-in", "enter has no condition"],
  ["params: { close: 1 }\nenter: close > 1\nsize: all-in", 'cannot be called "close"'],
  ["enter: close > 1\nsize: all-in\nrequires: sma(5) > 1", "belong under enter"],
  [
    "enter: close > 1\nsize: { risk: 1% }\nstop: 8%\nladder:\n  rungs: [{ below: 0%, share: 60% }, { below: 5%, share: 60% }]",
    "add up to 100%",
  ],
  [
    "enter: close > 1\nsize: { risk: 1% }\nstop: 8%\nladder:\n  rungs: [{ below: 0%, share: x }, { below: 5%, share: 60% }]",
    "ladder.rungs.0.share",
  ],
])("a file that cannot work says why: %s", (yaml, message) => {
  expect(() => strategyOf(yaml)).toThrow(message);
});

test("all of a file's bad expressions are reported at once", () => {
  expect(() => strategyOf("enter: clos > 1\nexit: opn > 1\nsize: all-in")).toThrow(/line 2.*\n.*line 3/);
});

test("typeset signs and capital words read as plain ones", () => {
  const read = (text) => strategyOf(`enter: ${text}\nsize: all-in`).enter[0].test;
  expect(read("close ≥ 2 × low AND low ≤ high − 1")).toEqual(read("close >= 2 * low and low <= high - 1"));
  expect(read("RSI(2) < 10 And CrossesAbove(Close, SMA(9))")).toEqual(
    read("rsi(2) < 10 and crossesAbove(close, sma(9))"),
  );
});

test("other parameters are checked as the file's own are", () => {
  const strategy = bundledStrategy("golden-cross");
  expect(withParams(strategy, { fast: 10 }).params).toEqual({ fast: 10, slow: 200 });
  expect(() => withParams(strategy, { fats: 10 })).toThrow('Did you mean "fast"?');
  expect(() => withParams(strategy, { fast: 0 })).toThrow("fast=0: The period of sma is 0");
});
