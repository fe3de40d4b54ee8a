import { ceilTo, Decimal, type DecimalText, dec, floorTo, type Numeric, sum, tickOf, ZERO } from "../money/decimal.ts";
import type { Ladder } from "../orders/mandate.ts";
import type { StopRule } from "./signals.ts";
import type { Trail } from "./stops.ts";
import type { PlannedRung, Size } from "./strategy.ts";

/** A holding this near its target value has reached it, so that every tick does not ask for a tiny order. */
export const TARGET_REACHED = 0.98;

export interface BuyRule {
  size: Size;
  stop: StopRule;
  rungs: PlannedRung[] | null;
  /** Absent where the stop never moves. */
  trail?: Trail;
}

/** Every amount is in the currency of `entry`. */
export interface BuyContext {
  entry: Numeric;
  equity: Numeric;
  /** What all-in spends. */
  cash: Numeric;
  /** What one of that currency is in the base, for a size that is an amount. */
  rate?: Numeric;
  /** The asset's quantity step. A buy with a stop is in whole shares whatever this says. */
  step?: Numeric;
  /** For `size: target`. `heldValue` includes working buys. */
  target?: { weight: Numeric; maxOrder: Numeric | null; heldValue: Numeric };
  /** A backtest keeps its levels off the exchange's ticks. */
  unrounded?: boolean;
}

/** What the strategy wants before any cap. With a ladder, `quantity` is the first rung's. It may be "0". */
export interface WantedBuy {
  quantity: DecimalText;
  stop: DecimalText | null;
  ladder: Ladder | null;
}

/** Levels round up, so that a stop is never deeper than its rule. */
const levelOf = (price: Decimal, { unrounded }: BuyContext): Decimal =>
  unrounded ? price : ceilTo(price, tickOf(price));

function stopUnder(price: Decimal, rule: StopRule, context: BuyContext): Decimal | null {
  if (!rule) return null;
  return levelOf("level" in rule ? dec(rule.level) : price.minus(price.times(rule.below)), context);
}

function sharesRisking(risk: Numeric, equity: Numeric, cost: Decimal, stop: Decimal | null): Decimal {
  return stop?.lessThan(cost) ? dec(equity).times(risk).dividedBy(cost.minus(stop)) : ZERO;
}

function wantedShares(
  size: Size,
  stop: Decimal | null,
  { entry, equity, cash, rate = 1, target }: BuyContext,
): Decimal {
  if (size === "all-in") return dec(cash).dividedBy(entry);
  if (size !== "target") {
    if ("risk" in size) return sharesRisking(size.risk, equity, dec(entry), stop);
    return ("weight" in size ? dec(equity).times(size.weight) : dec(size.amount).dividedBy(rate)).dividedBy(entry);
  }
  if (!target) return ZERO;
  const goal = dec(equity).times(target.weight);
  if (goal.times(TARGET_REACHED).lessThanOrEqualTo(target.heldValue)) return ZERO;
  return Decimal.min(goal.minus(target.heldValue), target.maxOrder ?? goal).dividedBy(entry);
}

function wantedLadder(rungs: PlannedRung[], risk: Numeric, rule: StopRule, context: BuyContext): WantedBuy {
  const entry = dec(context.entry);
  const levels = rungs.map(({ below, share }, index) => ({
    price: index === 0 ? entry : levelOf(entry.minus(entry.times(below)), context),
    share,
  }));
  const deepest = levels.at(-1)?.price ?? entry;
  const stop = stopUnder(deepest, rule, context);
  if (!stop?.lessThan(deepest)) return { quantity: "0", stop: stop?.toString() ?? null, ladder: null };
  const total = sharesRisking(risk, context.equity, sum(levels.map(({ price, share }) => price.times(share))), stop);
  const planned = levels
    .map(({ price, share }) => ({
      price: price.toString(),
      quantity: Decimal.max(0, total.times(share).floor()).toString(),
    }))
    .filter(({ quantity }, index) => index === 0 || quantity !== "0");
  return {
    quantity: planned[0]?.quantity ?? "0",
    stop: stop.toString(),
    ladder: { rungs: planned, stop: stop.toString() },
  };
}

/** Takes a `Setup`. */
export function wantedBuy({ size, stop: rule, rungs }: BuyRule, context: BuyContext): WantedBuy {
  if (rungs && typeof size === "object" && "risk" in size) return wantedLadder(rungs, size.risk, rule, context);
  const stop = stopUnder(dec(context.entry), rule, context);
  const step = stop ? dec(context.step ?? 1).ceil() : (context.step ?? 1);
  const quantity = floorTo(Decimal.max(0, wantedShares(size, stop, context)), step);
  return { quantity: quantity.toString(), stop: stop?.toString() ?? null, ladder: null };
}
