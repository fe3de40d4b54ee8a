import { type CellObject, read, SSF, type WorkBook } from "@e965/xlsx";
import { badInput, causeOf } from "../../domain/errors.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Row, Table } from "./table.ts";

/** The days by which a workbook that counts from 1904 is behind one that counts from 1900. */
const DAYS_TO_1904 = 1462;

function textOf(cell: CellObject | undefined, dayOffset: number): string {
  if (cell?.t === "e") return cell.w ?? "#VALUE!";
  if (typeof cell?.v !== "number") return String(cell?.v ?? "");
  if (cell.z && SSF.is_date(cell.z))
    return SSF.format(cell.v < 1 ? "hh:mm" : "yyyy-mm-dd hh:mm:ss", cell.v + (cell.v < 1 ? 0 : dayOffset));
  // A sheet keeps 15 digits. With exactly three decimals, a number could pass for thousands beside cells of text.
  return String(Number(cell.v.toPrecision(15))).replace(/\.\d{3}$/, "$&0");
}

function opened(file: string, bytes: Uint8Array, mostRows: number): WorkBook {
  try {
    return read(bytes, { dense: true, cellNF: true, cellFormula: false, cellHTML: false, sheetRows: mostRows + 1 });
  } catch (error) {
    throw badInput("BAD_FILE", phrase("table.badWorkbook", { file, cause: causeOf(error) }));
  }
}

/** Each sheet of an .xlsx, .xls or .ods file as the table that its CSV would be. */
export function readWorkbook(file: string, bytes: Uint8Array, mostRows: number): [name: string, table: Table][] {
  const { SheetNames, Sheets, Workbook } = opened(file, bytes, mostRows);
  const dayOffset = Workbook?.WBProps?.date1904 ? DAYS_TO_1904 : 0;
  return SheetNames.map((name) => {
    const data: (CellObject | undefined)[][] = Sheets[name]?.["!data"] ?? [];
    const rows = data.flatMap((row, index): Row | [] => {
      const cells = Array.from(row ?? [], (cell) => textOf(cell, dayOffset));
      return cells.some((cell) => cell.trim() !== "") ? { line: index + 1, cells } : [];
    });
    const width = rows.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(Boolean) + 1), 0);
    for (const row of rows) row.cells = Array.from({ length: width }, (_, at) => row.cells[at] ?? "");
    return [name, { file, delimiter: "\t", rows }];
  });
}
