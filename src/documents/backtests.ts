import { backtests } from "../desk/backtests/kept.ts";
import type { ResultOf } from "../desk/operation.ts";
import type { BacktestSummary } from "../desk/peers/aelix/backtest-summary.ts";
import { type Digest, methodOf } from "../domain/backtest/digest.ts";
import type { BacktestResult } from "../domain/backtest/result.ts";
import {
  type Cell,
  type Column,
  type Document,
  documentOf,
  heading,
  listOf,
  nextStep,
  section,
  tableOf,
  toned,
  warningsOf,
} from "../domain/words/document.ts";
import { joined, phrase, type Text, textOf } from "../domain/words/phrase.ts";
import { accountOf, accountsTable, backtestDocument, moneyInWords, tradingFacts } from "./backtest.ts";
import { cardOf } from "./backtest-card.ts";
import { findingsOf } from "./backtest-findings.ts";
import { titleOf } from "./backtest-names.ts";
import { change } from "./figures.ts";
import { defineReport } from "./report.ts";

function list(summaries: BacktestSummary[]): Document {
  const [latest, previous] = summaries.flatMap(({ id }) => id ?? []);
  const lineOf = (summary: BacktestSummary): [Cell, Text[]] => {
    const { title, figures, caveats } = cardOf(summary);
    const plain = (cell: Cell): Text => (typeof cell === "object" && "tone" in cell ? cell.toned : cell);
    const shown = figures.slice(0, 4).map(([label, cell]) => phrase("common.labelled", { label, text: plain(cell) }));
    const line = phrase("backtest.line", { id: summary.id ? `#${summary.id}` : "-", title, ...summary.period });
    return [toned("strong", line), [joined("clauses", shown), ...caveats]];
  };
  return documentOf(
    summaries.length === 0 && nextStep(phrase("backtest.noneKept"), "backtest sixty-forty"),
    listOf(summaries.map(lineOf)),
    latest && nextStep(phrase("backtest.toRead"), `backtests ${latest}`),
    previous && nextStep(phrase("backtest.toCompare"), `backtests ${latest} --beside ${previous}`),
  );
}

interface Side {
  name: string;
  digest: Digest;
  result: BacktestResult;
}

function comparison(sides: Side[]): Document {
  const differs = (read: (digest: Digest) => unknown): boolean =>
    new Set(sides.map(({ digest }) => JSON.stringify(read(digest)))).size > 1;
  const columns = <Row>(read: (row: Row, side: Side) => Cell): Column<Row>[] =>
    sides.map((side) => [side.name, (row) => read(row, side), "numeric"]);
  const years = [...new Set(sides.flatMap(({ result }) => result.years.map(({ year }) => year)))].sort();
  const about = ({ name, digest }: Side): [Cell, Text[]] => [
    toned("strong", phrase("backtest.line", { id: name, title: titleOf(digest), ...digest.period })),
    [
      joined("clauses", [moneyInWords(digest), ...methodOf(digest)]),
      ...tradingFacts(digest).map(([label, text]) => phrase("common.labelled", { label, text })),
      ...findingsOf(digest),
    ],
  ];
  return documentOf(
    heading(phrase("backtest.beside", { first: sides[0]?.name ?? "", second: sides[1]?.name ?? "" })),
    warningsOf([
      differs(({ period: { from, to } }) => [from, to]) && phrase("backtest.otherPeriods"),
      differs((digest) => textOf(moneyInWords(digest))) && phrase("backtest.otherMoney"),
      differs(({ costs, adjustments }) => [costs, adjustments === null]) && phrase("backtest.otherTerms"),
    ]),
    accountsTable(
      sides.map(({ digest, name }) => accountOf(digest, name)),
      sides.some(({ digest }) => digest.deposit || digest.withdraw),
    ),
    listOf(sides.map(about)),
    section(
      phrase("backtest.byYear"),
      tableOf(
        years,
        [phrase("performance.year"), String],
        ...columns<number>((wanted, { result }) => {
          const found = result.years.find(({ year }) => year === wanted);
          return found ? change(found.return) : "";
        }),
      ),
    ),
  );
}

function backtestsDocument({ backtests: summaries, results }: ResultOf<typeof backtests>, all: boolean): Document {
  const sides = results.flatMap((result, index): Side | [] => {
    const { id, digest } = summaries[index] ?? {};
    return digest ? { name: `#${id}`, digest, result } : [];
  });
  const [first, second] = sides;
  if (!first) return list(summaries);
  return second ? comparison(sides) : backtestDocument(first.result, all, first.digest);
}

export const report = defineReport({
  operation: backtests,
  about: phrase("about.backtests"),
  argument: "id",
  flags: { beside: ["compare it with another", "id"], all: ["list every trade and basket (as --json does)"] },
  whole: { all: true },
  examples: ["backtests", "backtests 2 --beside 1"],
  document: (result, _, { all }) => backtestsDocument(result, all),
});
