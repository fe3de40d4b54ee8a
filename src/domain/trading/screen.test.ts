import { expect, test } from "vitest";
import { barsOf, randomBars } from "../../../test/support/bars.ts";
import { bundledStrategy, historyOf, strategyOf } from "../../../test/support/strategies.ts";
import { sliceBars } from "../market/bars.ts";
import { evaluatorOf } from "../strategy/evaluate.ts";
import { checkRequires } from "../strategy/requires.ts";
import { entersAt, signalsOf } from "../strategy/signals.ts";
import { wantedBuy } from "../strategy/sizing.ts";
import { trailedStops } from "../strategy/trailing.ts";
import { spoken } from "../words/phrase.ts";
import { screen } from "./screen.ts";

const ACCOUNT = { broker: "paper", equity: "100000", holdings: [], working: [] };

/** With `held`, the strategy bought 10 of the 30 shares at 5, at the close of 2024-03-27. */
function screened(
  strategy,
  bars,
  { held = false, mandate = null, declined = null, targets = [], since = "2024-03-27T19:59:59.000Z" } = {},
) {
  const position = held ? { stakes: { [strategy.name]: { quantity: "10", price: "5", since } } } : null;
  const account = { ...ACCOUNT, holdings: held ? [{ symbol: "ACME", quantity: "30", value: "1" }] : [] };
  return spoken(
    screen(
      { symbol: "ACME", account, targets, strategies: [strategy], position, mandate, declined },
      historyOf("ACME", bars),
    ),
  );
}

function setupOf(strategy, bars) {
  const { openings, lacking } = screened(strategy, bars);
  return { holds: openings.length > 0, why: lacking[0]?.replace(`${strategy.name}: `, "") };
}

const ruleOf = (name) => {
  const { size, stop, ladder } = bundledStrategy(name);
  return { size, stop, rungs: ladder?.rungs ?? null };
};

const setup = (condition, closes, rest = "") =>
  setupOf(strategyOf(`enter: ${condition}\nsize: all-in\n${rest}`), barsOf(closes));

test.each([
  ["close == 4 and close[1] == 3 and close[0] != 3", true],
  ["sma(2) == 3.5 and sma(close * 2, 2) == 7", true],
  ["-close + 2 * 3 == 2", true],
  ["highest(3) == 5 and lowest(2) == 3 and peak() == 5", true],
  ["min(close, 2) == 2 and max(close, 9) == 9 and abs(1 - close) == 3", true],
  ["crossesAbove(close, 3.5) and not crossesBelow(close, 3.5)", true],
  ["(close < 4)[1]", true],
  ["close > sma(9) or close > 1", true],
  ["close > sma(9)", false],
  ["not (close > sma(9))", false],
  ["close != close[9]", false],
  ["close / 0 > 1", false],
])("%s is %s after closes of 1, 5, 3 and 4", (condition, holds) => {
  expect(setup(condition, [1, 5, 3, 4]).holds).toBe(holds);
});

test("a setup that fails names what it lacks, with the figures", () => {
  expect(setup("{ a cheap price: close < sma(2) }", [10, 11]).why).toBe(
    "It needs a cheap price (close is 11, sma(2) is 10.50).",
  );
});

test("a bare condition gives the value of the parameter that it names", () => {
  expect(setup("close < cheap", [11], "params: { cheap: 9 }").why).toBe(
    "It needs close < cheap (close is 11, cheap is 9).",
  );
});

test("there is no entry on a bar where an exit holds", () => {
  expect(setup("close > 1", [5], "exit: close > 4")).toMatchObject({
    holds: false,
    why: "Its exit already holds: close > 4 (close is 5).",
  });
});

test.each(["mean-reversion", "left-side-accumulation"])(
  "%s says the same of a bar with or without the later ones",
  (name) => {
    const strategy = bundledStrategy(name);
    const bars = randomBars({ seed: 4, count: 400, volatility: 0.02, price: 400 });
    const signals = signalsOf(strategy, evaluatorOf(historyOf("ACME", bars)));
    const live = Array.from(bars.days, (_, index) => setupOf(strategy, sliceBars(bars, 0, index + 1)).holds);
    expect(live).toEqual(Array.from(bars.days, (_, index) => entersAt(signals, index)));
    expect(live).toContain(true);
  },
);

test("risking 1% of 10,000 from 50 down to 46 buys 25 shares", () => {
  const rule = ruleOf("mean-reversion");
  expect(wantedBuy(rule, { entry: "50", equity: "10000", cash: "10000" })).toEqual({
    quantity: "25",
    stop: "46",
    ladder: null,
  });
  expect(wantedBuy(rule, { entry: "50.01", equity: "10000", cash: "10000" }).stop).toBe("46.01");
});

test("a stop at or above the entry buys nothing by risk", () => {
  const rule = { size: { risk: "0.01" }, stop: { level: "50" }, rungs: null };
  expect(wantedBuy(rule, { entry: "50", equity: "10000", cash: "10000" }).quantity).toBe("0");
});

test("a target asset is bought toward its weight, one largest order at a time", () => {
  const rule = ruleOf("core-accumulation");
  const buy = (heldValue) =>
    wantedBuy(rule, {
      entry: 30,
      equity: 10000,
      cash: 10000,
      step: "0.01",
      target: { weight: "0.3", maxOrder: "1000", heldValue },
    }).quantity;
  expect([buy(0), buy(2700), buy(2990), buy(4000)]).toEqual(["33.33", "10", "0", "0"]);
});

