import { hash as digest } from "node:crypto";
import { type Entry, JOURNAL_FORMAT } from "../../domain/entry.ts";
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

const damaged = (line: number, problem: Phrase): DeskError =>
  failed("JOURNAL_DAMAGED", phrase("journal.damaged", { line, problem }));

function parsed(text: string): Line | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function checked(text: string, line: Line | null, seq: number, previous: string): Line {
  if (typeof line?.seq !== "number") throw damaged(seq, phrase("journal.noEntry"));
  if (line.type === "desk" && line.format > JOURNAL_FORMAT) {
    throw failed("NEWER_FORMAT", phrase("journal.newerFormat", { format: line.format }));
  }
  if (line.seq !== seq) throw damaged(seq, phrase("journal.outOfPlace", { seq: line.seq }));
  if (sha256(previous + text.slice(0, -SEAL_LENGTH)) !== line.hash) throw damaged(seq, phrase("journal.changed"));
  return line;
}

/** Checks every line after `from`. Gives the committed ones and where they end; what follows is an unfinished write. */
export function readChain(bytes: Buffer, from: Place): { lines: Line[]; end: Place } {
  const lines: Line[] = [];
  let end = from;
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
    const candidate = parsed(text);
    if (!candidate && newline < 0) break;
    const line = checked(text, candidate, ++seq, hash);
    hash = line.hash;
    lines.push(line);
    if (line.commit) end = { offset, seq, hash };
  }
  return { lines: lines.slice(0, end.seq - from.seq), end };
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
    const end = bytes.indexOf("\n", at);
    const line = parsed(bytes.toString("utf8", bytes.lastIndexOf("\n", at) + 1, end < 0 ? bytes.length : end));
    if (line?.idempotencyKey) keyed.set(line.idempotencyKey, line);
  }
  return keyed;
}
