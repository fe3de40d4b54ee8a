import { expect, test } from "vitest";
import { barsOf, randomBars, seeded } from "../../../test/support/bars.ts";
import { bundledStrategy, historyOf, strategyOf } from "../../../test/support/strategies.ts";
import { countThrough, filterBars, sliceBars } from "../market/bars.ts";
import { sessionOn } from "../market/calendar.ts";
import { dayNumber, dayOf } from "../time.ts";
import { spoken } from "../words/phrase.ts";
import { evaluatorOf } from "./evaluate.ts";
import { lastPeriodEnd } from "./periods.ts";
import { bandOf, heldByPlan } from "./plan.ts";
import { symbolsNeeded, withParams } from "./strategy.ts";
import { weightsAt } from "./weights.ts";

const weighed = (yaml, closes = {}, day = "2024-03-28") =>
  spoken(
    weightsAt(
      strategyOf(yaml),
      Object.entries(closes).map(([symbol, rows]) => historyOf(symbol, barsOf(rows))),
      day,
    ),
  );

const columnOf = (text, history, others) =>
  evaluatorOf(history, others).figure(strategyOf(`hold: A\nweight: ${text}`).plan.weight, {});

test.each([
  ["sixty-forty", "AGG SPY", ""],
  ["three-fund", "BND VTI VXUS", ""],
  ["trend-five", "BIL DBC EFA IEF SPY VNQ", "DBC EFA IEF SPY VNQ"],
  ["dual-momentum", "AGG EFA SPY", "BIL EFA SPY"],
  ["inverse-volatility", "GLD SPY TLT", "GLD SPY TLT"],
])("%s is plain JSON, and knows what it holds and reads", (name, held, needed) => {
  const strategy = bundledStrategy(name);
  expect(JSON.parse(JSON.stringify(strategy))).toEqual(strategy);
  expect(heldByPlan(strategy.plan).join(" ")).toBe(held);
  expect(symbolsNeeded(strategy).join(" ")).toBe(needed);
});

test.each([
  ["hold: { A: 60%, B: 50% }", "line 2: the weights in hold add up to 110%"],
  ["hold:\n  A: 60%\n  B: 40", 'line 4: hold has "40". Give a share'],
  ["hold: [A, a]", "hold has A twice"],
  ["hold: [A, B: 40%]", "only some of its symbols"],
  ["hold: []", "from 1 to 1000 symbols"],
  ["hold: [A B]", "Give a symbol"],
  ["hold: [A, B]\ntop: 1", "line 3: top and rank go together"],
  ["hold: [A, B]\ntop: 3\nrank: close", "top is 3, and hold has only 2"],
  ["hold: [A, B]\ntop: 1\nrank: close > 1", "line 4: rank has"],
  ["hold: { A: 60% }\nweight: close", "would replace the weights"],
  ["hold: A\notherwise: B", "otherwise needs a while"],
  ["hold: A\nrebalance: monthly", "Give one of day, week, month, quarter, year, never"],
  ["hold: A\nband: 5", "such as 15%"],
  ["hold: A\nrebalance: never\nband: 5%", "never does"],
  ["hold: A\nstop: 8%", "stop is not a known name"],
  ["holds: A\nrebalance: year", 'Did you mean "hold"?'],
  ["hold: A\nwhile: of(SPY, close) > 1", 'Write of("SPY", x).'],
])("a plan that cannot work says why: %s", (yaml, message) => {
  expect(() => strategyOf(yaml)).toThrow(message);
});

test("weights, the band and top may be parameters, and are checked as the file's own are", () => {
  const strategy = strategyOf("params: { stocks: 0.6, drift: 0.05 }\nhold: { A: stocks, B: 1 - stocks }\nband: drift");
  expect(weightsAt(withParams(strategy, { stocks: 0.75 }), [], "2024-03-28").weights).toEqual({ A: 0.75, B: 0.25 });
  expect(bandOf(strategy)).toBe(0.05);
  expect(() => withParams(strategy, { stocks: 60 })).toThrow("sells nothing short");
});

test("the top symbols share the whole, ties go by symbol, and a young one is left out by name", () => {
  const closes = { D: [1, 2], C: [1, 3], B: [1, 2], A: [9] };
  expect(weighed("hold: [D, C, B, A]\ntop: 2\nrank: change(total, 1)", closes)).toEqual({
    weights: { A: 0, B: 0.5, C: 0.5, D: 0 },
    notes: ["A was left out: it had too little history on 2024-03-28."],
  });
});

test("weights are scaled first, and a symbol that fails while gives its share away", () => {
  const plan = "hold: [A, B]\nweight: close\nwhile: close > close[1]";
  expect(weighed(`${plan}\notherwise: C`, { A: [2, 3], B: [2, 1] }).weights).toEqual({ A: 0.75, B: 0, C: 0.25 });
  expect(weighed(plan, { A: [2, 3], B: [2, 1] }).weights).toEqual({ A: 0.75, B: 0 });
});

