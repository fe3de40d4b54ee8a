import { type Decimal, dec } from "../../domain/money/decimal.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { type DecimalMark, readNumber } from "../tables/numbers.ts";
import type { Table } from "../tables/table.ts";
import { lineError } from "../tables/table.ts";
import type { RowRecord } from "./layout.ts";
import { NUMBER_FIELDS, type NumberField } from "./layout.ts";
import { quoted, Unbookable } from "./unbookable.ts";

/** A spreadsheet set to decimal commas may rewrite some columns and leave the others, so a file can have both. */
type Marks = DecimalMark[];
export type MarksOf = (field: NumberField) => Marks;

const POINT: Marks = ["."];
const BOTH: Marks = [".", ","];
const PLAIN_NUMBER = /^-?\d{1,15}(?:\.\d{1,24})?$/;

/** The values that a cell could have. Null stands for none, as in "-". */
function readings(cell: string, marks: Marks): (string | null)[] {
  const signed = cell.length > 64 ? "?" : cell.replace(/^([^-]*\d)-$/, "-$1");
  return [...new Set(marks.map((mark) => readNumber(signed, mark)))].filter((text) => text !== undefined);
}

/** The decimal marks that a column's own numbers prove, or else the file's. */
export function marksOf({ file, delimiter }: Pick<Table, "file" | "delimiter">, records: RowRecord[]): MarksOf {
  const proven = new Map<NumberField, Set<DecimalMark>>();
  let doubtful: { line: number; cell: string } | undefined;
  for (const { line, fields, layout } of records) {
    for (const field of NUMBER_FIELDS) {
      for (const cell of fields[field]?.split("\n") ?? []) {
        if (!/\d[.,]\d/.test(cell)) continue;
        const [mark, other] = BOTH.filter((mark) => readings(cell, [mark]).length > 0);
        if (other) doubtful ??= { line, cell: quoted(cell) };
        else if (mark === "." && delimiter === "," && proven.size === 0 && !layout.paired) return () => POINT;
        else if (mark) proven.set(field, (proven.get(field) ?? new Set<DecimalMark>()).add(mark));
      }
    }
  }
  const inFile = BOTH.filter((mark) => [...proven.values()].some((marks) => marks.has(mark)));
  if (inFile.length > 0) return (field) => [...(proven.get(field) ?? inFile)];
  if (!doubtful || delimiter !== ";") return () => POINT;
  throw lineError(file, doubtful.line, phrase("table.ambiguousNumber", { cell: doubtful.cell }));
}

export function numberIn(cell: string | undefined, field: NumberField, marks: Marks = POINT): Decimal | null {
  if (!cell) return null;
  if (marks.length === 1 && marks[0] === "." && PLAIN_NUMBER.test(cell)) return dec(cell);
  const [text, other] = readings(cell, marks);
  const about = (): { what: Text; cell: string } => ({ what: phrase(`row.field.${field}`), cell: quoted(cell) });
  if (other) throw new Unbookable(phrase("row.ambiguousNumber", about()));
  if (text === null && !/nan|n\/?a/i.test(cell)) return null;
  if (text && dec(text).abs().lessThan(1e15)) return dec(text);
  throw new Unbookable(phrase("row.notANumber", about()));
}
