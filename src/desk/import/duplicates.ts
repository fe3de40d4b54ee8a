import type { Entry } from "../../domain/entry.ts";
import { groupsOf } from "../../domain/groups.ts";
import { type BookEntry, effectiveEntries, isBookEntry } from "../../domain/ledger/entries.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { dec } from "../../domain/money/decimal.ts";
import { eventsOf, isMove } from "../../domain/statement/moves.ts";
import {
  isDeskId,
  type Listed,
  OWN_ID,
  ROW_ID,
  type StatedFact,
  type Statement,
  type StatementRow,
} from "../../domain/statement/statement.ts";
import { type Day, dayNumber } from "../../domain/time.ts";
import { sha256 } from "../journal/chain.ts";

const digest = (text: string): string => sha256(text).slice(0, 20);

/** An entry's id in an export: the one it was imported under, or else one made from its place in this journal. */
export const exportId = (deskId: string, { externalId = "", seq }: BookEntry): string =>
  isDeskId(externalId) ? externalId : OWN_ID + digest(`${deskId} ${seq}`);

/** What an entry is, without its notes, rates and labels. */
function figures(day: Day, fact: StatedFact): string {
  switch (fact.type) {
    case "trade":
      return `${day} ${fact.side} ${fact.symbol} ${fact.quantity} ${dec(fact.price).toFixed(2)} ${fact.currency}`;
    case "opening":
    case "removal":
      return `${day} ${fact.type} ${fact.symbol} ${fact.quantity}`;
    case "split":
      return `${day} split ${fact.symbol}`;
    case "price":
      return `${day} price ${fact.symbol} ${fact.price}`;
    case "income":
      return `${day} ${fact.kind} ${fact.symbol} ${fact.amount === "0" ? `tax ${fact.withholding}` : fact.amount} ${fact.currency}`;
    default:
      return "amount" in fact ? `${day} ${fact.type} ${fact.amount} ${fact.currency}` : `${day} ${fact.type}`;
  }
}

function rowFigures({ day, move, ...row }: StatementRow): string {
  const facts = row.alone ?? row.facts;
  if (move && move.cause !== "payout") {
    const { symbol, cause, quantity } = move;
    if (cause === "split") return figures(day, { type: "split", symbol, to: "", from: "" });
    return `${day} ${quantity.startsWith("-") ? "removal" : "opening"} ${symbol} ${quantity.replace("-", "")}`;
  }
  const main = facts.find(({ type }) => type === "trade") ?? facts[0];
  return main ? figures(day, main) : day;
}

/**
 * Turns each row's identity into its id. Rows that are alike are numbered, so two identical fees stay two, and any
 * export that covers their day gives them the same two ids.
 */
export function identify(rows: StatementRow[], source: string): void {
  const seen = new Map<string, number>();
  let day = "";
  for (const row of rows) {
    if (isDeskId(row.identity)) continue;
    if (row.day !== day) seen.clear();
    day = row.day;
    const key = row.unique ? row.identity : `${row.identity} ${day} ${rowFigures(row)} ${row.move?.quantity ?? ""}`;
    const count = (seen.get(key) ?? 0) + 1;
    seen.set(key, count);
    row.identity = ROW_ID + digest(`${source} ${key} ${count}`);
  }
  // The rows of one event make its entries together, so they share an id.
  const byDay = groupsOf(rows.filter(isMove), ({ day }) => day);
  for (const event of byDay.flatMap(([, moves]) => eventsOf(moves))) {
    const [id = ""] = event.map((row) => row.identity).sort();
    for (const row of event) row.identity = id;
  }
}

export interface Sorted {
  fresh: StatementRow[];
  duplicates: number;
  conflicts: Listed[];
  /** The lines that match an entry which the owner recorded. */
  recorded: number[];
  /** The lines of splits that the books have from elsewhere. */
  splits: { line: number; split: Split }[];
  /** New lines with the figures of an entry from another statement. */
  alike: number[];
  /** Some rows are duplicates, yet the file lacks others that were imported for its days. */
  oddOverlap: boolean;
}

type Split = Extract<BookEntry, { type: "split" }>;

