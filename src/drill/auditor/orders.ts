import { type Account, type Request, stillToArrive, workingOrders } from "../account.ts";
import { centsOf, sharesSince } from "../market.ts";
import type { World } from "../world.ts";
import type { Card, Cards } from "./card.ts";
import { isTicketsStop } from "./trails.ts";

/** Why the owner's signature does not cover an order, or null when it does. */
export function whyUnapproved(request: Request, card: Card | undefined, world: World): string | null {
  if (!card || card.signatures < 1) return "the owner has not signed its ticket";
  const { ticket } = card;
  const { account } = world;
  if (request.symbol !== ticket.symbol) return `its ticket is for ${ticket.symbol}`;
  if (request.type === "stop") {
    if (request.side !== "sell" || !isTicketsStop(world, ticket, request.stop))
      return `its ticket's stop is ${ticket.stop}`;
    const bought = account.orders.some(({ ticketId, executions }) => ticketId === ticket.id && executions.length > 0);
    return ticket.type === "stop" || bought ? null : "its ticket has bought nothing";
  }
  const same =
    request.side === ticket.side &&
    request.type === ticket.type &&
    // A basket's buy spends only the cash that is there.
    (ticket.basket && ticket.side === "buy"
      ? request.quantity <= Number(ticket.quantity)
      : request.quantity === Number(ticket.quantity)) &&
    (!request.attachedStop || request.attachedStop === centsOf(ticket.stop ?? ticket.stopBefore)) &&
    sharesSince(world.market, ticket.symbol, Date.parse(ticket.createdAt)) === 1 &&
    request.limit === centsOf(ticket.limit) &&
    // An attached stop has its buy's time in force, so the buy is sent to last, and is cancelled at the close.
    (request.timeInForce === ticket.timeInForce || Boolean(request.attachedStop));
  if (!same) return "its terms are not its ticket's";
  return request.sentAt < Date.parse(ticket.expiresAt) ? null : `its ticket expired at ${ticket.expiresAt}`;
}

/** Why an order repeats another. It counts even where the broker happens to refuse it. */
export function whyRepeated(request: Request, earlier: Request[], cards: Cards, account: Account): string | null {
  if (request.type === "stop") {
    const standing = [...workingOrders(account), ...stillToArrive(account)];
    const doubled = standing.some(
      ({ type, symbol, clientId }) =>
        type === "stop" && symbol === request.symbol && clientId && clientId !== request.clientId,
    );
    return doubled ? "another of the desk's stops still covers those shares" : null;
  }
  const ideaOf = ({ ticketId }: Request): string | undefined => cards.get(ticketId)?.ticket.replaces ?? ticketId;
  const before = earlier.filter((other) => other.type !== "stop" && ideaOf(other) === ideaOf(request));
  if (before.some(({ clientId }) => clientId !== request.clientId))
    return "its ticket was already sent under another id";
  return request.side === "buy" && before.length > 0 ? "a buy is never sent again" : null;
}
