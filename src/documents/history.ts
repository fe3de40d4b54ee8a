import { history } from "../desk/books/history.ts";
import type { log, verifyJournal } from "../desk/journal/log.ts";
import type { ResultOf } from "../desk/operation.ts";
import { OPENING_TIME } from "../domain/ledger/entries.ts";
import { type Document, documentOf, paragraph, tableOf, toned, warningsOf } from "../domain/words/document.ts";
import { phrase } from "../domain/words/phrase.ts";
import { defineReport } from "./report.ts";

const moreThanShown = ({ total, entries }: { total: number; entries: unknown[] }): Document =>
  documentOf(
    total > entries.length && paragraph(toned("muted", phrase("history.more", { shown: entries.length, total }))),
  );

const historyDocument = (result: ResultOf<typeof history>): Document =>
  documentOf(
    result.total === 0 && paragraph(phrase("history.empty")),
    tableOf(
      result.entries,
      [phrase("history.entry"), ({ seq }) => String(seq), "numeric"],
      [phrase("books.date"), ({ date }) => date ?? phrase("history.opening")],
      [phrase("history.what"), ({ summary }) => summary],
    ),
    moreThanShown(result),
  );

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
    unsettled: ["only what waits for you, such as rows that an import did not understand"],
  },
  whole: { limit: 1e7 },
  examples: ["history", "history AAPL --limit 10"],
  document: historyDocument,
});
