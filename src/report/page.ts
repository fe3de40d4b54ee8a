import { html, raw } from "hono/html";
import type { Series, TradeMark } from "../charts/chart.ts";
import { type Market, rangeOf } from "../domain/backtest/market.ts";
import { methodOf } from "../domain/backtest/method.ts";
import { monthlyReturns } from "../domain/backtest/metrics.ts";
import type { Backtest } from "../domain/backtest/result.ts";
import { drawdownsOf } from "../domain/market/drawdown.ts";
import { formatPrice, formatShare } from "../domain/money/format.ts";
import { plural } from "../domain/text.ts";
import { dayNumber } from "../domain/time.ts";
import { textOf } from "../domain/words/phrase.ts";
import { chartOf, type Markup } from "./chart.ts";
import { STYLE } from "./style.ts";
import { heatMap, monthsTable, tableOf } from "./tables.ts";
import {
  change,
  comparisonRows,
  findingsOf,
  foldRows,
  periodInWords,
  titleOf,
  tradeRows,
  tradingRows,
} from "./wording.ts";

function priceChart({ result, days }: Backtest, market: Market): Markup {
  const range = rangeOf(market, days);
  const shown = market.bars.days.subarray(...range);
  const mark = (side: "buy" | "sell", date: string, price: string, words: string): TradeMark => ({
    side,
    place: shown.findLastIndex((day) => day <= dayNumber(date)),
    value: Number(price),
    tip: `${date}: ${words} at ${formatPrice(price)}`,
  });
  const trades = result.trades
    .filter(({ symbol }) => symbol === market.symbol)
    .flatMap((trade) => [
      ...trade.buys.map(({ date, price, quantity }) => mark("buy", date, price, `bought ${quantity}`)),
      ...(trade.exitDate && trade.exitPrice
        ? [mark("sell", trade.exitDate, trade.exitPrice, `sold for ${change(trade.return)}`)]
        : []),
    ]);
  const series: Series[] = [
    { kind: "line", look: "price", values: market.bars.close.subarray(...range) },
    { kind: "trades", trades },
  ];
  const label = `The price of ${market.symbol}, with its trades`;
  return html`<h3>${market.symbol}</h3>${chartOf({ label, places: { days: shown }, series, height: 240, scale: "ratio" })}`;
}

function curves({ days, equity, buyAndHold }: Backtest): Markup {
  const lines = (ours: Float64Array, rival: Float64Array): Series[] => [
    { kind: "line", look: "rival", values: rival },
    { kind: "line", look: "ours", values: ours },
  ];
  const drawdowns = lines(drawdownsOf(equity), drawdownsOf(buyAndHold));
  return html`<h2>Equity</h2>
<p class="note"><b class="ours">Thick blue</b> is the strategy, and thin grey is buy-and-hold. The scale is logarithmic.</p>
${chartOf({ label: "Equity beside buy-and-hold", places: { days }, series: lines(equity, buyAndHold), height: 320, scale: "ratio" })}
<h2>Drawdown</h2>
${chartOf({ label: "The fall from the last peak", places: { days }, series: drawdowns, height: 180, format: formatShare })}`;
}

function search({ result }: Backtest): Markup | null {
  if (result.walkForward) {
    return html`<h2>Walk-forward</h2><p class="note">Each fold traded the parameters that were best before it began.</p>${tableOf(foldRows(result))}`;
  }
  const note = "The Sharpe ratio of each try, green above their median. Trust a broad region more than a lone peak.";
  return result.results ? html`<h2>Sweep</h2><p class="note">${note}</p>${heatMap(result.results)}` : null;
}

/** One page that needs no network and runs no script. */
export function reportPage(backtest: Backtest): string {
  const { result, strategy, markets, days, equity } = backtest;
  return String(html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Backtest: ${titleOf(result)}</title><style>${raw(STYLE)}</style></head>
<body><main>
<h1>${titleOf(result)}</h1>
<p class="note">${[periodInWords(result), methodOf(result)].filter(Boolean).join(" · ")}</p>
<div class="summary">${tableOf(comparisonRows(result))}<div>${findingsOf(result).map((finding) => html`<p>${finding}</p>`)}</div></div>
<details><summary>The strategy's file</summary><pre>${strategy.text}</pre></details>
${curves(backtest)}
${search(backtest)}
<h2>Trades</h2>
${tableOf(tradingRows(result))}
<p class="note">▲ is a buy and ▼ a sale. Point at one for its price.</p>
${markets.map((market) => priceChart(backtest, market))}
<details><summary>List ${plural(result.trades.length, "trade")}</summary>${tableOf(tradeRows(result.trades))}</details>
<h2>Monthly returns</h2>
${monthsTable(monthlyReturns(days, equity))}
<h2>Assumptions</h2>
<ul>${result.assumptions.map((assumption) => html`<li>${textOf(assumption)}</li>`)}</ul>
<p class="note">Made by Countersign. A backtest describes the past, and promises nothing.</p>
</main></body></html>
`);
}
