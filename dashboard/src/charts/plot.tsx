import { createElement, type KeyboardEvent, type PointerEvent, type ReactNode } from "react";
import { type Chart, placeCount } from "../../../src/charts/chart.ts";
import { drawChart, type Shape } from "../../../src/charts/draw.ts";

interface PlotProps extends Chart {
  /** Pixels on the right for the axis. */
  gutter: number;
  /** Lets a pointer or the arrow keys pick a place. */
  cursor?: { at: number | null; move(at: number | null): void; reading: string };
}

const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

const elementOf = (shape: Shape | string): ReactNode => {
  if (typeof shape === "string") return shape;
  const [tag, attributes, ...children] = shape;
  return createElement(tag, attributes, ...children.map(elementOf));
};

export function Plot({ gutter, cursor, ...chart }: PlotProps): ReactNode {
  const last = placeCount(chart) - 1;
  const pick = (at: number): void => cursor?.move(Math.max(0, Math.min(last, Math.round(at))));
  const controls = cursor && {
    role: "slider",
    tabIndex: 0,
    "aria-valuemin": 0,
    "aria-valuemax": last,
    "aria-valuenow": cursor.at ?? last,
    "aria-valuetext": cursor.reading,
    onPointerMove({ clientX, currentTarget }: PointerEvent): void {
      const { left, width } = currentTarget.getBoundingClientRect();
      pick((last * (clientX - left)) / (width - gutter));
    },
    onPointerLeave: (): void => cursor.move(null),
    onBlur: (): void => cursor.move(null),
    onKeyDown(event: KeyboardEvent): void {
      const step = KEY_STEPS[event.key];
      if (step === undefined) return;
      event.preventDefault();
      pick((cursor.at ?? last) + step);
    },
  };
  return (
    <div className="plot" style={{ paddingRight: gutter }} role="img" aria-label={chart.label} {...controls}>
      {elementOf(drawChart(chart, cursor?.at))}
    </div>
  );
}
