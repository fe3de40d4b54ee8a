import type { Listed } from "../../domain/statement/statement.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { columnName, type Table } from "../tables/table.ts";
import { BREAKDOWNS, IBKR_SECTIONS, OPEN_POSITIONS } from "./formats/ibkr-sections.ts";
import { inEnglish } from "./formats/ibkr-words.ts";
import type { RowRecord } from "./layout.ts";
import { fits, NO_DATE, type Records, type RowReader, readerFor, UNCHECKED, unreadRow } from "./row-reader.ts";
import { quoted } from "./unbookable.ts";

const NO_TRANSACTIONS = phrase("row.otherSection");

const FIGURES = /^(amount|proceeds|quantity)$/;

export const isInSections = ({ rows }: Table): boolean =>
  rows.slice(0, 30).some(({ cells }) => /^\s*(header|data)\s*$/i.test(cells[1] ?? ""));

/** Interactive Brokers starts each row with its section, and with whether it is a header, data or a total. */
function sectionsOf({ rows }: Table, known: typeof IBKR_SECTIONS): Records | undefined {
  const [records, skipped]: [RowRecord[], Listed[]] = [[], []];
  const readers = new Map<string, RowReader>();
  const unread = new Set<string>();
  let baseCurrency: string | undefined;
  const [, first] = known[0] ?? [];
  if (!first) return undefined;
  for (const { line, cells: all } of rows) {
    const [title = "", role = "", ...cells] = all.map((cell) => cell.trim());
    const [name, isHeader] = [inEnglish(title), /^header$/i.test(role)];
    const [, layout, usual = ""] = known.find(([pattern]) => pattern.test(name)) ?? [];
    if (isHeader || (layout && !readers.has(name))) {
      const header = isHeader ? cells.map(inEnglish) : usual.split(" ");
      // In Chinese the last column, of codes, has the same name as that of symbols.
      if (header.indexOf("symbol") < header.lastIndexOf("symbol")) header[header.lastIndexOf("symbol")] = "code";
      // In Spanish, amounts and quantities have one name.
      if (layout?.columns.amount === "amount" && !header.includes("amount") && header.includes("quantity"))
        header[header.indexOf("quantity")] = "amount";
      const movesCash = header.some((column) => FIGURES.test(column)) && header.some((column) => /date/.test(column));
      if (layout && fits(layout, header)) readers.set(name, readerFor(layout, header, UNCHECKED));
      else if (layout || (movesCash && !BREAKDOWNS.test(name))) {
        readers.set(name, (row) => {
          unread.add(quoted(title));
          return unreadRow(row, first, phrase("row.unknownSection", { title: quoted(title) }));
        });
      }
    }
    if (isHeader) continue;
    if (inEnglish(cells[0] ?? "") === "basecurrency") baseCurrency = cells[1];
    const record = columnName(role) === "data" ? readers.get(name)?.({ line, cells }) : undefined;
    if (record && "fields" in record) records.push(record);
    else skipped.push(record ?? { line, reason: layout ? NO_DATE : NO_TRANSACTIONS });
  }
  const warnings = [...unread].map((title) => phrase("table.sectionNotBooked", { title }));
  return readers.size > 0 ? { layout: first, records, skipped, baseCurrency, warnings } : undefined;
}

export function sections(table: Table): Records | undefined {
  return sectionsOf(table, IBKR_SECTIONS) ?? sectionsOf(table, OPEN_POSITIONS);
}
