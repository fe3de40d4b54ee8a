import type { Entry, EntryOf } from "../entry.ts";
import type { Books } from "../ledger/books.ts";
import { dec } from "../money/decimal.ts";
import type { Instant } from "../time.ts";
import type { Link } from "./balances.ts";
import type { Basket } from "./basket.ts";
import type { TicketEnding } from "./entries.ts";
import { type Mandate, mandateOf } from "./mandate.ts";
import { canMove, isLive, type Order } from "./order.ts";
import type { Consent, Ticket } from "./ticket.ts";

export interface TicketRecord {
  ticket: Ticket;
  /** `approved` is an exit that waits for its stop to be cancelled, or a buy that waits for that or for its basket's sells. */
  status: "open" | "approved" | "used" | TicketEnding;
  consent?: Consent;
}

export interface OrderBook {
  tickets: Record<string, TicketRecord>;
  baskets: Record<string, Basket>;
  orders: Record<string, Order>;
  mandates: Record<string, Mandate>;
  /** When the owner last said no to a sale of each symbol. */
  declinedExits: Record<string, Instant>;
  /** The time of the latest order or fill. */
  lastTradedAt: Instant;
  /** Only on a desk with a real broker, from its first sync. */
  link?: Link;
}

export const EMPTY_ORDER_BOOK: OrderBook = {
  tickets: {},
  baskets: {},
  orders: {},
  mandates: {},
  declinedExits: {},
  lastTradedAt: "",
};

function setStatus(book: OrderBook, ticketId: string, status: TicketRecord["status"], more = {}): void {
  const record = book.tickets[ticketId];
  if (record) book.tickets[ticketId] = { ...record, status, ...more };
}

function change(book: OrderBook, orderId: string, changes: (order: Order) => Partial<Order>): void {
  const order = book.orders[orderId];
  if (order) book.orders[orderId] = { ...order, ...changes(order) };
}

function noteFill(book: OrderBook, { orderId = "", quantity, price, seq, effectiveAt }: EntryOf<"trade">): void {
  const order = book.orders[orderId];
  if (!order) return;
  const filled = dec(order.filled).plus(quantity);
  const reached = filled.lessThan(order.quantity) ? "partially-filled" : "filled";
  change(book, orderId, () => ({
    filled: filled.toString(),
    filledValue: dec(quantity).times(price).plus(order.filledValue).toString(),
    ...(canMove(order.state, reached) && { state: reached, reason: null }),
  }));
  if (effectiveAt > book.lastTradedAt) book.lastTradedAt = effectiveAt;
  // A buy's mandate starts with its first fill, so one that never fills leaves the holding's stop alone.
  const ticket = book.tickets[order.ticketId]?.ticket;
  if (!ticket || order.side !== "buy") return;
  const known = book.mandates[order.symbol];
  const { strategy, stop, trail, ladder, rung, id: ticketId, createdAt } = ticket;
  const mandate = { strategy, stop, trail, ladder, rungsTaken: rung + 1, ticketId, seq, at: effectiveAt };
  const isOvertaken = order.filled !== "0" && known && known.ticketId !== ticketId;
  // Adding to a target asset, which needs no stop, must not take away one that the owner gave it.
  const keepsStop = stop === null && known?.stop;
  // Nor may a raise that came after its card be taken back.
  const isOutrun = known?.raised !== undefined && known.raised.at > createdAt;
  book.mandates[order.symbol] = isOvertaken || keepsStop || isOutrun ? { ...known, standby: mandate } : mandate;
}

