import type { DecimalText } from "../money/decimal.ts";
import { Decimal, dec, sum } from "../money/decimal.ts";
import type { Instant } from "../time.ts";

/** The shares of a holding that one strategy bought, which are all that its exits may sell. */
export interface Stake {
  quantity: DecimalText;
  /** What it paid for each, on average. */
  price: DecimalText;
  since: Instant;
}

/** By the strategy's name. */
export type Stakes = Record<string, Stake>;

export function withPurchase(stakes: Stakes, strategy: string, bought: Stake): Stakes {
  const before = stakes[strategy];
  if (!before) return { ...stakes, [strategy]: bought };
  const quantity = dec(before.quantity).plus(bought.quantity);
  const paid = sum([before, bought].map((part) => dec(part.quantity).times(part.price)));
  const price = paid.dividedBy(quantity).toSignificantDigits(10).toString();
  return { ...stakes, [strategy]: { ...before, quantity: quantity.toString(), price } };
}

/** A strategy's own sale comes out of its stake. Any other takes the owner's shares first. */
export function afterSale(stakes: Stakes, strategy: string | undefined, sold: DecimalText, left: DecimalText): Stakes {
  const kept: Stakes = {};
  let room = dec(left);
  for (const [name, stake] of Object.entries(stakes)) {
    const quantity = Decimal.min(room, dec(stake.quantity).minus(name === strategy ? sold : 0));
    if (quantity.lessThanOrEqualTo(0)) continue;
    kept[name] = { ...stake, quantity: quantity.toString() };
    room = room.minus(quantity);
  }
  return kept;
}

/** `scale` turns a count of old shares into new ones, and `unscale` a price. */
export const rescaled = (
  stakes: Stakes,
  scale: (quantity: DecimalText) => DecimalText,
  unscale: (price: DecimalText) => DecimalText,
): Stakes =>
  Object.fromEntries(
    Object.entries(stakes).map(([name, { quantity, price, since }]) => [
      name,
      { quantity: scale(quantity), price: unscale(price), since },
    ]),
  );
