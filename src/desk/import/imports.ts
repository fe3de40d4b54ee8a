import { badInput, refused } from "../../domain/errors.ts";
import {
  type BookEntry,
  dayOfEntry,
  type ImportUndone,
  isBookEntry,
  withoutUndone,
} from "../../domain/ledger/entries.ts";
import { isDeskId } from "../../domain/statement/statement.ts";
import type { Day } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Line } from "../journal/chain.ts";

/** One import that stands. Its id is the number of its first entry. */
export interface PastImport {
  id: string;
  format: string;
  from: Day;
  to: Day;
  entries: BookEntry[];
}

/** Format 1 wrote no id into an import's entries, so those are known as one transaction, with what later replaced them. */
export function importsIn(lines: readonly Line[]): PastImport[] {
  const standing = new Set(withoutUndone(lines));
  const imports = new Map<string, PastImport>();
  const unmarked = new Map<number | undefined, string>();
  let start = 1;
  for (const line of lines) {
    if (isBookEntry(line) && standing.has(line) && isDeskId(line.externalId ?? "")) {
      const old = line.replaces && lines[(line.replaces.at(-1) ?? 0) - 1];
      const replaced = old && isBookEntry(old) && (old.importId ?? unmarked.get(old.seq));
      const [id, day] = [line.importId ?? (replaced || String(start)), dayOfEntry(line)];
      if (!line.importId) unmarked.set(line.seq, id);
      const found = imports.get(id) ?? {
        id,
        format: line.source,
        from: day,
        to: day,
        entries: [],
      };
      found.entries.push(line);
      if (day < found.from) found.from = day;
      if (day > found.to) found.to = day;
      imports.set(id, found);
    }
    if (line.commit) start = line.seq + 1;
  }
  return [...imports.values()];
}

const targetsOf = (entry: BookEntry): number[] => (entry.type === "reversal" ? [entry.of] : (entry.replaces ?? []));

/** The entry that takes back an import, and those of its entries that the owner had reversed or corrected. */
export function undoing(
  lines: readonly Line[],
  id: string,
): { past: PastImport; undone: ImportUndone; corrected: number[] } {
  const imports = importsIn(lines);
  const past = imports.find((each) => each.id === id);
  if (!past) {
    const known = imports
      .slice(-10)
      .map(({ id, format, from, to }) => phrase("import.named", { id, format, from, to }));
    throw badInput(
      "UNKNOWN_IMPORT",
      known.length > 0 ? phrase("import.unknownId", { id, known }) : phrase("import.noImports"),
    );
  }
  const own = new Set(past.entries.map(({ seq }) => seq));
  const touches = (entry: BookEntry): boolean => targetsOf(entry).some((seq) => own.has(seq));
  const later = imports.findLast((each) => each !== past && each.entries.some(touches));
  if (later) throw refused("LATER_IMPORT", phrase("import.builtOn", { id, later: later.id }));
  const corrections = withoutUndone(lines).filter((entry) => entry.source === "owner" && touches(entry));
  const replaces = past.entries.flatMap(({ importId, seq }) => (importId ? [] : seq));
  return {
    past,
    corrected: corrections.flatMap(targetsOf),
    undone: { type: "import-undone", of: id, source: "owner", ...(replaces.length > 0 && { replaces }) },
  };
}
