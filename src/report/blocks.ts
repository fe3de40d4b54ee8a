import { html } from "hono/html";
import { type HeatMap, heatColour } from "../charts/backtest-charts.ts";
import { type Block, type Cell, cellText, type Document, toneOf } from "../domain/words/document.ts";
import { commandLine, PLAIN_ENGLISH } from "../domain/words/phrase.ts";
import type { Markup } from "./chart.ts";

/** More columns than a year has months need smaller type. */
const ROOMY_COLUMNS = 13;

const cellOf = (cell: Cell): Markup => {
  const [text, tone] = [cellText(cell, PLAIN_ENGLISH), toneOf(cell)];
  return tone && tone !== "gain" ? html`<span class="${tone}">${text}</span>` : html`${text}`;
};

const framed = (look: string, head: Markup[], rows: Markup[]): Markup =>
  html`<div class="wide" tabindex="0"><table class="${look}"><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table></div>`;

function blockOf(block: Block): Markup {
  switch (block.kind) {
    case "heading":
      return html`<h2>${cellOf(block.text)}</h2>`;
    case "text":
      return html`<p>${cellOf(block.text)}</p>`;
    case "facts":
      return html`<dl>${block.rows.map(({ label, value }) => html`<dt>${cellOf(label)}</dt><dd>${cellOf(value)}</dd>`)}</dl>`;
    case "table": {
      const lookAt = (place: number): string => (block.columns[place]?.numeric ? "figure" : "words");
      return framed(
        "rows",
        block.columns.map(({ heading }, place) =>
          heading ? html`<th scope="col" class="${lookAt(place)}">${cellOf(heading)}</th>` : html`<td></td>`,
        ),
        block.rows.map(
          (row) => html`<tr>${row.map((cell, place) => html`<td class="${lookAt(place)}">${cellOf(cell)}</td>`)}</tr>`,
        ),
      );
    }
    case "list":
      return html`<ul>${block.items.map(({ text, under }) => html`<li>${cellOf(text)}${under.map((line) => html`<br>${cellOf(line)}`)}</li>`)}</ul>`;
    case "warnings":
      return html`${block.items.map((item) => html`<p class="strong">${cellOf(item)}</p>`)}`;
    case "step":
      return html`<p>${cellOf(block.text)} <code>${commandLine(block.command, PLAIN_ENGLISH)}</code></p>`;
    case "card":
      return html`<h2>${cellOf(block.title)} · ${cellOf(block.badge)}</h2>${block.blocks.map(blockOf)}`;
  }
}

export const blocksOf = (document: Document): Markup[] => document.map(blockOf);

export function heatMapOf({ label, note, head, rows }: HeatMap): Markup {
  const table = framed(
    head.length > ROOMY_COLUMNS ? "heat dense" : "heat",
    head.map((text) => html`<th scope="col">${text}</th>`),
    rows.map(({ name, cells }) => {
      const shown = cells.map((cell) =>
        cell
          ? html`<td title="${cell.tip}" style="background:${heatColour(cell.heat, ["loss", "gain"])}">${cell.text}</td>`
          : html`<td></td>`,
      );
      return html`<tr><th scope="row">${name}</th>${shown}</tr>`;
    }),
  );
  return html`<h2>${label}</h2><p class="muted">${note}</p>${table}`;
}
