import { html, raw } from "hono/html";
import {
  equityFigure,
  type Figure,
  fallsFigure,
  monthsMap,
  rollingFigure,
  sweepMap,
  weightsFigure,
} from "../charts/backtest-charts.ts";
import type { Series, TradeMark } from "../charts/chart.ts";
import { partsOfBacktest } from "../documents/backtest.ts";
import { namesOf, titleOf } from "../documents/backtest-names.ts";
import { drawingOf } from "../domain/backtest/drawing.ts";
import { type Market, rangeOf } from "../domain/backtest/market.ts";
import type { Trade } from "../domain/backtest/records.ts";
import type { Backtest } from "../domain/backtest/result.ts";
import { formatPrice, formatShare, signed } from "../domain/money/format.ts";
import { dayNumber } from "../domain/time.ts";
import { type Phrase, phrase, textOf } from "../domain/words/phrase.ts";
import { blocksOf, heatMapOf } from "./blocks.ts";
import { chartOf, type Markup } from "./chart.ts";
import { STYLE } from "./style.ts";

function priceChart(market: Market, days: Int32Array, traded: Trade[]): Markup {
  const range = rangeOf(market, days);
  const shown = market.bars.days.subarray(...range);
  const mark = (side: "buy" | "sell", date: string, price: string, tip: Phrase): TradeMark => ({
    side,
    place: shown.findLastIndex((day) => day <= dayNumber(date)),
    value: Number(price),
    tip: tip.text,
  });
  const trades = traded.flatMap(({ buys, exitDate: day, exitPrice, return: gain }) => [
    ...buys.map(({ date, price, quantity }) =>
      mark("buy", date, price, phrase("backtest.markBuy", { day: date, quantity, price: formatPrice(price) })),
    ),
    ...(day && exitPrice
      ? [
          mark(
            "sell",
            day,
            exitPrice,
            phrase("backtest.markSale", { day, gain: signed(formatShare(gain)), price: formatPrice(exitPrice) }),
          ),
        ]
      : []),
  ]);
  const series: Series[] = [
    { kind: "line", look: "price", values: market.bars.close.subarray(...range) },
    { kind: "trades", trades },
  ];
  const label = phrase("backtest.priceOf", { symbol: market.symbol }).text;
  return html`<h3>${market.symbol}</h3>${chartOf({ label, places: { days: shown }, series, height: 240, scale: "ratio" })}`;
}

/** A plan's trades show in its weights. */
function priceCharts({ result, markets, days }: Backtest): Markup | null {
  const charts = markets.flatMap((market) => {
    const trades = result.trades.filter(
      ({ symbol, strategy }) => symbol === market.symbol && strategy !== result.plan?.strategy,
    );
    return trades.length > 0 ? priceChart(market, days, trades) : [];
  });
  return charts.length > 0
    ? html`<h2>${phrase("backtest.trades").text}</h2><p class="muted">${phrase("backtest.marks").text}</p>${charts}`
    : null;
}

const figureOf = (figure: Figure | null): Markup | null =>
  figure &&
  html`<h2>${figure.chart.label}</h2>
<p class="muted">${figure.keys.map(({ look, name }) => html`<span class="key"><i class="${look}"></i>${name}</span>`)}${figure.note}</p>
${chartOf(figure.chart)}`;

/** One page that needs no network and runs no script. */
export function reportPage(backtest: Backtest): string {
  const { result, strategies } = backtest;
  const [parts, drawing, names, title] = [
    partsOfBacktest(result, true),
    drawingOf(backtest),
    namesOf(result),
    textOf(titleOf(result)),
  ];
  const files = strategies.map(
    ({ name, text }) =>
      html`<details><summary>${phrase("backtest.file", { strategy: name }).text}</summary><pre>${text}</pre></details>`,
  );
  return String(html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title><style>${raw(STYLE)}</style></head>
<body><main>
<h1>${title}</h1>
<div class="summary">${blocksOf(parts.summary)}${blocksOf(parts.trading)}</div>
${files}
${figureOf(equityFigure(drawing, names))}
${figureOf(fallsFigure(drawing, names))}
${blocksOf(parts.falls)}
${figureOf(weightsFigure(result.weights))}
${result.results && heatMapOf(sweepMap(result.results))}
${blocksOf(parts.search)}
${blocksOf(parts.years)}
${blocksOf(parts.rolling)}
${figureOf(rollingFigure(drawing, names))}
${heatMapOf(monthsMap(drawing))}
${priceCharts(backtest)}
<details><summary>${phrase("backtest.everyOrder").text}</summary>${blocksOf(parts.orders)}</details>
${blocksOf(parts.assumptions)}
<p class="muted">${phrase("backtest.colophon").text}</p>
</main></body></html>
`);
}
