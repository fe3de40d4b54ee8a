import type { Draft } from "../../domain/entry.ts";
import { causeOf } from "../../domain/errors.ts";
import { sessionEnd } from "../../domain/market/calendar.ts";
import { dec } from "../../domain/money/decimal.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import type { Order, OrderIntent } from "../../domain/orders/order.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import { textOf } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { sha256 } from "../journal/chain.ts";
import type { Broker, Placement } from "../ports/broker.ts";
import type { Recheck } from "./recheck.ts";

/** A real order's id follows from its ticket, so even a journal put back to an earlier day cannot send it twice. */
export function orderIdOf(desk: Desk, { id, accountId, createdAt }: Ticket): string {
  if (desk.venue.books !== "broker") return desk.newId();
  return sha256(`${accountId} ${id} ${createdAt}`).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}

/** The order that a buy or sell ticket stands for. */
export function intentOf(desk: Desk, ticket: Ticket, quote: Maybe): OrderIntent {
  const { symbol, side, type, quantity, limit, timeInForce, currency, calendar } = ticket;
  return {
    id: orderIdOf(desk, ticket),
    ticketId: ticket.id,
    purpose: side === "buy" ? "entry" : "exit",
    symbol,
    side,
    type,
    quantity,
    limit,
    stop: null,
    timeInForce,
    currency,
    calendar,
    quote,
    expiresAt: timeInForce === "day" ? sessionEnd(desk.clock.now(), calendar) : null,
  };
}

/** The order for a ticket that has just been checked. A buy of whole shares carries its stop where it can. */
export function checkedIntent(
  desk: Desk,
  ticket: Ticket,
  { livePrice, ruling, order, instrument }: Recheck,
): OrderIntent {
  const { quantity } = ruling;
  const stopLoss = order.stop ?? instrument.mandate?.stop;
  const carries = desk.venue.attachesStops && ticket.side === "buy" && dec(quantity).isInteger();
  return { ...intentOf(desk, ticket, livePrice), quantity, ...(carries && stopLoss && { stopLoss }) };
}

function stateAfter({ id: orderId }: Order, placement: Placement, again: boolean): Draft {
  switch (placement.outcome) {
    case "accepted":
      return { type: "order-state", orderId, state: "working", brokerId: placement.brokerId };
    case "held":
      return { type: "order-state", orderId, state: "held", approvalId: placement.approvalId };
    default:
      // A second try may be refused just because the first one landed.
      return { type: "order-state", orderId, state: again ? "in-doubt" : placement.outcome, reason: placement.reason };
  }
}

/** Calls the broker with an order that is already in the journal, and journals the answer. */
export async function place(desk: Desk, broker: Broker, order: Order, again = false): Promise<void> {
  const placement = await broker
    .place(order, again)
    .catch((error: unknown): Placement => ({ outcome: "in-doubt", reason: causeOf(error) }));
  const unchanged =
    order.state === "in-doubt" && "reason" in placement && textOf(placement.reason) === textOf(order.reason ?? "");
  if (!unchanged) await desk.journal.transact(() => [stateAfter(order, placement, again)]);
}

export async function journalThenPlace(desk: Desk, broker: Broker, intent: OrderIntent): Promise<void> {
  const { state } = await desk.journal.transact(() => [{ type: "order-intent", order: intent }]);
  const order = state.orders.orders[intent.id];
  if (order) await place(desk, broker, order);
}
