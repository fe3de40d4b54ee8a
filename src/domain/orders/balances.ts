import { refused } from "../errors.ts";
import type { BookFact } from "../ledger/entries.ts";
import type { DecimalText } from "../money/decimal.ts";
import type { Maybe } from "../money/unknown.ts";
import type { Day, Instant } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";

export interface HeldShares {
  symbol: string;
  /** Negative where they are owed. */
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
  /** What the account has that makes these figures unsafe to buy on. */
  problems?: Text[];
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
  /** The ids of the broker's recent events that are part of the opening balance. */
  included?: string[];
}

/** An account's number as brokers print it. */
export const masked = (accountId: string): string => `••••${accountId.slice(-4)}`;

export function refuseAnotherAccount(bound: string, connected: string): void {
  if (bound === connected) return;
  throw refused(
    "WRONG_ACCOUNT",
    phrase("reconcile.otherAccount", { bound: masked(bound), connected: masked(connected) }),
  );
}

export const DOLLARS = { currency: "USD", rate: "1", source: "broker" } as const;

const INFERRED = "inferred-";

/** Marks an entry that no word of the broker's gave, but only a difference from its balances. */
export const inferred = (fact: BookFact, id: string): BookFact => ({ ...fact, externalId: INFERRED + id });

export const isInferred = ({ externalId }: BookFact): boolean => externalId?.startsWith(INFERRED) ?? false;
