import type { Draft } from "../../domain/entry.ts";
import { inTheWayOf } from "../../domain/orders/next-actions.ts";
import { describeTerms } from "../../domain/orders/order.ts";
import { liveOrders } from "../../domain/orders/order-book.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import type { RuleCode } from "../../domain/rulebook/finding.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";
import { accountToChange } from "../account/read-account.ts";
import type { Desk } from "../desk.ts";
import type { Broker } from "../ports/broker.ts";
import type { Synced } from "./last-sync.ts";
import { recheck, stateUnderLock } from "./recheck.ts";
import { checkedIntent, place } from "./send.ts";

/** These may be gone by the next sync, so the buy waits for one until its session ends. */
const PASSING: RuleCode[] = ["NO_PRICE", "STALE_PRICE", "ORDER_IN_DOUBT", "INCONSISTENT_DATA"];

/**
 * Puts an approved buy to the rulebook on the cash that is there now, and sends it, or as much as passes of a basket's.
 * A stop in its way is only marked for cancelling, and the buy is checked again once that has gone.
 */
export async function sendWaitingBuy(desk: Desk, broker: Broker, ticket: Ticket, synced: Synced): Promise<void> {
  const view = await accountToChange(desk, [ticket.symbol], synced);
  let unsent: Text | null = null;
  const { entries, state } = await desk.journal.transact((current): Draft[] => {
    if (current.orders.tickets[ticket.id]?.status !== "approved" || desk.clock.now() >= ticket.expiresAt) return [];
    const checked = recheck(desk, stateUnderLock(desk, current, view), view, ticket);
    const { decision, findings } = checked.ruling;
    const isCut = !ticket.basket && decision === "APPROVE_WITH_CHANGES";
    const stopping = findings.filter(({ outcome }) => isCut || outcome === "veto" || outcome === "redraw");
    const stops = inTheWayOf("buy", ticket.symbol, desk.venue, liveOrders(current.orders));
    if (stopping.length === 0)
      return stops.length > 0
        ? stops.map(({ id }) => ({ type: "cancel-requested", orderId: id }))
        : [{ type: "order-intent", order: checkedIntent(desk, ticket, checked) }];
    unsent = sentences(...stopping.map(({ message }) => message));
    return stopping.every(({ code }) => PASSING.includes(code))
      ? []
      : [{ type: "ticket-closed", ticketId: ticket.id, ending: "lapsed", reason: unsent }];
  });
  const intent = entries.find((entry) => entry.type === "order-intent");
  const order = intent && state.orders.orders[intent.order.id];
  if (order) await place(desk, broker, order);
  else if (unsent)
    desk.notify(phrase("ticket.notSent", { id: ticket.id, order: describeTerms(ticket), reason: unsent }));
}
