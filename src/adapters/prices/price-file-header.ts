import { badInput } from "../../domain/errors.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { columnName, lineError, type Row, type Table } from "../tables/table.ts";

/** Each column's names, best first. */
const NAMES = {
  date: ["date", "observationdate", "tradedate", "datetime", "timestamp", "time", "day", "日期"],
  close: ["close", "closelast", "closeprice", "last", "price", "收盘"],
  adjustedClose: ["adjclose", "adjustedclose", "closeadj", "closeadjusted", "adjusted"],
  open: ["open", "openprice", "开盘"],
  high: ["high", "highprice", "最高"],
  low: ["low", "lowprice", "最低"],
  volume: ["volume", "vol", "成交量"],
  dividend: ["dividends", "dividend", "dividendamount", "divcash", "exdividend"],
  capitalGain: ["capitalgains"],
  split: ["stocksplits", "splitcoefficient", "splitfactor", "splitratio", "splits", "split"],
};

/** Each column's position, or −1. */
export type Columns = Record<keyof typeof NAMES, number>;

interface Layout {
  columns: Columns;
  looksAdjusted: boolean;
}

function layoutOf(cells: string[], next: string[]): Layout | null {
  const names = cells.map(columnName);
  // yfinance spreads its header over three lines, and calls the date column "Price".
  if (names[0] === "price" && columnName(next[0] ?? "") === "ticker") names[0] = "date";
  const find = (known: string[]): number => known.map((name) => names.indexOf(name)).find((at) => at >= 0) ?? -1;
  // The keys are those of NAMES.
  const columns = Object.fromEntries(Object.entries(NAMES).map(([key, known]) => [key, find(known)])) as Columns;
  if (names[0] === "" && columns.date < 0) columns.date = 0;
  const { date, close, adjustedClose, open, high, low, volume } = columns;
  if (date < 0) return null;
  // yfinance writes its splits beside an adjusted close, or else adjusts the close itself.
  if (close >= 0) return { columns, looksAdjusted: adjustedClose < 0 && names.includes("stocksplits") };
  if (adjustedClose >= 0) {
    for (const key of ["open", "high", "low", "volume"] as const)
      columns[key] = find([`adj${key}`, `adjusted${key}`, ...NAMES[key]]);
    return { columns: { ...columns, close: adjustedClose, adjustedClose: -1 }, looksAdjusted: true };
  }
  const others = names.flatMap((name, at) => (name !== "" && at !== date ? [at] : []));
  // A lone series, as from FRED, is named after itself.
  const isLone =
    others.length === 1 && names[date] !== "" && Math.max(open, high, low, volume, columns.dividend, columns.split) < 0;
  const value = (isLone ? others[0] : undefined) ?? names.indexOf("value");
  return value >= 0 ? { columns: { ...columns, close: value }, looksAdjusted: false } : null;
}

export interface Header extends Layout {
  width: number;
  body: Row[];
}

export function findHeader({ file, rows }: Table): Header {
  for (const [index, { cells, line }] of rows.slice(0, 30).entries()) {
    const layout = layoutOf(cells, rows[index + 1]?.cells ?? []);
    if (!layout) continue;
    const names = cells.map(columnName);
    const { close } = layout.columns;
    if (names.lastIndexOf(names[close] ?? "") !== close) throw lineError(file, line, phrase("market.twoCloseColumns"));
    const isHeading = (row: Row): boolean => /^\s*(?:ticker|date|#.*)\s*$/i.test(row.cells[0] ?? "");
    const body = rows.slice(index + 1).filter((row) => !isHeading(row) && row.cells[0] !== cells[0]);
    return { ...layout, width: cells.length, body };
  }
  throw badInput("BAD_FILE", phrase("market.noHeader", { file }));
}
