import { badInput, DeskError } from "../errors.ts";
import { atLine, type Frontmatter } from "../frontmatter.ts";
import { joined, phrase, type Text } from "../words/phrase.ts";
import type { Condition } from "./expression.ts";
import type { WrittenConditions } from "./file-schema.ts";
import { parseTest, type Scope } from "./parse.ts";

type Path = PropertyKey[];

/** One text, a list of them, or each under some words. */
export function linesOf(written: WrittenConditions, path: Path): { path: Path; words: string | null; text: string }[] {
  if (typeof written === "string") return written.trim() ? [{ path, words: null, text: written }] : [];
  if (Array.isArray(written)) return written.flatMap((item, index) => linesOf(item, [...path, index]));
  return Object.entries(written).map(([words, text]) => ({ path: [...path, words], words, text }));
}

/** Gathers a strategy file's mistakes, so that they are reported together, each with its line. */
export interface FileReader {
  report(path: Path, problem: Text): void;
  /** Null where nothing was typed, or `read` refused it. */
  attempt<Value>(path: Path, typed: string | undefined, read: (text: string) => Value): Value | null;
  conditions(given: WrittenConditions, path: Path, scope: Scope): Condition[];
  /** Throws what has been reported, if anything has. */
  check(): void;
}

export function readerOf({ file, lineOf }: Frontmatter): FileReader {
  const problems: Text[] = [];
  const report: FileReader["report"] = (path, problem) => void problems.push(atLine(file, lineOf(path), problem));
  const attempt: FileReader["attempt"] = (path, typed, read) => {
    try {
      return typed === undefined ? null : read(typed);
    } catch (error) {
      if (!(error instanceof DeskError)) throw error;
      const text = JSON.stringify(typed?.slice(0, 120));
      report(path, phrase("strategy.has", { key: String(path[0]), text, problem: error.said }));
      return null;
    }
  };
  return {
    report,
    attempt,
    conditions: (given, path, scope) =>
      linesOf(given, path).flatMap(({ path: at, words, text }) => {
        const test = attempt(at, text, (typed) => parseTest(typed, scope));
        return test ? { words, text: text.trim(), test } : [];
      }),
    check() {
      if (problems.length > 0) throw badInput("BAD_FILE", joined("lines", problems));
    },
  };
}
