import { expect, test } from "vitest";
import { randomBars } from "../../../test/support/bars.ts";
import { testDesk } from "../../../test/support/desk.ts";
import { sweepMap } from "../../charts/backtest-charts.ts";
import { backtestDocument } from "../../documents/backtest.ts";
import { cardOf } from "../../documents/backtest-card.ts";
import { report } from "../../documents/backtests.ts";
import { callReport } from "../../documents/report.ts";
import { readAxis } from "../../domain/backtest/grid.ts";
import { spoken } from "../../domain/words/phrase.ts";
import { loadStrategies, strategyNamed } from "../runs/load-strategies.ts";
import { backtest, conductBacktest } from "./backtest.ts";
import { backtests } from "./kept.ts";
import { backtestRequest } from "./request.ts";

const market = Object.fromEntries(
  ["SPY", "AGG", "ACME"].map((symbol, at) => [symbol, randomBars({ seed: at + 1, count: 300 })]),
);
const SWING =
  "---\nparams: { a: 3, b: 5, c: 2 }\nenter: sma(a) > sma(b)\nexit: close < sma(c)\nstop: 5%\nsize: all-in\n---\n";
const deskWith = async (asked) => (await testDesk({ market, files: { "strategies/swing.md": SWING }, ...asked })).desk;
const shown = async (desk, asked) => spoken((await callReport(report, desk, asked)).document());

/** As the first release wrote it. */
const SHORT = {
  strategy: "old",
  symbol: "KO",
  generatedAt: "2024-01-02T00:00:00.000Z",
  note: "No caps",
  period: { from: "2020-01-02", to: "2021-01-04", bars: 254 },
  metrics: {
    totalReturnPct: 245.45,
    buyHoldReturnPct: 3,
    trades: 1,
    winRatePct: 100,
    profitFactor: null,
    maxDrawdownPct: -2,
    exposurePct: 9,
    sharpe: 1,
  },
  equitySpark: [1, 2],
  buyHoldSpark: [1, 2],
};

test("ten backtests of one strategy are all kept whole, beside one that was kept in short, and outlive their index", async () => {
  const desk = await deskWith();
  await desk.store.replace("backtests.json", JSON.stringify([SHORT]));
  const made = [];
  for (let bps = 0; bps < 10; bps++)
    made.push(await backtest.phrased(desk, { strategy: "swing", symbols: ["ACME"], slippageBps: bps }));
  const listed = (await backtests(desk, {})).backtests;
  expect(listed.map(({ id, digest }) => [id, digest?.costs.slippageBps]).slice(-3)).toEqual([
    ["2", 1],
    ["1", 0],
    [undefined, undefined],
  ]);
  expect(spoken(cardOf(listed.at(-1))).figures[0]).toEqual(["Return", { tone: "gain", toned: "+245.45%" }]);
  expect(await shown(desk, { id: "#4" })).toEqual(spoken(backtestDocument(made[3])));
  expect((await backtests(desk, { id: 4, all: true })).results).toEqual([spoken(made[3])]);
  expect(JSON.stringify(await shown(desk, { id: 1, beside: 10 }))).toMatch(
    /differ in their costs.*Final equity.*at 0 bps.*at 9 bps/,
  );

  await desk.store.replace("backtests.json", "{");
  expect((await backtests(desk, {})).backtests).toEqual(listed.slice(0, 10));
  await expect(backtests(desk, { id: "../rules" })).rejects.toThrow("kept no backtest");
});

test("a card rounds once, and gives a sweep's deflated Sharpe ratio and the vetoes behind a return of nothing", async () => {
  const desk = await deskWith();
  await backtest(desk, { strategy: "golden-cross", symbols: ["ACME", "SPY", "AGG"] });
  const axes = ["a=2,3", "b=5,9", "c=2,3,4"].map(readAxis);
  const swing = strategyNamed(await loadStrategies(desk), "swing");
  const { result } = await conductBacktest({ ...desk, desk }, backtestRequest.parse({ symbols: ["ACME"] }), [swing], {
    axes,
  });
  const [swept, vetoed] = (await backtests(desk, {})).backtests;
  expect(spoken(cardOf(vetoed)).caveats.join()).toMatch(/vetoed \d+ buys: MISSING_STOP/);
  swept.digest.metrics.totalReturn = 2.45451;
  const { figures, caveats } = spoken(cardOf(swept));
  expect([figures[0][1], caveats[1]]).toEqual(["+245.5%", expect.stringMatching(/^Deflated Sharpe ratio: 0\.\d\d/)]);
  expect(sweepMap(result.results).note).toContain("the best of 3 tries, over c");
});

test("with no arguments it tests the plan beside the strategies, on the watchlist, and names what it left out", async () => {
  const desk = await deskWith({ plan: "sixty-forty", share: "80%" });
  await desk.store.replace("watchlist.md", "- ACME\n- SPY\n- NOPE\n");
  const result = await backtest(desk, {});
  expect(result).toMatchObject({
    plan: { strategy: "sixty-forty", share: 0.8 },
    symbols: ["ACME", "AGG", "SPY"],
    benchmark: { name: "SPY" },
  });
  expect(new Set(result.trades.map(({ strategy, symbol }) => `${symbol} ${strategy === "sixty-forty"}`))).toEqual(
    new Set(["SPY true", "AGG true", "ACME false"]),
  );
  expect(result.assumptions.join()).toMatch(/Only sixty-forty trades SPY.*no prices in USD: NOPE/);
  expect((await backtest(desk, { strategy: "sixty-forty", caps: false })).plan.share).toBe(1);
  await expect(backtest(desk, { strategy: "sixty-forty,three-fund" })).rejects.toThrow("an account keeps one");
});
