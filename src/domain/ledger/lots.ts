import type { Currency } from "../money/currency.ts";
import { Decimal, type DecimalText, dec, type Numeric, sum } from "../money/decimal.ts";
import { type Maybe, minus, plus, total } from "../money/unknown.ts";
import type { Day, Instant } from "../time.ts";
import type { Instrument, LotMethod, PickedLot } from "./entries.ts";
import type { Stakes } from "./stakes.ts";

/** Shares and what they cost in all, fees included: in their own currency, and in the base at that day's rate. */
export interface Parcel {
  quantity: DecimalText;
  cost: DecimalText;
  baseCost: Maybe;
}

export interface Lot extends Parcel {
  seq: number;
  day: Day;
  /** The account that holds it, where an entry said so. */
  broker?: string;
}

/** Its quantity and costs are the sums of its lots, which are kept oldest first. All are negative where it is owed. */
export interface Position extends Parcel {
  symbol: string;
  currency: Currency;
  broker: string | null;
  /** Null for a listed share. */
  instrument: Instrument | null;
  lots: Lot[];
  stakes: Stakes;
  /** The entry that took it from nothing. */
  openedSeq: number;
  openedAt: Instant;
  lastTradeDay: Day;
  lastDividendDay: Day | null;
  splits: { at: Instant; to: DecimalText; from: DecimalText }[];
  /** Each spin-off, merger and change of ticker that led to it, with the holding that went into that. */
  reshapes: { at: Instant; seq: number; of: Pick<Position, "symbol" | "openedSeq" | "openedAt"> }[];
}

const PLACES = 12;

/** A share of an amount. What rounding leaves stays with the rest, so the parts always add up. */
export const portion = (amount: DecimalText, part: Numeric, whole: Numeric): DecimalText =>
  dec(part).equals(whole) ? amount : dec(amount).times(part).dividedBy(whole).toDecimalPlaces(PLACES).toString();

const partOf = ({ quantity, cost, baseCost }: Parcel, part: Numeric): Parcel => ({
  quantity: part.toString(),
  cost: portion(cost, part, quantity),
  baseCost: baseCost === null ? null : portion(baseCost, part, quantity),
});

const less = (whole: Parcel, part: Parcel): Parcel => ({
  quantity: dec(whole.quantity).minus(part.quantity).toString(),
  cost: dec(whole.cost).minus(part.cost).toString(),
  baseCost: minus(whole.baseCost, part.baseCost),
});

/** The same shares, bearing only a fraction of their cost. */
export const shareOfCost = (lot: Lot, fraction: Numeric): Lot => ({
  ...lot,
  cost: portion(lot.cost, fraction, 1),
  baseCost: lot.baseCost && portion(lot.baseCost, fraction, 1),
});

/** The same shares, bearing what `shareOfCost` leaves. */
export const restOfCost = (lot: Lot, fraction: Numeric): Lot => ({
  ...lot,
  ...less(lot, shareOfCost(lot, fraction)),
  quantity: lot.quantity,
});

/** The same lots, each at the parcel's average cost. */
function averaged(lots: Lot[], parcel: Parcel): Lot[] {
  let left = parcel;
  return lots.map((lot) => {
    const part = partOf(left, lot.quantity);
    left = less(left, part);
    return { ...lot, ...part };
  });
}

function dearestIndex(lots: Lot[], among: (lot: Lot) => boolean): number {
  // Floats only rank the lots; no amount comes from them.
  const unitCosts = lots.map((lot) => (among(lot) ? Number(lot.cost) / Number(lot.quantity) : -1));
  const dearest = unitCosts.reduce((most, cost) => Math.max(most, cost), 0);
  // Of lots that cost the same the oldest goes, whatever the floats' last digits say.
  return unitCosts.findIndex((cost) => cost >= dearest * (1 - 1e-10));
}

/** A lot or a sale that names no account may be of any. */
const isAt = (lot: Lot, broker?: string): boolean =>
  !broker || !lot.broker || lot.broker === broker || lot.broker.toLowerCase() === broker.toLowerCase();

/** Which lots go first: only those of `day`, and those at `broker` before another account's. */
interface Choice {
  method: LotMethod;
  day?: Day;
  broker?: string;
}

function nextIndex(lots: Lot[], { method, day, broker }: Choice): number {
  const isNext = (lot: Lot): boolean => isAt(lot, broker) && (!day || lot.day === day);
  const index = method === "highest" ? dearestIndex(lots, isNext) : lots.findIndex(isNext);
  return index < 0 && broker ? nextIndex(lots, { method, day }) : index;
}