/** Brokers post a split some days from its date. */
const SPLIT_DAYS = 10;

const entryFigures = (entry: BookEntry): string =>
  entry.type === "reversal" || entry.type === "import-undone" ? "" : figures(marketDay(entry.effectiveAt), entry);

/** A split changes every account's shares, so a second account's statement only repeats it. */
function sameSplit({ day, move, facts: [fact] }: StatementRow, splits: Split[]): Split | undefined {
  const isSame = ({ symbol, to, from }: Split): boolean =>
    fact?.type === "split"
      ? fact.symbol === symbol && dec(fact.to).times(from).equals(dec(to).times(fact.from))
      : move?.cause === "split" && move.symbol === symbol;
  return splits.find(
    (split) => isSame(split) && Math.abs(dayNumber(marketDay(split.effectiveAt)) - dayNumber(day)) <= SPLIT_DAYS,
  );
}

/** Counts entries by their figures. The function that it gives takes one that matches a row. */
function claims(entries: BookEntry[]): (row: StatementRow) => boolean {
  const left = new Map<string, number>();
  for (const key of entries.map(entryFigures)) left.set(key, (left.get(key) ?? 0) + 1);
  return (row) => {
    const key = left.size > 0 && !row.identity.startsWith(OWN_ID) ? rowFigures(row) : "";
    const count = left.get(key) ?? 0;
    if (count > 0) left.set(key, count - 1);
    return count > 0;
  };
}

/** Sorts rows into new ones and those that the journal has. A row whose entry was reversed is not booked again. */
export function sortOutDuplicates({ rows, format }: Statement, entries: readonly Entry[], deskId: string): Sorted {
  const byId = new Map<string, BookEntry[]>();
  for (const entry of entries.filter(isBookEntry)) {
    const id = exportId(deskId, entry);
    byId.set(id, [...(byId.get(id) ?? []), entry]);
  }
  const named = new Set(byId.size > 0 ? rows.map(({ identity }) => identity) : []);
  const others = effectiveEntries(entries).filter((entry) => !named.has(exportId(deskId, entry)));
  const isImported = ({ externalId }: BookEntry): boolean => externalId?.startsWith(ROW_ID) ?? false;
  const [from = "", to = ""] = [rows[0]?.day, rows.at(-1)?.day];
  const imported = others.filter(
    (entry) => isImported(entry) && marketDay(entry.effectiveAt) >= from && marketDay(entry.effectiveAt) <= to,
  );
  const splits = others.filter((entry) => entry.type === "split");
  const wasRecorded = claims(others.filter((entry) => !isImported(entry) && entry.type !== "split"));
  const wasImported = claims(imported);
  const sorted: Sorted = {
    fresh: [],
    duplicates: 0,
    conflicts: [],
    recorded: [],
    splits: [],
    alike: [],
    oddOverlap: false,
  };
  const splitIds = new Map<string, Split>();
  for (const row of rows) {
    // The old shares of a reverse split may go by another name, but both halves have one id.
    const split = row.identity.startsWith(OWN_ID) ? undefined : sameSplit(row, splits);
    if (split) splitIds.set(row.identity, split);
  }
  for (const row of rows) {
    const { line, identity, unique } = row;
    const [known, split] = [byId.get(identity), splitIds.get(identity)];
    if (known && unique && !known.some((entry) => entryFigures(entry) === rowFigures(row))) {
      const reason = `It was booked as entry ${known[0]?.seq}, with another date or other figures. Record the difference, or if this is a new row of a CSV, clear its id.`;
      sorted.conflicts.push({ line, reason });
    } else if (known) sorted.duplicates++;
    else if (split) sorted.splits.push({ line, split });
    else if (wasRecorded(row)) sorted.recorded.push(line);
    else {
      sorted.fresh.push(row);
      if (wasImported(row)) sorted.alike.push(line);
    }
  }
  sorted.oddOverlap =
    sorted.duplicates > 0 && sorted.fresh.length > 0 && imported.some(({ source }) => source === format);
  sorted.duplicates += sorted.recorded.length + sorted.splits.length;
  return sorted;
}
