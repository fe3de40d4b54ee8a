import * as z from "zod";
import { performance } from "../desk/books/performance.ts";
import type { ResultOf } from "../desk/operation.ts";
import { yesOrNo } from "../domain/fields.ts";
import { formatMoney } from "../domain/money/format.ts";
import { total } from "../domain/money/unknown.ts";
import {
  type Cell,
  type Document,
  documentOf,
  paragraph,
  tableOf,
  toned,
  warningsOf,
} from "../domain/words/document.ts";
import { phrase, type Text } from "../domain/words/phrase.ts";
import { defineReport } from "./report.ts";

type Performance = ResultOf<typeof performance>;

/** Of a longer list, this many of the best and of the worst are shown. */
const EACH_END = 10;

import { change, gain, money } from "./figures.ts";

function totals(result: Performance): Document {
  const { benchmark, currency, from, to, startEquity, netDeposits, unexplained } = result;
  const rows: ([Text, Cell, Cell?] | false)[] = [
    startEquity !== "0" && [phrase("performance.start", { day: from }), money(startEquity), money(startEquity)],
    [phrase("performance.paidIn", { currency }), money(netDeposits), money(netDeposits)],
    unexplained !== "0" && [phrase("performance.unexplained"), money(unexplained), money(unexplained)],
    [phrase("performance.worth"), money(result.equity), money(benchmark.equity)],
    [phrase("performance.profit"), gain(result.profit), gain(benchmark.profit)],
    [phrase("performance.twr"), change(result.twr), change(benchmark.twr)],
    result.twrYearly !== null && [phrase("performance.twrYearly"), change(result.twrYearly)],
    [phrase(result.days < 365 ? "performance.xirrStretched" : "performance.xirr"), change(result.xirr)],
    [phrase("performance.fall"), change(result.maxDrawdown)],
  ];
  return documentOf(
    tableOf(
      rows.filter((row) => row !== false),
      [phrase("performance.period", { from, to }), ([label]) => label],
      [phrase("performance.you"), ([, yours]) => yours, "numeric"],
      [phrase("performance.allIn", { symbol: benchmark.symbol }), ([, , theirs = ""]) => theirs, "numeric"],
    ),
  );
}

function byHolding({ holdings, cashProfit }: Performance, all: boolean): Document {
  const hidden = all ? 0 : Math.max(0, holdings.length - 2 * EACH_END);
  const rows: [Text, Cell, Cell][] = holdings
    .toSpliced(EACH_END, hidden)
    .map(({ symbol, held, profit, twr }) => [
      held ? symbol : phrase("performance.closed", { symbol }),
      gain(profit),
      twr === null ? "" : change(twr),
    ]);
  const between = holdings.slice(EACH_END, EACH_END + hidden).map(({ profit }) => profit);
  if (hidden > 0) rows.splice(EACH_END, 0, [phrase("caution.others", { count: hidden }), gain(total(between)), ""]);
  if (rows.length > 0 && cashProfit !== "0") rows.push([phrase("performance.cash"), gain(cashProfit), ""]);
  return documentOf(
    tableOf(
      rows,
      [phrase("performance.holding"), ([name]) => name],
      [phrase("performance.profit"), ([, profit]) => profit, "numeric"],
      [phrase("performance.whileHeld"), ([, , twr]) => twr, "numeric"],
    ),
    hidden > 0 && paragraph(toned("muted", phrase("performance.allHoldings"))),
  );
}

/** `all` lists every holding, however many. */
function performanceDocument(result: Performance, all = false): Document {
  if (result.from === null) return [paragraph(phrase("history.empty"))];
  if (result.days === 0 && result.profit === "0" && result.startEquity === "0")
    return [paragraph(phrase("performance.beganToday", { equity: formatMoney(result.equity, result.currency) }))];
  return documentOf(
    totals(result),
    result.years.length > 1 &&
      tableOf(
        result.years,
        [phrase("performance.year"), ({ year }) => String(year)],
        [phrase("performance.profit"), ({ profit }) => gain(profit), "numeric"],
        [phrase("performance.you"), ({ twr }) => change(twr), "numeric"],
        [result.benchmark.symbol, ({ benchmark }) => change(benchmark), "numeric"],
      ),
    byHolding(result, all),
    paragraph(toned("muted", phrase("performance.difference"))),
    warningsOf(result.warnings),
  );
}

export const report = defineReport({
  operation: performance,
  about: phrase("about.performance"),
  view: z.object({ all: yesOrNo.default(false) }),
  flags: {
    from: ["start at this date's close (default: when the desk began)", "date"],
    benchmark: ['what to compare with (default: "benchmark" in desk.md)', "symbol"],
    all: ["list every holding, not only the best and the worst"],
  },
  examples: ["performance", "performance --from 2024-01-01 --benchmark QQQ"],
  document: (result, _, { all }) => performanceDocument(result, all),
});
