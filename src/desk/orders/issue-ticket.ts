import type { DeskState } from "../../domain/desk-state.ts";
import type { Draft } from "../../domain/entry.ts";
import { causeOf, refused } from "../../domain/errors.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import type { TicketRequest } from "../../domain/orders/draft-ticket.ts";
import { openTickets } from "../../domain/orders/order-book.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import { distinct, phrase } from "../../domain/words/phrase.ts";
import type { AccountView } from "../account/read-account.ts";
import { isInThePast } from "../account/state-then.ts";
import type { Desk } from "../desk.ts";
import { impactOf } from "../risk/impact.ts";
import { washWarnings } from "../tax/wash-warnings.ts";

/** Never a whole number: as a key, that would jump ahead of the tickets that were made or ranked before it. */
export const newTicketId = (desk: Desk): string =>
  desk
    .newId()
    .slice(0, 8)
    .replace(/^[1-9](?=\d{7})/, "a");

/** Trading in its own past would let a paper desk use what it has since seen. */
export function refuseThePast(desk: Desk, state: DeskState): void {
  if (!isInThePast(desk, state)) return;
  throw refused("EARLIER_THAN_LAST_ORDER", phrase("order.inThePast", { day: marketDay(state.orders.lastTradedAt) }));
}

/** The ticket with the broker's own word on it. A review that fails is said, and does not stop a sell. */
async function reviewed(desk: Desk, ticket: Ticket): Promise<Ticket> {
  try {
    const review = await desk.broker?.review({ ...ticket, stop: ticket.type === "stop" ? ticket.stop : null });
    return { ...ticket, review: review ?? null };
  } catch (error) {
    return { ...ticket, warnings: [...ticket.warnings, phrase("ticket.notReviewed", { cause: causeOf(error) })] };
  }
}

/** A drafted ticket with all that takes a look outside it: its wash sales, its effect on risk, and the broker's word. */
export async function completed(desk: Desk, view: AccountView, drafted: Ticket): Promise<Ticket> {
  const warnings = distinct([...drafted.warnings, ...(await washWarnings(desk, view, drafted))]);
  const impact = drafted.basket ? {} : { impact: await impactOf(desk, view, [drafted]) };
  return reviewed(desk, { ...drafted, warnings, ...impact });
}

/** The entries that issue a ticket. One from a run replaces an earlier run's for the same symbol and side. */
export function ticketEntries({ orders }: DeskState, ticket: Ticket): Draft[] {
  const superseded = openTickets(orders, ticket.createdAt).filter(
    ({ runId, symbol, side, basket }) =>
      !basket && runId && ticket.runId && symbol === ticket.symbol && side === ticket.side,
  );
  return [
    ...superseded.map(
      ({ id }): Draft => ({
        type: "ticket-closed",
        ticketId: id,
        ending: "replaced",
        reason: phrase("order.replacedBy", { id: ticket.id }),
      }),
    ),
    { type: "ticket", ticket },
  ];
}

/** What every new ticket starts from. */
export const ticketStamp = (
  desk: Desk,
  { account, rules, syncJobAlive }: AccountView,
): Omit<TicketRequest, "rationale" | "instrument" | "order" | "ruling"> => ({
  id: newTicketId(desk),
  at: desk.clock.now(),
  account,
  rules: rules.fingerprint,
  syncJobAlive,
  runId: null,
  dissent: [],
  warnings: [],
});
