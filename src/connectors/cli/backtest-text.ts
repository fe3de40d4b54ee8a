import { methodOf } from "../../domain/backtest/method.ts";
import type { BacktestResult, SweepResult } from "../../domain/backtest/result.ts";
import { formatMoney } from "../../domain/money/format.ts";
import { writeParams } from "../../domain/strategy/strategy.ts";
import { textOf } from "../../domain/words/phrase.ts";
import {
  change,
  comparisonRows,
  findingsOf,
  foldRows,
  periodInWords,
  ratio,
  titleOf,
  tradeRows,
  tradingRows,
} from "../../report/wording.ts";
import { blocks, bold, dim, gainColour, hanging, table, wrap } from "../../terminal/layout.ts";

const SHOWN_ROWS = 5;
const WORDY = new Set(["", "Symbol", "Bought", "Sold", "Why", "From", "To", "Parameters"]);

const rowsTable = ([head = [], ...rows]: string[][]): string =>
  table(
    head.map((heading) => (WORDY.has(heading) ? heading : `>${heading}`)),
    rows.map((cells) => cells.map(gainColour)),
  );

function bestTries(results: SweepResult[]): string {
  const best = results.toSorted((a, b) => (b.sharpe ?? 0) - (a.sharpe ?? 0)).slice(0, SHOWN_ROWS);
  const rows = best.map(({ params, sharpe, finalEquity, maxDrawdown, trades }) => [
    writeParams(params),
    ratio(sharpe),
    formatMoney(finalEquity),
    change(maxDrawdown),
    String(trades),
  ]);
  return `${bold("The best tries")}\n${rowsTable([["Parameters", "Sharpe", "Final equity", "Drawdown", "Trades"], ...rows])}`;
}

export function backtestText(result: BacktestResult, report: string | undefined): string {
  const { trades, results, walkForward, assumptions } = result;
  return blocks(
    [...wrap(titleOf(result)).map(bold), dim(periodInWords(result)), methodOf(result)].filter(Boolean).join("\n"),
    rowsTable(comparisonRows(result)),
    trades.length > 0 && rowsTable(tradingRows(result)),
    results && bestTries(results),
    walkForward && rowsTable(foldRows(result)),
    trades.length > 0 && !results && `${bold("The latest trades")}\n${rowsTable(tradeRows(trades.slice(-SHOWN_ROWS)))}`,
    findingsOf(result)
      .flatMap((finding) => wrap(finding))
      .join("\n"),
    `${bold("Assumptions")}\n${dim(assumptions.map((assumption) => hanging("• ", textOf(assumption))).join("\n"))}`,
    report ? `The report is in ${report}.` : "For charts and every trade, add --report report.html.",
  );
}
