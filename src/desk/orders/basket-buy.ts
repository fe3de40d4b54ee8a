import type { Draft } from "../../domain/entry.ts";
import { describeTerms } from "../../domain/orders/order.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import type { RuleCode } from "../../domain/rulebook/finding.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";
import { accountToChange } from "../account/read-account.ts";
import type { Desk } from "../desk.ts";
import type { Broker } from "../ports/broker.ts";
import type { Synced } from "./last-sync.ts";
import { recheck, stateUnderLock } from "./recheck.ts";
import { intentOf, place } from "./send.ts";

/** These may be gone by the next sync, so the buy waits for one until its session ends. */
const PASSING: RuleCode[] = ["NO_PRICE", "STALE_PRICE", "ORDER_IN_DOUBT", "INCONSISTENT_DATA"];

/** Puts an approved buy to the rulebook on the cash that is there now, and sends as much of its ticket as passes. */
export async function sendBasketBuy(desk: Desk, broker: Broker, ticket: Ticket, synced: Synced): Promise<void> {
  const view = await accountToChange(desk, [ticket.symbol], synced);
  let unsent: Text | null = null;
  const { entries, state } = await desk.journal.transact((current): Draft[] => {
    if (current.orders.tickets[ticket.id]?.status !== "approved" || desk.clock.now() >= ticket.expiresAt) return [];
    const { ruling, livePrice } = recheck(desk, stateUnderLock(desk, current, view), view, ticket);
    const stopping = ruling.findings.filter(({ outcome }) => outcome === "veto" || outcome === "redraw");
    if (stopping.length === 0)
      return [{ type: "order-intent", order: { ...intentOf(desk, ticket, livePrice), quantity: ruling.quantity } }];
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
