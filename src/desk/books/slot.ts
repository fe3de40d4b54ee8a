import { badInput, refused } from "../../domain/errors.ts";
import { EMPTY_BOOKS } from "../../domain/ledger/books.ts";
import { type BookEntry, dayOfEntry, effectiveEntries } from "../../domain/ledger/entries.ts";
import { foldBooks } from "../../domain/ledger/fold.ts";
import type { Position } from "../../domain/ledger/lots.ts";
import { linkedSymbols } from "../../domain/ledger/refold.ts";
import type { Day } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { type When, whenRecorded } from "./dates.ts";

/** Where a new entry stands among the others. */
export type Slot = When & Pick<BookEntry, "replaces" | "importId" | "externalId">;

/** The entries with these numbers, each of which must still count. */
export async function entriesNumbered({ journal }: Desk, numbers: readonly number[]): Promise<BookEntry[]> {
  const entries = numbers.length > 0 ? effectiveEntries(await journal.entries()) : [];
  return numbers.map((seq) => {
    const entry = entries.find((each) => each.seq === seq);
    if (!entry) throw badInput("UNKNOWN_ENTRY", phrase("books.noEntry", { seq }));
    return entry;
  });
}

export function refuseIfReported(entries: readonly BookEntry[]): void {
  const reported = entries.find(({ source }) => source === "broker");
  if (reported) throw refused("BROKER_KEEPS_THE_BOOKS", phrase("books.reported", { seq: reported.seq }));
}

/** The slot of entries that are replaced. It keeps their ids, so that an import knows its row, and undoes it. */
export function slotOf(first: BookEntry, ...others: BookEntry[]): Slot {
  const { effectiveAt, day, externalId } = first;
  const importId = others.every((other) => other.importId === first.importId) ? first.importId : undefined;
  const replaces = [...(first.replaces ?? []).slice(0, 1), first.seq, ...others.map(({ seq }) => seq)];
  return { effectiveAt, day, replaces, importId, externalId };
}

export function slotFor(desk: Desk, date: Day | undefined, [first, ...others]: BookEntry[]): Slot {
  if (!first) return whenRecorded(desk, date);
  const slot = slotOf(first, ...others);
  return !date || date === dayOfEntry(first) ? slot : { ...slot, day: undefined, ...whenRecorded(desk, date) };
}

/** A holding as it stands just before an entry in `slot`. */
export async function heldAt({ journal }: Desk, symbol: string, slot: Slot): Promise<Position | undefined> {
  const { books, seq } = await journal.read();
  if (!slot.replaces && slot.effectiveAt >= books.through) return books.positions[symbol];
  const marker = { ...slot, type: "removal", seq: seq + 1, recordedAt: "" };
  const entries = effectiveEntries([...(await journal.entries()), marker]);
  const before = entries.slice(
    0,
    entries.findIndex((entry) => entry.seq === marker.seq),
  );
  return foldBooks(EMPTY_BOOKS, before, { only: linkedSymbols([symbol], before) }).books.positions[symbol];
}

export async function mustBeHeldAt(desk: Desk, symbol: string, slot: Slot): Promise<Position> {
  const position = await heldAt(desk, symbol, slot);
  if (!position)
    throw refused(
      "NOT_HELD",
      phrase("fault.nothingBooked", { faults: phrase("fault.notHeld", { symbol, day: dayOfEntry(slot) }) }),
    );
  return position;
}
