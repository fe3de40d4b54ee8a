import type { CashChange } from "../money/cash-change.ts";
import type { Currency } from "../money/currency.ts";
import type { DecimalText } from "../money/decimal.ts";
import type { TaxEstimate } from "../tax/tax-year.ts";
import type { Day } from "../time.ts";
import type { DueFor } from "../trading/rebalance.ts";
import type { Text } from "../words/phrase.ts";
import type { RiskImpact } from "./ticket.ts";

/** Why a basket was drawn: to go back to the weights, to put cash to work, or to free some. */
export type BasketReason = DueFor | "raise";

/** One plan as it was written, and the close whose signals it last acted on. */
export interface PlanMark {
  plan: string;
  day: Day;
}

/** What the tickets of one rebalancing share. Its orders are the tickets; this is the card. Money is in `currency`. */
export interface Basket {
  id: string;
  /** Null for cash raised on a desk with no plan. */
  strategy: string | null;
  why: BasketReason;
  /** The owner asked for it, so it spends all spare cash and not only the new. Later deposits owe it nothing. */
  spendsAll?: true;
  /** What it settles once it is approved. */
  settles: PlanMark | null;
  /** In the order they are sent. */
  ticketIds: string[];
  currency: Currency;
  /** Within the plan's part of equity. */
  weights: { symbol: string; target: number; before: number; after: number }[];
  bought: DecimalText;
  sold: DecimalText;
  cashAfter: DecimalText;
  /** The lesser of what is bought and sold, as a share of equity. */
  turnover: number;
  /** What its sales would realize, and the tax at the desk's rates. Null where a cost is unknown, or there are no rates. */
  gains: { shortTerm: DecimalText; longTerm: DecimalText } | null;
  tax: TaxEstimate | null;
  impact?: RiskImpact;
  /** What buying alone would spend, and the largest drift that it would leave. */
  buyOnly: { bought: DecimalText; drift: number } | null;
  exchanges: CashChange[];
  /** The committee's view. It changes no order. */
  advice: Text[];
  warnings: Text[];
}

/** How far the plan has been kept. */
export interface Planning {
  settled: PlanMark | null;
  /** The last basket that was approved to go back to the weights, until a run finds nothing left of it. */
  unfinished: string | null;
  /** Deposits and income since then, and what they have bought. They only size new baskets, so they are floats. */
  inflow: number;
  invested: number;
}

export const NO_PLANNING: Planning = { settled: null, unfinished: null, inflow: 0, invested: 0 };
