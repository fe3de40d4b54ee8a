/** What a sweep keeps of one try. `sharpe` is per bar, and NaN for a curve that never moved. */
export interface Score {
  finalEquity: number;
  sharpe: number;
  maxDrawdown: number;
  trades: number;
}

/** Running totals of a curve that is never stored. `peak` is in today's money: a deposit raises it in proportion. */
export interface Tally {
  equity: number;
  peak: number;
  lowestShare: number;
  changes: number;
  squares: number;
}

export const tallyFrom = (cash: number): Tally => ({
  equity: cash,
  peak: cash,
  lowestShare: 1,
  changes: 0,
  squares: 0,
});

/** Values cash and one holding at the closes from `from` up to `to`. The totals stay in locals, which is several times faster. */
export function mark(tally: Tally, cash: number, close: Float64Array, shares: number, from: number, to: number): void {
  let { equity, peak, lowestShare, changes, squares } = tally;
  for (let index = from; index < to; index++) {
    const value = cash + shares * (close[index] as number); // `to` is within the bars.
    const change = value / equity - 1;
    changes += change;
    squares += change * change;
    equity = value;
    if (value > peak) peak = value;
    else if (value < lowestShare * peak) lowestShare = value / peak;
  }
  tally.equity = equity;
  tally.peak = peak;
  tally.lowestShare = lowestShare;
  tally.changes = changes;
  tally.squares = squares;
}

/** `count` is how many returns the period has. */
export function scoreOf({ equity, lowestShare, changes, squares }: Tally, count: number, trades: number): Score {
  const spread = Math.sqrt((squares - (changes * changes) / count) / (count - 1));
  return { finalEquity: equity, sharpe: changes / count / spread, maxDrawdown: lowestShare - 1, trades };
}
