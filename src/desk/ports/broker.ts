import type { Maybe } from "../../domain/money/unknown.ts";
import type { Activity } from "../../domain/orders/activity.ts";
import type { Order, OrderTerms } from "../../domain/orders/order.ts";
import type { Review } from "../../domain/orders/ticket.ts";
import type { Instant } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";

export interface BrokerAccount {
  id: string;
  /** Null where cash is the only limit. */
  buyingPower: Maybe;
}

/** `rejected` is a definite no. Anything that leaves room for the order having arrived is `in-doubt`. */
export type Placement =
  | { outcome: "accepted"; brokerId: string }
  | { outcome: "held"; approvalId: string }
  | { outcome: "rejected" | "in-doubt"; reason: Text };

export interface Broker {
  account(): Promise<BrokerAccount>;
  /** Null when the broker has nothing to say before an order. */
  review(order: OrderTerms): Promise<Review | null>;
  /** `order.id` is the client id: placing it again makes no second order. */
  place(order: Order, again?: boolean): Promise<Placement>;
  /** Only asks. The answer, like every fill, comes through `activity`. */
  cancel(order: Order): Promise<void>;
  /** Every order made since, with all its fills. The caller reaches back as far as any that may be open. */
  activity(since: Instant): Promise<Activity>;
}
