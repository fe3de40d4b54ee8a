import type { Entry } from "../entry.ts";
import { groupsOf } from "../groups.ts";
import { describeBooked } from "../ledger/describe.ts";
import { dayOfEntry } from "../ledger/entries.ts";
import { describeTerms, isLive, type Order } from "../orders/order.ts";
import type { OrderBook, TicketRecord } from "../orders/order-book.ts";
import type { Ticket } from "../orders/ticket.ts";
import type { Day, Instant } from "../time.ts";
import { phrase, type Text, termOf } from "../words/phrase.ts";

export interface StoryStep {
  /** Null for how things stand now. */
  date: Day | null;
  text: Text;
}

/** What the journal knows of each ticket, read as one story: the ticket, its answer, its order, its fills and its stop. */
export interface Stories {
  /** The ticket whose story an entry is part of. */
  ticketOf(entry: Entry): Ticket | null;
  /** Whether a fill in the books tells of it. */
  hasFill(ticket: Ticket): boolean;
  headline(ticket: Ticket): Text;
  steps(ticket: Ticket): StoryStep[];
}

const withReason = (label: Text, text: Text | null | undefined): Text =>
  text ? phrase("common.labelled", { label, text }) : label;

/** A buy's ticket also stands behind the stops that follow it. */
const isOwn = ({ type }: Ticket, { purpose }: Order): boolean => (purpose === "protect") === (type === "stop");

function endingOf({ ticket, status }: TicketRecord, order: Order | undefined, now: Instant): Text {
  if (order) return termOf(order.state);
  if (status === "open") return phrase(now < ticket.expiresAt ? "story.open" : "story.expired");
  return phrase(status === "used" ? "story.set" : status === "approved" ? "story.waiting" : `story.${status}`);
}

/** `entries` leave out what was taken back. */
export function storiesOf(entries: readonly Entry[], book: OrderBook, now: Instant, byHand: boolean): Stories {
  function orderOf(entry: Entry): Order | undefined {
    if (entry.type === "order-intent") return book.orders[entry.order.id];
    return "orderId" in entry && entry.orderId ? book.orders[entry.orderId] : undefined;
  }
  function ticketOf(entry: Entry): Ticket | null {
    const id =
      entry.type === "ticket" ? entry.ticket.id : "ticketId" in entry ? entry.ticketId : orderOf(entry)?.ticketId;
    return (id && book.tickets[id]?.ticket) || null;
  }
  const told = new Map(groupsOf(entries, (entry) => ticketOf(entry)?.id ?? null));
  const ordersOf = ({ id }: Ticket): Order[] =>
    (told.get(id) ?? []).flatMap((entry) => (entry.type === "order-intent" && orderOf(entry)) || []);
  function ending(ticket: Ticket): Text {
    const record = book.tickets[ticket.id] ?? { ticket, status: "open" };
    return endingOf(
      record,
      ordersOf(ticket).findLast((order) => isOwn(ticket, order)),
      now,
    );
  }
  const standing = ({ purpose, state }: Pick<Order, "purpose" | "state">): Text =>
    phrase(purpose === "protect" ? "story.stopIs" : "story.order", { state: termOf(state) });

  function wordsOf(entry: Entry, ticket: Ticket, order: Order | undefined): Text | null {
    const { id } = ticket;
    switch (entry.type) {
      case "ticket":
        return phrase("story.ticket", { id, ofRun: ticket.runId !== null, terms: describeTerms(ticket) });
      case "approval":
        return phrase(`story.by.${entry.consent.method}`);
      case "ticket-closed":
        return withReason(phrase("story.ended", { id, ending: phrase(`story.${entry.ending}`) }), entry.reason);
      case "order-intent":
        return phrase(entry.order.type === "stop" ? "story.stop" : "story.sent", {
          byHand,
          terms: describeTerms(entry.order),
        });
      case "cancel-requested":
        return order?.purpose === "protect" ? null : phrase("story.cancel");
      case "order-state":
        // An order's last state is its ending. On the way there, only a delay or a doubt is news.
        return order && !["working", "partially-filled", "filled"].includes(entry.state)
          ? withReason(standing({ ...order, state: entry.state }), entry.reason)
          : null;
      case "trade":
        return describeBooked(entry);
      default:
        return null;
    }
  }

  function steps(ticket: Ticket): StoryStep[] {
    const orders = ordersOf(ticket);
    // A stop is placed again each time that it moves, and only the last one matters.
    const lastStop = orders.findLast(({ purpose }) => purpose === "protect");
    const kept = orders.filter((order) => order.purpose !== "protect" || order === lastStop || order.filled !== "0");
    const past = (told.get(ticket.id) ?? []).flatMap((entry) => {
      const order = orderOf(entry);
      const text = (!order || kept.includes(order)) && wordsOf(entry, ticket, order);
      return text ? { date: dayOfEntry(entry), text } : [];
    });
    const isClosed = told.get(ticket.id)?.some(({ type }) => type === "ticket-closed");
    const present =
      orders.length > 0 || isClosed
        ? kept.filter(isLive).map(standing)
        : [phrase("story.ended", { id: ticket.id, ending: ending(ticket) })];
    return [...past, ...present.map((text) => ({ date: null, text }))];
  }

  return {
    ticketOf,
    steps,
    hasFill: ({ id }) => told.get(id)?.some(({ type }) => type === "trade") ?? false,
    headline: (ticket) =>
      phrase(ticket.type === "stop" ? "history.stopTicket" : "history.ticket", {
        terms: describeTerms(ticket),
        ending: ending(ticket),
      }),
  };
}
