import type { DecimalText } from "../money/decimal.ts";
import type { Instant } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import type { Link } from "./balances.ts";
import type { Basket, PlanMark } from "./basket.ts";
import type { OrderIntent, OrderState } from "./order.ts";
import type { Consent, Ticket } from "./ticket.ts";

/** `rejected` is the owner's no. `lapsed` was approved but could not be sent in time. */
export type TicketEnding = "rejected" | "replaced" | "lapsed";

/** The orders family of journal entries. A fill is a trade in the books that names its order. */
export type OrderFact =
  | { type: "ticket"; ticket: Ticket }
  | { type: "basket"; basket: Basket }
  /** A plan's period ended with nothing to trade. `afresh` is a plan adopted from the holdings: no cash is new to it. */
  | ({ type: "plan-settled"; afresh?: boolean } & PlanMark)
  | { type: "ticket-closed"; ticketId: string; ending: TicketEnding; reason: Text }
  | { type: "approval"; ticketId: string; consent: Consent }
  | { type: "order-intent"; order: OrderIntent }
  | {
      type: "order-state";
      orderId: string;
      state: OrderState;
      brokerId?: string;
      approvalId?: string;
      reason?: Text;
      /** Those of the order that has replaced it. */
      terms?: Pick<OrderIntent, "quantity" | "limit" | "stop">;
    }
  /** Binds the journal to a real broker's account, for good. */
  | ({ type: "account" } & Omit<Link, "at">)
  | { type: "orders-settled"; before: Instant }
  | { type: "cancel-requested"; orderId: string }
  /** The trail of an approved ticket lifted its holding's stop. */
  | { type: "stop-raised"; symbol: string; stop: DecimalText; ticketId: string }
  /** The owner sets a holding's stop, by an approved ticket, or says that it needs none. */
  | { type: "protection"; symbol: string; stop: DecimalText | null; strategy: string | null; ticketId: string | null };
