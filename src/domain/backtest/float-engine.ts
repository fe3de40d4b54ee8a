import { valueAt } from "../market/bars.ts";
import { seesPosition } from "../strategy/position.ts";
import { signalsOf } from "../strategy/signals.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { TRUE } from "../strategy/truth.ts";
import { type Market, rangeOf, type Terms } from "./market.ts";

/** What a sweep keeps of one try. `sharpe` is per bar, and NaN for a curve that never moved. */
export interface Score {
  finalEquity: number;
  sharpe: number;
  maxDrawdown: number;
  trades: number;
}

/** An all-in strategy on one symbol, with no stop and no caps, needs neither decimals nor the rulebook. */
export const countsInFloats = ({ size, stop, exit }: Strategy, markets: Market[], { caps }: Terms): boolean =>
  size === "all-in" && !stop && !exit.some(({ test }) => seesPosition(test)) && !caps && markets.length === 1;

/** Cash that buys a whole number of shares exactly must not lose one to a float's last digit. */
const NUDGE = 1 + 1e-12;

/** Running totals of an equity curve that is never stored. */
interface Tally {
  cash: number;
  equity: number;
  peak: number;
  lowestShare: number;
  changes: number;
  squares: number;
}

/** Values the account at the closes from `from` up to `to`. The totals stay in locals, which is several times faster. */
function mark(tally: Tally, close: Float64Array, shares: number, from: number, to: number): void {
  const { cash } = tally;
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

/** From the open of `entry` to the open of `sale`, or through the last bar before `end`. */
function hold(
  tally: Tally,
  { bars, dividends }: Market,
  shares: number,
  entry: number,
  sale: number,
  end: number,
): void {
  let from = entry;
  for (let index = entry + 1; dividends && index <= sale && index < end; index++) {
    if (dividends[index] === 0) continue;
    mark(tally, bars.close, shares, from, index);
    tally.cash += shares * valueAt(dividends, index);
    from = index;
  }
  mark(tally, bars.close, shares, from, Math.min(sale, end));
}

/** The same trades as the exact engine, jumping from signal to signal. */
export function scoreInFloats(strategy: Strategy, market: Market, days: Int32Array, terms: Terms): Score {
  const { enter, exit, maxDays } = signalsOf(strategy, market.evaluator);
  const { open, close } = market.bars;
  const [start, end] = rangeOf(market, days);
  const [slippage, commission, cash] = [terms.slippageBps / 10_000, Number(terms.commission), Number(terms.cash)];
  const tally: Tally = { cash, equity: cash, peak: cash, lowestShare: 1, changes: 0, squares: 0 };
  let trades = 0;

  for (let signal = enter.indexOf(TRUE, start); signal >= 0 && signal < end - 1; signal = enter.indexOf(TRUE, signal)) {
    const entry = signal + 1;
    const price = valueAt(open, entry) * (1 + slippage);
    const shares = Math.floor(((tally.cash - commission) / price) * NUDGE);
    if (exit[signal] === TRUE || shares < 1) {
      signal++;
      continue;
    }
    tally.cash -= shares * price + commission;
    const fired = exit.indexOf(TRUE, entry);
    const sale = Math.min(fired < 0 ? end : fired + 1, entry + Math.min(maxDays, end));
    hold(tally, market, shares, entry, sale, end);
    if (sale >= end) break;
    tally.cash += shares * valueAt(open, sale) * (1 - slippage) - commission;
    mark(tally, close, 0, sale, sale + 1);
    trades++;
    signal = sale;
  }

  const { equity, lowestShare, changes, squares } = tally;
  const count = end - start - 1;
  const spread = Math.sqrt((squares - (changes * changes) / count) / (count - 1));
  return { finalEquity: equity, sharpe: changes / count / spread, maxDrawdown: lowestShare - 1, trades };
}
