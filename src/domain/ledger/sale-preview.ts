import { type DecimalText, dec, type Numeric, sum } from "../money/decimal.ts";
import { addDays, type Day, dayNumber } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import type { LotMethod } from "./entries.ts";
import { type Lot, type Position, takeLots } from "./lots.ts";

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
  gain: DecimalText;
  lots: (HeldLot & { gain: DecimalText })[];
}

export function heldLot({ day, quantity, cost }: Lot, today: Day): HeldLot {
  const anniversary = `${Number(day.slice(0, 4)) + 1}${day.slice(4).replace("02-29", "02-28")}`;
  return {
    acquired: day,
    quantity,
    cost,
    // The owner's date may be a day ahead of the market's.
    daysHeld: Math.max(0, dayNumber(today) - dayNumber(day)),
    daysToLongTerm: Math.max(0, dayNumber(addDays(anniversary, 1)) - dayNumber(today)),
  };
}

/** The lots that a sale would take and what it would gain, in the holding's own currency. */
export function previewSale(
  position: Position,
  quantity: Numeric,
  price: Numeric,
  method: LotMethod,
  today: Day,
): SalePreview {
  const lots = takeLots({ ...position, lots: [...position.lots] }, quantity, method).map((lot) => ({
    ...heldLot(lot, today),
    gain: dec(price).times(lot.quantity).minus(lot.cost).toDecimalPlaces(2).toString(),
  }));
  return { method, gain: sum(lots.map((lot) => lot.gain)).toString(), lots };
}

const WASH_SALE_DAYS = 30;

const isRecent = (day: Day, today: Day): boolean => dayNumber(today) - dayNumber(day) <= WASH_SALE_DAYS;

export function washSaleOnBuy(symbol: string, lastLoss: Day | undefined, today: Day): Text[] {
  if (!lastLoss || !isRecent(lastLoss, today)) return [];
  return [phrase("wash.onBuy", { symbol, day: lastLoss })];
}

/** A loss is washed by shares bought in the 30 days before it that are not themselves being sold. */
export function washSaleOnSell(position: Position, sale: SalePreview, today: Day): Text[] {
  const recent = sum(position.lots.filter((lot) => isRecent(lot.day, today)).map((lot) => lot.quantity));
  const recentSold = sum(sale.lots.filter((lot) => isRecent(lot.acquired, today)).map((lot) => lot.quantity));
  if (!sale.lots.some((lot) => dec(lot.gain).lessThan(0)) || recent.lessThanOrEqualTo(recentSold)) return [];
  return [phrase("wash.onSell", { symbol: position.symbol })];
}
