import type { ReadOptions, Statements } from "../../desk/ports/statements.ts";
import { badInput } from "../../domain/errors.ts";
import { POSITIONS, type Statement } from "../../domain/statement/statement.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { readTable, type Table } from "../tables/table.ts";
import { writePlain } from "./formats/plain.ts";
import { datePositions } from "./formats/positions.ts";
import { jsonTable } from "./json-table.ts";
import { readOpenInvest } from "./openinvest.ts";
import { readStatement } from "./read-statement.ts";
import { findRecords, recordsOf } from "./records.ts";

const MAX_ROWS = 250_000;

/** An .xlsx or .ods file is a zip, and an .xls file is a compound document. */
const isWorkbook = ([a, b, c, d]: Uint8Array): boolean =>
  (a === 0x50 && b === 0x4b && c === 3 && d === 4) || (a === 0xd0 && b === 0xcf && c === 0x11 && d === 0xe0);

function checkSize({ file, rows }: Table): void {
  if (rows.length > MAX_ROWS) throw badInput("FILE_TOO_LARGE", phrase("table.tooManyRows", { file, rows: MAX_ROWS }));
}

function fromTable(table: Table, options: ReadOptions): Statement {
  checkSize(table);
  const records = recordsOf(table);
  if (records.layout.format === POSITIONS) datePositions(table, records, options.today);
  table.rows = [];
  return readStatement(table, records, options);
}

/** The sheets that are of one format are read as one table, whose lines run on from sheet to sheet. */
async function fromWorkbook(file: string, bytes: Uint8Array, options: ReadOptions): Promise<Statement> {
  const { readWorkbook } = await import("../tables/workbook.ts");
  const sheets = readWorkbook(file, bytes, MAX_ROWS).map(([name, table]) => {
    checkSize(table);
    return { name, table, layout: findRecords(table)?.layout };
  });
  const rankOf = ({ layout }: (typeof sheets)[number]): number =>
    !layout ? 3 : layout.format === POSITIONS ? 2 : layout.common ? 1 : 0;
  const [best] = sheets.toSorted((a, b) => rankOf(a) - rankOf(b));
  const read = sheets.filter(({ layout }) => layout && layout.format === best?.layout?.format);
  const whole: Table = { file, delimiter: "\t", rows: [] };
  for (const { table } of read) {
    const before = whole.rows.at(-1)?.line ?? 0;
    for (const { line, cells } of table.rows) whole.rows.push({ line: before + line, cells });
  }
  const statement = fromTable(whole, options);
  const others = sheets.filter((sheet) => !read.includes(sheet) && sheet.table.rows.length > 0);
  const names = (some: typeof sheets): string[] => some.map(({ name }) => JSON.stringify(name));
  if (others.length > 0)
    statement.warnings.push(phrase("table.otherSheets", { read: names(read), others: names(others) }));
  else if (read.length > 1) statement.warnings.push(phrase("table.manySheets", { read: names(read) }));
  return statement;
}

export const statements: Statements = {
  async read(file, content, options) {
    if (typeof content !== "string" && isWorkbook(content)) return fromWorkbook(file, content, options);
    const text = typeof content === "string" ? content : new TextDecoder().decode(content);
    if (/^\s*---[ \t]*[\r\n]/.test(text)) return readOpenInvest(file, text, options.today);
    if (/^\s*(OFXHEADER|<)/.test(text) && text.includes("<OFX>")) {
      const { ofxRecords } = await import("./ofx.ts");
      return readStatement({ file, delimiter: "\t" }, ofxRecords(file, text), options);
    }
    if (/^\s*(<|%PDF)/.test(text)) throw badInput("UNKNOWN_FORMAT", phrase("table.notATable", { file }));
    return fromTable(/^\s*\{/.test(text) ? jsonTable(file, text) : readTable(file, text), options);
  },
  write: async (entries, base) => writePlain(entries, base),
};