test("a ladder is planned whole, and takes its second rung only at its level, on a steady bar", () => {
  const strategy = bundledStrategy("left-side-accumulation");
  const { quantity, ladder } = wantedBuy(ruleOf("left-side-accumulation"), {
    entry: "100",
    equity: "100000",
    cash: "100000",
  });
  expect(quantity).toBe("87");
  expect(ladder).toEqual({
    rungs: [
      { price: "100", quantity: "87" },
      { price: "89", quantity: "58" },
    ],
    stop: "81.88",
  });
  const due = (closes, rungsTaken = 1) =>
    screened(strategy, barsOf(closes), { held: true, mandate: { strategy: strategy.name, ladder, rungsTaken } })
      .openings.length > 0;
  expect([due([88, 89]), due([90, 90]), due([90, 88]), due([80, 81])]).toEqual([true, false, false, false]);
  expect(due([88, 89], 2)).toBe(false);
});

test("a holding leaves on its exit, or after its sessions", () => {
  const strategy = strategyOf("enter: close > 1\nexit: close > 9\nmaxDays: 2\nsize: all-in");
  const fired = (...closes) => screened(strategy, barsOf(closes, { start: "2024-03-27" }), { held: true }).exits;
  expect(fired(5, 5)).toEqual([]);
  expect(fired(5, 10)).toMatchObject([{ quantity: "10", why: expect.stringContaining("holds: close > 9") }]);
  expect(fired(5, 5, 5)).toMatchObject([{ quantity: "10", why: expect.stringContaining("held 2 sessions") }]);
});

test("an exit that held between two looks still sells, until the owner says no to it", () => {
  const strategy = strategyOf("enter: close > 1\nexit: close > 9\nsize: all-in");
  const bars = barsOf([5, 10, 5, 5], { start: "2024-03-27" });
  expect(screened(strategy, bars, { held: true }).exits).toMatchObject([
    { why: expect.stringContaining("held on 2024-03-28: close > 9 (close is 10)") },
  ]);
  expect(screened(strategy, bars, { held: true, declined: "2024-04-01T19:00:00.000Z" }).exits).toEqual([]);
});

test("research that is missing is unchecked, never met", () => {
  expect(
    spoken(
      checkRequires(bundledStrategy("mean-reversion"), {
        riskOff: false,
        daysToEarnings: 3,
        newsSentiment: null,
        injectionAlerts: 0,
      }),
    ),
  ).toEqual({
    failed: ["no earnings within 10 sessions (daysToEarnings is 3)"],
    unchecked: ["no bad news", "a business that is at least sound"],
  });
});

const exitsOf = (rule, rows, options) =>
  screened(strategyOf(`enter: close > 99\nsize: all-in\n${rule}`), barsOf(rows, { start: "2024-03-27" }), {
    held: true,
    ...options,
  }).exits.map(({ why }) => why);

test.each([
  ["close >= entry * 1.2", [9, 5.9, 6], "holds: close >= entry * 1.2 (close is 6, entry * 1.2 is 6)"],
  ["close < best - 1", [9, 7, 6, 5.9], "(close is 5.90, best - 1 is 6)"],
  ["daysHeld >= 2 and close < entry", [4, 4, 4], "daysHeld is 2"],
  ["crossesBelow(close, max(entry, best[1] - 2))", [9, 6, 8, 5.5], "holds: crossesBelow"],
])("an exit sees the position: %s", (condition, closes, why) => {
  expect(exitsOf(`exit: ${condition}`, closes.slice(0, -1))).toEqual([]);
  expect(exitsOf(`exit: ${condition}`, closes)).toEqual([expect.stringContaining(why)]);
});

test("the close of the day that shares were bought in is their first", () => {
  expect(exitsOf("exit: close < best - 1", [9, 7], { since: "2024-03-27T13:30:00.000Z" })).toHaveLength(1);
});

test("a trail that was crossed between two looks sells, until the owner says no to it", () => {
  const rows = [5, { close: 10, low: 5 }, { close: 9.5, low: 8.9 }, 12];
  expect(exitsOf("trail: 10%", rows.slice(0, 2))).toEqual([]);
  expect(exitsOf("trail: 10%", rows)).toEqual([
    "On 2024-04-01 the price fell to 8.90, at or under the trail of trial, which had risen to 9.00.",
  ]);
  expect(exitsOf("trail: 10%", rows, { declined: "2024-04-01T19:00:00.000Z" })).toEqual([]);
});

test("a trail sets the first stop, goes on the buy with its own parameters, and is only ever raised at a close", () => {
  const strategy = strategyOf("params: { gap: 2, n: 1 }\nenter: close > n\nsize: { risk: 1% }\ntrail: close - gap");
  const { stop, trail } = screened(strategy, barsOf([10])).openings[0].setup;
  expect({ stop, trail }).toEqual({ stop: { level: "8" }, trail: { text: "close - gap", params: { gap: 2 } } });
  const history = historyOf("ACME", barsOf([10, 12.001, 11, 14], { start: "2024-03-27" }));
  const levels = (at) =>
    trailedStops(trail, { price: "10", since: "2024-03-27T19:59:59.000Z" }, history, at).map(({ level }) => level);
  expect(levels("2024-04-02T15:00:00.000Z")).toEqual(["10.01", "10.01"]);
  expect(levels("2024-04-02T20:00:00.000Z")).toEqual(["10.01", "10.01", "12"]);
});

test("a size may be a share of equity, or an amount in the base currency", () => {
  const context = { entry: "50", equity: "10000", cash: "10000", rate: "2" };
  const shares = (size) => wantedBuy({ size, stop: null, rungs: null }, context).quantity;
  expect([shares({ weight: "0.1" }), shares({ amount: "5000" })]).toEqual(["20", "50"]);
});
