import type { DecimalText } from "../money/decimal.ts";
import type { Maybe } from "../money/unknown.ts";
import type { Ladder } from "../orders/mandate.ts";
import type { Side } from "../orders/order.ts";
import type { Rules } from "../settings/rules.ts";
import type { Trail } from "../strategy/stops.ts";
import type { Text } from "../words/phrase.ts";
import type { Account } from "./account.ts";

export interface Proposal {
  symbol: string;
  side: Side;
  quantity: DecimalText;
  limit: Maybe;
  stop: Maybe;
  trail?: Trail;
  /** The asset's smallest quantity. A buy with a stop is in whole shares whatever this says. */
  step: DecimalText;
  strategy: string | null;
  /** Only the owner may buy without citing a strategy. */
  byOwner: boolean;
  ladder: Ladder | null;
  /** Which rung of the ladder, from 0. */
  rung: number;
  accountId: string;
  /** A plan's weights stand in for the cap on one trade. */
  basket?: string;
}

/** In the symbol's own currency, as the proposal's prices are. `rate` turns that into the base. */
export interface Pricing {
  price: DecimalText;
  ask: Maybe;
  rate: DecimalText;
  stale: boolean;
}

export interface Case {
  order: Proposal;
  account: Account;
  /** Null with no price or no rate. */
  quote: Pricing | null;
  rules: Pick<Rules, "caps" | "targets" | "problem" | "plan" | "minOrder">;
}

export type RuleCode =
  | "PER_TRADE_CAP"
  | "CONCENTRATION"
  | "CASH_BUFFER"
  | "STOP_TOO_DEEP"
  | "MISSING_STOP"
  | "MAX_POSITIONS"
  | "MAX_DAILY_ORDERS"
  | "DAILY_LOSS_HALT"
  | "AVERAGING_DOWN"
  | "COOLDOWN"
  | "PRICE_BAND"
  | "LADDER_RISK"
  | "QUANTITY_STEP"
  | "NO_PRICE"
  | "STALE_PRICE"
  | "NO_STRATEGY"
  | "UNFUNDED"
  | "HALTED"
  | "ORDER_IN_DOUBT"
  | "WRONG_ACCOUNT"
  | "INCONSISTENT_DATA"
  | "RULES_INVALID"
  | "PLAN_SHARE"
  | "MIN_ORDER"
  | "CARD_OUTDATED"
  | "NOT_TRADED"
  | "OVERSELL";

export interface Finding {
  code: RuleCode;
  outcome: "veto" | "shrink" | "tighten" | "redraw" | "warn";
  message: Text;
}

export const veto = (code: RuleCode, message: Text): Finding[] => [{ code, outcome: "veto", message }];

export const pass: Finding[] = [];

/** A market order with no stop, strategy or ladder, but for what is given. */
export const proposalOf = (
  { id }: Account,
  terms: Pick<Proposal, "symbol" | "side" | "quantity"> & Partial<Proposal>,
): Proposal => ({
  limit: null,
  stop: null,
  step: terms.quantity,
  strategy: null,
  byOwner: false,
  ladder: null,
  rung: 0,
  accountId: id,
  ...terms,
});
