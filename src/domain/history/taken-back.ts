import type { Entry } from "../entry.ts";
import { effectiveEntries, isBookEntry } from "../ledger/entries.ts";
import { phrase, type Text } from "../words/phrase.ts";

/** Each entry of the books that no longer counts, with the number of the entry that took it back. */
export function takenBack(entries: readonly Entry[]): Map<number, number> {
  const booked = entries.filter(isBookEntry);
  const takers = new Map<string | number | undefined, number>();
  for (const entry of booked) {
    if (entry.type === "reversal" || entry.type === "import-undone") takers.set(entry.of, entry.seq);
    for (const seq of entry.replaces ?? []) takers.set(seq, entry.seq);
  }
  if (takers.size === 0) return new Map();
  const counting = new Set(effectiveEntries(booked).map(({ seq }) => seq));
  return new Map(
    booked.flatMap(({ seq, importId }): [number, number][] => {
      const taker = !counting.has(seq) && (takers.get(seq) ?? takers.get(importId));
      return taker && taker > seq ? [[seq, taker]] : [];
    }),
  );
}

export const markedIfTakenBack = (what: Text, seq: number | null): Text =>
  seq === null ? what : phrase("history.takenBack", { what, seq: String(seq) });
