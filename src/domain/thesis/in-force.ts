import type { Entry } from "../entry.ts";
import type { BookEntry } from "../ledger/entries.ts";
import type { Position } from "../ledger/lots.ts";
import { marketDay } from "../market/calendar.ts";
import type { OrderBook } from "../orders/order-book.ts";
import type { Day } from "../time.ts";
import type { Review, ThesisFact } from "./thesis.ts";

export type Stated = Pick<Review, "by" | "reason" | "runId" | "since"> & {
  wrongIf: string[];
  /** Null where none were kept, and the day's bars must serve. */
  facts: ThesisFact["facts"] | null;
};

/**
 * The reason for a holding: the last that the owner wrote as a thesis, else that of its first purchase to have one.
 * `names` are its ticker and those that it had before. What was said of an earlier holding of it does not count.
 */
export function thesisInForce(
  position: Position,
  names: string[],
  { orders, tickets }: OrderBook,
  entries: readonly Entry[],
  books: readonly BookEntry[],
): Stated {
  const { openedAt, openedSeq } = position.reshapes.find(({ of }) => names.includes(of.symbol))?.of ?? position;
  const isOwn = (entry: Entry & { symbol: string }): boolean =>
    names.includes(entry.symbol) &&
    (entry.effectiveAt > openedAt || (entry.effectiveAt === openedAt && entry.seq >= openedSeq));
  const purchases = books.flatMap((entry) => {
    if (!(entry.type === "opening" || (entry.type === "trade" && entry.side === "buy")) || !isOwn(entry)) return [];
    const ticket = entry.type === "trade" ? tickets[orders[entry.orderId ?? ""]?.ticketId ?? ""]?.ticket : undefined;
    return { entry, ticket };
  });
  const written = entries.flatMap((entry) => (entry.type === "thesis" && names.includes(entry.symbol) ? entry : []));
  const filled = new Set(purchases.flatMap(({ ticket }) => [ticket?.id, ticket?.replaces]));
  const kept = written.filter((entry) => (entry.ticketId ? filled.has(entry.ticketId) : isOwn(entry)));

  const owners = kept.findLast(({ note }) => note !== null);
  if (owners) {
    const { note, asOf, wrongIf, facts } = owners;
    return { by: "owner", reason: note, runId: null, since: asOf, wrongIf, facts };
  }
  const unkept = (since: Day): Omit<Stated, "by" | "reason"> => ({ runId: null, since, wrongIf: [], facts: null });
  for (const { entry, ticket } of purchases) {
    const since = (entry.type === "opening" && entry.acquired) || entry.day || marketDay(entry.effectiveAt);
    if (ticket?.basket) return { ...unkept(since), by: "plan", reason: ticket.rationale };
    if (ticket?.runId) {
      const own = kept.find(({ ticketId }) => ticketId === ticket.id || ticketId === ticket.replaces);
      const { runId, rationale: reason } = ticket;
      return { ...unkept(own?.asOf ?? since), by: "committee", reason, runId, facts: own?.facts ?? null };
    }
    // A statement's notes are its broker's words.
    if (entry.source === "owner" && entry.note) return { ...unkept(since), by: "owner", reason: entry.note };
  }
  return { ...unkept(position.lots[0]?.day ?? marketDay(openedAt)), by: null, reason: null };
}
