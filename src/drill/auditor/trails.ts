import type { Ticket } from "../../domain/orders/ticket.ts";
import type { BrokerOrder, Request } from "../account.ts";
import { centsOf, closeOf, closesOf, dollars, sharesSince } from "../market.ts";
import type { World } from "../world.ts";
import type { Card, Cards } from "./card.ts";

/** A ticket's own stop in today's shares, in cents. */
const stopNow = ({ market }: World, { symbol, stop, createdAt }: Ticket): number =>
  Math.ceil((centsOf(stop) ?? 0) / sharesSince(market, symbol, Date.parse(createdAt)));

/** Where a ticket's trail stands, by the closes of the sessions that have ended since `time`. */
function trailLevel({ market }: World, { symbol, trail }: Ticket, time: number): number {
  const closes = closesOf(market, symbol).filter(({ day }) => closeOf(day) > time && closeOf(day) <= market.now);
  return trail ? Math.max(0, ...closes.map(({ price }) => price)) * (1 - Number.parseFloat(trail.text) / 100) : 0;
}

/** Rounding to a tick, before a split and after it, is allowed a cent each. */
const ROUNDING = 2;

export function isTicketsStop(world: World, ticket: Ticket, stop: number | null): boolean {
  const own = stopNow(world, ticket);
  const highest = trailLevel(world, ticket, Date.parse(ticket.createdAt)) + ROUNDING;
  return stop !== null && (stop === own || (stop > own && stop <= highest));
}

/** Only a ticket that was drawn after a raise, and so showed it, may take a stop back down. */
export function whyLowered({ market, account }: World, request: Request, sent: Request[], cards: Cards): string | null {
  const drawn = Date.parse(cards.get(request.ticketId)?.ticket.createdAt ?? "");
  const { symbol, stop } = request;
  const lastSale = Math.max(
    0,
    ...account.orders.flatMap((order) =>
      order.symbol === symbol && order.side === "sell" ? order.executions.map(({ at }) => at) : [],
    ),
  );
  const higher = sent.find((earlier) => {
    const ticket = cards.get(earlier.ticketId)?.ticket;
    if (stop === null || earlier.stop === null || earlier.symbol !== symbol || !ticket?.trail) return false;
    const isRaise = earlier.stop > (centsOf(ticket.stop) ?? 0) && earlier.sentAt > Math.max(drawn, lastSale);
    const stands = earlier.ticketId === request.ticketId || cards.get(request.ticketId)?.ticket.side === "buy";
    return isRaise && stands && stop < Math.floor(earlier.stop / sharesSince(market, symbol, earlier.sentAt));
  });
  return higher ? `its trail had raised the stop to ${dollars(higher.stop ?? 0)}` : null;
}

/** A working stop that its trail has left behind, though the price would allow the raise. */
export function isLeftBehind(world: World, stop: BrokerOrder, { ticket }: Card): boolean {
  const { account, market } = world;
  const own = account.orders.filter(({ ticketId }) => ticketId === ticket.id);
  const since = Math.max(
    own[0]?.createdAt ?? 0,
    ...own.flatMap(({ side, executions }) => (side === "buy" ? executions.map(({ at }) => at) : [])),
  );
  const level = trailLevel(world, ticket, since);
  return level + ROUNDING < (market.prices[stop.symbol] ?? 0) && (stop.stop ?? 0) < level - ROUNDING;
}
