import { type Books, heldQuantity } from "../ledger/books.ts";
import { isChangedSince } from "../ledger/lots.ts";
import { isOpen } from "../market/calendar.ts";
import { type Decimal, type DecimalText, dec, sum, ZERO } from "../money/decimal.ts";
import type { Instant } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import { type OrderReport, sendingEnds } from "./activity.ts";
import { isInDoubt, type Order, unfilled } from "./order.ts";
import { liveOrders, mandateFor, type OrderBook, waitingExits, waitingTickets } from "./order-book.ts";
import type { Ticket } from "./ticket.ts";

export type Action =
  | { do: "cancel" | "resend"; order: Order }
  | { do: "exit" | "buy"; ticket: Ticket }
  | { do: "lapse"; ticket: Ticket; reason: Text }
  | { do: "protect"; ticket: Ticket; quantity: DecimalText; stop: DecimalText };

export const symbolOf = (action: Action): string => ("order" in action ? action.order : action.ticket).symbol;

export interface Situation {
  books: Books;
  orders: OrderBook;
  halted: boolean;
  /** Open orders that were placed outside the desk. */
  outside: OrderReport[];
  now: Instant;
}

function isOutdated({ positions }: Books, { symbol, createdAt }: Ticket | Order): boolean {
  const position = positions[symbol];
  return position !== undefined && isChangedSince(position, createdAt);
}

/** Sends each approved sell whose shares are free. Gives the shares that are then left for a stop to cover. */
function exitActions(
  { books, orders, now }: Situation,
  symbol: string,
  unsold: Decimal,
  underStop: Decimal,
): [Action[], Decimal] {
  const actions: Action[] = [];
  let free = unsold;
  for (const ticket of waitingExits(orders).filter((exit) => exit.symbol === symbol)) {
    if (now >= ticket.expiresAt) actions.push({ do: "lapse", ticket, reason: phrase("order.lapsedLate") });
    else if (isOutdated(books, ticket)) actions.push({ do: "lapse", ticket, reason: phrase("order.lapsedSplit") });
    else if (free.lessThan(ticket.quantity)) actions.push({ do: "lapse", ticket, reason: phrase("order.lapsedSold") });
    else {
      const clear = free.minus(underStop).greaterThanOrEqualTo(ticket.quantity);
      if (clear) actions.push({ do: "exit", ticket });
      // Outside regular hours the stop stays, or the holding would meet the open with no protection.
      if (clear || isOpen(now, ticket.calendar)) free = free.minus(ticket.quantity);
    }
  }
  return [actions, free];
}

function holdingActions(situation: Situation, live: Order[], symbol: string): Action[] {
  const isSell = (order: Order | OrderReport): boolean => order.symbol === symbol && order.side === "sell";
  const stops = live.filter((order) => isSell(order) && order.purpose === "protect");
  const sells = [...live.filter(({ purpose }) => purpose === "exit"), ...situation.outside].filter(isSell);
  const unsold = heldQuantity(situation.books, symbol).minus(sum(sells.map(unfilled)));
  const [actions, free] = exitActions(situation, symbol, unsold, sum(stops.map(unfilled)));

  const mandate = mandateFor(situation, symbol);
  const ticket = situation.orders.tickets[mandate?.ticketId ?? ""]?.ticket;
  const wanted = mandate?.stop && ticket ? free.floor() : ZERO;
  const right = stops.find(
    (order) => unfilled(order).equals(wanted) && dec(order.stop ?? 0).equals(mandate?.stop ?? 0),
  );
  for (const order of stops) {
    if (order !== right && !isInDoubt(order) && !order.cancelRequestedAt) actions.push({ do: "cancel", order });
  }
  if (stops.length === 0 && mandate?.stop && ticket && wanted.greaterThan(0)) {
    actions.push({ do: "protect", ticket, quantity: wanted.toString(), stop: mandate.stop });
  }
  return actions;
}

/** A sell from an earlier session or from before a split, or a stop that the mandate has left behind, is not. */
function isStillWanted(situation: Situation, order: Order): boolean {
  if (situation.now >= sendingEnds(order) || isOutdated(situation.books, order)) return false;
  return order.purpose !== "protect" || mandateFor(situation, order.symbol)?.stop === order.stop;
}

function orderActions(situation: Situation, order: Order): Action[] {
  const { halted } = situation;
  // A late buy is worse than none. A late sell or stop is what the owner wants, and its id keeps it single.
  if (isInDoubt(order))
    return order.side === "sell" && isStillWanted(situation, order) ? [{ do: "resend", order }] : [];
  return order.cancelRequestedAt || (halted && order.side === "buy") ? [{ do: "cancel", order }] : [];
}

/** A basket's buy goes once its sells have ended. One at market goes only while it can be priced. */
function basketActions({ books, orders, halted, now }: Situation, live: Order[], ticket: Ticket): Action[] {
  const lapse = (reason: Text): Action[] => [{ do: "lapse", ticket, reason }];
  if (halted) return lapse(phrase("basket.halted"));
  if (now >= ticket.expiresAt) return lapse(phrase("order.lapsedLate"));
  if (isOutdated(books, ticket)) return lapse(phrase("order.lapsedSplit"));
  const pending = [
    ...waitingExits(orders),
    ...live.flatMap((order) => (order.purpose === "exit" && orders.tickets[order.ticketId]?.ticket) || []),
  ];
  const isHeldBack =
    pending.some(({ basket }) => basket === ticket.basket) ||
    (ticket.type === "market" && !isOpen(now, ticket.calendar));
  return isHeldBack ? [] : [{ do: "buy", ticket }];
}

/** What to send, protect or cancel next. The order loop journals each action, then performs it. */
export function nextActions(situation: Situation): Action[] {
  const live = liveOrders(situation.orders);
  const symbols = new Set([
    ...Object.keys(situation.books.positions),
    ...[...live, ...waitingExits(situation.orders)].map(({ symbol }) => symbol),
  ]);
  return [
    ...live.flatMap((order) => orderActions(situation, order)),
    ...[...symbols].flatMap((symbol) => holdingActions(situation, live, symbol)),
    ...waitingTickets(situation.orders).flatMap((ticket) =>
      ticket.side === "buy" ? basketActions(situation, live, ticket) : [],
    ),
  ];
}
