import { expect, test } from "vitest";
import { dayNumber } from "../domain/time.ts";
import { chartOf } from "../report/chart.ts";
import { placeTicks, valueAxis } from "./axes.ts";

const lineOf = (values, more = {}) => ({
  label: "A line",
  height: 200,
  places: { days: values.map((_, index) => dayNumber("2000-01-03") + index) },
  series: [{ kind: "line", look: "ours", values }],
  ...more,
});
const pathIn = (chart) => / d="(.*?)"/.exec(String(chartOf(chart)))[1];

test("thinning a long line keeps a one-day crash, and a gap stays a gap", () => {
  const chart = lineOf(Array.from({ length: 9000 }, (_, day) => (day === 4321 ? 40 : day === 7003 ? null : 100)));
  const path = pathIn(chart);
  expect(path.split("L").length).toBeLessThan(1100);
  expect(path).toContain(`,${Number(valueAxis(chart).y(40).toFixed(1))}L`);
  expect(path.match(/M/g)).toHaveLength(2);
  expect(placeTicks(chart).map(({ text }) => text)).toEqual(["2005", "2010", "2015", "2020"]);
});

test.each([[[5]], [[0, 0]], [[100, 100, 100]], [[100, 0]], [[0.5, 9000]]])(
  "%j is drawn within its frame, on either scale",
  (values) => {
    for (const chart of [lineOf(values), lineOf(values, { scale: "ratio" })]) {
      const { y, ticks, floor } = valueAxis(chart);
      expect(String(chartOf(chart))).not.toMatch(/NaN|Infinity/);
      expect(ticks.length).toBeGreaterThan(0);
      for (const value of [...values, ...ticks]) expect(y(value) >= 0 && y(value) <= floor + 0.5).toBe(true);
    }
  },
);

test("a tip and a label stay text in the report", () => {
  const trades = [{ side: "buy", place: 0, value: 1, tip: "<script>" }];
  expect(String(chartOf(lineOf([1, 2], { label: '"><script>', series: [{ kind: "trades", trades }] })))).not.toContain(
    "<script>",
  );
});
