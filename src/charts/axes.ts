import { scaleLinear, scaleLog, scaleUtc } from "d3-scale";
import { DAY_MS, dayOf } from "../domain/time.ts";
import type { Chart, Series } from "./chart.ts";

/** Pixels kept above the data, and under it for the places' names. */
const [TOP, BOTTOM] = [6, 24];

const MARGIN = 0.06;

function valuesIn(series: Series): (number | null)[] {
  if (series.kind === "band") return [...Array.from(series.low), ...Array.from(series.high)];
  if (series.kind === "candles") return series.candles.flatMap(({ high, low }) => [high, low]);
  if (series.kind === "levels") return series.levels.map(({ value }) => value);
  return series.kind === "trades" ? series.trades.map(({ value }) => value) : Array.from(series.values);
}

export interface ValueAxis {
  y(value: number): number;
  floor: number;
  ticks: number[];
}

export function valueAxis({ series, spanning = [], scale, height }: Chart): ValueAxis {
  let [least, most] = [Infinity, -Infinity];
  for (const value of series.flatMap(valuesIn).concat(spanning))
    if (value !== null) [least, most] = [Math.min(least, value), Math.max(most, value)];
  const flat = least === most ? Math.abs(most) / 50 || 1 : 0;
  const isRatio = scale === "ratio" && least - flat > 0;
  const [floor, count] = [height - BOTTOM, Math.round(height / 50)];
  const inset = MARGIN * (floor - TOP);
  const y = (isRatio ? scaleLog : scaleLinear)<number>([least - flat, most + flat], [floor - inset, TOP + inset]);
  const span = [y.invert(floor), y.invert(TOP)];
  // Within one power of ten, round figures read better than powers.
  if (!isRatio || most / least < 8) return { y, floor, ticks: scaleLinear(span, [0, 1]).ticks(count) };
  const isRound = (tick: number): boolean => (most / least > 300 ? /^1/ : /^[125]/).test(tick.toExponential());
  return { y, floor, ticks: scaleLog(span, [0, 1]).ticks().filter(isRound) };
}

/** The places that are named along the bottom. Dated ones are the first of a year, a month or a week. */
export function placeTicks({ places }: Chart): { place: number; text: string }[] {
  if ("names" in places) return places.names.map((text, place) => ({ place, text }));
  const days = Array.from(places.days);
  const ticks = scaleUtc([(days[0] ?? 0) * DAY_MS, (days.at(-1) ?? 0) * DAY_MS], [0, 1])
    .ticks(5)
    .map((date) => date.getTime() / DAY_MS)
    .filter(Number.isInteger);
  const isFirstOf = (ending: string): boolean => ticks.every((day) => dayOf(day).endsWith(ending));
  const [from, to] = isFirstOf("-01-01") ? [0, 4] : isFirstOf("-01") ? [0, 7] : [5, 10];
  const named = ticks.map((day) => [days.findIndex((each) => each >= day), dayOf(day).slice(from, to)] as const);
  return [...new Map(named)].map(([place, text]) => ({ place, text }));
}

/** Moves labels down the page, where they must, so that none is within `gap` of another. */
export function spreadOut(places: number[], gap: number): number[] {
  const spread = [...places];
  let floor = -Infinity;
  for (const [index, place] of [...places.entries()].sort(([, a], [, b]) => a - b)) {
    spread[index] = Math.max(place, floor);
    floor = spread[index] + gap;
  }
  return spread;
}
