import { groupsOf } from "../groups.ts";
import { dec } from "../money/decimal.ts";
import type { Day } from "../time.ts";
import { daysApart, EVENT_DAYS, isMove, type MoveRow, netOf } from "./scene.ts";
import { isNumbered } from "./securities.ts";
import type { Move, StatementRow } from "./statement.ts";

function keyOf({ move: { cause, symbol } }: MoveRow, index: number): string {
  if (cause === "fraction") return String(index);
  return `${cause === "split" || cause === "reorganisation" || cause === "payout" ? "action" : cause} ${symbol}`;
}

const changesShares = ({ move }: MoveRow): boolean => move.cause === "split" || move.cause === "reorganisation";

/** Whether an event's shares all leave (-1) or all arrive (1), with no other side. */
function goesOneWay(event: MoveRow[], sign: number): boolean {
  const moving = event.filter(({ move }) => move.cause !== "payout");
  return (
    moving.length > 0 && moving.every((row) => changesShares(row) && dec(row.move.quantity).comparedTo(0) === sign)
  );
}

/** Whether shares that arrive could be for ones that leave. A bond that matures that day is no part of a merger. */
function mayFollow(old: Move | undefined, next: Move | undefined): boolean {
  if (!old || !next || old.cause !== next.cause) return false;
  const kindOf = ({ instrument }: Move): string => (/bond|option/.exec(instrument?.kind ?? "") ?? [""])[0];
  // One row may name a security by its number and the other by its ticker.
  const namesAnother =
    next.parent &&
    next.parent !== next.symbol &&
    isNumbered(next.parent) === isNumbered(old.symbol) &&
    next.parent !== old.symbol;
  return kindOf(old) === kindOf(next) && !namesAnother;
}

/** The rows of one day that describe one event: those of a symbol, or the two sides of a change of symbol. */
export function eventsOf(rows: MoveRow[]): MoveRow[][] {
  const bySymbol = new Map<string, MoveRow[]>();
  for (const [index, row] of rows.entries()) {
    const key = keyOf(row, index);
    if (!bySymbol.get(key)?.push(row)) bySymbol.set(key, [row]);
  }
  const events = [...bySymbol.values()];
  const leaving = events.filter((event) => goesOneWay(event, -1));
  const arriving = events.filter((event) => goesOneWay(event, 1));
  const isOnlyPair = leaving.length === 1 && arriving.length === 1;
  const legOf = (event: MoveRow[]): Move | undefined => event.find(changesShares)?.move;
  const isNamed = (old: MoveRow[], next: MoveRow[]): boolean => legOf(next)?.parent === legOf(old)?.symbol;
  const isNear =
    (lines: number) =>
    (old: MoveRow[], next: MoveRow[]): boolean =>
      mayFollow(legOf(old), legOf(next)) &&
      (isOnlyPair || old.some((one) => next.some((other) => Math.abs(one.line - other.line) <= lines)));
  for (const belongs of [isNamed, isNear(1), isNear(2)]) {
    for (const old of leaving.filter((event) => goesOneWay(event, -1))) {
      const partner = arriving.find((event) => event.length > 0 && belongs(old, event));
      old.push(...(partner?.splice(0) ?? []));
    }
  }
  return events.filter((event) => event.length > 0);
}

/** Shares that are journaled out under one symbol, and as many in under another, have only changed their name. */
export function markRenames(rows: StatementRow[]): void {
  const transfers = rows.filter((row): row is MoveRow => row.move?.cause === "transfer");
  for (const [, moved] of groupsOf(transfers, ({ day }) => day)) {
    const [old, next, other] = moved.map(({ move }) => move).sort((a, b) => Number(a.quantity) - Number(b.quantity));
    if (!old || !next || other || old.symbol === next.symbol || old.quantity !== `-${next.quantity}`) continue;
    if (old.price && next.price && Math.abs(Number(old.price) / Number(next.price) - 1) > 0.05) continue;
    for (const move of [old, next]) Object.assign(move, { cause: "reorganisation", called: "rename" });
  }
}

export const eventsByDay = (rows: StatementRow[]): MoveRow[][] =>
  groupsOf(rows.filter(isMove), ({ day }) => day).flatMap(([, moves]) => eventsOf(moves));

/** A broker sells the fraction that an action leaves on the evening before the action's own date. */
function isSaleOfFraction({ day, facts }: StatementRow, event: MoveRow[]): boolean {
  const last = event.at(-1);
  const sale = facts.find((fact) => fact.type === "trade");
  if (!last || sale?.side !== "sell" || sale.symbol !== last.move.symbol) return false;
  const fraction = netOf(event.filter(({ move }) => move.symbol === sale.symbol))
    .modulo(1)
    .plus(1)
    .modulo(1);
  return day < last.day && daysApart(day, last.day) <= 4 && fraction.equals(sale.quantity);
}

/** The rows that can be booked only once a later one is, each with that one's day. */
export function postponed(rows: StatementRow[]): Map<StatementRow, Day> {
  const events = eventsByDay(rows);
  const later = new Map<StatementRow, Day>();
  const leaving = events.flatMap((event) => (goesOneWay(event, -1) && event.find(changesShares)) || []);
  for (const event of events) {
    const [first] = event;
    const isPayout = event.every(({ move }) => move.cause === "payout");
    if (!first || !(isPayout || (first.move.cause === "reorganisation" && goesOneWay(event, 1)))) continue;
    const near = leaving.filter(
      ({ day, move }) => daysApart(day, first.day) <= EVENT_DAYS && (!isPayout || move.symbol === first.move.symbol),
    );
    const [old] = near;
    if (old && near.length === 1 && old.day > first.day) for (const row of event) later.set(row, old.day);
  }
  const actions = events.filter((event) => event.some((row) => changesShares(row) || row.move.cause === "spin-off"));
  const symbols = new Set(actions.map((event) => event.at(-1)?.move.symbol));
  for (const row of symbols.size > 0 ? rows : []) {
    if (!row.facts.some((fact) => fact.type === "trade" && symbols.has(fact.symbol) && fact.quantity.startsWith("0.")))
      continue;
    const day = actions.find((event) => isSaleOfFraction(row, event))?.[0]?.day;
    if (day) later.set(row, day);
  }
  return later;
}
