import type { DecimalText } from "../money/decimal.ts";
import type { Ladder } from "../orders/mandate.ts";
import type { ExitReason } from "../strategy/signals.ts";
import type { BuyRule } from "../strategy/sizing.ts";

/** A ladder that is under way, and the rung that is due. */
export interface NextRung {
  ladder: Ladder;
  rung: number;
}

export interface BuyIntent {
  do: "enter" | "add";
  symbol: string;
  strategy: string;
  reason: "entry" | "target" | "rung";
  rule: BuyRule;
  next: NextRung | null;
}

export interface SaleIntent {
  do: "reduce" | "exit";
  symbol: string;
  /** Null when a stop sells the whole holding, whoever bought it. */
  strategy: string | null;
  reason: ExitReason | "stop" | "trail";
  quantity: DecimalText;
  /** The bar that gave the reason. */
  bar: number;
}

/** What a strategy wants done, before it has a price or has met the rulebook. */
export type Intent = BuyIntent | SaleIntent;

export const isSale = (intent: Intent): intent is SaleIntent => intent.do === "reduce" || intent.do === "exit";
