import { createElement, type KeyboardEvent, type PointerEvent, type ReactNode } from "react";
import { type Chart, placeCount } from "../../../src/charts/chart.ts";
import { drawChart, type Shape } from "../../../src/charts/draw.ts";
import { sliceOf } from "../../../src/charts/zoom.ts";
import { useZoom } from "./use-zoom.ts";

interface Cursor {
  at: number | null;
  move(at: number | null): void;
  reading: string;
}

interface PlotProps extends Chart {
  /** Pixels on the right for the axis. */
  gutter: number;
  /** Lets a pointer or the arrow keys pick a place, and the chart be zoomed. */
  cursor?: Cursor;
  /** How many of the latest places it opens on. By default, all. */
  atFirst?: number;
}

const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
const KEY_ZOOMS: Record<string, number> = { "+": 0.5, "=": 0.5, "-": 2 };

const elementOf = (shape: Shape | string): ReactNode => {
  if (typeof shape === "string") return shape;
  const [tag, attributes, ...children] = shape;
  return createElement(tag, attributes, ...children.map(elementOf));
};

function LivePlot({ gutter, cursor, atFirst, ...chart }: PlotProps & { cursor: Cursor }): ReactNode {
  const count = placeCount(chart);
  const { first, last, ref, shareAt, zoom, press, follow, release } = useZoom(count, gutter, atFirst);
  const at = cursor.at === null ? null : Math.max(first, Math.min(last, cursor.at));

  function point(event: PointerEvent): void {
    const share = Math.max(0, Math.min(1, shareAt(event.clientX)));
    cursor.move(follow(event) ? null : Math.round(first + share * (last - first)));
  }
  function leave(event: PointerEvent): void {
    release(event);
    cursor.move(null);
  }
  function type(event: KeyboardEvent): void {
    const [step, factor, from] = [KEY_STEPS[event.key], KEY_ZOOMS[event.key], at ?? last];
    if ((!step && !factor) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const to = Math.max(0, Math.min(count - 1, from + (step ?? 0)));
    const share = (to - first) / (last - first || 1);
    // A step past the edge takes the view along.
    zoom(factor ?? 1, share, Math.max(0, Math.min(1, share)));
    cursor.move(to);
  }

  return (
    <div className="zoomable">
      <div
        ref={ref}
        className="plot"
        style={{ paddingRight: gutter }}
        role="slider"
        tabIndex={0}
        aria-label={chart.label}
        aria-valuemin={first}
        aria-valuemax={last}
        aria-valuenow={at ?? last}
        aria-valuetext={cursor.reading}
        onPointerDown={press}
        onPointerMove={point}
        onPointerUp={release}
        onPointerLeave={leave}
        onBlur={() => cursor.move(null)}
        onKeyDown={type}
      >
        {elementOf(drawChart(sliceOf(chart, first, last), at === null ? null : at - first))}
      </div>
      <div className="zoom">
        <button type="button" aria-label="Zoom out" disabled={last - first >= count - 1} onClick={() => zoom(2, 1)}>
          −
        </button>
        <button type="button" aria-label="Zoom in" onClick={() => zoom(0.5, 1)}>
          +
        </button>
      </div>
    </div>
  );
}

export const Plot = ({ cursor, ...plot }: PlotProps): ReactNode =>
  cursor ? (
    <LivePlot {...plot} cursor={cursor} />
  ) : (
    <div className="plot" style={{ paddingRight: plot.gutter }} role="img" aria-label={plot.label}>
      {elementOf(drawChart(plot))}
    </div>
  );
