import { html } from "hono/html";
import { valueAt } from "../domain/market/bars.ts";
import { dayNumber, dayOf } from "../domain/time.ts";

export type Markup = ReturnType<typeof html>;

/** Heights are pixels. Widths are shares of the page, so that a phone shows the whole period in readable type. */
const [WIDTH, TOP, BOTTOM] = [1000, 12, 26];

export interface Line {
  /** A class of the page's style. */
  look: "ours" | "rival" | "price";
  values: Float64Array;
}

export interface Marker {
  day: number;
  value: number;
  look: "buy" | "sell";
  tip: string;
}

export interface Chart {
  label: string;
  days: Int32Array;
  lines: Line[];
  markers?: Marker[];
  height: number;
  /** On a ratio scale equal moves look equal, however far the price has come. */
  scale: "ratio" | "linear";
  format(value: number): string;
}

/** The positions of each pixel's lowest and highest value, so that thinning a line never hides a crash. */
function extremes(values: Float64Array): number[] {
  const size = Math.ceil(values.length / (WIDTH / 2));
  const kept = new Set([0, values.length - 1]);
  for (let start = 0; start < values.length; start += size) {
    const part = values.subarray(start, start + size);
    kept.add(start + part.indexOf(Math.min(...part))).add(start + part.indexOf(Math.max(...part)));
  }
  return [...kept].sort((a, b) => a - b);
}

function valueTicks(low: number, high: number, scale: Chart["scale"]): number[] {
  const round = [1, 2, 5];
  if (scale === "ratio" && high / low > 8) {
    const powers = Array.from({ length: 24 }, (_, power) => 10 ** (power - 8));
    return powers
      .flatMap((power) => (high / low > 300 ? power : round.map((unit) => unit * power)))
      .filter((tick) => tick >= low && tick <= high);
  }
  const rough = (high - low) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = (round.find((unit) => unit * power >= rough) ?? 10) * power;
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

function dayTicks(first: number, last: number): { day: number; text: string }[] {
  const span = last - first;
  const length = span > 1000 ? 4 : span > 90 ? 7 : 10;
  const names = new Set(Array.from({ length: span + 1 }, (_, offset) => dayOf(first + offset).slice(0, length)));
  const ticks = [...names]
    .map((text) => ({ text, day: dayNumber(`${text}-01-01`.slice(0, 10)) }))
    .filter(({ day }) => day >= first);
  const room = span > 1000 ? 10 : 6;
  return ticks.filter((_, index) => index % Math.ceil(ticks.length / room) === 0);
}

export function chartOf({ label, days, lines, markers = [], height, scale, format }: Chart): Markup {
  const drawn = lines.map((line) => ({ ...line, kept: extremes(line.values) }));
  const shown = [
    ...drawn.flatMap(({ values, kept }) => kept.map((index) => valueAt(values, index))),
    ...markers.map(({ value }) => value),
  ];
  const [least, most] = [Math.min(...shown), Math.max(...shown)];
  const [low, high] = least < most ? [least, most] : [least - (Math.abs(least) || 1) / 100, most * 1.01];
  const place = scale === "ratio" && low > 0 ? Math.log : Number;
  const [first, last] = [valueAt(days, 0), valueAt(days, days.length - 1)];
  const across = (day: number): number => (day - first) / (last - first);
  const x = (day: number): string => `${(100 * across(day)).toFixed(2)}%`;
  const y = (value: number): string =>
    (TOP + ((height - TOP - BOTTOM) * (place(high) - place(value))) / (place(high) - place(low))).toFixed(1);

  const pointsOf = ({ values, kept }: (typeof drawn)[number]): string =>
    kept.map((index) => `${(WIDTH * across(valueAt(days, index))).toFixed(1)},${y(valueAt(values, index))}`).join(" ");

  return html`<div class="chart"><svg width="100%" height="${height}" role="img" aria-label="${label}">
${valueTicks(low, high, scale).map((tick) => html`<line class="grid" x2="100%" y1="${y(tick)}" y2="${y(tick)}"/><text x="-8" y="${y(tick)}" dy="4" text-anchor="end">${format(tick)}</text>`)}
<g class="days">${dayTicks(first, last).map(({ day, text }) => html`<text x="${x(day)}" y="${height - 6}" text-anchor="${across(day) > 1 - text.length / 100 ? "end" : "middle"}">${text}</text>`)}</g>
<svg viewBox="0 0 ${WIDTH} ${height}" preserveAspectRatio="none">${drawn.map((line) => html`<polyline class="${line.look}" points="${pointsOf(line)}"/>`)}</svg>
${markers.map(({ day, value, look, tip }) => html`<svg x="${x(day)}" y="${y(value)}"><path class="${look}" d="M0 0${look === "buy" ? "l4 8h-8z" : "l4 -8h-8z"}"><title>${tip}</title></path></svg>`)}
</svg></div>`;
}
