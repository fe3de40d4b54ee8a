import { area, line } from "d3-shape";
import { placeTicks, spreadOut, type ValueAxis, valueAxis } from "./axes.ts";
import { type Chart, placeCount, type Series, type Values } from "./chart.ts";

/** An SVG element, which a page makes in its own way. A string is text, and never markup. */
export type Shape = [tag: string, attributes: Record<string, string | number>, ...children: (Shape | string)[]];

/** Heights are pixels. Widths are shares of the page, so that no chart is measured and its text never scales. */
const WIDTH = 1000;

/** More would be too thin to read, and are drawn as a line of their closes. */
const MOST_CANDLES = 200;

interface Frame extends ValueAxis {
  height: number;
  across(place: number): number;
}

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 5 });

const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;
const pixels = (height: number): number => Math.round(height * 10) / 10;

/** The places of each pixel's lowest and highest value, so that thinning a line never hides a crash or a gap. */
function extremes(values: Values): number[] {
  const [all, size] = [Array.from(values), Math.ceil(values.length / (WIDTH / 2))];
  const kept = new Set([0, all.length - 1]);
  for (let start = 0; start < all.length; start += size) {
    const part = all.slice(start, start + size);
    const known = part.filter((value) => value !== null);
    for (const value of [Math.min(...known), Math.max(...known), null])
      if (part.includes(value)) kept.add(start + part.indexOf(value));
  }
  return [...kept].sort((a, b) => a - b);
}

function pathOf(series: Extract<Series, { look: string }>, { y, across, floor, height }: Frame): Shape {
  const [high, low] = series.kind === "band" ? [series.high, series.low] : [series.values, null];
  const x = (place: number): number => WIDTH * across(place);
  const top = (place: number): number => y(high[place] ?? 0);
  const bottom = (place: number): number => (low ? y(low[place] ?? 0) : floor);
  const isKnown = (place: number): boolean => typeof high[place] === "number";
  const draw = series.kind === "line" ? line(x, top).defined(isKnown) : area(x, bottom, top).defined(isKnown);
  const path: Shape = ["path", { className: `${series.kind} ${series.look}`, d: draw.digits(1)(extremes(high)) ?? "" }];
  return ["svg", { viewBox: `0 0 ${WIDTH} ${height}`, preserveAspectRatio: "none" }, path];
}

function shapesOf(series: Series, frame: Frame): Shape[] {
  const x = (place: number): string => percent(frame.across(place));
  const y = (value: number): number => pixels(frame.y(value));
  switch (series.kind) {
    case "candles": {
      if (series.candles.length > MOST_CANDLES)
        return [pathOf({ kind: "line", look: "ours", values: series.candles.map(({ close }) => close) }, frame)];
      const half = Math.min(0.32, series.candles.length / 100);
      const width = percent(frame.across(2 * half) - frame.across(0));
      return series.candles.map(({ open, high, low, close }, place) => [
        "g",
        { className: close >= open ? "candle rose" : "candle fell" },
        ["line", { x1: x(place), x2: x(place), y1: y(high), y2: y(low) }],
        [
          "rect",
          { x: x(place - half), width, y: y(Math.max(open, close)), height: pixels(Math.abs(y(open) - y(close))) || 1 },
        ],
      ]);
    }
    case "levels": {
      const heights = spreadOut(
        series.levels.map(({ value }) => y(value)),
        14,
      );
      return series.levels.map(({ look, value, label }, index) => [
        "g",
        { className: `level ${look}` },
        ["line", { x2: "100%", y1: y(value), y2: y(value) }],
        ["text", { x: "100%", dx: 8, y: heights[index] ?? 0, dy: 4 }, label],
      ]);
    }
    case "trades":
      return series.trades.map(({ side, place, value, tip }) => [
        "svg",
        { x: x(place), y: y(value) },
        ["path", { className: side, d: `M0 0l4 ${side === "buy" ? 8 : -8}h-8z` }, ["title", {}, tip]],
      ]);
    default:
      return [pathOf(series, frame)];
  }
}

/** A chart as one `svg`, with a cursor at the place `picked`. Its axis lies outside it, on the right. */
export function drawChart(chart: Chart, picked: number | null = null): Shape {
  const { height, series, format = COMPACT.format } = chart;
  const last = placeCount(chart) - 1;
  const frame = { ...valueAxis(chart), height, across: (place: number) => (last > 0 ? place / last : 0.5) };
  const labelled = series
    .flatMap((each) => (each.kind === "levels" ? each.levels : []))
    .map(({ value }) => frame.y(value));
  const grid = frame.ticks.flatMap((tick): Shape[] => {
    const y = Math.round(frame.y(tick)) + 0.5;
    const rule: Shape = ["line", { className: tick === 0 ? "zero" : "grid", x2: "100%", y1: y, y2: y }];
    const hasRoom = labelled.every((other) => Math.abs(other - y) > 22);
    return hasRoom ? [rule, ["text", { x: "100%", dx: 8, y, dy: 4 }, format(tick)]] : [rule];
  });
  const names = placeTicks(chart).map(({ place, text }): Shape => {
    const share = frame.across(place);
    return ["text", { className: share < 0.05 ? "start" : "middle", x: percent(share), y: height - 4 }, text];
  });
  const at = picked === null ? null : percent(frame.across(picked));
  const cursor: Shape[] = at ? [["line", { className: "cursor", x1: at, x2: at, y2: frame.floor }]] : [];
  return [
    "svg",
    { width: "100%", height, "aria-hidden": "true" },
    ["g", {}, ...grid],
    ["g", { className: "days" in chart.places ? "days" : "names" }, ...names],
    ["g", {}, ...series.flatMap((each) => shapesOf(each, frame))],
    ...cursor,
  ];
}
