import type { ReadOptions } from "../../desk/ports/statements.ts";
import { badInput } from "../../domain/errors.ts";
import type { Trade } from "../../domain/ledger/entries.ts";
import { LOT_METHODS } from "../../domain/ledger/entries.ts";
import type { Decimal } from "../../domain/money/decimal.ts";
import { markRenames } from "../../domain/statement/events.ts";
import { isDeskId, type Statement, type StatementRow, unexplained } from "../../domain/statement/statement.ts";
import type { Day } from "../../domain/time.ts";
import { isDay } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Table } from "../tables/table.ts";
import { asCash } from "./cash-funds.ts";
import { checkCertain } from "./certainty.ts";
import { dayReader } from "./days.ts";
import { marksOf, numberIn } from "./figures.ts";
import { MOVES_NOTHING, type NumberField, type RowRecord } from "./layout.ts";
import { type Meaning, meaningOf, notUnderstood } from "./meaning.ts";
import { type Reading, readingOf, unitOf, wordsOf } from "./reading.ts";
import type { Records } from "./row-reader.ts";
import { signWatch } from "./signs.ts";
import { tickerWatch } from "./tickers.ts";
import { quoted, Unbookable } from "./unbookable.ts";

const REPEATS = phrase("row.repeats");

/** Whether a row only repeats others: at another level of detail, or as one more position's word of a split. */
function repeatFilter(records: RowRecord[]): (record: RowRecord) => boolean {
  const rankOf = ({ layout, fields }: RowRecord): number =>
    layout.levels?.indexOf(fields.level?.toLowerCase() ?? "") ?? -1;
  const keyOf = ({ layout, fields }: RowRecord): string => `${layout.levels} ${fields.symbol}`;
  const best = new Map<string, number>();
  const splits = new Set<string>();
  for (const record of records) {
    const rank = rankOf(record);
    if (rank >= 0) best.set(keyOf(record), Math.min(rank, best.get(keyOf(record)) ?? rank));
  }
  return (record) => {
    const { level, ratio, symbol, date = "" } = record.fields;
    const split = ratio && record.layout.format !== "plain" && `${date.slice(0, 10)} ${symbol} ${ratio}`;
    if (split && splits.size === splits.add(split).size) return true;
    return Boolean(level) && rankOf(record) !== best.get(keyOf(record));
  };
}

/** A method, or named lots as in `5 of 2024-03-01 + 2 of 2024-05-02`. */
function lotsIn(cell: string): Pick<Trade, "lots" | "picked"> {
  const lots = LOT_METHODS.find((method) => method === cell.toLowerCase());
  if (lots) return { lots };
  const picked = cell.split("+").map((part) => {
    const [, quantity, day = ""] = /^\s*(\d+(?:\.\d+)?) of (\S+)\s*$/.exec(part) ?? [];
    if (quantity && isDay(day)) return { day, quantity };
    throw new Unbookable(phrase("row.notOneOf", { cell: quoted(cell), choices: [...LOT_METHODS, "5 of 2024-03-01"] }));
  });
  return { picked };
}

/** Adds what the file says beside the figures. */
function annotate({ facts }: Meaning, { fields, layout, rate }: Reading, dayIn: (cell: string) => Day): void {
  const note = layout.broker ? fields.note?.replace(/\s+/g, " ").slice(0, 100).trim() : fields.note?.slice(0, 2000);
  if (rate && !rate.greaterThan(0)) throw new Unbookable(phrase("row.badRate"));
  for (const fact of facts) {
    // A broker's description of a trade only repeats its symbol.
    if (note && !(layout.broker && (fact.type === "trade" || fact.type === "unexplained"))) fact.note = note;
    if (rate && "rate" in fact) fact.rate = rate.toString();
    if (fields.broker && (fact.type === "trade" || fact.type === "opening" || fact.type === "reinvestment"))
      fact.broker = fields.broker.slice(0, 60);
    if (fields.acquired && fact.type === "opening") {
      fact.acquired = dayIn(fields.acquired);
      if (fact.acquired > dayIn(fields.date ?? "")) throw new Unbookable(phrase("row.acquiredLater"));
    }
    if (fields.lots && fact.type === "trade") Object.assign(fact, lotsIn(fields.lots));
  }
}

