import { crc32 } from "node:zlib";
import { advance, type DeskState, rewritesThePast } from "../../domain/desk-state.ts";
import type { Draft, Entry } from "../../domain/entry.ts";
import { JOURNAL_FORMAT } from "../../domain/entry.ts";
import { badInput, causeOf, type DeskError, failed, refused } from "../../domain/errors.ts";
import type { Fault } from "../../domain/ledger/books.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { joined, phrase } from "../../domain/words/phrase.ts";
import type { Clock } from "../ports/clock.ts";
import type { Copies, Copy } from "../ports/copies.ts";
import type { Store } from "../ports/store.ts";
import {
  type Closing,
  checkedLines,
  JOURNAL_FILE,
  keyedLines,
  type Line,
  type Place,
  readChain,
  START,
  seal,
  sha256,
} from "./chain.ts";
import { type Checkpoint, fits, readCheckpoint, writeCheckpoint } from "./checkpoint.ts";
import { conflictedCopies, copyOf, lossShownBy, mirrored, rivalsAmong } from "./safeguard.ts";

const CHECKPOINT_EVERY = 200;

export interface TransactOptions {
  /** A second transaction with this key appends nothing. */
  key?: string;
  /** What the key stands for. Using it again for something else is refused. */
  request?: unknown;
  /** What a broker says has happened is booked even where it overdraws or oversells. */
  reported?: boolean;
}

export interface Transaction {
  /** When `repeated`, the last entry of the transaction that first used the key. */
  entries: Entry[];
  state: DeskState;
  repeated: boolean;
}

export interface Journal {
  /** The folds of the journal, up to any damage. */
  read(): Promise<DeskState>;
  /** Why nothing may be written, or null. */
  damage(): Promise<DeskError | null>;
  /** Null where none is kept. */
  copy(): Promise<Copy | null>;
  /** Brings the copy up to date, if it is behind. A transaction does so itself. */
  keepCopy(): Promise<void>;
  /** Every committed line. Callers share them, so none may be changed. */
  entries(): Promise<readonly Line[]>;
  has(key: string): Promise<boolean>;
  /** Locks, catches up, decides, validates, appends and syncs. `decide` must not use the network. */
  transact(decide: (state: DeskState) => Draft[] | Promise<Draft[]>, options?: TransactOptions): Promise<Transaction>;
  /** Call it before storing anything outside the journal that an earlier release would misread. */
  raiseFormat(): Promise<void>;
}

interface Known extends Checkpoint {
  stamp: string | null;
  checkpointSeq: number;
  /** Bytes after the last commit. */
  tail: Buffer;
  endsWithNewline: boolean;
  damage: DeskError | null;
  copy: Copy | null;
  isCopied: boolean;
  keys?: Map<string, Line>;
  /** One command asks for them several times, but a server should not hold them for good. */
  lines?: WeakRef<readonly Line[]>;
}

function refuse(faults: Fault[]): void {
  const [first] = faults;
  if (first)
    throw refused(
      first.code,
      phrase("fault.nothingBooked", {
        faults: joined(
          "lines",
          faults.slice(0, 5).map(({ message }) => message),
        ),
      }),
    );
}

/** What must come first in a journal of an earlier format. No old line is touched, so hashes and signatures hold. */
export function formatRaise({ opened, format }: DeskState): Draft[] {
  if (!opened || format >= JOURNAL_FORMAT) return [];
  const { id, broker, currency } = opened;
  return [{ type: "desk", format: JOURNAL_FORMAT, id, broker, currency }];
}

/** The number that a transaction's first draft will have. */
export const nextSeq = (state: DeskState): number => state.seq + formatRaise(state).length + 1;

