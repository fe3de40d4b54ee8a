import { bySpelling } from "./rank.ts";

/**
 * Weights to trades, for the desk and the backtester alike. These amounts are only aims, so they are floats, in the
 * base currency. The quantities that come of them are exact.
 */

/** One of a plan's symbols. `weight` is of the plan's part, and `value` is what the plan holds of it now. */
export interface Sleeve {
  symbol: string;
  weight: number;
  value: number;
}

export interface Allocation {
  sleeves: Sleeve[];
  equity: number;
  /** The plan's part of equity. */
  share: number;
  /** Cash that is not promised to other orders, and the share of equity that must stay in it. */
  cash: number;
  cashBuffer: number;
  minOrder: number;
}

/** Negative for a sale. `all` leaves nothing of the holding. */
export interface Move {
  symbol: string;
  amount: number;
  all: boolean;
}

/** A holding's weight within the plan's part. */
export const weightNow = ({ equity, share }: Allocation, { value }: Sleeve): number =>
  value === 0 ? 0 : value / (equity * share);

const gapOf = ({ equity, share }: Allocation, { weight, value }: Sleeve): number => weight * share * equity - value;

const totalOf = (amounts: number[]): number => amounts.reduce((sum, amount) => sum + amount, 0);

/** Sales first, then the largest first, so that cash which falls short costs the smallest buy. */
const inTurn = (moves: Move[]): Move[] =>
  moves.sort(
    (a, b) =>
      Math.sign(a.amount) - Math.sign(b.amount) ||
      Math.abs(b.amount) - Math.abs(a.amount) ||
      bySpelling(a.symbol, b.symbol),
  );

/** Shares `amount` out to the largest gaps until they are level. A part under `least` goes to the others. */
function levelled(
  gaps: { symbol: string; gap: number }[],
  amount: number,
  least: number,
): { symbol: string; part: number }[] {
  const open = gaps.filter(({ gap }) => gap > 0).sort((a, b) => b.gap - a.gap || bySpelling(a.symbol, b.symbol));
  for (; open.length > 0; open.pop()) {
    const level = Math.max(0, (totalOf(open.map(({ gap }) => gap)) - amount) / open.length);
    const smallest = (open.at(-1)?.gap ?? 0) - level;
    if (smallest > 0 && smallest >= least) return open.map(({ symbol, gap }) => ({ symbol, part: gap - level }));
  }
  return [];
}

function buys(allocation: Allocation, budget: number): Move[] {
  const gaps = allocation.sleeves.map((sleeve) => ({ symbol: sleeve.symbol, gap: gapOf(allocation, sleeve) }));
  return levelled(gaps, budget, allocation.minOrder).map(({ symbol, part }) => ({ symbol, amount: part, all: false }));
}

const spareCash = ({ cash, cashBuffer, equity }: Allocation): number => cash - cashBuffer * equity;

/** Landing exactly on the band is within it. */
export const isOutOfBand = (allocation: Allocation, band: number): boolean =>
  allocation.sleeves.some((sleeve) => Math.abs(weightNow(allocation, sleeve) - sleeve.weight) > band + 1e-12);

/** Every holding back to its weight. */
export function backToWeights(allocation: Allocation): Move[] {
  const sales = allocation.sleeves
    .map((sleeve) => ({ symbol: sleeve.symbol, amount: gapOf(allocation, sleeve), all: sleeve.weight === 0 }))
    .filter(({ amount }) => amount < 0 && -amount >= allocation.minOrder);
  return inTurn([...sales, ...buys(allocation, spareCash(allocation) - totalOf(sales.map(({ amount }) => amount)))]);
}

/** Up to `most` goes to the most underweight, as far as the plan is under its part. Nothing is sold. */
export function putToWork(allocation: Allocation, most = Number.POSITIVE_INFINITY): Move[] {
  const shortfall = totalOf(allocation.sleeves.map((sleeve) => gapOf(allocation, sleeve)));
  return inTurn(buys(allocation, Math.min(most, shortfall, spareCash(allocation))));
}

/** Sales of the most overweight, so that `amount` can leave and the buffer still be there. Null when it is too much. */
export function raising(allocation: Allocation, amount: number): Move[] | null {
  const after = { ...allocation, equity: allocation.equity - amount, cash: allocation.cash - amount };
  const held = allocation.sleeves.filter(({ value }) => value > 0);
  const most = totalOf(held.map(({ value }) => value));
  if (-after.cash > most) return null;
  if (spareCash(after) >= 0) return [];
  const needed = Math.min(most, Math.max(-spareCash(after), allocation.minOrder));
  // What stays is spread by weight, which also serves a plan that is under its part.
  const weights = totalOf(held.map(({ weight }) => weight)) || 1;
  const gaps = held.map(({ symbol, weight, value }) => ({ symbol, gap: value - (weight / weights) * (most - needed) }));
  const parts = levelled(gaps, needed, allocation.minOrder);
  const isEnough = totalOf(parts.map(({ part }) => part)) >= needed * (1 - 1e-9);
  return inTurn(
    (isEnough ? parts : levelled(gaps, needed, 0)).map(({ symbol, part }) => ({
      symbol,
      amount: -part,
      all: needed === most,
    })),
  );
}

/** What has happened since a plan was last traded back to its weights. */
export interface Occasion {
  /** Its period has ended, or it has never been settled. */
  isPeriodEnd: boolean;
  /** Null with no band. */
  band: number | null;
  /** Deposits and income, and what has been bought with them. */
  inflow: number;
  invested: number;
}

export type DueFor = "weights" | "new-cash";

/** What a plan calls for now, or null when it is not due. */
export function dueMoves(
  allocation: Allocation,
  { isPeriodEnd, band, inflow, invested }: Occasion,
): { why: DueFor; moves: Move[] } | null {
  const holdsNothing = allocation.sleeves.every(({ value }) => value === 0);
  const isOff = holdsNothing || (isPeriodEnd && (band === null || isOutOfBand(allocation, band)));
  const back = isOff ? backToWeights(allocation) : [];
  if (back.length > 0) return { why: "weights", moves: back };
  const newCash = inflow * allocation.share - invested;
  const moves = newCash >= allocation.minOrder ? putToWork(allocation, newCash) : [];
  return moves.length > 0 ? { why: "new-cash", moves } : null;
}
