import type { DeskState } from "../../domain/desk-state.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import { writtenMandateOf } from "../../domain/orders/mandate.ts";
import type { Action } from "../../domain/orders/next-actions.ts";
import type { Order } from "../../domain/orders/order.ts";
import { waitingTickets } from "../../domain/orders/order-book.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { stillStands } from "../passkeys/assertion.ts";
import { readSignedRules } from "../signing/signed-rules.ts";
import { areSigned, signedText } from "./consent.ts";
import { orderIdOf } from "./send.ts";
import { isWithinTrail } from "./trail.ts";

// Exits and stops are sent later, on the journal's word. Anything that can write files can add a line to a journal,
// so with real money the owner's approval is checked again each time.

async function isApproved(desk: Desk, state: DeskState, ticket: Ticket): Promise<boolean> {
  const consent = state.orders.tickets[ticket.id]?.consent;
  if (consent?.method === "signature" || consent?.method === "passkey") {
    const covered = (consent.covers ?? [ticket.id]).flatMap((id) => state.orders.tickets[id]?.ticket ?? []);
    if (!covered.includes(ticket)) return false;
    return consent.method === "signature"
      ? areSigned(desk, covered, consent.signature)
      : stillStands(desk, ticket.id, signedText(covered), consent.assertion);
  }
  const signed = consent?.method === "form" ? await readSignedRules(desk) : null;
  return signed !== null && (signed.approval === "session" || signed.formTickets.includes(ticket.id));
}

/** The stop is the ticket's own, or what a split or the ticket's trail has since made of it. */
async function isTicketsStop(
  desk: Desk,
  state: DeskState,
  ticket: Ticket,
  symbol: string,
  stop: Maybe,
): Promise<boolean> {
  const position = state.books.positions[symbol];
  const written = position && writtenMandateOf(state.orders.mandates, position);
  if (!position || !stop || ticket.symbol !== symbol || written?.stop !== ticket.stop) return false;
  if (stop === ticket.stop) return true;
  if (written.raised) return ticket.trail !== undefined && isWithinTrail(desk, state, symbol, stop);
  return position.splits.some(({ at }) => at > ticket.createdAt);
}

async function isTicketsOrder(desk: Desk, state: DeskState, ticket: Ticket, order: Order): Promise<boolean> {
  if (order.purpose === "protect")
    return order.type === "stop" && isTicketsStop(desk, state, ticket, order.symbol, order.stop);
  const terms = ["symbol", "side", "type", "quantity", "limit", "timeInForce"] as const;
  return order.id === orderIdOf(desk, ticket) && terms.every((term) => order[term] === ticket[term]);
}

/** Whether the owner approved the stop or the repeated sell that an action would send. */
export async function isAuthorized(desk: Desk, state: DeskState, action: Action): Promise<boolean> {
  if (desk.venue.approval === "yes") return true;
  if (action.do === "protect") {
    const { ticket, stop } = action;
    return (await isTicketsStop(desk, state, ticket, ticket.symbol, stop)) && isApproved(desk, state, ticket);
  }
  if (action.do !== "resend") return true;
  const ticket = state.orders.tickets[action.order.ticketId]?.ticket;
  return (
    ticket !== undefined && (await isTicketsOrder(desk, state, ticket, action.order)) && isApproved(desk, state, ticket)
  );
}

/** Closes each waiting ticket that the owner did not approve. */
export async function unsignedExits(desk: Desk, state: DeskState): Promise<Action[]> {
  const actions: Action[] = [];
  for (const ticket of desk.venue.approval === "signature" ? waitingTickets(state.orders) : []) {
    const mayWait =
      ticket.side === "sell" ? ticket.type !== "stop" : Boolean(ticket.basket) || desk.venue.oneSideAtATime;
    const wasSent = Object.values(state.orders.orders).some(({ ticketId }) => ticketId === ticket.id);
    if (!mayWait || wasSent || !(await isApproved(desk, state, ticket)))
      actions.push({ do: "lapse", ticket, reason: phrase("ticket.forged") });
  }
  return actions;
}
