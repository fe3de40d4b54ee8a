import { groupsOf } from "../../domain/groups.ts";
import { type BookEntry, dayOfEntry } from "../../domain/ledger/entries.ts";
import { dec } from "../../domain/money/decimal.ts";
import { cashTotals } from "../../domain/statement/cancellations.ts";
import { daysApart, EVENT_DAYS } from "../../domain/statement/scene.ts";
import { isImported, OWN_ID, type StatedFact, type StatementRow } from "../../domain/statement/statement.ts";
import { TRANSFER_DAYS } from "../../domain/statement/transfers.ts";
import type { Day } from "../../domain/time.ts";
import { figuresOf, rowFigures } from "./row-ids.ts";

/** A reinvestment that the owner recorded is two rows of a statement. */
function guisesOf(entry: BookEntry): string[] {
  if (entry.type !== "reinvestment") return [figuresOf(entry)];
  const { symbol, quantity, amount, withholding, currency } = entry;
  const price = dec(amount).minus(withholding).dividedBy(quantity).toFixed(2);
  return [
    figuresOf(entry),
    `dividend ${symbol} ${amount} ${currency}`,
    `buy ${symbol} ${quantity} ${price} ${currency}`,
  ];
}

/**
 * The rows that have the figures of one of `entries`, each of which stands for one row. A trade typed in another time
 * zone, or by its settlement, is dated a day from the broker's date, so rows of the very day only choose first.
 */
export function lookAlikes(rows: StatementRow[], entries: BookEntry[]): Map<StatementRow, Day> {
  const found = new Map<StatementRow, Day>();
  const days = new Map<string, Day[]>();
  for (const entry of entries)
    for (const key of guisesOf(entry)) if (!days.get(key)?.push(dayOfEntry(entry))) days.set(key, [dayOfEntry(entry)]);
  const candidates = (days.size > 0 ? rows : []).flatMap((row) => {
    const left = row.identity.startsWith(OWN_ID) || row.cancels ? undefined : days.get(rowFigures(row));
    return left ? { row, left } : [];
  });
  for (const reach of [0, 1]) {
    for (const { row, left } of candidates) {
      const at = found.has(row)
        ? -1
        : left.findIndex((day) => (reach ? daysApart(day, row.day) <= reach : day === row.day));
      if (at >= 0) found.set(row, left.splice(at, 1)[0] ?? row.day);
    }
  }
  return found;
}

function isSameAction({ move, facts: [fact] }: StatementRow, entry: BookEntry): boolean {
  const names = (symbol: string): boolean =>
    ("symbol" in entry && entry.symbol === symbol) || ("into" in entry && entry.into === symbol);
  const isOwners = !isImported(entry);
  if (!move) {
    if (fact?.type === "split" && entry.type === "split")
      return fact.symbol === entry.symbol && dec(fact.to).times(entry.from).equals(dec(entry.to).times(fact.from));
    return (fact?.type === "spin-off" || fact?.type === "rename") && fact.type === entry.type && names(fact.into);
  }
  switch (move.cause) {
    case "split":
      return (entry.type === "split" || (entry.type === "stock-dividend" && isOwners)) && names(move.symbol);
    case "spin-off":
      return entry.type === "spin-off" && entry.into === move.symbol;
    case "reorganisation":
    case "payout":
      return (
        ((entry.type === "rename" && move.cause !== "payout") || (entry.type === "merger" && isOwners)) &&
        names(move.symbol)
      );
    case "transfer":
      return (
        entry.type === "transfer" && isOwners && names(move.symbol) && dec(move.quantity).abs().equals(entry.quantity)
      );
    default:
      return false;
  }
}

/** In an export, a merger whose rows were days apart has the id of only the last. */
const isFirstHalf = ({ move, day }: StatementRow, entry: BookEntry): boolean =>
  entry.type === "merger" &&
  entry.symbol === move?.symbol &&
  move.quantity === `-${entry.quantity}` &&
  dayOfEntry(entry) === day;

/**
 * By a row's id, the action that the books have already. A split, a spin-off or a new ticker covers every account.
 * `own` are the mergers that the file's other rows made.
 */
export function knownActions(rows: StatementRow[], entries: BookEntry[], own: BookEntry[]): Map<string, BookEntry> {
  const actions = entries.filter(({ type }) => /^(split|spin-off|rename|merger|stock-dividend|transfer)$/.test(type));
  const found = new Map<string, BookEntry>();
  for (const row of actions.length + own.length > 0 ? rows : []) {
    const reach = row.move?.cause === "transfer" ? TRANSFER_DAYS : EVENT_DAYS;
    const action =
      !row.identity.startsWith(OWN_ID) &&
      (actions.find((entry) => isSameAction(row, entry) && daysApart(dayOfEntry(entry), row.day) <= reach) ??
        own.find((entry) => isFirstHalf(row, entry)));
    // The old shares may go by another name, but all rows of an event have one id.
    if (action) found.set(row.identity, action);
  }
  return found;
}

const cashIn = (facts: (StatedFact | BookEntry)[], sign = 1): string =>
  [...cashTotals(facts, new Map(), sign).values()].filter((cash) => !cash.isZero()).join();

/**
 * By a row's id, the entry that format 1 made of it by other rules, and so under another id. Its day and its cash tell
 * it, or its symbol where no cash moved. One with the very same figures is another account's.
 */
export function readOtherwise(rows: StatementRow[], entries: BookEntry[]): Map<string, BookEntry> {
  const byKey = new Map<string, BookEntry[][]>();
  for (const [, group] of groupsOf(entries, ({ externalId }) => externalId ?? null)) {
    const day = group[0] && dayOfEntry(group[0]);
    for (const key of new Set([cashIn(group), ...group.map((entry) => ("symbol" in entry && entry.symbol) || "")]))
      if (key && !byKey.get(`${day} ${key}`)?.push(group)) byKey.set(`${day} ${key}`, [group]);
  }
  const [found, taken] = [new Map<string, BookEntry>(), new Set<BookEntry[]>()];
  for (const row of byKey.size > 0 ? rows : []) {
    const { day, facts, cancels, move } = row;
    const symbol = move?.symbol ?? facts.flatMap((fact) => ("symbol" in fact && fact.symbol) || [])[0];
    const cash = cancels?.otherwise ? cashIn(cancels.otherwise) : cashIn(facts, cancels ? -1 : 1);
    const group = byKey
      .get(`${day} ${cash || symbol}`)
      ?.find((each) => !taken.has(each) && (move || !each.some((entry) => figuresOf(entry) === rowFigures(row))));
    if (!group?.[0]) continue;
    found.set(row.identity, group[0]);
    if (cash) taken.add(group);
  }
  return found;
}
