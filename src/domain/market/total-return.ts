import { dayNumber } from "../time.ts";
import type { Bars } from "./bars.ts";
import { countThrough, type PriceHistory, scaleBars, valueAt } from "./bars.ts";
import { splitFactorSince } from "./splits.ts";

type Paying = Pick<PriceHistory, "bars" | "dividends" | "splits">;

/** What one of today's shares was paid, on the first bar that trades without each dividend. */
export function dividendColumn({ bars, dividends, splits }: Paying): Float64Array {
  const column = new Float64Array(bars.days.length);
  for (const { day, amount } of dividends) {
    const index = countThrough(bars, dayNumber(day) - 1);
    // Nobody who bought at the first bar was paid what came by then.
    if (index > 0) column[index] = valueAt(column, index) + Number(amount) / splitFactorSince(splits, day);
  }
  return column;
}

/**
 * The close with dividends reinvested, at each bar: what one share held from the first bar has become. It depends on
 * no later bar. With no dividends it is the column of closes itself, so do not write to it.
 */
export function totalReturn(history: Paying): Float64Array {
  const { close } = history.bars;
  if (history.dividends.length === 0) return close;
  const worth = dividendColumn(history);
  let shares = 1;
  for (let index = 0; index < worth.length; index++) {
    shares *= 1 + valueAt(worth, index) / valueAt(close, index);
    worth[index] = shares * valueAt(close, index);
  }
  return worth;
}

/** The bars on the basis of `totalReturn`, for figures that need a day's range too. */
export function totalReturnBars(history: Paying): Bars {
  const { bars } = history;
  const worth = totalReturn(history);
  return worth === bars.close ? bars : scaleBars(bars, (index) => valueAt(worth, index) / valueAt(bars.close, index));
}
