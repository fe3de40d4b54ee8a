import { Decimal, type DecimalText, dec, type Numeric, sum, ZERO } from "../money/decimal.ts";
import { longTermFrom } from "../tax/tax-year.ts";
import { type Day, dayNumber } from "../time.ts";
import type { LotMethod, PickedLot } from "./entries.ts";
import { type Lot, type Position, takePicked } from "./lots.ts";

export interface HeldLot {
  acquired: Day;
  quantity: DecimalText;
  cost: DecimalText;
  daysHeld: number;
  /** Zero once the lot has been held for more than a year, which is the US rule. */
  daysToLongTerm: number;
}

export interface SalePreview {
  method: LotMethod;
  /** The owner named the lots, so the method does not apply. */
  named?: true;
  gain: DecimalText;
  lots: (HeldLot & { gain: DecimalText })[];
}

export function heldLot({ day, quantity, cost }: Lot, today: Day): HeldLot {
  return {
    acquired: day,
    quantity,
    cost,
    // The owner's date may be a day ahead of the market's.
    daysHeld: Math.max(0, dayNumber(today) - dayNumber(day)),
    daysToLongTerm: Math.max(0, dayNumber(longTermFrom(day)) - dayNumber(today)),
  };
}

/** The lots that a sale would take and what it would gain, in the holding's own currency. */
export function previewSale(
  position: Position,
  quantity: Numeric,
  price: Numeric,
  method: LotMethod,
  today: Day,
  picked?: PickedLot[],
): SalePreview {
  const lots = takePicked({ ...position, lots: [...position.lots] }, quantity, method, picked).map((lot) => ({
    ...heldLot(lot, today),
    gain: dec(price).times(lot.quantity).minus(lot.cost).toDecimalPlaces(2).toString(),
  }));
  return { method, ...(picked && { named: true }), gain: sum(lots.map((lot) => lot.gain)).toString(), lots };
}

/** The part of a sale's named lots that `quantity` more shares take, once `filled` have gone. */
export function picksOf(sale: SalePreview | null, filled: Numeric, quantity: Numeric): PickedLot[] | undefined {
  if (!sale?.named) return undefined;
  let counted = ZERO;
  return sale.lots.flatMap(({ acquired: day, quantity: size }) => {
    const start = Decimal.max(counted, filled);
    counted = counted.plus(size);
    const taken = Decimal.min(counted, dec(filled).plus(quantity)).minus(start);
    return taken.greaterThan(0) ? { day, quantity: taken.toString() } : [];
  });
}
