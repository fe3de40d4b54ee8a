import { hash as digest } from "node:crypto";
import { type DeskOpened, type Entry, JOURNAL_FORMAT } from "../../domain/entry.ts";
import { type DeskError, failed } from "../../domain/errors.ts";
import type { Phrase } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";

export const JOURNAL_FILE = "journal.jsonl";

/** What the last line of a transaction adds. `request` is a fingerprint of what the key was first used for. */
export interface Closing {
  commit?: true;
  idempotencyKey?: string;
  request?: string;
}

export type Line = Entry & Closing & { hash: string };

/** A place between two transactions. */
export interface Place {
  offset: number;
  seq: number;
  hash: string;
}

export const START: Place = { offset: 0, seq: 0, hash: "" };

export const sha256 = (text: string): string => digest("sha256", text);

export const shortHash = (hash: string): string => hash.slice(0, 16);

const SEAL_LENGTH = ',"hash":""}'.length + 64;

/** Each line ends with the hash of the hash before it and of its own text up to there. */
export function seal(entries: readonly (Entry & Closing)[], previous: string): { text: string; hash: string } {
  let hash = previous;
  const lines = entries.map((entry) => {
    const body = JSON.stringify(entry).slice(0, -1);
    hash = sha256(hash + body);
    return `${body},"hash":"${hash}"}\n`;
  });
  return { text: lines.join(""), hash };
}

export function parsed(text: string): Line | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function problemOf(text: string, line: Line, seq: number, previous: string): Phrase | null {
  if (typeof line.seq !== "number") return phrase("journal.noEntry");
  if (line.seq !== seq) return phrase("journal.outOfPlace", { seq: line.seq });
  const newer = line.type === "desk" && line.format > JOURNAL_FORMAT ? line.format : null;
  if (sha256(previous + text.slice(0, -SEAL_LENGTH)) !== line.hash)
    return newer ? phrase("journal.changedOrNewer", { format: newer }) : phrase("journal.changed");
  if (newer) throw failed("NEWER_FORMAT", phrase("journal.newerFormat", { format: newer }));
  return null;
}

/**
 * Checks every line after `from`. Gives the committed ones and where they end. What follows is `damage`, or else an
 * unfinished write.
 */
export function readChain(bytes: Buffer, from: Place): { lines: Line[]; end: Place; damage: DeskError | null } {
  const lines: Line[] = [];
  let end = from;
  let damage: DeskError | null = null;
  for (let { offset, seq, hash } = from; offset < bytes.length; ) {
    const newline = bytes.indexOf("\n", offset);
    const next = newline < 0 ? bytes.length : newline + 1;
    // Trimming lets a journal survive an editor or git that changed its line ends.
    const text = bytes.toString("utf8", offset, next).trim();
    offset = next;
    if (text === "") {
      if (end.seq === seq) end = { ...end, offset };
      continue;
    }
    const line = parsed(text);
    if (!line && newline < 0) break;
    const problem = line ? problemOf(text, line, seq + 1, hash) : phrase("journal.noEntry");
    if (problem) damage = failed("JOURNAL_DAMAGED", phrase("journal.damaged", { line: seq + 1, problem }));
    if (problem || !line) break;
    ({ seq, hash } = line);
    lines.push(line);
    if (line.commit) end = { offset, seq, hash };
  }
  return { lines: lines.slice(0, end.seq - from.seq), end, damage };
}

function lineAround(bytes: Buffer, at: number): Line | null {
  const end = bytes.indexOf("\n", at);
  return parsed(bytes.toString("utf8", bytes.lastIndexOf("\n", at) + 1, end < 0 ? bytes.length : end).trim());
}

/** A file's first entry, if that is whole. */
export function openingOf(bytes: Buffer): DeskOpened | null {
  const at = bytes.indexOf('"type":"desk"');
  const line = at < 0 ? null : lineAround(bytes, at);
  return line?.type === "desk" && sha256(JSON.stringify({ ...line, hash: undefined }).slice(0, -1)) === line.hash
    ? line
    : null;
}

/** The last line of a file that can be read and ends a transaction. Its hash is not checked. */
export function lastCommit(bytes: Buffer): Line | null {
  const mark = '"commit":true';
  for (let at = bytes.lastIndexOf(mark); at > 0; at = bytes.lastIndexOf(mark, at - 1)) {
    const line = lineAround(bytes, at);
    if (typeof line?.hash === "string") return line;
  }
  return null;
}

/** Lines whose bytes were checked before, and are known not to have changed. */
export function checkedLines(bytes: Buffer): Line[] {
  const lines: Line[] = [];
  for (let offset = 0; offset < bytes.length; ) {
    const next = bytes.indexOf(0x0a, offset) + 1 || bytes.length;
    const text = bytes.toString("utf8", offset, next).trim();
    if (text) lines.push(JSON.parse(text));
    offset = next;
  }
  return lines;
}

/** The lines that carry a key, found without parsing the others. */
export function keyedLines(bytes: Buffer): Map<string, Line> {
  const keyed = new Map<string, Line>();
  const mark = '"commit":true,"idempotencyKey":';
  for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark, at + 1)) {
    const line = lineAround(bytes, at);
    if (line?.idempotencyKey) keyed.set(line.idempotencyKey, line);
  }
  return keyed;
}
