import type { DeskState } from "../../domain/desk-state.ts";
import { type DeskError, failed } from "../../domain/errors.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Copies, Copy } from "../ports/copies.ts";
import type { Store } from "../ports/store.ts";
import { JOURNAL_FILE, lastCommit, openingOf, sha256, shortHash } from "./chain.ts";

export const copyOf = (copies: Copies, opened: DeskState["opened"], journal: Buffer): Copy | null =>
  opened ? copies.of(shortHash(sha256(opened.id + opened.recordedAt)), journal) : copies.last();

/** How much of `journal` the copy holds, if that is all it holds. Its last hash vouches for the rest of it. */
export function mirrored(copy: Copy, journal: Buffer): number | null {
  const { size, bytes } = copy.end();
  return size <= journal.length && bytes.equals(journal.subarray(size - bytes.length, size)) ? size : null;
}

/** A line's hash is in the journal if the line is, or if a repair has dealt with it. */
function holdsAllOf(journal: Buffer, other: Buffer): boolean {
  const last = lastCommit(other);
  return !last || journal.includes(shortHash(last.hash));
}

/** What the copy shows to be wrong with a journal whose own chain is whole. */
export function lossShownBy(copy: Copy, journal: Buffer, end: { seq: number; hash: string }): DeskError | null {
  const kept = copy.read();
  if (holdsAllOf(journal, kept)) return null;
  const count = (lastCommit(kept)?.seq ?? 0) - end.seq;
  if (end.seq === 0) return failed("JOURNAL_MISSING", phrase("journal.gone", { count }));
  return kept.includes(end.hash)
    ? failed("JOURNAL_SHORTENED", phrase("journal.shortened", { line: end.seq, count }))
    : failed("JOURNAL_FORKED", phrase("journal.forked"));
}

export const isSameDesk = (one: Buffer, other: Buffer): boolean =>
  new Set([one, other].flatMap((bytes) => openingOf(bytes)?.id ?? [])).size <= 1;

/** Each sync service names a conflicted copy in its own way, but all keep the start and the extension. */
export const rivalsAmong = (names: string[]): string[] =>
  names.filter((name) => name !== JOURNAL_FILE && /^journal.*\.jsonl/i.test(name));

/** The files of these names that are this desk's journal, and hold entries which the journal lacks. */
export async function conflictedCopies(store: Store, rivals: string[]): Promise<{ name: string; bytes: Buffer }[]> {
  const read = async (name: string): Promise<Buffer> => (await store.readBytes(name)) ?? Buffer.alloc(0);
  const journal = await read(JOURNAL_FILE);
  const files = await Promise.all(rivals.map(async (name) => ({ name, bytes: await read(name) })));
  return files.filter(({ bytes }) => isSameDesk(journal, bytes) && !holdsAllOf(journal, bytes));
}
