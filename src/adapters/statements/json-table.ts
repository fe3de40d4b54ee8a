import { badInput, causeOf } from "../../domain/errors.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Table } from "../tables/table.ts";

const LISTS = ["activities", "BrokerageTransactions"];

function parsed(file: string, text: string): Record<string, unknown> {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw badInput("BAD_FILE", phrase("table.badJson", { file, cause: causeOf(error) }));
  }
}

/** Ghostfolio's or Schwab's JSON as the table that its CSV would be. An item's line is that of its date. */
export function jsonTable(file: string, text: string): Table {
  const document = parsed(file, text);
  const name = LISTS.find((key) => Array.isArray(document[key])) ?? "";
  const list = document[name];
  if (!Array.isArray(list)) throw badInput("UNKNOWN_FORMAT", phrase("table.unknownJson", { file }));
  const items: Record<string, unknown>[] = list.map((item) => ({ ...item }));
  const start = text.slice(0, text.lastIndexOf(`"${name}"`)).split("\n").length;
  const lines = text
    .split("\n")
    .flatMap((line, index) => (index + 1 >= start && /"date"\s*:/i.test(line) ? index + 1 : []));
  const always = name === "activities" ? ["date", "type", "dataSource"] : ["Date", "Action", "Fees & Comm", "Amount"];
  const header = [...new Set([...always, ...items.flatMap(Object.keys)])];
  const cellOf = (value: unknown): string => (typeof value === "object" ? "" : String(value ?? ""));
  const rows = items.map((item, index) => ({
    line: lines[index] ?? start,
    cells: header.map((key) => cellOf(item[key])),
  }));
  return { file, delimiter: ",", rows: [{ line: start, cells: header }, ...rows] };
}
