import { html } from "hono/html";
import type { Chart } from "../charts/chart.ts";
import { drawChart, type Shape } from "../charts/draw.ts";

export type Markup = ReturnType<typeof html>;

function markupOf([tag, { className = "", ...attributes }, ...children]: Shape): Markup {
  const named = Object.entries(className ? { class: className, ...attributes } : attributes);
  const inside = children.map((child) => (typeof child === "string" ? child : markupOf(child)));
  return html`<${tag}${named.map(([name, value]) => html` ${name}="${value}"`)}>${inside}</${tag}>`;
}

export const chartOf = (chart: Chart): Markup =>
  html`<div class="chart" role="img" aria-label="${chart.label}">${markupOf(drawChart(chart))}</div>`;
