import { html } from "hono/html";
import type { SweepResult } from "../domain/backtest/result.ts";
import { formatMoney } from "../domain/money/format.ts";
import { writeParams } from "../domain/strategy/strategy.ts";
import type { Markup } from "./chart.ts";
import { change, ratio } from "./wording.ts";

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
/** The monthly return that gets the deepest colour. */
const BIG_MONTH = 0.1;

const headOf = (cells: (string | number)[]): Markup =>
  html`<thead><tr>${cells.map((cell) => (cell === "" ? html`<td></td>` : html`<th scope="col">${cell}</th>`))}</tr></thead>`;

const framed = (look: string, head: (string | number)[], rows: Markup[]): Markup =>
  html`<div class="wide" tabindex="0"><table class="${look}">${headOf(head)}<tbody>${rows}</tbody></table></div>`;

export const tableOf = ([head = [], ...rows]: string[][]): Markup =>
  framed(
    "rows",
    head,
    rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`),
  );

/** `heat` runs from −1 to 1. The figure is always written too, so nothing rests on colour. */
function heatCell(text: string, heat: number, tip: string): Markup {
  const depth = Math.round(45 * Math.min(1, Math.abs(heat)));
  return html`<td title="${tip}" style="background:color-mix(in srgb,var(--${heat < 0 ? "loss" : "gain"}) ${depth}%,transparent)">${text}</td>`;
}

export function monthsTable(returns: Map<string, number>): Markup {
  const years = new Set([...returns.keys()].map((month) => month.slice(0, 4)));
  const rows = [...years].map((year) => {
    const months = MONTHS.map((_, index) => returns.get(`${year}-${String(index + 1).padStart(2, "0")}`));
    const whole = months.reduce<number>((growth, month) => growth * (1 + (month ?? 0)), 1) - 1;
    const cells = months.map((month, index) =>
      month === undefined ? html`<td></td>` : heatCell(change(month), month / BIG_MONTH, `${MONTHS[index]} ${year}`),
    );
    return html`<tr><th scope="row">${year}</th>${cells}<td><b>${change(whole)}</b></td></tr>`;
  });
  return framed("heat", ["", ...MONTHS, "Year"], rows);
}

/** Sharpe ratios over the first two swept parameters, coloured against their median. A cell shows the best over any others. */
export function heatMap(results: SweepResult[]): Markup {
  const [first = "", second] = Object.keys(results[0]?.params ?? {});
  const valuesOf = (name = ""): (number | undefined)[] => [...new Set(results.map(({ params }) => params[name]))];
  const ranked = results.filter(({ sharpe }) => sharpe !== null).sort((a, b) => (a.sharpe ?? 0) - (b.sharpe ?? 0));
  const best = new Map(ranked.map((result) => [`${result.params[first]} ${result.params[second ?? ""]}`, result]));
  const sharpes = [...best.values()].map(({ sharpe }) => sharpe ?? 0).sort((a, b) => a - b);
  const [lowest = 0, middle = 0, highest = 0] = [sharpes[0], sharpes[sharpes.length >> 1], sharpes.at(-1)];
  const columns = valuesOf(first);
  const rows = valuesOf(second).map((row) => {
    const cells = columns.map((column) => {
      const found = best.get(`${column} ${row}`);
      if (!found) return html`<td></td>`;
      const gap = (found.sharpe ?? 0) - middle;
      const tip = `${writeParams(found.params)}: ${formatMoney(found.finalEquity)}`;
      return heatCell(ratio(found.sharpe), gap / ((gap < 0 ? middle - lowest : highest - middle) || 1), tip);
    });
    return html`<tr><th scope="row">${row ?? "Sharpe"}</th>${cells}</tr>`;
  });
  return framed(
    columns.length > MONTHS.length ? "heat dense" : "heat",
    [second ? `${second} ↓ ${first} →` : first, ...columns.map(String)],
    rows,
  );
}
