import type { CalendarName } from "../market/bars.ts";
import type { Currency } from "../money/currency.ts";
import { Decimal, type DecimalText, dec } from "../money/decimal.ts";
import type { Instant } from "../time.ts";
import type { Phrase, Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";

export type Side = "buy" | "sell";

/** What a broker is asked for. `stop` is the trigger of a stop order. */
export interface OrderTerms {
  symbol: string;
  side: Side;
  type: "market" | "limit" | "stop";
  quantity: DecimalText;
  limit: DecimalText | null;
  stop: DecimalText | null;
  timeInForce: "day" | "gtc";
}

export interface OrderIntent extends OrderTerms {
  /** Ours, a UUID. The broker gets it as the client id, and an order is never sent under another. */
  id: string;
  ticketId: string;
  purpose: "entry" | "exit" | "protect";
  currency: Currency;
  calendar: CalendarName;
  /** The price when it was sent, if a current one was known. */
  quote: DecimalText | null;
  /** When a day order lapses. */
  expiresAt: Instant | null;
  /** On a buy, the stop that goes to the broker with it. */
  stopLoss?: DecimalText;
  /** On a stop, the buy that it came with. */
  attachedTo?: string;
}

/** `held` waits for the owner's tap in the broker's own app. `in-doubt` may or may not have reached the broker. */
export type OrderState =
  "sending" | "in-doubt" | "held" | "working" | "partially-filled" | "filled" | "cancelled" | "rejected" | "expired";

export interface Order extends OrderIntent {
  createdAt: Instant;
  state: OrderState;
  brokerId: string | null;
  /** The id of the broker's own approval request, while it is `held`. */
  approvalId: string | null;
  filled: DecimalText;
  /** The sum of each fill's quantity times its price. */
  filledValue: DecimalText;
  cancelRequestedAt: Instant | null;
  reason: Text | null;
  /** The broker, or the owner in its app, put another order in its place. Its terms are now that one's. */
  replaced?: true;
}

const ENDINGS = ["filled", "cancelled", "rejected", "expired"] as const;

/** Every move an order may make. A report that asks for another is stale, and is ignored. */
const TRANSITIONS: Record<OrderState, readonly OrderState[]> = {
  sending: ["in-doubt", "held", "working", "partially-filled", ...ENDINGS],
  "in-doubt": ["held", "working", "partially-filled", ...ENDINGS],
  held: ["working", "partially-filled", ...ENDINGS],
  working: ["partially-filled", ...ENDINGS],
  "partially-filled": ENDINGS,
  filled: [],
  cancelled: [],
  rejected: [],
  expired: [],
};

export const canMove = (from: OrderState, to: OrderState): boolean => TRANSITIONS[from].includes(to);

export const isLive = ({ state }: { state: OrderState }): boolean => TRANSITIONS[state].length > 0;

/** A crash between journaling and sending leaves `sending`, which says as little as a lost reply. */
export const isInDoubt = ({ state }: { state: OrderState }): boolean => state === "sending" || state === "in-doubt";

export const unfilled = ({ quantity, filled }: Pick<Order, "quantity" | "filled">): Decimal =>
  Decimal.max(0, dec(quantity).minus(filled));

export const fillPriceOf = ({ filled, filledValue }: Order): DecimalText | null =>
  filled === "0" ? null : dec(filledValue).dividedBy(filled).toDecimalPlaces(8).toString();

export const describeTerms = ({ side, quantity, symbol, type, limit, stop }: Omit<OrderTerms, "timeInForce">): Phrase =>
  phrase(`order.${type}`, { side, quantity, symbol, price: (type === "stop" ? stop : limit) ?? "" });

/** It is at the broker, and cannot fill for now. */
export const isSuspended = ({ reason }: { reason?: Text | null }): boolean =>
  typeof reason === "object" && reason?.phrase === "order.suspended";