/** Gives `quantity` of the oldest shares at `from` to another account. Costs, dates and their order stay. */
export function movedLots(lots: Lot[], quantity: Numeric, from: string | undefined, broker: string): Lot[] {
  let left = dec(quantity);
  return lots.flatMap((lot) => {
    if (left.isZero() || lot.broker === broker || !isAt(lot, from)) return lot;
    const size = Decimal.min(left, dec(lot.quantity).abs());
    left = left.minus(size);
    const part = partOf(lot, lot.quantity.startsWith("-") ? size.negated() : size);
    return [
      { ...lot, ...part, broker },
      { ...lot, ...less(lot, part) },
    ].filter((each) => each.quantity !== "0");
  });
}

export function addLot(position: Position, lot: Lot): void {
  position.lots.splice(position.lots.findLastIndex(({ day }) => day <= lot.day) + 1, 0, lot);
  position.quantity = dec(position.quantity).plus(lot.quantity).toString();
  position.cost = dec(position.cost).plus(lot.cost).toString();
  position.baseCost = plus(position.baseCost, lot.baseCost);
}

export function setLots(position: Position, lots: Lot[]): void {
  position.lots = lots;
  position.quantity = sum(lots.map((lot) => lot.quantity)).toString();
  position.cost = sum(lots.map((lot) => lot.cost)).toString();
  position.baseCost = total(lots.map((lot) => lot.baseCost));
}

/** Takes shares of its own sign out of the position, and gives the parts of lots that left. */
export function takeLots(position: Position, quantity: Numeric, choice: Choice): Lot[] {
  if (choice.method === "average") position.lots = averaged(position.lots, position);
  const { lots } = position;
  const taken: Lot[] = [];
  for (let wanted = dec(quantity); !wanted.isZero(); ) {
    const index = nextIndex(lots, choice);
    const lot = lots[index];
    if (!lot) break;
    const part = partOf(
      lot,
      wanted.isNegative() ? Decimal.max(wanted, lot.quantity) : Decimal.min(wanted, lot.quantity),
    );
    const rest = less(lot, part);
    if (rest.quantity === "0") lots.splice(index, 1);
    else lots[index] = { ...lot, ...rest };
    taken.push({ ...lot, ...part });
    Object.assign(position, less(position, part));
    wanted = wanted.minus(part.quantity);
  }
  // The lot with no rate may be the one that left.
  position.baseCost ??= lots.some((lot) => lot.baseCost === null) ? null : total(lots.map((lot) => lot.baseCost));
  return taken;
}

export const splitQuantity = (quantity: Numeric, to: Numeric, from: Numeric): DecimalText =>
  dec(quantity).times(to).dividedBy(from).toDecimalPlaces(PLACES).toString();

/** Costs and dates stay. Running totals are what is rounded, so three lots of 1 still make 1 after a 1:3. */
export function scaledLots(lots: readonly Lot[], to: Numeric, from: Numeric): Lot[] {
  let before = dec(0);
  return lots.map((lot) => {
    const start = splitQuantity(before, to, from);
    before = before.plus(lot.quantity);
    return {
      ...lot,
      quantity: dec(splitQuantity(before, to, from))
        .minus(start)
        .toString(),
    };
  });
}

export const averageCost = ({ cost, quantity }: Parcel): DecimalText => portion(cost, 1, quantity);

/** How many of today's shares one share held at `at` has become. */
export const splitFactorAfter = ({ splits }: Pick<Position, "splits">, at: Instant): Decimal =>
  splits.filter((split) => split.at > at).reduce((factor, { to, from }) => factor.times(to).dividedBy(from), dec(1));

/** A share held at `at` is no longer one of today's, so terms that were set then mean something else now. */
export const isChangedSince = (position: Position, at: Instant): boolean =>
  !splitFactorAfter(position, at).equals(1) || position.reshapes.some((reshape) => reshape.at > at);

/** The desk trades only listed shares that are owned. */
export const isTraded = ({ instrument, quantity }: Pick<Position, "instrument" | "quantity">): boolean =>
  !instrument && !quantity.startsWith("-");

/** The same, beginning with the lots that were picked. */
export function takePicked(
  position: Position,
  quantity: Numeric,
  method: LotMethod,
  picked: PickedLot[] = [],
  broker?: string,
): Lot[] {
  if (picked.length === 0) return takeLots(position, quantity, { method, broker });
  const taken: Lot[] = [];
  const left = (): Decimal => dec(quantity).minus(sum(taken.map((lot) => lot.quantity)));
  for (const lot of left().isNegative() ? [] : picked)
    taken.push(...takeLots(position, Decimal.min(left(), lot.quantity), { method: "fifo", day: lot.day, broker }));
  return [...taken, ...takeLots(position, left(), { method, broker })];
}
