import { groupsOf } from "../groups.ts";
import { marketDay } from "../market/calendar.ts";
import { type Books, EMPTY_BOOKS, type Fault, symbolsOf } from "./books.ts";
import type { BookEntry } from "./entries.ts";
import { type Folded, foldBooks } from "./fold.ts";

/** The symbols, and all that a spin-off, merger or change of ticker ties to them. No other bears on their lots. */
export function linkedSymbols(symbols: readonly string[], entries: readonly BookEntry[]): Set<string> {
  const pairs = entries.filter((entry) => "into" in entry).map(symbolsOf);
  const linked = new Set(symbols);
  for (const symbol of linked)
    for (const pair of pairs) if (pair.includes(symbol)) for (const each of pair) linked.add(each);
  return linked;
}

function symbolsOfLastDay(entries: readonly BookEntry[]): string[] {
  const last = entries.at(-1);
  const day = last && marketDay(last.effectiveAt);
  return entries
    .slice(entries.findLastIndex(({ effectiveAt }) => marketDay(effectiveAt) !== day) + 1)
    .flatMap(symbolsOf);
}

/** What a broker reported may have overdrawn long ago, and that is no fault of a later change. */
const isAsBad = (old: Fault, { seq, code, shortfall }: Fault): boolean =>
  old.seq === seq && old.code === code && Number(shortfall) <= Number(old.shortfall);

/**
 * The books once the entries that count have changed from `before` to `after`, and the faults that this brings. Lots are
 * costly to work out, so the holdings that the change cannot reach are kept from `books`.
 */
export function refold(books: Books, before: readonly BookEntry[], after: readonly BookEntry[]): Folded {
  const changed = new Map(before.map((entry) => [entry.seq, entry]));
  for (const entry of after) if (!changed.delete(entry.seq)) changed.set(entry.seq, entry);
  const only = linkedSymbols(
    [...[...changed.values()].flatMap(symbolsOf), ...symbolsOfLastDay(after)],
    [...before, ...after],
  );
  const kept = <Value>(bySymbol: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(bySymbol).filter(([symbol]) => !only.has(symbol)));
  const start: Books = {
    ...EMPTY_BOOKS,
    positions: kept(books.positions),
    realized: kept(books.realized),
    recordedPrices: kept(books.recordedPrices),
    lastStopOut: kept(books.lastStopOut),
  };
  const folded = foldBooks(start, after, { only });
  if (folded.faults.length === 0) return folded;
  const known = new Map(groupsOf(foldBooks(start, before, { only }).faults, ({ seq }) => String(seq)));
  const isKnown = (fault: Fault): boolean => known.get(String(fault.seq))?.some((old) => isAsBad(old, fault)) ?? false;
  return { books: folded.books, faults: folded.faults.filter((fault) => !isKnown(fault)) };
}
