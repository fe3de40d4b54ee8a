import type { Listed } from "../../domain/statement/statement.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import { readDay } from "../tables/dates.ts";
import type { Row } from "../tables/table.ts";
import type { Field, Fields, Layout, RowRecord } from "./layout.ts";

export interface Records {
  layout: Layout;
  records: RowRecord[];
  skipped: Listed[];
  /** What a field that says "base" stands for, where the file tells. */
  baseCurrency?: string;
  warnings?: Text[];
  /** The columns of a common header that are not read. */
  unread?: string[];
}

export const NO_DATE = phrase("row.note");

export const UNCHECKED = Number.POSITIVE_INFINITY;

export type RowReader = (row: Row) => RowRecord | Listed;

const FOOTER = /^((transactions |account |positions )?totals?\b|balance$|date downloaded)/i;

const MAY_CANCEL = /cancel|cxl|revers(al|ed)|storno|annul|bust|\(ca\./i;
const CANCEL = "cancel(?:l?ed|l?ation)?|cxl|reversal|reversed|storno|annul\\w+|bust(?:ed)?";
const CANCEL_FIRST = new RegExp(`^(?:${CANCEL})\\b(?: of)?[\\s:.-]+`, "i");
const CANCEL_AFTER = new RegExp(`^(\\w+(?:[ -]+\\w+){0,2}?)[\\s(-]+(?:${CANCEL}|ca\\.)\\)?(?=\\s|$)`, "i");

/** "Cancel Buy", "BUY CANCEL" and "BUY (Ca.)" are all a buy that is taken back. */
export function withoutCancel(action: string): Fields {
  const bare = MAY_CANCEL.test(action) ? action.replace(CANCEL_FIRST, "").replace(CANCEL_AFTER, "$1") : action;
  return bare === action && !/\bcancell?ed trade\b/i.test(action) ? { action } : { action: bare, cancels: action };
}

/** A row whose columns cannot be told. Its date, if it has one, is where it waits for the owner. */
export function unreadRow({ line, cells }: Row, layout: Layout, reason: Text): RowRecord | Listed {
  const date = cells.map((cell) => cell.trim()).find((cell) => readDay(cell, "mdy") || readDay(cell, "dmy"));
  const note = cells.filter((cell) => cell.trim() !== "" && cell.trim() !== date).join(" ");
  return date ? { line, layout, fields: { date, note }, doubt: { reason } } : { line, reason };
}

export function readerFor(layout: Layout, given: string[], mostCells: number): RowReader {
  const header = layout.paired ? given.map((name, at) => name || `${given[at - 1]}2`) : given;
  const known = new Map<string, number>();
  const indexOf = (names: string): number => {
    const index =
      known.get(names) ??
      names
        .split(" ")
        .map((name) => (name ? header.indexOf(name) : -1))
        .find((at) => at >= 0) ??
      -1;
    known.set(names, index);
    return index;
  };
  // The keys of `columns` are fields.
  const columns = Object.entries(layout.columns)
    .map(([field, names]) => [field as Field, indexOf(names)] as const)
    .filter(([, at]) => at >= 0);
  const width = header.findLastIndex(Boolean) + 1;
  const least = layout.amounts === "typed" ? 0 : indexOf(layout.columns.amount ?? "") + 1;
  const isDated = layout.columns.date !== undefined;
  return (row) => {
    const { line } = row;
    // What someone typed stays as it is. A broker's words are matched, so they must have one spelling.
    const cells = layout.amounts === "typed" ? row.cells : row.cells.map((cell) => cell.normalize("NFKC"));
    const fields: Fields = {};
    for (const [field, index] of columns) fields[field] = cells[index]?.trim() ?? "";
    const isNote =
      cells.filter((cell) => cell.trim() !== "").length < 2 ||
      FOOTER.test(cells[0] ?? "") ||
      (!isDated && FOOTER.test(fields.symbol ?? ""));
    if (isNote || (isDated && !fields.date && layout.amounts !== "typed")) return { line, reason: NO_DATE };
    const spills = mostCells !== UNCHECKED && cells.slice(width).some((cell) => cell.trim() !== "");
    if (cells.length < least || cells.length > mostCells || spills)
      return unreadRow(row, layout, phrase("row.width", { count: cells.length, width }));
    if (fields.action && MAY_CANCEL.test(fields.action)) Object.assign(fields, withoutCancel(fields.action));
    const cell = (names: string): string => cells[indexOf(names)]?.trim() ?? "";
    return { line, layout, fields: Object.assign(fields, layout.derive?.(fields, cell, header)) };
  };
}

export const fits = ({ needs, never }: Layout, header: string[]): boolean =>
  needs.every((names) =>
    typeof names === "string"
      ? names.split(" ").some((name) => header.includes(name))
      : header.some((name) => names.test(name)),
  ) && !header.some((name) => never?.test(name));
