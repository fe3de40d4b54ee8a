import type { BookFact, StockSplit } from "../ledger/entries.ts";
import { averageCost, type Position, splitQuantity } from "../ledger/lots.ts";
import { type Decimal, type DecimalText, dec } from "../money/decimal.ts";
import type { BrokerLot, HeldShares } from "./balances.ts";
import { DOLLARS } from "./balances.ts";

const SOURCE = { source: "broker", note: "Found at the broker" } as const;

const WHOLE_RATIOS = Array.from({ length: 99 }, (_, index): [number, number] => [index + 2, 1]);
const FORWARD: [to: number, from: number][] = [...WHOLE_RATIOS, [3, 2], [4, 3], [5, 4], [5, 2]];
const RATIOS = FORWARD.flatMap(([to, from]) => [
  { to, from },
  { to: from, from: to },
]);

/** Brokers keep six places of a share. */
const SHARE_DUST = "0.000002";
/** Beyond this, the broker's average cost says that these are no longer the shares that the books know. */
const COST_DRIFT = 1.2;

export const openingOf = (symbol: string, lot: Omit<BrokerLot, "acquired"> & Partial<BrokerLot>): BookFact => ({
  type: "opening",
  symbol,
  ...DOLLARS,
  ...lot,
  ...(lot.quantity.startsWith("-") && { quantity: lot.quantity.slice(1), short: true }),
  ...SOURCE,
});

const removalOf = (symbol: string, quantity: Decimal | DecimalText): BookFact => ({
  type: "removal",
  symbol,
  quantity: dec(quantity).abs().toString(),
  ...SOURCE,
});

export const splitOf = (symbol: string, { to, from }: Record<"to" | "from", DecimalText | number>): StockSplit => ({
  type: "split",
  symbol,
  to: `${to}`,
  from: `${from}`,
  ...SOURCE,
});

/** A split changes the count by a simple ratio and the average cost by its inverse. A fraction may be paid out. */
export function splitBetween(position: Position, held: HeldShares | undefined): StockSplit | null {
  if (!held?.averageCost) return null;
  const cheaper = Math.log(Number(averageCost(position)) / Number(held.averageCost));
  const [best] = RATIOS.map((ratio) => ({ ...ratio, miss: Math.abs(cheaper - Math.log(ratio.to / ratio.from)) }))
    .filter(({ to, from, miss }) => miss < Math.min(Math.abs(Math.log(to / from)) / 3, Math.log(COST_DRIFT)))
    .filter(({ to, from }) => {
      const after = dec(splitQuantity(position.quantity, to, from));
      return after.minus(held.quantity).abs().lessThan(SHARE_DUST) || after.floor().equals(held.quantity);
    })
    .sort((a, b) => a.miss - b.miss);
  return best ? splitOf(held.symbol, best) : null;
}

function evenedUp(symbol: string, booked: DecimalText, held: DecimalText, price: DecimalText): BookFact[] {
  const gap = dec(held).minus(booked);
  if (gap.isZero()) return [];
  return [gap.isNegative() ? removalOf(symbol, gap.negated()) : openingOf(symbol, { quantity: gap.toString(), price })];
}

/** The entries that bring a holding to the broker's count. Null when that takes a cost which the broker lacks. */
export function shareAdjustments(position: Position | undefined, held: HeldShares | undefined): BookFact[] | null {
  if (!held) return position ? [removalOf(position.symbol, position.quantity)] : [];
  const { symbol, quantity, averageCost: price } = held;
  if (price === null) return null;
  if (!position) return [openingOf(symbol, { quantity, price })];
  const afresh = [removalOf(symbol, position.quantity), openingOf(symbol, { quantity, price })];
  if (quantity.startsWith("-") || position.quantity.startsWith("-")) return afresh;
  const split = splitBetween(position, held);
  if (split)
    return [split, ...evenedUp(symbol, splitQuantity(position.quantity, split.to, split.from), quantity, price)];
  const added = dec(quantity).minus(position.quantity);
  const addedPrice = added.isPositive() ? dec(quantity).times(price).minus(position.cost).dividedBy(added) : dec(price);
  const drift = Math.abs(Math.log(Number(price) / Number(averageCost(position))));
  // Opening it afresh ends its mandate, so that a stop from before a merger or a missed split is never placed again.
  if (drift > Math.log(COST_DRIFT) || addedPrice.lessThanOrEqualTo(0)) return afresh;
  return evenedUp(symbol, position.quantity, quantity, addedPrice.toDecimalPlaces(6).toString());
}
