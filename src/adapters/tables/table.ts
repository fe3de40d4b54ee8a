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

/** Takes text that follows a closing quote, as in a footer, into its cell. A parser would read on to the next quote. */
function withQuotesClosed(lines: string, delimiter: string): string {
  const cell = new RegExp(`(?<=^|[${delimiter}])"([^"]*(?:""[^"]*)*)"([^${delimiter}\\n]*)`, "gm");
  return lines.replace(cell, (whole, inside: string, after: string) =>
    after.trim() === "" || inside.includes("\n") ? whole : `"${inside}${after.replaceAll('"', '""')}"`,
  );
}

/** The one reader behind price files and statements. */
export function readTable(file: string, text: string): Table {
  if (text.includes("\0")) throw badInput("BAD_FILE", phrase("table.notText", { file }));
  const lines = text.replace(/\r\n?/g, "\n");
  const delimiter = delimiterOf(lines.slice(0, 4000).split("\n", 30));
  const parse = (csv: string): Papa.ParseResult<string[]> => Papa.parse<string[]>(csv, { delimiter, newline: "\n" });
  const first = parse(lines);
  const { data, errors } = first.errors.length > 0 ? parse(withQuotesClosed(lines, delimiter)) : first;
  const quoted = lines.includes('"');
  // A quote that is closed only by a later row's has swallowed the rows between.
  const unclosed = errors.find(
    ({ code, row = 0 }) => code === "MissingQuotes" || data[row]?.some((cell) => cell.includes("\n")),
  )?.row;
  const rows: Row[] = [];
  let line = 1;
  data.forEach((cells, index) => {
    if (index === unclosed) throw lineError(file, line, phrase("table.openQuote"));
    if (cells.some((cell) => cell.trim() !== "")) rows.push({ line, cells });
    line += quoted ? cells.join("").split("\n").length : 1;
  });
  return { file, delimiter, rows };
}
