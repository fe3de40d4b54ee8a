import { badInput } from "../../domain/errors.ts";
import { isImpossibleMove } from "../../domain/market/bad-bars.ts";
import type { PriceHistory } from "../../domain/market/bars.ts";
import { sliceBars, valueAt } from "../../domain/market/bars.ts";
import { localDay } from "../../domain/market/calendar.ts";
import type { VendorBars } from "../../domain/market/vendor-basis.ts";
import { basisOf } from "../../domain/market/vendor-basis.ts";
import { DAY_MS, dayNumber, dayOf, instantOf } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { type DateOrder, dateOrderOf, readDay } from "../tables/dates.ts";
import { type DecimalMark, decimalMarkOf, readNumber } from "../tables/numbers.ts";
import { lineError, type Row, readTable, type Table } from "../tables/table.ts";
import { emptyBars, setBar } from "./bar-rows.ts";
import { plainBars } from "./plain-bars.ts";
import type { Columns, Header } from "./price-file-header.ts";
import { findHeader } from "./price-file-header.ts";

/** A stamp at midnight UTC is a date. Any other moment in UTC belongs to the date at its exchange. */
function tradingDay(cell: string, order: DateOrder, timeZone: string): number {
  if (cell.length <= 8 || (cell.length === 10 && cell[4] === "-")) return readDay(cell, order);
  const unix = /^-?(?:\d{9,10}(?:\.0+)?|(\d{12,13}))$/.exec(cell);
  const inUtc = /^\d{4}-.*\d:\d\d.*(?:Z|\+00:?00)$/.test(cell);
  if (!unix && !inUtc) return readDay(cell, order);
  const time = unix ? Number(cell) * (unix[1] ? 1 : 1000) : Date.parse(cell);
  if (Number.isNaN(time)) return time;
  return time % DAY_MS === 0 ? time / DAY_MS : dayNumber(localDay(instantOf(time), timeZone));
}

const quoted = (cell: string): string => JSON.stringify(cell.slice(0, 40));

const PLAIN = /^\d+(?:\.\d+)?$/;

function numberAt(file: string, { cells, line }: Row, column: number, mark: DecimalMark): number {
  if (column < 0) return Number.NaN;
  const cell = cells[column] ?? "";
  const text = mark === "." && PLAIN.test(cell) ? cell : readNumber(cell, mark);
  if (text === null) return Number.NaN;
  const value = Number(text);
  if (value >= 0 && value < 1e15) return value;
  throw lineError(file, line, phrase("market.notANumber", { cell: quoted(cell) }));
}

/** A split is a factor, or is written out as 4:1, 4/1 or 4 for 1. */
function splitAt(file: string, row: Row, column: number, mark: DecimalMark): number {
  const [, to, from] = /^\s*([\d.]+)[\s-]*(?:[:/]|for)[\s-]*([\d.]+)\s*$/i.exec(row.cells[column] ?? "") ?? [];
  const written = Number(to) / Number(from);
  return Number.isFinite(written) ? written : numberAt(file, row, column, mark);
}

function* cellsOf(rows: Row[], columns: number[]): Generator<string> {
  for (const { cells } of rows) for (const column of columns) yield (cells[column] ?? "").trim();
}

/** The rows with their day numbers, oldest first. */
function datedRows(file: string, { columns, width, body }: Header, timeZone: string): { row: Row; day: number }[] {
  const order = dateOrderOf(cellsOf(body, [columns.date]));
  if (!order) throw badInput("BAD_FILE", phrase("market.dateOrder", { file }));
  const dated = body.map((row) => {
    const cell = (row.cells[columns.date] ?? "").trim();
    const day = tradingDay(cell, order, timeZone);
    if (Number.isNaN(day)) throw lineError(file, row.line, phrase("market.notADate", { cell: quoted(cell) }));
    if (row.cells.length !== width && !fitsHeader(row, columns, width))
      throw lineError(file, row.line, phrase("market.rowWidth", { count: row.cells.length, width }));
    return { row, day };
  });
  return dated.sort((a, b) => a.day - b.day);
}

function vendorBars(table: Table, timeZone: string, divisor: number): VendorBars {
  const { file } = table;
  const header = findHeader(table);
  const { columns, body, looksAdjusted } = header;
  const dated = datedRows(file, header, timeZone);
  const mark = decimalMarkOf(
    cellsOf(body, [columns.close, columns.open, columns.adjustedClose, columns.dividend]),
    table.delimiter,
  );
  if (!mark) throw badInput("BAD_FILE", phrase("market.decimalMark", { file }));

  const bars = emptyBars(dated.length);
  const [adjustedClose, dividend, capitalGain, split] = (
    ["adjustedClose", "dividend", "capitalGain", "split"] as const
  ).map((name) => (columns[name] < 0 ? null : new Float64Array(dated.length)));
  let count = 0;
  for (const { row, day } of dated) {
    const cell = (column: number): number => numberAt(file, row, column, mark);
    const close = cell(columns.close);
    const isRepeat = count > 0 && bars.days[count - 1] === day;
    // An action on a row with no prices belongs to the next bar.
    const at = isRepeat ? count - 1 : count;
    if (dividend) dividend[at] ||= cell(columns.dividend) / divisor;
    if (capitalGain) capitalGain[at] ||= cell(columns.capitalGain) / divisor;
    if (split && !(valueAt(split, at) > 0 && split[at] !== 1)) split[at] = splitAt(file, row, columns.split, mark);
    if (Number.isNaN(close)) continue;
    const [high, low] = [cell(columns.high), cell(columns.low)];
    if (close === 0) throw lineError(file, row.line, phrase("market.zeroClose"));
    if (high > 0 && high < low && !isImpossibleMove(high / low))
      throw lineError(file, row.line, phrase("market.highBelowLow"));
    if (isRepeat) {
      if (bars.close[at] === close / divisor) continue;
      throw lineError(file, row.line, phrase("market.twoCloses", { day: dayOf(day) }));
    }
    if (adjustedClose) adjustedClose[at] = cell(columns.adjustedClose) / divisor;
    setBar(bars, count++, day, { open: cell(columns.open), high, low, close, volume: cell(columns.volume) }, divisor);
  }
  if (count === 0) throw badInput("BAD_FILE", phrase("market.noRows", { file }));
  const filled = (column?: Float64Array | null): Float64Array | null => column?.subarray(0, count) ?? null;
  return {
    bars: sliceBars(bars, 0, count),
    adjustedClose: filled(adjustedClose),
    dividend: filled(dividend),
    capitalGain: filled(capitalGain),
    split: filled(split),
    looksAdjusted,
  };
}

/** A vendor's daily prices, with the splits and dividends that its columns tell. `divisor` is 100 for a file in pence. */
export function readPriceFile(
  file: string,
  text: string,
  timeZone: string,
  divisor = 1,
): Pick<PriceHistory, "bars" | "splits" | "dividends"> {
  const plain = plainBars(text, divisor);
  return plain
    ? { bars: plain, splits: [], dividends: [] }
    : basisOf(vendorBars(readTable(file, text), timeZone, divisor));
}

/** Spreadsheets add and drop empty cells at a row's end. A row that is cut short or shifted is another matter. */
const fitsHeader = ({ cells }: Row, columns: Columns, width: number): boolean =>
  cells.length >
    Math.max(
      columns.date,
      columns.close,
      columns.open,
      columns.high,
      columns.low,
      columns.volume,
      columns.adjustedClose,
    ) && cells.slice(width).every((cell) => cell.trim() === "");
