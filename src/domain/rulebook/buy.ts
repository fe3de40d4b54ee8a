import { type Decimal, type DecimalText, dec } from "../money/decimal.ts";
import type { Caps, Target } from "../settings/rules.ts";
import { venueOf } from "../trading/venue.ts";
import type { Holding } from "./account.ts";
import { reservedIn } from "./account.ts";
import type { Case, Pricing } from "./finding.ts";

/** A buy for which every figure that the caps need is known. */
export interface Buy extends Case {
  quote: Pricing;
  caps: Caps;
  equity: Decimal;
  cash: Decimal;
  /** Cash that working buys and short positions will need. */
  reserved: Decimal;
  /** The limit, else the ask. */
  entry: Decimal;
  step: DecimalText;
  holding: Holding | undefined;
  target: Target | undefined;
}

/** Null when a figure is unknown. The gates then say which. */
export function buyOf(given: Case): Buy | null {
  const { order, account, quote, rules } = given;
  const reserved = reservedIn(account);
  if (!quote || !rules.caps || account.equity === null || account.cash === null || reserved === null) return null;
  // A fraction can carry no stop, and at some brokers no limit either.
  const isWholeOnly = order.stop !== null || (order.limit !== null && !venueOf(account.broker).limitOnFraction);
  return {
    order,
    account,
    rules,
    quote,
    caps: rules.caps,
    equity: dec(account.equity),
    cash: dec(account.cash),
    reserved: dec(reserved),
    entry: dec(order.limit ?? quote.ask ?? quote.price),
    step: isWholeOnly ? dec(order.step).ceil().toString() : order.step,
    holding: account.holdings.find(({ symbol }) => symbol === order.symbol),
    target: rules.targets.find(({ symbol }) => symbol === order.symbol),
  };
}