test.each([
  ["too few bars", { A: [2, 3], B: [2], C: [1, 2] }, "2024-03-28", "no value for B"],
  ["no prices", { A: [2, 3], B: [2, 3] }, "2024-03-28", "prices of C, and there are none"],
  ["old prices", { A: [2, 3], B: [2, 3], C: [1, 2] }, "2024-04-30", "they end on 2024-03-28"],
])("what is unknown gives no weights, and so no sale: %s", (_, closes, day, why) => {
  const { weights, notes } = weighed('hold: [A, B]\nwhile: close > close[1] and of("C", close) > 0', closes, day);
  expect(weights).toBeNull();
  expect(notes[0]).toContain(why);
});

test.each([
  ["month", "2024-03-31", "us", "2024-03-28"],
  ["month", "2024-03-28", "us", "2024-03-28"],
  ["month", "2024-03-27", "us", "2024-02-29"],
  ["month", "2024-03-28", "tokyo", "2024-02-29"],
  ["week", "2024-03-28", "us", "2024-03-28"],
  ["quarter", "2024-06-27", "us", "2024-03-28"],
  ["year", "2024-12-30", "xetra", "2024-12-30"],
  ["year", "2024-12-30", "us", "2023-12-29"],
  ["day", "2024-03-31", "us", "2024-03-28"],
])("the last %s to end by %s on the %s calendar did so on %s", (period, through, calendar, end) => {
  expect(lastPeriodEnd(period, through, calendar)).toBe(end);
});

test("total reinvests dividends", () => {
  const history = historyOf("A", { bars: barsOf([10, 9, 18]), dividends: [{ day: "2024-03-27", amount: "1" }] });
  expect([...columnOf("total", history)]).toEqual([10, 10, 20]);
});

test.each(["sma(3)", "ema(3)", "rsi(2)", "atr(2)", "change(open, 2)", "highest(sma(volume, 2), 2)[1]", "peak(low)"])(
  "monthly(%s) is that on bars of a month, of which the last may be unfinished",
  (text) => {
    const bars = randomBars({ count: 170 });
    const column = columnOf(`monthly(${text})`, historyOf("A", bars));
    const months = new Map();
    bars.days.forEach((day, at) => {
      const { open = bars.open[at], high = 0, low = 1e9, volume = 0 } = months.get(dayOf(day).slice(0, 7)) ?? {};
      months.set(dayOf(day).slice(0, 7), {
        open,
        high: Math.max(high, bars.high[at]),
        low: Math.min(low, bars.low[at]),
        close: bars.close[at],
        volume: volume + bars.volume[at],
      });
      const expected = columnOf(text, historyOf("A", barsOf([...months.values()]))).at(-1);
      expect(column[at].toPrecision(10)).toBe(expected.toPrecision(10));
    });
    expect(column.at(-1)).not.toBeNaN();
  },
);

test("London's close cannot see that day's in New York, and New York's sees London's", () => {
  const us = historyOf("US", barsOf([1, 2, 3]));
  const london = historyOf("UK.L", { bars: barsOf([4, 5, 6]), calendar: "london", timeZone: "Europe/London" });
  expect([...columnOf('of("US", close)', london, [us])]).toEqual([Number.NaN, 1, 2]);
  expect([...columnOf('of("uk.l", close)', us, [london])]).toEqual([4, 5, 6]);
});

test.each([
  "top: 2\nrank: monthly(change(total, 2))\nwhile: weekly(close > ema(4))\notherwise: Z",
  'weight: 1 / weekly(stddev(change(total, 1), 5))\nwhile: of("B.L", monthly(total > sma(total, 3)))',
  'top: 1\nrank: monthly(rsi(2) - of("A", weekly(change(high, 3))) * sma(of("C.T", close), 2))',
])("later bars never change an earlier weight, across exchanges: %s", (rule) => {
  const strategy = strategyOf(`hold: [A, B.L, C.T]\n${rule}`);
  const histories = Object.entries({ A: "us", "B.L": "london", "C.T": "tokyo" }).map(([symbol, calendar], seed) => {
    const all = randomBars({ seed: seed + 1, count: 300 });
    const bars = filterBars(all, (at) => sessionOn(dayOf(all.days[at]), calendar));
    const dividends = [40, 130, 220].map((at) => ({ day: dayOf(bars.days[at]), amount: "1.5" }));
    return historyOf(symbol, { bars, dividends, calendar });
  });
  const random = seeded(7);
  const seen = new Set();
  for (let round = 0; round < 40; round++) {
    const day = dayOf(dayNumber("2024-03-28") - Math.floor(300 * random()));
    const then = histories.map((history) => ({
      ...history,
      bars: sliceBars(history.bars, 0, countThrough(history.bars, dayNumber(day))),
      dividends: history.dividends.filter((dividend) => dividend.day <= day),
    }));
    const weights = weightsAt(strategy, histories, day);
    expect(weightsAt(strategy, then.toReversed(), day)).toEqual(weights);
    seen.add(JSON.stringify(weights.weights));
  }
  expect(seen.size).toBeGreaterThan(2);
});

test("a parameter may keep a name that the language has since taken", () => {
  const { enter } = strategyOf("params: { entry: 30, total: 2 }\nenter: rsi(total) < entry\nsize: all-in");
  expect(enter[0].test.right).toEqual({ kind: "param", name: "entry" });
});
