import type { Entry } from "../../domain/entry.ts";
import { type BookEntry, dayOfEntry, withoutUndone } from "../../domain/ledger/entries.ts";
import { cashTotals } from "../../domain/statement/cancellations.ts";
import { isImported, type Listed, type Statement, type StatementRow } from "../../domain/statement/statement.ts";
import { addDays } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { knownActions, lookAlikes, readOtherwise } from "./look-alikes.ts";
import { exportId, figuresOf, rowFigures } from "./row-ids.ts";

export interface Sorted {
  fresh: Set<StatementRow>;
  conflicts: Listed[];
  /** By a fresh row's id, the entries that it stands in for. */
  superseded: Map<string, BookEntry[]>;
  /** The lines that match an entry which the owner recorded, on their day or on the one beside it. */
  recorded: number[];
  dayApart: number[];
  /** The lines that an earlier export of the same account had on the day beside. */
  redated: number[];
  /** The lines of corporate actions that the books have from elsewhere. */
  covered: { line: number; entry: BookEntry }[];
  /** The lines that format 1 booked in another way. */
  otherwise: { line: number; entry: BookEntry }[];
  /** New lines with the figures of an entry from another statement. */
  alike: number[];
  /** Some rows are duplicates, yet the file lacks others that were imported for its days. */
  oddOverlap: boolean;
}

const isSameTrade = (row: StatementRow, entry: BookEntry): boolean =>
  row.facts.some(
    (fact) =>
      fact.type === "trade" &&
      entry.type === "trade" &&
      fact.quantity === entry.quantity &&
      fact.amount === entry.amount &&
      fact.fee === entry.fee,
  );

/** A row that was not understood, and that the owner has since mended in the file, is a new row of the same day. */
function supersedeMended({ fresh, superseded }: Sorted, waiting: BookEntry[]): void {
  for (const entry of waiting) {
    if (entry.type !== "unexplained") continue;
    const fits = (row: StatementRow): boolean =>
      row.day === dayOfEntry(entry) &&
      !row.doubt &&
      !superseded.has(row.identity) &&
      (entry.amount === "0" || cashTotals(row.facts).get(entry.currency)?.equals(entry.amount) === true);
    const row = [...fresh].find(fits);
    if (row) superseded.set(row.identity, [entry]);
  }
}

/** Sorts rows into new ones and those that the journal has. A row whose entry was reversed is not booked again. */
export function sortOutDuplicates(
  { rows, format }: Statement,
  entries: readonly Entry[],
  standing: BookEntry[],
): Sorted {
  const deskId = entries[0]?.type === "desk" ? entries[0].id : "";

  const byId = new Map<string, BookEntry[]>();
  for (const entry of withoutUndone(entries)) {
    const id = exportId(deskId, entry);
    if (!byId.get(id)?.push(entry)) byId.set(id, [entry]);
  }
  const sorted: Sorted = {
    fresh: new Set(),
    conflicts: [],
    superseded: new Map(),
    recorded: [],
    dayApart: [],
    redated: [],
    covered: [],
    otherwise: [],
    alike: [],
    oddOverlap: false,
  };
  let counted: Set<BookEntry> | undefined;
  const live = (known: BookEntry[]): BookEntry[] => {
    counted ??= new Set(standing);
    return known.filter((entry) => counted?.has(entry));
  };
  const [named, overlapped] = [new Set<BookEntry[]>(), new Set<string | undefined>()];
  const unknown = rows.filter((row) => {
    const { line, identity, unique, day } = row;
    const known = byId.get(identity);
    if (!known) return true;
    named.add(known);
    overlapped.add(known[0]?.importId);
    if (unique === "conflict") {
      if (!known.some((entry) => dayOfEntry(entry) === day && figuresOf(entry) === rowFigures(row)))
        sorted.conflicts.push({ line, reason: phrase("import.conflict", { seq: known[0]?.seq ?? 0 }) });
      return false;
    }
    // What was not understood is tried again, since the books or the flags may now explain it.
    const isRetried = known.every(({ type }) => type === "unexplained");
    const old = isRetried || (unique && !known.some((entry) => isSameTrade(row, entry))) ? live(known) : [];
    if (old.length > 0) sorted.superseded.set(identity, old);
    return old.length > 0;
  });
  if (unknown.length === 0) return sorted;

  const unnamed = [...byId.values()].filter((known) => !named.has(known)).flat();
  const others = unnamed.length > 0 ? live(unnamed) : [];
  const [from, to] = [addDays(rows[0]?.day ?? "", -1), addDays(rows.at(-1)?.day ?? "", 1)];
  const isMeanwhile = (entry: BookEntry): boolean =>
    isImported(entry) && dayOfEntry(entry) >= from && dayOfEntry(entry) <= to;
  const imported = others.filter(isMeanwhile);
  const untried = unknown.filter(({ identity }) => !sorted.superseded.has(identity));
  const otherwise = readOtherwise(
    untried,
    unnamed.filter((entry) => !entry.importId && entry.source === format && isMeanwhile(entry)),
  );
  const actions = knownActions(
    untried,
    others,
    [...named].flatMap((known) => known.filter(({ type }) => type === "merger")),
  );
  const recorded = lookAlikes(
    untried,
    others.filter((entry) => !isImported(entry) && entry.type !== "split"),
  );
  const isLeftOut = (entry: BookEntry): boolean =>
    entry.source === format && dayOfEntry(entry) > from && dayOfEntry(entry) < to;
  // A file that has an import's other rows, and not this one, has it under another date.
  const redated = lookAlikes(
    untried,
    imported.filter((entry) => isLeftOut(entry) && overlapped.has(entry.importId)),
  );
  const alike = lookAlikes(untried, imported);
  for (const row of unknown) {
    const { line, identity } = row;
    const [old, action, day] = [otherwise.get(identity), actions.get(identity), recorded.get(row)];
    if (action) sorted.covered.push({ line, entry: action });
    else if (old) sorted.otherwise.push({ line, entry: old });
    else if (day) sorted[day === row.day ? "recorded" : "dayApart"].push(line);
    else if (redated.has(row)) sorted.redated.push(line);
    else {
      sorted.fresh.add(row);
      if (alike.has(row)) sorted.alike.push(line);
    }
  }
  supersedeMended(
    sorted,
    imported.filter(({ importId }) => importId && overlapped.has(importId)),
  );
  const replaced = new Set([...sorted.superseded.values()].flat());
  const isExplained = sorted.otherwise.length + sorted.redated.length > 0;
  sorted.oddOverlap =
    named.size > 0 &&
    sorted.fresh.size > 0 &&
    !isExplained &&
    imported.some((entry) => isLeftOut(entry) && !replaced.has(entry));
  return sorted;
}
