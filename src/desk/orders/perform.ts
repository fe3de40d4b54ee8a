import { causeOf } from "../../domain/errors.ts";
import { isStale } from "../../domain/market/calendar.ts";
import { isTradableAt } from "../../domain/market/provenance.ts";
import { sendingEnds } from "../../domain/orders/activity.ts";
import type { Action } from "../../domain/orders/next-actions.ts";
import { describeTerms } from "../../domain/orders/order.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import type { Broker } from "../ports/broker.ts";
import type { Synced } from "./last-sync.ts";
import { intentOf, journalThenPlace, place } from "./send.ts";
import { sendWaitingBuy } from "./waiting-buy.ts";

/** Journals an action, then carries it out. A slow one before it may have used up its session, so that is checked again. */
export async function perform(desk: Desk, broker: Broker, action: Action, synced: Synced): Promise<void> {
  switch (action.do) {
    case "clear":
    case "cancel": {
      const { order } = action;
      if (action.do === "clear") desk.notify(phrase("follow.cleared", { order: describeTerms(order) }));
      if (!order.cancelRequestedAt)
        await desk.journal.transact(() => [{ type: "cancel-requested", orderId: order.id }]);
      return broker
        .cancel(order)
        .catch((error: unknown) =>
          desk.notify(phrase("order.cancelFailed", { order: describeTerms(order), cause: causeOf(error) })),
        );
    }
    case "resend":
      if (desk.clock.now() >= sendingEnds(action.order)) return;
      return place(desk, broker, action.order, true);
    case "buy":
      return sendWaitingBuy(desk, broker, action.ticket, synced);
    case "exit": {
      const now = desk.clock.now();
      const quote = await desk.prices.quote(action.ticket.symbol, now).catch(() => null);
      const current =
        quote && !isStale(quote.day, quote.calendar, now) && isTradableAt(quote, now) ? quote.price : null;
      if (desk.clock.now() >= action.ticket.expiresAt) return;
      return journalThenPlace(desk, broker, intentOf(desk, action.ticket, current));
    }
    case "protect": {
      const { ticket, quantity, stop } = action;
      const terms = { side: "sell", type: "stop", quantity, limit: null, stop, timeInForce: "gtc" } as const;
      return journalThenPlace(desk, broker, {
        ...intentOf(desk, ticket, null),
        ...terms,
        ...{ id: desk.newId(), purpose: "protect", expiresAt: null },
      });
    }
    case "lapse": {
      const { ticket, reason } = action;
      await desk.journal.transact(() => [{ type: "ticket-closed", ticketId: ticket.id, ending: "lapsed", reason }]);
      desk.notify(phrase("ticket.notSent", { id: ticket.id, order: describeTerms(ticket), reason }));
    }
  }
}
