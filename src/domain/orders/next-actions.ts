import { type Books, heldQuantity } from "../ledger/books.ts";
import { isChangedSince } from "../ledger/lots.ts";
import { isOpen } from "../market/calendar.ts";
import { type Decimal, type DecimalText, dec, sum, ZERO } from "../money/decimal.ts";
import type { Instant } from "../time.ts";
import type { Venue } from "../trading/venue.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import { type OrderReport, sendingEnds } from "./activity.ts";
import type { Mandate } from "./mandate.ts";
import type { Side } from "./order.ts";
import { isInDoubt, type Order, unfilled } from "./order.ts";
import { liveOrders, mandateFor, type OrderBook, waitingExits, waitingTickets } from "./order-book.ts";
import type { Ticket } from "./ticket.ts";

export type Action =
  /** `clear` cancels a buy that stands in the way of a stop or an exit. */
  | { do: "cancel" | "clear" | "resend"; order: Order }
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
  /** The ids of stops that are right, and are to be placed afresh all the same. */
  worn: string[];
  venue: Venue;
  now: Instant;
}

function isOutdated({ positions }: Books, { symbol, createdAt }: Ticket | Order): boolean {
  const position = positions[symbol];
  return position !== undefined && isChangedSince(position, createdAt);
}

/** The desk's orders that a venue would refuse one on the other side for. One in doubt may not exist, and blocks nothing. */
export const inTheWayOf = (side: Side, symbol: string, venue: Venue, live: Order[]): Order[] =>
  venue.oneSideAtATime
    ? live.filter((order) => order.symbol === symbol && order.side !== side && !isInDoubt(order))
    : [];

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

/** A stop that was replaced at the broker stays where it is tighter, and overnight where a split may not show yet. */
function isRight({ books, worn, now }: Situation, order: Order, mandate: Mandate, wanted: Decimal): boolean {
  const isAhead = unfilled(order).greaterThan(heldQuantity(books, order.symbol)) && !isOpen(now);
  const isKept = order.replaced && order.ticketId === mandate.ticketId;
  if (isKept && isAhead) return true;
  const above = dec(order.stop ?? 0).comparedTo(mandate.stop ?? 0);
  return unfilled(order).equals(wanted) && (isKept ? above >= 0 : above === 0) && !worn.includes(order.id);
}

/**
 * A working buy keeps every sell out. It gives way to an exit, and to a stop for what it filled or that was asked for
 * since. None keeps a stop out beyond its first session.
 */
function blockedActions(buys: Order[], actions: Action[], mandate: Mandate | null, now: Instant): Action[] {
  const isWanted = (wanted: Action["do"]): boolean => actions.some((action) => action.do === wanted);
  const givesWay = (buy: Order): boolean =>
    isWanted("exit") ||
    (isWanted("protect") && (buy.filled !== "0" || (mandate?.at ?? "") > buy.createdAt || now >= sendingEnds(buy)));
  return [
    ...actions.filter((action) => action.do !== "exit" && action.do !== "protect"),
    ...buys.flatMap((order): Action[] => (givesWay(order) && !order.cancelRequestedAt ? [{ do: "clear", order }] : [])),
  ];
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
  const right = mandate && stops.find((order) => isRight(situation, order, mandate, wanted));
  for (const order of stops) {
    if (order !== right && !isInDoubt(order) && !order.cancelRequestedAt) actions.push({ do: "cancel", order });
  }
  if (stops.length === 0 && mandate?.stop && ticket && wanted.greaterThan(0)) {
    actions.push({ do: "protect", ticket, quantity: wanted.toString(), stop: mandate.stop });
  }
  const buys = inTheWayOf("sell", symbol, situation.venue, live);
  return buys.length > 0 ? blockedActions(buys, actions, mandate, situation.now) : actions;
}

/** A sell from an earlier session or from before a split, or a stop that the mandate has left behind, is not. */
function isStillWanted(situation: Situation, order: Order): boolean {
  if (situation.now >= sendingEnds(order) || isOutdated(situation.books, order)) return false;
  return order.purpose !== "protect" || mandateFor(situation, order.symbol)?.stop === order.stop;
}

function orderActions(situation: Situation, order: Order): Action[] {
  const { halted, venue, now } = situation;
  // A late buy is worse than none. A late sell or stop is what the owner wants, and its id keeps it single.
  if (isInDoubt(order))
    return order.side === "sell" && isStillWanted(situation, order) ? [{ do: "resend", order }] : [];
  // A buy at market is sent good till cancelled so that its stop is, and must still not outlive its day.
  const isOverdue = venue.books === "broker" && order.stopLoss && order.type === "market" && now > sendingEnds(order);
  return order.cancelRequestedAt || isOverdue || (halted && order.side === "buy") ? [{ do: "cancel", order }] : [];
}

/**
 * A basket's buy goes once its sells have ended. One at market goes only while it can be priced, and one that takes a
 * stop away only in regular hours, or the holding would meet the open with no protection.
 */
function buyActions({ books, orders, halted, venue, now }: Situation, live: Order[], ticket: Ticket): Action[] {
  const lapse = (reason: Text): Action[] => [{ do: "lapse", ticket, reason }];
  if (halted) return lapse(phrase("basket.halted"));
  if (now >= ticket.expiresAt) return lapse(phrase("order.lapsedLate"));
  if (isOutdated(books, ticket)) return lapse(phrase("order.lapsedSplit"));
  const pending = [
    ...waitingExits(orders),
    ...live.flatMap((order) => (order.purpose === "exit" && orders.tickets[order.ticketId]?.ticket) || []),
  ];
  const opposed = inTheWayOf("buy", ticket.symbol, venue, live);
  const isHeldBack =
    pending.some(
      ({ basket, symbol }) =>
        (basket && basket === ticket.basket) || (venue.oneSideAtATime && symbol === ticket.symbol),
    ) ||
    opposed.some(({ cancelRequestedAt }) => cancelRequestedAt) ||
    ((ticket.type === "market" || opposed.length > 0) && !isOpen(now, ticket.calendar));
  return isHeldBack ? [] : [{ do: "buy", ticket }];
}

/** What to send, protect or cancel next. The order loop journals each action, then performs it. */
export function nextActions(situation: Situation): Action[] {
  const live = liveOrders(situation.orders);
  const symbols = new Set([
    ...Object.keys(situation.books.positions),
    ...[...live, ...waitingExits(situation.orders)].map(({ symbol }) => symbol),
  ]);
  const holding = [...symbols].flatMap((symbol) => holdingActions(situation, live, symbol));
  const buys = waitingTickets(situation.orders).flatMap((ticket) =>
    ticket.side === "buy" ? buyActions(situation, live, ticket) : [],
  );
  // A stop that came off for a buy goes back at once if the buy is not sent.
  const yields = (action: Action): boolean =>
    situation.venue.oneSideAtATime && action.do === "protect" && buys.some((buy) => symbolOf(buy) === symbolOf(action));
  return [
    ...live.flatMap((order) => orderActions(situation, order)),
    ...holding.filter((action) => !yields(action)),
    ...buys,
    ...holding.filter(yields),
  ];
}
