import type { Drawing, Lines } from "../domain/backtest/drawing.ts";
import type { SweepResult } from "../domain/backtest/result.ts";
import type { Snapshot } from "../domain/backtest/simulate.ts";
import { formatShare } from "../domain/money/format.ts";
import { dayNumber } from "../domain/time.ts";
import { phrase, type Text, textOf } from "../domain/words/phrase.ts";
import type { Chart, Series } from "./chart.ts";

/** A backtest's charts, for its HTML report and the dashboard alike. */

export interface Figure {
  chart: Chart;
  /** What each look stands for. */
  keys: { look: string; name: string }[];
  note: string;
}

/** Those of the looks `part-0` onward. They stay apart for colour-blind readers, on a light page or a dark one. */
export const PART_COLOURS = ["#4477aa", "#ccbb44", "#228833", "#ee6677", "#66ccee", "#aa3377", "#999999"];
const BANDS = PART_COLOURS.length;

export type Names = Record<"ours" | "buyAndHold", Text> & { benchmark: Text | null };

function race(label: Text, days: number[], lines: Lines, names: Names, chart: Partial<Chart>): Figure {
  const runners: [look: string, name: Text | null, values: number[] | null][] = [
    ["ours", names.ours, lines.ours],
    ["rival", names.buyAndHold, lines.buyAndHold],
    ["index", names.benchmark, lines.benchmark],
  ];
  const drawn = runners.flatMap(([look, name, values]) => (name && values ? { look, name: textOf(name), values } : []));
  const series = drawn.map(({ look, values }): Series => ({ kind: "line", look, values })).reverse();
  return { chart: { label: textOf(label), height: 200, places: { days }, series, ...chart }, keys: drawn, note: "" };
}

export function equityFigure({ days, equity, paidIn }: Drawing, names: Names): Figure {
  const figure = race(phrase("backtest.equity"), days, equity, names, { height: 320 });
  // An account that starts from little, or is emptied, has no ratio worth seeing.
  if (!paidIn) return { ...figure, chart: { ...figure.chart, scale: "ratio" }, note: phrase("backtest.logScale").text };
  figure.chart.series.unshift({ kind: "line", look: "paid", values: paidIn });
  figure.keys.push({ look: "paid", name: phrase("backtest.netPaidIn").text });
  return figure;
}

export const fallsFigure = ({ days, falls }: Drawing, names: Names): Figure =>
  race(phrase("backtest.fromPeak"), days, falls, names, { format: formatShare });

export const rollingFigure = ({ rolling }: Drawing, names: Names): Figure | null =>
  rolling &&
  race(phrase("backtest.rolled", { years: rolling.years }), rolling.days, rolling.returns, names, {
    format: formatShare,
  });

/** Stacked, with the most held lowest. What is left at the top is cash. */
export function weightsFigure(snapshots: Snapshot[]): Figure | null {
  const totals = new Map<string, number>();
  for (const { weights } of snapshots)
    for (const [symbol, weight] of Object.entries(weights)) totals.set(symbol, (totals.get(symbol) ?? 0) + weight);
  if (totals.size === 0 || snapshots.length < 2) return null;
  const symbols = [...totals].sort((a, b) => b[1] - a[1]).map(([symbol]) => symbol);
  const named = symbols.length > BANDS ? symbols.slice(0, BANDS - 1) : symbols;
  const groups = [...named.map((symbol) => [symbol]), ...(named === symbols ? [] : [symbols.slice(BANDS - 1)])];
  let low = snapshots.map(() => 0);
  const series = groups.map((group, place): Series => {
    const high = snapshots.map(({ weights }, at) =>
      group.reduce((sum, symbol) => sum + (weights[symbol] ?? 0), low[at] ?? 0),
    );
    const band: Series = { kind: "band", look: `part-${place}`, low, high };
    low = high;
    return band;
  });
  const days = snapshots.map(({ date }) => dayNumber(date));
  return {
    chart: {
      label: phrase("backtest.weights").text,
      height: 220,
      places: { days },
      series,
      spanning: [0, 1],
      format: formatShare,
    },
    keys: groups.map((_, place) => ({ look: `part-${place}`, name: named[place] ?? phrase("backtest.others").text })),
    note: phrase("backtest.atMonthEnds").text,
  };
}

/** A table whose cells are coloured by `heat`, from −1 to 1. The figure is always written too, so nothing rests on colour. */
export interface HeatMap {
  label: string;
  note: string;
  head: string[];
  rows: { name: string; cells: ({ text: string; heat: number; tip: string } | null)[] }[];
}

export const heatColour = (heat: number, [loss, gain]: [string, string]): string =>
  `color-mix(in srgb,var(--${heat < 0 ? loss : gain}) ${Math.round(45 * Math.min(1, Math.abs(heat)))}%,transparent)`;

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/** The monthly return that gets the deepest colour. */
const BIG_MONTH = 0.1;

export function monthsMap({ months }: Drawing): HeatMap {
  const years = new Set(Object.keys(months).map((month) => month.slice(0, 4)));
  const rows = [...years].map((year) => ({
    name: year,
    cells: MONTHS.map((name, index) => {
      const change = months[`${year}-${String(index + 1).padStart(2, "0")}`];
      return change === undefined
        ? null
        : { text: formatShare(change), heat: change / BIG_MONTH, tip: `${name} ${year}` };
    }),
  }));
  return { label: phrase("backtest.months").text, note: "", head: [phrase("performance.year").text, ...MONTHS], rows };
}

/** Sharpe ratios over the first two swept parameters, against their median. A cell shows the best over any others. */
export function sweepMap(results: SweepResult[]): HeatMap {
  const [first = "", second, ...rest] = Object.keys(results[0]?.params ?? {});
  const valuesOf = (name = ""): (number | undefined)[] => [...new Set(results.map(({ params }) => params[name]))];
  const ranked = results.filter(({ sharpe }) => sharpe !== null).sort((a, b) => (a.sharpe ?? 0) - (b.sharpe ?? 0));
  const best = new Map(ranked.map((result) => [`${result.params[first]} ${result.params[second ?? ""]}`, result]));
  const sharpes = [...best.values()].map(({ sharpe }) => sharpe ?? 0).sort((a, b) => a - b);
  const [lowest = 0, middle = 0, highest = 0] = [sharpes[0], sharpes[sharpes.length >> 1], sharpes.at(-1)];
  const columns = valuesOf(first);
  const rows = valuesOf(second).map((row) => ({
    name: String(row ?? phrase("backtest.sharpe").text),
    cells: columns.map((column) => {
      const found = best.get(`${column} ${row}`);
      if (!found) return null;
      const gap = (found.sharpe ?? 0) - middle;
      const tip = Object.entries(found.params)
        .map((pair) => pair.join("="))
        .join(" ");
      return {
        text: (found.sharpe ?? 0).toFixed(2),
        heat: gap / ((gap < 0 ? middle - lowest : highest - middle) || 1),
        tip,
      };
    }),
  }));
  const count = results.length / (columns.length * rows.length);
  const bests = count > 1 ? ` ${phrase("backtest.heatOfBests", { count, params: rest }).text}` : "";
  return {
    label: phrase("backtest.sweep").text,
    note: phrase("backtest.heat").text + bests,
    head: [second ? `${second} ↓ ${first} →` : first, ...columns.map(String)],
    rows,
  };
}
