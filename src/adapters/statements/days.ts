import { badInput } from "../../domain/errors.ts";
import { type Day, dayOf } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { type DateOrder, dateOrderOf, readDay } from "../tables/dates.ts";
import type { RowRecord } from "./layout.ts";
import { quoted, Unbookable } from "./unbookable.ts";

/** What a spreadsheet saves for a date that has lost its format: days since 1899, here from 1982 to 2064. */
const SERIAL = /^[3-5]\d{4}(?:[.,]\d+)?$/;
const SERIAL_OF_1970 = 25_569;

function orderOf(file: string, records: RowRecord[], usual: DateOrder | undefined): DateOrder {
  const cells = [...new Set(records.flatMap(({ fields }) => [fields.date ?? "", fields.acquired ?? ""]))].filter(
    (cell) => /^\d\d?[-/.]\d/.test(cell),
  );
  const fits = (cell: string, order: DateOrder): boolean => !Number.isNaN(readDay(cell, order));
  const proven = (["mdy", "dmy"] as const).filter((order) =>
    cells.some((cell) => fits(cell, order) && !fits(cell, order === "mdy" ? "dmy" : "mdy")),
  );
  const doubtful = cells.find((cell) => dateOrderOf([cell]) === null);
  const [order = usual] = proven;
  if (order && proven.length < 2) return order;
  if (!doubtful && proven.length < 2) return "mdy";
  const line = records.find(({ fields }) => [fields.date, fields.acquired].includes(doubtful ?? cells[0]))?.line;
  const problem =
    proven.length > 1 ? phrase("table.mixedDates") : phrase("table.ambiguousDate", { cell: quoted(doubtful) });
  throw badInput("AMBIGUOUS_DATES", phrase("table.dateOrder", { file, line: line ?? 1, problem }));
}

/** Reads a cell as the calendar day that it names, in no time zone. */
export function dayReader(
  file: string,
  records: RowRecord[],
  asked?: DateOrder,
  usual?: DateOrder,
): (cell: string) => Day {
  const order = asked ?? orderOf(file, records, usual);
  const days = new Map<number, Day>();
  return (cell) => {
    const number = SERIAL.test(cell) ? Number.parseInt(cell, 10) - SERIAL_OF_1970 : readDay(cell, order);
    if (Number.isNaN(number))
      throw new Unbookable(cell ? phrase("row.notADate", { cell: quoted(cell) }) : phrase("row.noDate"));
    const day = days.get(number) ?? dayOf(number);
    days.set(number, day);
    return day;
  };
}
