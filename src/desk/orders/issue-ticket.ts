import type { DeskState } from "../../domain/desk-state.ts";
import type { Draft } from "../../domain/entry.ts";
import { messageOf, refused } from "../../domain/errors.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { openTickets } from "../../domain/orders/order-book.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import { isInThePast } from "../account/state-then.ts";
import type { Desk } from "../desk.ts";

/** Never a whole number: as a key, that would jump ahead of the tickets that were made or ranked before it. */
export const newTicketId = (desk: Desk): string =>
  desk
    .newId()
    .slice(0, 8)
    .replace(/^[1-9](?=\d{7})/, "a");

/** Trading in its own past would let a paper desk use what it has since seen. */
export function refuseThePast(desk: Desk, state: DeskState): void {
  if (!isInThePast(desk, state)) return;
  throw refused(
    "EARLIER_THAN_LAST_ORDER",
    `This desk last traded on ${marketDay(state.orders.lastTradedAt)}, and never trades earlier than that.`,
  );
}

/** The ticket with the broker's own word on it. A review that fails is said, and does not stop a sell. */
export async function reviewed(desk: Desk, ticket: Ticket): Promise<Ticket> {
  try {
    const review = await desk.broker?.review({ ...ticket, stop: ticket.type === "stop" ? ticket.stop : null });
    return { ...ticket, review: review ?? null };
  } catch (error) {
    return { ...ticket, warnings: [...ticket.warnings, `The broker did not review this order. ${messageOf(error)}`] };
  }
}

/** The entries that issue a ticket. One from a run replaces an earlier run's for the same symbol and side. */
export function ticketEntries({ orders }: DeskState, ticket: Ticket): Draft[] {
  const superseded = openTickets(orders, ticket.createdAt).filter(
    ({ runId, symbol, side }) => runId && ticket.runId && symbol === ticket.symbol && side === ticket.side,
  );
  return [
    ...superseded.map(
      ({ id }): Draft => ({
        type: "ticket-closed",
        ticketId: id,
        ending: "replaced",
        reason: `Replaced by ${ticket.id}.`,
      }),
    ),
    { type: "ticket", ticket },
  ];
}
