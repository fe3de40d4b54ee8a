import type { Entry } from "./entry.ts";
import { describeBooked } from "./ledger/describe.ts";
import { isBookEntry } from "./ledger/entries.ts";
import { describeTerms } from "./orders/order.ts";
import type { Phrase, Text } from "./words/phrase.ts";
import { phrase } from "./words/phrase.ts";

const withReason = (label: Phrase, text: Text | undefined): Phrase =>
  text ? phrase("common.labelled", { label, text }) : label;

/** Any entry of the journal as one line. */
export function describeEntry(entry: Entry): Phrase {
  if (isBookEntry(entry)) return describeBooked(entry);
  switch (entry.type) {
    case "desk":
      return entry.seq > 1
        ? phrase("log.format", { format: entry.format })
        : phrase("log.desk", { broker: entry.broker, currency: entry.currency });
    case "ticket":
      return phrase("log.ticket", { id: entry.ticket.id, terms: describeTerms(entry.ticket) });
    case "basket":
      return phrase("log.basket", { id: entry.basket.id, tickets: entry.basket.ticketIds });
    case "plan-settled":
      return phrase("log.planSettled", { day: entry.day });
    case "ticket-closed":
      return withReason(phrase("log.ticketClosed", { id: entry.ticketId, ending: entry.ending }), entry.reason);
    case "approval":
      return phrase("log.approval", { id: entry.ticketId, method: entry.consent.method });
    case "order-intent": {
      const { order } = entry;
      return phrase("log.order", { id: order.id.slice(0, 8), terms: describeTerms(order), ticket: order.ticketId });
    }
    case "order-state":
      return withReason(phrase("log.orderState", { id: entry.orderId.slice(0, 8), state: entry.state }), entry.reason);
    case "account":
      return phrase("log.account", { ending: entry.accountId.slice(-4) });
    case "orders-settled":
      return phrase("log.settled", { before: entry.before });
    case "cancel-requested":
      return phrase("log.cancel", { id: entry.orderId.slice(0, 8) });
    case "protection": {
      const { symbol, stop } = entry;
      return stop ? phrase("log.stop", { symbol, stop }) : phrase("log.noStop", { symbol });
    }
    case "passkey": {
      const { id, name, origin } = entry.passkey;
      return entry.change === "added"
        ? phrase("passkey.logAdded", { id, name, origin })
        : phrase("passkey.logRemoved", { id, name });
    }
    case "stop-raised":
      return phrase("log.stopRaised", { symbol: entry.symbol, stop: entry.stop });
    case "halt":
      return withReason(phrase("log.halt"), entry.reason);
    case "resume":
      return phrase("log.resume");
    case "repair":
      return phrase("log.repair", { merged: entry.merged, dropped: entry.dropped });
    case "loss-halt":
      return phrase("log.lossHalt", { day: entry.day });
    case "verdict": {
      const { runId: id, symbol, verdict, model, driver } = entry.record;
      return phrase("log.verdict", { id, symbol, verdict: verdict ?? phrase("log.noVerdict"), by: model ?? driver });
    }
    case "thesis":
      return entry.note
        ? phrase("log.thesis", { symbol: entry.symbol, note: entry.note })
        : phrase("log.thesisFacts", { symbol: entry.symbol, id: entry.ticketId });
    case "alert-set":
      return phrase("log.alertSet", {
        id: entry.alert.id,
        symbol: entry.alert.symbol,
        condition: entry.alert.condition,
      });
    case "alert-removed":
      return phrase("log.alertRemoved", { id: entry.alertId });
    case "alert-fired":
      return phrase("chat.dated", {
        day: entry.crossing.day,
        text: phrase("brief.alert", { text: entry.crossing.text }),
      });
    case "alert":
      return phrase("log.alert", { symbol: entry.alert.symbol, reason: entry.alert.reason });
  }
}
