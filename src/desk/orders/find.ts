import { badInput, refused } from "../../domain/errors.ts";
import type { Order } from "../../domain/orders/order.ts";
import type { OrderBook, TicketRecord } from "../../domain/orders/order-book.ts";
import { ticketsOfBasket } from "../../domain/orders/planning.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import type { Instant } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";

const SHORTEST_PREFIX = 4;

/** By its id, or by a start of it that no other shares. */
function byId<Item>(items: Record<string, Item>, id: string, noun: "ticket" | "order"): Item {
  const ids = Object.hasOwn(items, id)
    ? [id]
    : Object.keys(items).filter((known) => id.length >= SHORTEST_PREFIX && known.startsWith(id));
  const item = ids.length === 1 ? items[ids[0] ?? ""] : undefined;
  if (item) return item;
  throw badInput(
    `UNKNOWN_${noun.toUpperCase()}`,
    phrase(ids.length === 0 ? `${noun}.unknown` : `${noun}.ambiguous`, { id, count: ids.length }),
  );
}

export const findTicket = ({ tickets }: OrderBook, id: string): TicketRecord => byId(tickets, id, "ticket");

export const findOrder = ({ orders }: OrderBook, id: string): Order => byId(orders, id, "order");

/** A basket's tickets, or the one ticket of that id. Several ids must be of one basket. */
export function ticketsNamed(book: OrderBook, ids: string | string[]): Ticket[] {
  const named = [ids].flat().flatMap((id) => {
    const fits = Object.values(book.baskets).filter(
      (basket) => id.length >= SHORTEST_PREFIX && basket.id.startsWith(id),
    );
    const isTicket = Object.keys(book.tickets).some((known) => known.startsWith(id));
    if (fits.length + Number(isTicket) > 1)
      throw badInput("UNKNOWN_TICKET", phrase("ticket.ambiguous", { id, count: fits.length + 1 }));
    if (!fits[0]) return findTicket(book, id).ticket;
    // What was answered one ticket at a time is left out, unless that is all of it.
    const all = ticketsOfBasket(book, fits[0]);
    const open = all.filter((ticket) => book.tickets[ticket.id]?.status === "open");
    return open.length > 0 ? open : all;
  });
  const [first, second] = new Set(named);
  if (!second) return first ? [first] : [];
  const basket = book.baskets[first?.basket ?? ""];
  if (!basket || named.some((ticket) => ticket.basket !== basket.id))
    throw badInput("BAD_INPUT", phrase("basket.oneAtATime"));
  return ticketsOfBasket(book, basket).filter((ticket) => named.includes(ticket));
}

export const usableTickets = (book: OrderBook, ids: string | string[], now: Instant): Ticket[] =>
  ticketsNamed(book, ids).map(({ id }) => usableTicket(book, id, now));

export function usableTicket(book: OrderBook, id: string, now: Instant): Ticket {
  const { ticket, status } = findTicket(book, id);
  if (status !== "open") throw refused("TICKET_USED", phrase(`ticket.is.${status}`, { id: ticket.id }));
  if (now >= ticket.expiresAt)
    throw refused("TICKET_EXPIRED", phrase("ticket.expired", { id: ticket.id, at: ticket.expiresAt }));
  if (now < ticket.createdAt)
    throw refused("TICKET_NOT_YET", phrase("ticket.notYet", { id: ticket.id, at: ticket.createdAt, now }));
  return ticket;
}
