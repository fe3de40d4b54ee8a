import Papa from "papaparse";

/** A spreadsheet would run text that starts so as a formula. A leading apostrophe keeps it text. */
export function asText(given = ""): string {
  // Nor may it move a terminal's cursor, wherever the file is shown.
  const text = given.replace(/[^\P{Cc}\t\n]|\p{Bidi_Control}/gu, " ");
  return /^[\s=+\-@'＝＋－＠]/.test(text) ? `'${text}` : text;
}

export const fromText = (cell = ""): string => cell.replace(/^'(?=[\s=+\-@'＝＋－＠])/, "");

/** Text is quoted where a spreadsheet set to another separator would cut it, and start a formula there. */
export const writeTable = (rows: unknown[][]): string =>
  `${Papa.unparse(rows, { newline: "\n", quotes: (cell) => /[;\t]/.test(String(cell)) })}\n`;
