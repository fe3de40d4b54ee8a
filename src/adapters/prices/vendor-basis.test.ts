import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { backtestOn } from "../../../test/support/backtests.ts";
import { dataPath, noData } from "../../../test/support/shared-data.ts";
import { withoutBadBars } from "../../domain/market/bad-bars.ts";
import { totalReturn } from "../../domain/market/total-return.ts";
import { readStrategy } from "../../domain/strategy/strategy.ts";
import { fileHistory } from "./folder-prices.ts";
import { readPriceFile } from "./price-file.ts";

const hold = readStrategy("hold", "hold.md", "---\nenter: close > 0\nsize: all-in\n---\n");
const read = (text) => readPriceFile("p.csv", text, "America/New_York");
const fileOf = (header, ...rows) => [header, ...rows.map((row, index) => `2024-01-0${index + 2},${row}`)].join("\n");
const YAHOO = "Date,Open,High,Low,Close,Adj Close,Volume";

test.each([
  ["a dividend", "100,100,100,100,90,1000", "90,90,90,90,90,1000"],
  ["a split", "100,100,100,100,25,1000", "25,25,25,25,25,4000"],
])("%s that only the adjusted close shows is no loss", (_, before, after) => {
  const result = backtestOn(hold, { ACME: read(fileOf(YAHOO, before, before, after, after)) }, { cash: "1000" });
  expect([result.finalEquity, result.buyAndHold.finalEquity]).toEqual(["1000", "1000"]);
});

test("a file whose close is on another basis than its range is refused, with the cause", () => {
  const history = read(fileOf(YAHOO, ...Array(4).fill("90,91,89,100,90,1000")));
  expect(() => withoutBadBars({ symbol: "MIX", source: "MIX.csv", ...history })).toThrow(
    "on 4 of its 4 bars the close lies outside the high and low",
  );
});

// It traded at 100, paid 2 and fell to 98, split 2:1, and rose to 50.
test.each([
  [
    "Alpha Vantage",
    "timestamp,close,adjusted_close,dividend_amount,split_coefficient",
    "100,49,0,1 98,49,2,1 49,49,0,2 50,50,0,1",
  ],
  ["Tiingo", "date,close,adjClose,adjOpen,divCash,splitFactor", "100,49,49,0,1 98,49,49,2,1 49,49,49,0,2 50,50,50,0,1"],
  ["yfinance, unadjusted", "Date,Close,Adj Close,Dividends,Stock Splits", "50,49,0,0 49,49,1,0 49,49,0,2 50,50,0,0"],
  ["yfinance, adjusted", "Date,Close,Dividends,Stock Splits", "49,0,0 49,1,0 49,0,2 50,0,0"],
  ["yfinance, a fund", "Date,Close,Dividends,Stock Splits,Capital Gains", "49,0,0,0 49,0.25,0,0.75 49,0,2,0 50,0,0,0"],
  ["a close and an adjusted close", "Date,Close,Adj Close", "100,49 98,49 49,49 50,50"],
  ["an adjusted close alone", "Date,Adj Close,Dividend,Split", "49,, 49,1, 49,,2 50,,"],
  ["kept by hand", "date,close,dividend,split", "100,, 98,$2.00, 49,,2:1 50,,"],
  ["short rows", "date,close,dividend,split", "100 98,2 49,,2-for-1 50"],
  [
    "dividends in today's shares beside closes as traded",
    "date,close,adjclose,dividend",
    "100,49,0 98,49,1 49,49,0 50,50,0",
  ],
])("%s", (_, header, rows) => {
  const { bars, splits, dividends } = read(fileOf(header, ...rows.split(" ")));
  expect([...bars.close].map((close) => Number(close.toFixed(9)))).toEqual([50, 49, 49, 50]);
  expect(splits).toEqual([{ day: "2024-01-04", to: "2", from: "1" }]);
  expect(dividends).toEqual([{ day: "2024-01-03", amount: "2" }]);
});

test("a slip in one adjusted close, or two downloads joined, make no dividend", () => {
  const rows = ["50,49", "50,49", "50,51", "50,49", "50,49", "50,48", "50,48"];
  expect(read(fileOf("Date,Close,Adj Close", ...rows))).toMatchObject({ splits: [], dividends: [] });
});

describe.skipIf(noData)("real files", () => {
  const files = noData
    ? []
    : ["funds", "as-traded"].flatMap((folder) => readdirSync(dataPath(folder)).map((name) => [folder, name]));
  const cellsOf = (file) =>
    readFileSync(file, "utf8")
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(","));

  test.each(files)("buy-and-hold on %s/%s is within 0.3%% of the vendor's adjusted return", async (folder, name) => {
    const [header, ...rows] = cellsOf(dataPath(folder, name));
    rows.sort();
    const [[, open, , , close, adjusted], last] = [rows[1], rows.at(-1)];
    const vendor = last[5] / ((open * adjusted) / close);
    const withColumns = (count) => read([header, ...rows].map((cells) => cells.slice(0, count)).join("\n"));
    const [whole, bare] = [await fileHistory(dataPath(folder, name)), withColumns(7)];
    for (const history of [whole, bare]) {
      const { finalEquity } = backtestOn(hold, { ACME: history }).buyAndHold;
      expect(Math.abs(finalEquity / 100_000 / vendor - 1)).toBeLessThan(0.003);
    }
    expect(bare.splits).toEqual(whole.splits);
    expect(whole.dividends.length).toBe(rows.filter((cells) => cells[7] > 0).length);
    expect(whole.notes ?? []).toEqual([]);
  });

  test("yfinance's adjusted closes lead back to those that traded, and no dividend counts twice", () => {
    const [, ...rows] = cellsOf(dataPath("funds", "SPY.csv"));
    const lines = rows.map((cells) => `${cells[0]},${cells[5]},${cells[7]},0.0`);
    const history = read(["Date,Close,Dividends,Stock Splits", ...lines].join("\n"));
    expect(history.bars.close[0]).toBeCloseTo(120.3, 2);
    expect(totalReturn(history).at(-1) / 120.3 / (rows.at(-1)[5] / rows[0][5])).toBeCloseTo(1, 2);
  });

  test("AAPL's fall of 52% on 2000-09-29 is real, and passes", async () => {
    const whole = await fileHistory(dataPath("bars", "AAPL.csv"));
    expect(whole.bars.days.length).toBe(cellsOf(dataPath("bars", "AAPL.csv")).length - 1);
    expect(whole.notes ?? []).toEqual([]);
  });
});
