import { type Lot, type Position, portion } from "../ledger/lots.ts";
import { Decimal, dec } from "../money/decimal.ts";
import { plus } from "../money/unknown.ts";
import { addDays, type Day, dayNumber } from "../time.ts";

/** Shares bought this many days before or after a loss wash it, as in IRS Publication 550. */
const WASH_DAYS = 30;

/** The first day on which a trade is too far from one on `day` to wash. */
export const clearOf = (day: Day): Day => addDays(day, WASH_DAYS + 1);

/** Its `baseCost` is its tax basis. */
export interface TaxLot extends Lot {
  /** Where its holding period starts, once it has replaced other shares. No share does that twice. */
  since?: Day;
}

/** What no purchase has yet washed of one lot's loss. */
export interface OpenLoss<Sold> {
  sold: Sold;
  day: Day;
  /** Both are positive. */
  shares: Decimal;
  amount: Decimal;
  daysHeld: number;
}

const inCents = (amount: Decimal): Decimal => amount.toDecimalPlaces(2, Decimal.ROUND_HALF_UP);

/**
 * Moves a loss into as many of a lot's shares as were sold, with the time that those were held. The rest of the lot
 * becomes a lot of its own, next after it. Gives the amount that moved.
 */
export function moveLoss(loss: OpenLoss<unknown>, position: Position, lot: TaxLot): Decimal {
  const size = dec(lot.quantity).abs();
  const shares = Decimal.min(size, loss.shares);
  const moved = shares.equals(loss.shares) ? loss.amount : inCents(loss.amount.times(shares).dividedBy(loss.shares));
  loss.shares = loss.shares.minus(shares);
  loss.amount = loss.amount.minus(moved);
  const parts: TaxLot[] = [lot];
  if (!shares.equals(size)) {
    const quantity = (lot.quantity.startsWith("-") ? shares.negated() : shares).toString();
    const cost = portion(lot.cost, shares, size);
    const baseCost = lot.baseCost && inCents(dec(portion(lot.baseCost, shares, size))).toString();
    const less = (whole: string, part: string): string => dec(whole).minus(part).toString();
    parts[0] = { ...lot, quantity, cost, baseCost };
    parts[1] = {
      ...lot,
      quantity: less(lot.quantity, quantity),
      cost: less(lot.cost, cost),
      baseCost: lot.baseCost && baseCost && less(lot.baseCost, baseCost),
    };
  }
  const [part = lot] = parts;
  parts[0] = { ...part, baseCost: plus(part.baseCost, moved), since: addDays(lot.day, -loss.daysHeld) };
  position.lots.splice(position.lots.lastIndexOf(lot), 1, ...parts);
  position.baseCost = plus(position.baseCost, moved);
  return moved;
}

/** Of things in date order, those within 30 days of `day`. */
export function within<Dated extends { day: Day }>(items: readonly Dated[], day: Day): Dated[] {
  const middle = dayNumber(day);
  const start = items.findLastIndex((item) => dayNumber(item.day) < middle - WASH_DAYS) + 1;
  return items.slice(start).filter((item) => dayNumber(item.day) <= middle + WASH_DAYS);
}