/** `existing` is given for a desk that has been made, whose journal must be there. */
export function openJournal(
  store: Store,
  clock: Clock,
  notify: (message: Text) => void,
  existing?: { copies: Copies | null },
): Journal {
  let latest: Known | null = null;
  let hasWarned = false;

  /** The journal is safe on disk without its copy, so trouble with that stops nothing. */
  function warnOfCopy(error: unknown): void {
    if (!hasWarned) notify(phrase("journal.notCopied", { cause: causeOf(error) }));
    hasWarned = true;
  }

  function compared(state: DeskState, end: Place, journal: Buffer): Pick<Known, "copy" | "isCopied" | "damage"> {
    try {
      const copy = existing?.copies ? copyOf(existing.copies, state.opened, journal) : null;
      const size = copy ? mirrored(copy, journal) : journal.length;
      const damage = copy && size === null ? lossShownBy(copy, journal, end) : null;
      return { copy, isCopied: size === journal.length, damage };
    } catch (error) {
      warnOfCopy(error);
      return { copy: null, isCopied: true, damage: null };
    }
  }

  /** Under the lock, and with no damage. `text` is what was just appended. */
  async function mirror(known: Known, text = ""): Promise<void> {
    const { copy, offset } = known;
    try {
      if (!copy || (text && known.isCopied && copy.extend(offset - Buffer.byteLength(text), text))) return;
      const journal = (await readBytes()).subarray(0, offset);
      const size = mirrored(copy, journal);
      if (size === null || !copy.extend(size, journal.subarray(size))) await copy.replace(journal);
      known.isCopied = true;
    } catch (error) {
      warnOfCopy(error);
    }
  }

  const readBytes = async (): Promise<Buffer> => (await store.readBytes(JOURNAL_FILE)) ?? Buffer.alloc(0);

  async function linesOf(known: Known): Promise<readonly Line[]> {
    const kept = known.lines?.deref();
    if (kept) return kept;
    const bytes = await readBytes();
    if (!fits(known, bytes)) return readChain(bytes, START).lines;
    const lines = checkedLines(bytes.subarray(0, known.offset));
    known.lines = new WeakRef(lines);
    return lines;
  }

  async function remember(known: Known): Promise<Known> {
    latest = known;
    if (known.seq - known.checkpointSeq >= CHECKPOINT_EVERY) {
      known.checkpointSeq = known.seq;
      await writeCheckpoint(store, known);
    }
    return known;
  }

  async function catchUp(): Promise<Known> {
    const stamp = await store.stamp(JOURNAL_FILE);
    const before = latest;
    if (before?.stamp === stamp && !before.damage) return before;
    const bytes = await readBytes();
    const from = before && fits(before, bytes) ? before : await readCheckpoint(store, bytes);
    const { lines, end, damage } = readChain(bytes, from);
    const earlier = rewritesThePast(from.state, lines) ? checkedLines(bytes.subarray(0, from.offset)) : null;
    const { state } = advance(from.state, lines, earlier);
    const beside = compared(state, end, bytes.subarray(0, end.offset));
    // Another process may have written to both since the journal was read.
    if (beside.damage && stamp !== (await store.stamp(JOURNAL_FILE))) return catchUp();
    const gone = existing && end.seq === 0 ? failed("JOURNAL_MISSING", phrase("journal.goneForGood")) : null;
    return remember({
      ...end,
      ...beside,
      damage: damage ?? beside.damage ?? gone,
      stamp,
      crc: end.offset > from.offset ? crc32(bytes.subarray(from.offset, end.offset), from.crc) : from.crc,
      state,
      // The past is costly to fold again, so a rewrite of it is saved at once.
      checkpointSeq: earlier ? 0 : from === before ? before.checkpointSeq : from.seq,
      tail: Buffer.from(bytes.subarray(end.offset)),
      endsWithNewline: end.offset === 0 || bytes[end.offset - 1] === 0x0a,
    });
  }

  async function keysOf(known: Known): Promise<Map<string, Line>> {
    known.keys ??= keyedLines((await readBytes()).subarray(0, known.offset));
    return known.keys;
  }

  /** Under the lock no writer is at work, so a tail is what a crash left. It was never acknowledged. */
  async function setTailAside({ tail, offset, seq }: Known): Promise<Known> {
    const file = `journal.unfinished-${seq + 1}-${sha256(tail.toString()).slice(0, 8)}.txt`;
    await store.replace(file, tail.toString());
    await store.truncate(JOURNAL_FILE, offset);
    notify(phrase("journal.setAside", { line: seq, file }));
    return catchUp();
  }

  async function append(known: Known, drafts: Draft[], closing: Closing, reported: boolean): Promise<Transaction> {
    const [recordedAt, now] = [clock.wall(), clock.now()];
    const raise = drafts[0]?.type === "desk" ? [] : formatRaise(known.state);
    const batch: (Entry & Closing)[] = [...raise, ...drafts].map(({ effectiveAt = now, ...fact }, index) => ({
      seq: known.seq + index + 1,
      recordedAt,
      effectiveAt,
      ...fact,
    }));
    const earlier = rewritesThePast(known.state, batch) ? await linesOf(known) : null;
    const { state, faults } = advance(known.state, batch, earlier);
    if (!reported) refuse(faults);
    const last = Object.assign(batch.at(-1) ?? {}, closing);
    const sealed = seal(batch, known.hash);
    const text = known.endsWithNewline ? sealed.text : `\n${sealed.text}`;
    await store.append(JOURNAL_FILE, text);
    // `last` is an entry, as the batch is never empty.
    if (closing.idempotencyKey) known.keys?.set(closing.idempotencyKey, last as Line);
    const before = batch.length < CHECKPOINT_EVERY ? known.lines?.deref() : undefined;
    const after = await remember({
      ...known,
      lines: before && new WeakRef([...before, ...checkedLines(Buffer.from(text))]),
      state,
      seq: state.seq,
      hash: sealed.hash,
      offset: known.offset + Buffer.byteLength(text),
      crc: crc32(text, known.crc),
      stamp: await store.stamp(JOURNAL_FILE),
      endsWithNewline: true,
      checkpointSeq: earlier ? 0 : known.checkpointSeq,
    });
    await mirror(after, text);
    return { entries: batch.slice(raise.length), state, repeated: false };
  }

  const transact: Journal["transact"] = (decide, { key, request, reported = false } = {}) =>
    store.lock("journal", async () => {
      const found = await catchUp();
      if (found.damage) throw found.damage;
      const known = found.tail.length > 0 ? await setTailAside(found) : found;
      const fingerprint = key && request !== undefined ? sha256(JSON.stringify(request)).slice(0, 16) : undefined;
      const first = key ? (await keysOf(known)).get(key) : undefined;
      if (first && first.request !== fingerprint) {
        throw badInput("KEY_REUSED", phrase("journal.keyReused", { key: key ?? "", seq: first.seq }));
      }
      if (first) return { entries: [first], state: known.state, repeated: true };
      const drafts = await decide(known.state);
      if (drafts.length === 0) return { entries: [], state: known.state, repeated: false };
      return append(known, drafts, { commit: true, idempotencyKey: key, request: fingerprint }, reported);
    });

  return {
    read: async () => (await catchUp()).state,
    async damage() {
      const { damage } = await catchUp();
      const rivals = damage || !existing ? [] : rivalsAmong(await store.list(""));
      const [first] = rivals.length > 0 ? await conflictedCopies(store, rivals) : [];
      return first ? failed("JOURNAL_FORKED", phrase("journal.conflicted", { file: first.name })) : damage;
    },
    copy: async () => (await catchUp()).copy,
    async keepCopy() {
      const isBehind = ({ isCopied, damage }: Known): boolean => !isCopied && !damage;
      if (!isBehind(await catchUp())) return;
      try {
        // Whoever holds the lock will do it.
        if (await store.isLocked("journal")) return;
        await store.lock("journal", () => catchUp().then((known) => (isBehind(known) ? mirror(known) : undefined)));
      } catch {
        // A desk that cannot be locked is read-only, and is not ours to keep.
      }
    },
    entries: async () => linesOf(await catchUp()),
    has: async (key) => (await keysOf(await catchUp())).has(key),
    transact,
    async raiseFormat() {
      if (formatRaise((await catchUp()).state).length > 0) await transact(formatRaise);
    },
  };
}
