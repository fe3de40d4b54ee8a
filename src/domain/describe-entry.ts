import type { Entry } from "./entry.ts";
import { describeBooked } from "./ledger/describe.ts";
import { isBookEntry } from "./ledger/entries.ts";
import { describeTerms } from "./orders/order.ts";

const withReason = (text: string, reason: string | undefined): string => (reason ? `${text}: ${reason}` : text);

/** Any entry of the journal as one line. */
export function describeEntry(entry: Entry): string {
  if (isBookEntry(entry)) return describeBooked(entry).text;
  switch (entry.type) {
    case "desk":
      return `Opened a ${entry.broker} desk in ${entry.currency}`;
    case "ticket":
      return `Ticket ${entry.ticket.id}: ${describeTerms(entry.ticket)}`;
    case "ticket-closed":
      return withReason(`Ticket ${entry.ticketId} ${entry.ending}`, entry.reason);
    case "approval":
      return `Ticket ${entry.ticketId} approved by ${entry.consent.method}`;
    case "order-intent":
      return `Order ${entry.order.id.slice(0, 8)}: ${describeTerms(entry.order)}, under ticket ${entry.order.ticketId}`;
    case "order-state":
      return withReason(`Order ${entry.orderId.slice(0, 8)} ${entry.state}`, entry.reason);
    case "account":
      return `Bound to the broker's account ending ${entry.accountId.slice(-4)}`;
    case "orders-settled":
      return `Every order at the broker from before ${entry.before} is finished and booked`;
    case "cancel-requested":
      return `Asked to cancel order ${entry.orderId.slice(0, 8)}`;
    case "protection":
      return entry.stop ? `${entry.symbol} gets a stop at ${entry.stop}` : `${entry.symbol} needs no stop`;
    case "halt":
      return withReason("Halted", entry.reason);
    case "resume":
      return "Resumed";
    case "loss-halt":
      return `The loss on ${entry.day} went past its cap`;
    case "verdict":
      return `Run ${entry.record.runId} on ${entry.record.symbol}: ${entry.record.verdict ?? "no verdict"}, by ${entry.record.model ?? entry.record.driver}`;
    case "alert":
      return `Injection attempt in the news of ${entry.alert.symbol}, not obeyed: ${entry.alert.reason}`;
  }
}
