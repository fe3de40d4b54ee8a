import type { Imported } from "../desk/import/import.ts";
import type { listImports, Undone } from "../desk/import/undo.ts";
import type { ResultOf } from "../desk/operation.ts";
import { formatMoney, signed } from "../domain/money/format.ts";
import type { Listed } from "../domain/statement/statement.ts";
import { POSITIONS } from "../domain/statement/statement.ts";
import {
  type Block,
  type Document,
  documentOf,
  heading,
  labelled,
  listOf,
  nextStep,
  paragraph,
  section,
  tableOf,
  toned,
  warningsOf,
} from "../domain/words/document.ts";
import { joined, phrase, type Text, textOf } from "../domain/words/phrase.ts";

const MOST_REASONS = 30;
const MOST_RANGES = 12;

/** "2-5" and "9" for lines 2, 3, 4, 5 and 9. */
function ranges(lines: number[]): string[] {
  const runs: [number, number][] = [];
  for (const line of lines) {
    const run = runs.at(-1);
    if (run && line <= run[1] + 1) run[1] = line;
    else runs.push([line, line]);
  }
  return runs.map(([first, last]) => (first === last ? String(first) : `${first}-${last}`));
}

function listing(title: Text, rows: Listed[]): Document {
  const byReason = new Map<string, { reason: Text; lines: number[] }>();
  for (const { line, reason } of rows)
    if (!byReason.get(textOf(reason))?.lines.push(line)) byReason.set(textOf(reason), { reason, lines: [line] });
  const groups = [...byReason.values()].map(({ reason, lines }) => ({
    reason,
    count: lines.length,
    runs: ranges(lines),
  }));
  const isCut = groups.length > MOST_REASONS || groups.some(({ runs }) => runs.length > MOST_RANGES);
  const items = groups.slice(0, MOST_REASONS).map(({ reason, count, runs }) => {
    const lines = runs.length > MOST_RANGES ? [...runs.slice(0, MOST_RANGES), "…"] : runs;
    return phrase("imported.lines", { count, lines, reason });
  });
  return section(title, listOf([...items, isCut && toned("muted", phrase("imported.cut"))]));
}

const cashOf = (change: Imported["cashChange"]): Text =>
  joined(
    "list",
    Object.entries(change).map(([currency, amount]) => signed(formatMoney(amount, currency))),
  );

function ending({ id, committed, missing, added, settings, format, differences }: Imported): Block[] {
  if (id)
    return [
      nextStep(phrase("imported.booked"), "status"),
      nextStep(phrase("imported.undoWith"), `import --undo ${id}`),
    ];
  if (added === 0 && settings.length === 0) {
    const isAgreed = format === POSITIONS && differences.length === 0;
    return [paragraph(phrase(isAgreed ? "imported.agrees" : "imported.nothingNew"))];
  }
  if (committed) return [nextStep(phrase("imported.booked"), "status")];
  return [paragraph(phrase(missing.length > 0 ? "imported.previewLacking" : "imported.preview"))];
}

export function importDocument(file: string, result: Imported): Document {
  const { format, from, to, added, duplicates, skipped, cashOnly, missing, differences, settings } = result;
  const figure = ({ kind, subject }: Imported["differences"][number], amount: string): string =>
    kind === "cash" ? formatMoney(amount, subject) : amount;
  return documentOf(
    heading(
      from && to
        ? phrase("imported.titleWithDays", { file, format, from, to })
        : phrase("imported.title", { file, format }),
    ),
    labelled(
      [phrase(result.committed ? "imported.added" : "imported.toAdd"), phrase("imported.rows", { count: added })],
      [phrase("imported.duplicates"), String(duplicates)],
      [phrase("imported.skipped"), String(skipped.length)],
      [phrase("imported.cash"), cashOf(result.cashChange)],
    ),
    section(
      phrase("imported.differences"),
      tableOf(
        differences,
        [phrase("imported.holding"), ({ kind, subject }) => (kind === "cash" ? phrase("imported.cash") : subject)],
        [phrase("imported.inBooks"), (each) => figure(each, each.books), "numeric"],
        [phrase("imported.atBroker"), (each) => figure(each, each.broker), "numeric"],
      ),
    ),
    listing(phrase("imported.notUnderstood"), cashOnly),
    listing(phrase("imported.skipped"), skipped),
    section(phrase("imported.settings"), listOf(settings)),
    missing.length > 0 && [
      heading(phrase("imported.missing")),
      paragraph(phrase("imported.giveBalances")),
      ...missing.map(({ words }) => nextStep("", words)),
    ],
    warningsOf(result.warnings),
    ending(result),
  );
}

export const undoneDocument = ({ id, format, from, to, entries, cashChange, warnings }: Undone): Document =>
  documentOf(
    paragraph(phrase("imported.undone", { id, format, from, to, count: entries })),
    labelled([phrase("imported.cash"), cashOf(cashChange)]),
    warningsOf(warnings),
  );

export const importsDocument = ({ imports }: ResultOf<typeof listImports>): Document =>
  documentOf(
    tableOf(
      imports,
      [phrase("imported.id"), ({ id }) => id],
      [phrase("imported.format"), ({ format }) => format],
      [phrase("imported.from"), ({ from }) => from],
      [phrase("imported.to"), ({ to }) => to],
      [phrase("imported.entries"), ({ entries }) => String(entries), "numeric"],
    ),
    imports.length === 0 && paragraph(phrase("import.noImports")),
  );