function rowOf(
  { line, fields, layout, absorbed }: RowRecord,
  day: Day,
  meaning: Meaning,
  reading?: Reading,
): StatementRow {
  const { id = "", rateCurrency } = fields;
  const row: StatementRow = { line, day, identity: id, ...meaning };
  if (isDeskId(id)) row.unique = "conflict";
  // A spreadsheet drops an account number's leading zeros.
  else row.identity = id.replace(/^0+/, "");
  if (layout.corrects && id && !row.cancels && row.facts.some(({ type }) => type === "trade"))
    row.unique = "correction";
  if (absorbed) row.absorbed = absorbed;
  if (!reading) return row;
  if (rateCurrency) row.rateCurrency = unitOf(rateCurrency).currency;
  else if (reading.priceCurrency !== reading.currency) row.rateCurrency = reading.currency;
  if (reading.isAssumed) row.currencyAssumed = true;
  return row;
}

function unbookable(error: unknown): Unbookable {
  if (error instanceof Unbookable) return error;
  throw error;
}

/** Any records that have a layout. Every one comes out as a row to book, or is listed with a reason. */
export function readStatement(
  table: Pick<Table, "file" | "delimiter">,
  found: Records,
  options: ReadOptions,
): Statement {
  const { file } = table;
  const { layout, skipped, baseCurrency } = found;
  const warnings = [...(found.warnings ?? []), ...checkCertain(file, found)];
  const accounts = new Set(found.records.flatMap(({ fields }) => fields.account || []));
  if (accounts.size > 1) warnings.push(phrase("import.severalAccounts", { count: accounts.size }));
  const marks = marksOf(table, found.records);
  const numberOf = ({ fields }: RowRecord, field: NumberField): Decimal | null => {
    try {
      return numberIn(fields[field], field, marks(field));
    } catch {
      return null;
    }
  };
  const records = layout.gather?.(found.records, numberOf) ?? found.records;
  const dayIn = dayReader(file, records, options.dateOrder, layout.dateOrder);
  const [isRepeat, withFundsAsCash] = [repeatFilter(records), asCash(records)];
  const faults: Statement["skipped"] = [];
  const dated = records.splice(0).flatMap((record) => {
    try {
      if (isRepeat(record)) throw new Unbookable(REPEATS, true);
      return { record, day: dayIn(record.fields.date ?? "") };
    } catch (error) {
      const { reason, harmless } = unbookable(error);
      (harmless ? skipped : faults).push({ line: record.line, reason });
      return [];
    }
  });
  // Most brokers list the newest row first, within a day too.
  const [first, last] = [dated[0]?.day ?? "", dated.at(-1)?.day ?? ""];
  if (first <= last) dated.reverse();
  dated.sort((a, b) => (a.day === b.day ? 0 : a.day < b.day ? 1 : -1));

  const conventions = { marks, baseCurrency, currency: options.currency };
  const [signs, tickers] = [signWatch(), tickerWatch()];
  const rows: StatementRow[] = [];
  for (let next = dated.pop(); next; next = dated.pop()) {
    const { record, day } = next;
    let reading: Reading | undefined;
    try {
      reading = readingOf(record, conventions);
      reading = withFundsAsCash(reading);
      const meaning = meaningOf(reading);
      if (meaning.facts.length === 0) throw new Unbookable(MOVES_NOTHING.reason, true);
      annotate(meaning, reading, dayIn);
      const row = rowOf(record, day, meaning, reading);
      signs.see(row, reading);
      tickers.see(row, reading);
      rows.push(row);
    } catch (error) {
      const { reason, harmless } = unbookable(error);
      const unread = { facts: [unexplained(wordsOf(record.fields), "0", options.currency)], doubt: reason };
      if (harmless) skipped.push({ line: record.line, reason });
      else rows.push(rowOf(record, day, reading ? notUnderstood(reading, reason) : unread));
    }
  }
  markRenames(rows);
  const isBooked = ({ doubt, facts: [fact] }: StatementRow): boolean =>
    !doubt || (fact?.type === "unexplained" && fact.amount !== "0");
  const fault = faults[0] ?? (rows[0]?.doubt && { line: rows[0].line, reason: rows[0].doubt });
  if (fault && !rows.some(isBooked))
    throw badInput("BAD_FILE", phrase("table.nothingRead", { file, format: layout.format, ...fault }));
  const shown = tickers.found();
  return {
    format: layout.format,
    broker: layout.broker,
    rows,
    assets: [],
    skipped: [...skipped, ...faults],
    warnings: [...warnings, ...signs.mark(), ...shown.warnings],
    tickers: shown.tickers,
  };
}
