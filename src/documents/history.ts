import { type HistoryRow, history } from "../desk/books/history.ts";
import type { log, verifyJournal } from "../desk/journal/log.ts";
import type { ResultOf } from "../desk/operation.ts";
import { HISTORY_KINDS } from "../domain/history/kinds.ts";
import { OPENING_TIME } from "../domain/ledger/entries.ts";
import {
  type Block,
  type Document,
  documentOf,
  listOf,
  paragraph,
  tableOf,
  toned,
  warningsOf,
} from "../domain/words/document.ts";
import { phrase, type Text } from "../domain/words/phrase.ts";
import { defineReport } from "./report.ts";

const moreThanShown = ({ total, entries }: { total: number; entries: unknown[] }): Document =>
  documentOf(
    total > entries.length && paragraph(toned("muted", phrase("history.more", { shown: entries.length, total }))),
  );

type History = ResultOf<typeof history>;

const dateOf = ({ date }: HistoryRow): Text => date ?? phrase("history.opening");

const entryTable = (rows: HistoryRow[]): Block =>
  tableOf(
    rows,
    [phrase("history.entry"), ({ seq }) => String(seq), "numeric"],
    [phrase("books.date"), dateOf],
    [phrase("history.what"), ({ summary }) => summary],
  );

const storyList = (rows: HistoryRow[]): Block =>
  listOf(
    rows.map((row) => [
      phrase("history.row", { seq: String(row.seq), date: dateOf(row), what: row.summary }),
      (row.told?.story ?? []).map(({ date, text }) => (date ? phrase("history.step", { date, text }) : text)),
    ]),
  );

function historyDocument(result: History, isSearch: boolean): Document {
  const { total, entries } = result;
  if (total === 0) return [paragraph(phrase(isSearch ? "history.noMatch" : "history.empty"))];
  return documentOf(
    entries.some(({ told }) => told?.story.length) ? storyList(entries) : entryTable(entries),
    isSearch && total === entries.length && paragraph(toned("muted", phrase("history.found", { count: total }))),
    moreThanShown(result),
  );
}

export const logDocument = (result: ResultOf<typeof log>): Document =>
  documentOf(
    tableOf(
      result.entries,
      [phrase("history.entry"), ({ seq }) => String(seq), "numeric"],
      [
        phrase("history.time"),
        ({ effectiveAt: at }) => (at === OPENING_TIME ? phrase("history.opening") : at.slice(0, 16).replace("T", " ")),
      ],
      [phrase("history.what"), ({ summary }) => summary],
    ),
    moreThanShown(result),
  );

export const verifiedDocument = ({ entries, head, unfinishedBytes }: ResultOf<typeof verifyJournal>): Document =>
  documentOf(
    paragraph(phrase("journal.whole", { count: entries, head })),
    warningsOf([unfinishedBytes > 0 && phrase("journal.unfinished")]),
  );

export const report = defineReport({
  operation: history,
  about: phrase("about.history"),
  argument: "symbol",
  flags: {
    limit: ["how many of the latest entries (default: 100, or all with --json)", "count"],
    kind: [`${HISTORY_KINDS.join(", ")} (default: the books; all and order tell each order's story)`, "kind"],
    from: ["the first date", "date"],
    to: ["the last date", "date"],
    text: ["words that an entry must hold, such as a note's or a ticket's id", "words"],
    unsettled: ["only what waits for you, such as rows that an import did not understand"],
  },
  whole: { limit: 1e7 },
  examples: ["history", "history AAPL --kind order", "history --from 2024-01-01 --text salary"],
  document: (result, _, { limit, ...search }) => historyDocument(result, Object.values(search).some(Boolean)),
});
