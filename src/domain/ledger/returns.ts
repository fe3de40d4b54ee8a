/** One day's close in the base currency. NaN is unknown. */
export interface Close {
  day: number;
  equity: number;
  /** Money and shares that came in, less what went out. */
  flow: number;
  /** What went out. */
  paidOut: number;
  /** What the previous day's holdings alone came to, today's income and fees included. */
  beforeFlow: number;
}

const YEAR_DAYS = 365;

/** No more than all can be lost, and what a debt gains or loses is no return on anything. */
function ratio(after: number, before: number): number {
  if (before > 0) return Math.max(0, after / before);
  return before === 0 || Math.abs(after - before) < 0.005 ? 1 : Number.NaN;
}

/** Money that came in earns only what today's trades made with it, so a large deposit cannot distort a small account. */
export function growthOf({ equity, flow, paidOut, beforeFlow }: Omit<Close, "day">, previous: number): number {
  const [paidIn, end] = [flow + paidOut, equity + paidOut];
  if (Number.isNaN(paidIn + end)) return Number.NaN;
  if (paidIn <= 0) return ratio(end, previous);
  return previous === 0 ? ratio(end, paidIn) : ratio(beforeFlow, previous) * ratio(end, beforeFlow + paidIn);
}

/** The growth of 1 at each close. A day with no value is bridged, unless money moved on it. What is all lost stays so. */
export function growthIndex(closes: readonly Close[]): number[] {
  let [index, previous] = [1, 0];
  return closes.map((close) => {
    if (Number.isNaN(close.equity) && close.flow === 0) return Number.NaN;
    if (index !== 0) index *= growthOf(close, previous);
    previous = close.equity;
    return index;
  });
}

/** The closes through day `to`, as if what the account was worth at the close of `from` had been paid in then. */
export function closesBetween(closes: readonly Close[], from: number, to = Number.POSITIVE_INFINITY): Close[] {
  return closes
    .filter(({ day }) => day >= from && day <= to)
    .map((close) => (close.day === from ? { ...close, flow: close.equity, paidOut: 0, beforeFlow: 0 } : close));
}

export const yearly = (growth: number, days: number): number => growth ** (YEAR_DAYS / days) - 1;

/** The yearly rate at which the flows would have grown to the last equity. NaN when there is none. */
export function xirr(closes: readonly Pick<Close, "day" | "equity" | "flow">[]): number {
  const last = closes.at(-1);
  const flows = closes.filter(({ flow }) => flow !== 0);
  if (!last || flows[0]?.day === last.day) return Number.NaN;
  const surplus = (logRate: number): number =>
    flows.reduce(
      (grown, { day, flow }) => grown + flow * Math.exp((logRate * (last.day - day)) / YEAR_DAYS),
      -last.equity,
    );
  // The bracket widens from zero, so that of several answers the least extreme is found.
  const reach = [0.5, -0.5, 2, -2, 8, -8, 30, -30].find((edge) => surplus(0) * surplus(edge) <= 0);
  if (reach === undefined) return Number.NaN;
  let [near, far] = [0, reach];
  for (let halving = 0; halving < 60; halving++) {
    const middle = (near + far) / 2;
    if (surplus(near) * surplus(middle) <= 0) far = middle;
    else near = middle;
  }
  return Math.expm1(near);
}

/** What the same flows would be worth at each close, had each bought or sold the benchmark that day. */
export function shadowValues(closes: readonly Close[], priceOn: (day: number) => number): number[] {
  let units = 0;
  return closes.map(({ day, flow }) => {
    if (flow !== 0) units += flow / priceOn(day);
    return units * priceOn(day);
  });
}
