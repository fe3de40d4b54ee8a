import type { DecimalText } from "../money/decimal.ts";
import type { Maybe } from "../money/unknown.ts";
import type { Day, Instant } from "../time.ts";

export interface HeldShares {
  symbol: string;
  quantity: DecimalText;
  averageCost: Maybe;
}

/** What the broker says that the account holds now, in dollars. */
export interface Balances {
  /** With the proceeds that have yet to settle. */
  cash: DecimalText;
  /** Null when the broker does not say, and then nothing is bought. */
  buyingPower: Maybe;
  holdings: HeldShares[];
}

export interface BrokerLot {
  quantity: DecimalText;
  price: DecimalText;
  acquired: Day;
}

export interface DeclaredDividend {
  symbol: string;
  perShare: DecimalText;
  payDay: Day | null;
}

/** The broker's account that a journal is bound to. */
export interface Link {
  accountId: string;
  at: Instant;
  /** Fills up to here, by the broker's clock, are part of the opening balance. */
  fillsThrough: Instant;
  /** Every order made before this has ended and is booked, so the broker need not list it again. */
  settledBefore: Instant;
}

/** An account's number as brokers print it. */
export const masked = (accountId: string): string => `••••${accountId.slice(-4)}`;
