import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { dataPath, noData } from "../../../test/support/shared-data.ts";
import { barAt } from "../../domain/market/bars.ts";
import { dayOf } from "../../domain/time.ts";
import { fileHistory } from "./folder-prices.ts";
import { readPriceFile } from "./price-file.ts";

const rowsOf = (bars) =>
  Array.from(bars.days, (day, index) => {
    const { open, high, low, close, volume } = barAt(bars, index);
    return [dayOf(day), open, high, low, close, volume];
  });
const read = (text, zone = "America/New_York") => rowsOf(readPriceFile("p.csv", text, zone).bars);

describe.skipIf(noData)("vendors' files", () => {
  // Where each keeps its open, high, low, close and volume, for a second reading that shares no code with ours.
  const LAYOUTS = {
    "cboe-VIX_History.csv": [1, 2, 3, 4, -1],
    "fred-DGS10.csv": [1, 1, 1, 1, -1],
    "investing-AAPL.csv": [2, 3, 4, 1, 5],
    "nasdaq-AAPL.csv": [3, 4, 5, 1, 2],
    "stooq-SPY.csv": [1, 2, 3, 4, 5],
    "yahoo-old-null-rows-TNX.csv": [1, 2, 3, 4, 6],
    "yfinance-three-line-header-0700.HK.csv": [4, 2, 3, 1, 5],
  };

  test("none is left out", () => expect(readdirSync(dataPath("price-files")).sort()).toEqual(Object.keys(LAYOUTS)));

  test.each(Object.entries(LAYOUTS))("every row of %s reads as written", async (name, layout) => {
    const file = dataPath("price-files", name);
    const expected = readFileSync(file, "utf8")
      .split(/\r?\n/)
      .map((line) => line.replace(/["$]/g, "").split(","))
      .filter((cells) => /^\d/.test(cells[0]) && /^\d/.test(cells[1]))
      .map((cells) => {
        const [open, high, low, close, volume] = layout.map((at) => Number(cells[at]?.replace("M", "e6")));
        const day = cells[0].replace(/(..)\/(..)\/(....)/, "$3-$1-$2");
        return [day, open, Math.max(high, open, close), Math.min(low, open, close), close, volume];
      })
      .sort(([first], [second]) => first.localeCompare(second));
    expect(expected.length).toBeGreaterThan(240);
    expect(rowsOf((await fileHistory(file)).bars)).toEqual(expected);
  });
});

test.each([
  [
    "descending, with dollars and short volumes",
    'Date,Close/Last,Vol.,Open,High,Low\n03/14/2024,"$1,012.50",2.5M,$12,"$1,013",$11\n03/13/2024,$11,1K,$10,$12,$9',
  ],
  [
    "semicolons and decimal commas",
    "Date;Open;High;Low;Close;Volume\n13.03.2024;10;12;9;11;1.000\n14.03.2024;12;1.013;11;1.012,50;2.500.000",
  ],
  [
    "a title, a null row and a repeated row",
    "ACME daily\n\ndate,open,high,low,close,volume\n2024-03-12,null,null,null,null,null\n2024-03-13,10,12,9,11,1000\n2024-03-13,10,12,9,11,1000\n2024-03-14,12,1013,11,1012.5,2500000",
  ],
  [
    "Unix times",
    "time,open,high,low,close,Volume\n1710336600,10,12,9,11,1000\n1710423000000,12,1013,11,1012.5,2500000",
  ],
])("%s", (_, text) => {
  expect(read(text)).toEqual([
    ["2024-03-13", 10, 12, 9, 11, 1000],
    ["2024-03-14", 12, 1013, 11, 1012.5, 2_500_000],
  ]);
});

test("a series of closes has no volume, and a time in UTC belongs to its exchange's date", () => {
  expect(read("date,BHP\n2024-03-13T23:00:00Z,44", "Australia/Sydney")).toEqual([
    ["2024-03-14", 44, 44, 44, 44, Number.NaN],
  ]);
});

test.each([
  ["date,close\n2024-03-13,abc", 'line 2: "abc" is not a price'],
  ["date,close\n2024-03-13,-4", "is not a price"],
  ["date,close\n2024-03-13,0", "its close is 0"],
  ["date,close\n2024-02-30,4", "is not a date"],
  ["date,close\n01/02/2024,4", "day-first or month-first"],
  ["date,close\n2024-03-13,4\n2024-03-13,5", "line 3: 2024-03-13 has two different closes"],
  ["date,close,volume\n2024-03-13,1,234.5,9", "it has 4 cells"],
  ["date,high,low,close\n2024-03-13,3,5,4", "high is below its low"],
  ["date,close,close\n2024-03-13,4,5", "more than one close column"],
  ["date,close\n", "no prices"],
  ["<html></html>", "no header"],
])("%j is refused with its cause", (text, message) => {
  expect(() => read(text)).toThrow(message);
});
