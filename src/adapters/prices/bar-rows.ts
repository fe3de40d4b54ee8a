import type { Bars } from "../../domain/market/bars.ts";

/** Empty columns with room for `count` bars. */
export const emptyBars = (count: number): Bars => ({
  days: new Int32Array(count),
  open: new Float64Array(count),
  high: new Float64Array(count),
  low: new Float64Array(count),
  close: new Float64Array(count),
  volume: new Float64Array(count),
});

/**
 * Fills one bar. A missing open, high or low falls back for this row alone, so that one close-only row does not
 * change the rest. Nothing else is mended here: `historyAt` checks every bar.
 */
export function setBar(
  bars: Bars,
  index: number,
  day: number,
  given: Record<"open" | "high" | "low" | "close" | "volume", number>,
  divisor: number,
): void {
  const { close } = given;
  const open = given.open > 0 ? given.open : close;
  bars.days[index] = day;
  bars.open[index] = open / divisor;
  bars.high[index] = (given.high > 0 ? given.high : Math.max(open, close)) / divisor;
  bars.low[index] = (given.low > 0 ? given.low : Math.min(open, close)) / divisor;
  bars.close[index] = close / divisor;
  bars.volume[index] = given.volume;
}
