import type { DecimalText } from "../money/decimal.ts";
import type { BasketReason } from "../orders/basket.ts";
import type { RuleCode } from "../rulebook/finding.ts";
import type { Day } from "../time.ts";
import type { SaleIntent } from "../trading/intent.ts";

export interface Fill {
  date: Day;
  price: DecimalText;
  quantity: DecimalText;
}

/** From a position's first buy to its sale. One still open is valued at the last close. */
export interface Trade {
  symbol: string;
  strategy: string;
  entryDate: Day;
  /** The average, where there were several buys. */
  entryPrice: DecimalText;
  quantity: DecimalText;
  exitDate: Day | null;
  exitPrice: DecimalText | null;
  reason: SaleIntent["reason"] | "plan" | "withdrawal" | "open";
  /** The exit condition that held. */
  condition: string | null;
  /** After commissions, with dividends. */
  gain: DecimalText;
  return: number;
  sessions: number;
  buys: Fill[];
}

export interface Veto {
  /** The close that gave the signal. */
  date: Day;
  symbol: string;
  codes: RuleCode[];
}

/** How many buys the rulebook let through only with fewer shares, or with a nearer stop. */
export type Adjustments = Record<"shrunk" | "tightened", number>;

/** What a plan traded at one open, or a withdrawal at one close. */
export interface FilledBasket {
  date: Day;
  why: BasketReason;
  orders: { symbol: string; side: "buy" | "sell"; quantity: DecimalText; price: DecimalText }[];
}