function apply(book: OrderBook, entry: Entry): void {
  switch (entry.type) {
    case "ticket":
      book.tickets[entry.ticket.id] ??= { ticket: entry.ticket, status: "open" };
      break;
    case "basket":
      book.baskets = { [entry.basket.id]: entry.basket, ...book.baskets };
      break;
    case "ticket-closed": {
      setStatus(book, entry.ticketId, entry.ending);
      const ticket = book.tickets[entry.ticketId]?.ticket;
      if (entry.ending === "rejected" && ticket?.side === "sell" && ticket.runId && !ticket.basket)
        book.declinedExits = { ...book.declinedExits, [ticket.symbol]: ticket.createdAt };
      break;
    }
    case "approval":
      setStatus(book, entry.ticketId, "approved", { consent: entry.consent });
      break;
    case "account": {
      const { accountId, fillsThrough, settledBefore, included, effectiveAt: at } = entry;
      book.link ??= { accountId, fillsThrough, settledBefore, at, ...(included && { included }) };
      break;
    }
    case "orders-settled":
      book.link &&= { ...book.link, settledBefore: entry.before };
      break;
    case "order-intent":
      book.orders[entry.order.id] = {
        ...entry.order,
        ...{ createdAt: entry.effectiveAt, state: "sending", brokerId: null, approvalId: null },
        ...{ filled: "0", filledValue: "0", cancelRequestedAt: null, reason: null },
      };
      setStatus(book, entry.order.ticketId, "used");
      if (entry.effectiveAt > book.lastTradedAt) book.lastTradedAt = entry.effectiveAt;
      break;
    case "order-state":
      change(book, entry.orderId, (order) => ({
        state: canMove(order.state, entry.state) ? entry.state : order.state,
        brokerId: entry.brokerId ?? order.brokerId,
        approvalId: entry.approvalId ?? order.approvalId,
        reason: entry.reason ?? null,
        ...(entry.terms && { ...entry.terms, replaced: true }),
      }));
      break;
    case "cancel-requested":
      change(book, entry.orderId, () => ({ cancelRequestedAt: entry.effectiveAt }));
      break;
    case "protection": {
      const { symbol, stop, ticketId, strategy, seq, effectiveAt: at } = entry;
      const trail = book.tickets[ticketId ?? ""]?.ticket.trail;
      book.mandates[symbol] = { strategy, stop, trail, ladder: null, rungsTaken: 0, ticketId, seq, at };
      if (ticketId) setStatus(book, ticketId, "used");
      break;
    }
    case "stop-raised": {
      const { symbol, stop, ticketId, effectiveAt: at } = entry;
      const raise = (mandate: Mandate): Mandate =>
        mandate.ticketId === ticketId && mandate.trail ? { ...mandate, raised: { stop, at } } : mandate;
      const known = book.mandates[symbol];
      if (known) book.mandates[symbol] = { ...raise(known), standby: known.standby && raise(known.standby) };
      break;
    }
    case "trade":
      noteFill(book, entry);
      break;
  }
}

const concernsOrders = (entry: Entry): boolean =>
  "ticketId" in entry ||
  "orderId" in entry ||
  "ticket" in entry ||
  "order" in entry ||
  entry.type === "basket" ||
  entry.type === "account" ||
  entry.type === "orders-settled";

/** Folds entries in the order written. `before` is left as it was. */
export function foldOrders(before: OrderBook, entries: readonly Entry[]): OrderBook {
  if (!entries.some(concernsOrders)) return before;
  const book = {
    ...before,
    tickets: { ...before.tickets },
    orders: { ...before.orders },
    mandates: { ...before.mandates },
  };
  for (const entry of entries) apply(book, entry);
  return book;
}

export const liveOrders = ({ orders }: OrderBook): Order[] => Object.values(orders).filter(isLive);

const ticketsThatAre = ({ tickets }: OrderBook, wanted: TicketRecord["status"]): Ticket[] =>
  Object.values(tickets).flatMap(({ ticket, status }) => (status === wanted ? ticket : []));

export const openTickets = (book: OrderBook, at: Instant): Ticket[] =>
  ticketsThatAre(book, "open").filter(({ createdAt, expiresAt }) => createdAt <= at && at < expiresAt);

/** What the owner approved and is not yet sent. */
export const waitingTickets = (book: OrderBook): Ticket[] => ticketsThatAre(book, "approved");

export const waitingExits = (book: OrderBook): Ticket[] => waitingTickets(book).filter(({ side }) => side === "sell");

/** The mandate of a symbol that is held, in today's shares. */
export function mandateFor({ books, orders }: { books: Books; orders: OrderBook }, symbol: string): Mandate | null {
  const position = books.positions[symbol];
  return position ? mandateOf(orders.mandates, position) : null;
}
