import type { Chart, Series } from "./chart.ts";

/** The first and the last place on show. They may lie between places, so that small moves add up. */
export type View = [first: number, last: number];

const FEWEST_PLACES = 5;

/** The view, `factor` times as wide, with the place that was at the share `was` of the width now at the share `is`. */
export function zoomed([first, last]: View, count: number, factor: number, was: number, is = was): View {
  const width = Math.min(count - 1, Math.max(FEWEST_PLACES - 1, (last - first) * factor));
  const start = Math.max(0, Math.min(count - 1 - width, first + was * (last - first) - is * width));
  return [start, start + width];
}

/** The part of a dated chart from place `first` through `last`. */
export function sliceOf(chart: Chart, first: number, last: number): Chart {
  if (!("days" in chart.places)) return chart;
  const part = <Item>(items: ArrayLike<Item>): Item[] => Array.from(items).slice(first, last + 1);
  function slice(series: Series): Series {
    switch (series.kind) {
      case "levels":
        return series;
      case "candles":
        return { ...series, candles: part(series.candles) };
      case "band":
        return { ...series, low: part(series.low), high: part(series.high) };
      case "trades": {
        const within = series.trades.filter(({ place }) => place >= first && place <= last);
        return { ...series, trades: within.map((mark) => ({ ...mark, place: mark.place - first })) };
      }
      default:
        return { ...series, values: part(series.values) };
    }
  }
  return { ...chart, places: { days: part(chart.places.days) }, series: chart.series.map(slice) };
}
