import Papa from "papaparse";
import { badInput, type DeskError } from "../../domain/errors.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";

export interface Row {
  /** Where the row starts in the file, from 1. */
  line: number;
  cells: string[];
}

export interface Table {
  file: string;
  delimiter: string;
  /** Without blank rows. Cells are not trimmed. */
  rows: Row[];
}

export const lineError = (file: string, line: number, problem: Text): DeskError =>
  badInput("BAD_FILE", phrase("market.atLine", { file, line, problem }));

/** A column's name without its case, spaces and punctuation, so that "Adj. Close" is "adjclose". */
export const columnName = (cell: string): string =>
  cell
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

const DELIMITERS = [",", ";", "\t", "|"];
const SURELY_A_HEADER = 8;

const wordsIn = (line: string, delimiter: string): number =>
  line.split(delimiter).filter((cell) => /^\W*\p{L}/u.test(cell)).length;

/** Titles, notes and decimal commas mislead a guess by consistency. The header has the most separated words. */
function delimiterOf(head: string[]): string {
  const header = head.find((line) => DELIMITERS.some((delimiter) => wordsIn(line, delimiter) >= SURELY_A_HEADER));
  const words = (delimiter: string): number =>
    Math.max(...(header ? [header] : head).map((line) => wordsIn(line, delimiter)));
  return DELIMITERS.reduce((best, other) => (words(other) > words(best) ? other : best));
}

/** The one reader behind price files and statements. */
export function readTable(file: string, text: string): Table {
  if (text.includes("\0")) {
    throw badInput("BAD_FILE", `${file} is not UTF-8 text: it may be UTF-16 or a workbook. Save it as "CSV UTF-8".`);
  }
  const lines = text.replace(/\r\n?/g, "\n");
  const delimiter = delimiterOf(lines.slice(0, 4000).split("\n", 30));
  const { data, errors } = Papa.parse<string[]>(lines, { delimiter, newline: "\n" });
  const quoted = lines.includes('"');
  const unclosed = errors.find(({ code }) => code === "MissingQuotes")?.row;
  const rows: Row[] = [];
  let line = 1;
  data.forEach((cells, index) => {
    if (index === unclosed)
      throw lineError(file, line, "a quote opens here and never closes. The file may be cut short.");
    if (cells.some((cell) => cell.trim() !== "")) rows.push({ line, cells });
    line += quoted ? cells.join("").split("\n").length : 1;
  });
  return { file, delimiter, rows };
}
