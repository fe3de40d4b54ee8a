import type { Books } from "../ledger/books.ts";
import type { Venue } from "../trading/venue.ts";
import type { Order } from "./order.ts";
import { isInDoubt } from "./order.ts";
import type { OrderBook } from "./order-book.ts";
import { liveOrders, mandateFor, waitingTickets } from "./order-book.ts";
import type { Ticket } from "./ticket.ts";

/** `bare`: shares have no stop, or will fill without one. `later`: they are safe for now, and need a sync by the close. */
export type Exposure = "bare" | "later";

function exposureOfBuy(state: { books: Books; orders: OrderBook }, venue: Venue, buy: Order): Exposure | null {
  const hasStop = Boolean(mandateFor(state, buy.symbol)?.stop);
  if (!hasStop && !state.orders.tickets[buy.ticketId]?.ticket.stop) return null;
  // It needs the owner before it needs us.
  if (buy.state === "held" || isInDoubt(buy)) return null;
  if (!buy.stopLoss || (venue.oneSideAtATime && hasStop)) return "bare";
  // A stop that goes with a day's limit order ends with that day.
  return buy.type === "limit" && buy.timeInForce === "day" ? "later" : null;
}

/** What would come of these tickets at a broker, were nothing to sync. Null when all would be well. */
export function exposureOf(
  state: { books: Books; orders: OrderBook },
  venue: Venue,
  tickets: Ticket[],
): Exposure | null {
  if (venue.books !== "broker") return null;
  const isOurs = (id: string): boolean => tickets.some((ticket) => ticket.id === id);
  const hasStop = (symbol: string): boolean => Boolean(mandateFor(state, symbol)?.stop);
  const found = [
    ...liveOrders(state.orders).map((order) => {
      if (order.side === "buy") return isOurs(order.ticketId) ? exposureOfBuy(state, venue, order) : null;
      const isGoing = order.purpose === "protect" && order.cancelRequestedAt && order.brokerId && hasStop(order.symbol);
      return isGoing && tickets.some(({ symbol }) => symbol === order.symbol) ? "bare" : null;
    }),
    ...waitingTickets(state.orders).map(({ id, side, symbol }) =>
      side === "buy" && isOurs(id) && hasStop(symbol) ? "later" : null,
    ),
  ];
  return found.includes("bare") ? "bare" : found.includes("later") ? "later" : null;
}

/** Whether anything but a resting stop is under way. */
export const isUnderWay = (orders: OrderBook): boolean =>
  waitingTickets(orders).length > 0 ||
  liveOrders(orders).some(({ purpose, cancelRequestedAt }) => purpose !== "protect" || cancelRequestedAt);
