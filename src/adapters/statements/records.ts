import { badInput } from "../../domain/errors.ts";
import { type Listed, POSITIONS } from "../../domain/statement/statement.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { columnName, lineError, type Row, type Table } from "../tables/table.ts";
import { POSITION_LISTS } from "./formats/positions.ts";
import type { Layout, RowRecord } from "./layout.ts";
import { LAYOUTS } from "./layouts.ts";
import { fits, type Records, type RowReader, readerFor } from "./row-reader.ts";
import { isInSections, sections } from "./sections.ts";

const TITLE_CELLS = 4;
const HEADING = /date|account|symbol|name|number|description|quantity|shares|price|amount|value|balance/;
const OTHER_TABLE = phrase("row.otherTable");

/** The header of a table that has no layout. A Flex query may say so in its first cell. */
const isHeading = (names: string[]): boolean =>
  names[0] === "header" || (names.filter(Boolean).length > 4 && names.filter((name) => HEADING.test(name)).length > 2);

/** Programs that save a table name the columns which had no name. */
const headerOf = ({ cells }: Row): string[] =>
  cells.map((cell) => columnName(cell).replace(/^(unnamed|column)\d+$/, ""));

function checkHeader(file: string, { line }: Row, layout: Layout, header: string[]): void {
  const used = Object.values(layout.columns).flatMap((names) => names.split(" "));
  const name = header.find((each, at) => used.includes(each) && header.indexOf(each) !== at);
  if (name && !layout.paired) throw lineError(file, line, phrase("table.twoColumns", { name }));
}

/** A broker's other columns are known. In a file that someone made, one may be a fee under another name. */
function unreadColumns({ cells }: Row, { columns, common }: Layout, header: string[]): string[] {
  const read = Object.values(columns).map((names) => names.split(" ").find((name) => header.includes(name)));
  const known = [...read, ...(common?.ignored.split(" ") ?? [])];
  return common ? cells.filter((_, at) => header[at] && !known.includes(header[at])) : [];
}

/** Tables one after another, each under its own header. */
function tablesOf({ file, rows }: Table, layouts: Layout[]): Records | undefined {
  const [records, skipped]: [RowRecord[], Listed[]] = [[], []];
  let first: Layout | undefined;
  let read: RowReader | undefined;
  let headed = false;
  let unread: string[] = [];
  // Some programs end every row with one more comma. A single row that is wider has a stray one inside it.
  const usualWidth = rows.map(({ cells }) => cells.length).sort((a, b) => a - b)[Math.floor(rows.length / 2)] ?? 0;
  for (const row of rows) {
    if (!row.cells.some((cell) => /^\W*\d/.test(cell) && !/^52\W?w/i.test(cell))) {
      const header = headerOf(row);
      const layout = layouts.find((layout) => fits(layout, header));
      if (layout || isHeading(header)) {
        if (layout) checkHeader(file, row, layout, header);
        if (layout && !first) unread = unreadColumns(row, layout, header);
        first ??= layout;
        const spare = layout?.format === POSITIONS ? 1 : 0;
        read = layout && readerFor(layout, header, Math.max(header.length + spare, usualWidth));
        headed = true;
        continue;
      }
    }
    // Above the first header, a few cells are a title.
    if (!headed && row.cells.filter((cell) => cell.trim() !== "").length <= TITLE_CELLS) continue;
    const record = read?.(row) ?? { line: row.line, reason: OTHER_TABLE };
    if ("reason" in record) skipped.push(record);
    else records.push(record);
  }
  return first && { layout: first, records, skipped, unread };
}

/** A file's transactions, or, if it has none, its list of what is held. */
export function findRecords(table: Table): Records | undefined {
  if (isInSections(table)) return sections(table);
  const transactions = tablesOf(table, LAYOUTS);
  return transactions?.records.length ? transactions : (tablesOf(table, POSITION_LISTS) ?? transactions);
}

export function recordsOf(table: Table): Records {
  const records = findRecords(table);
  if (records) return records;
  throw badInput("UNKNOWN_FORMAT", phrase("table.unknownHeader", { file: table.file }));
}
