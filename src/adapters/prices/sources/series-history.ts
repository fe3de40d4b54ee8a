import { countThrough, type PriceHistory, splitBars } from "../../../domain/market/bars.ts";
import { listingOf, NEW_YORK } from "../../../domain/market/listing.ts";
import { valueOfRatio } from "../../../domain/market/splits.ts";
import { majorUnit } from "../../../domain/money/currency.ts";
import { dayNumber } from "../../../domain/time.ts";
import { emptyBars, setBar } from "../bar-rows.ts";
import type { PriceSource, Series } from "./source.ts";

/** A series on the desk's one basis. Dividends in another currency are left for whoever has the rates. */
export function historyOf(source: string, basis: PriceSource["basis"], symbol: string, series: Series): PriceHistory {
  const { name = null, unit, timeZone, rows, splits = [], dividends = [], notes } = series;
  const { currency, divisor } = majorUnit(unit);
  const calendar = listingOf(symbol)?.calendar ?? "weekdays";
  let bars = emptyBars(rows.length);
  for (const [index, [day, ...figures]] of rows.entries()) {
    const [open = 0, high = 0, low = 0, close = 0, volume = 0] = figures.map((figure) => figure ?? Number.NaN);
    setBar(bars, index, day, { open, high, low, close, volume }, divisor);
  }
  if (basis === "as-traded")
    for (const split of splits)
      bars = splitBars(bars, valueOfRatio(split), countThrough(bars, dayNumber(split.day) - 1));
  return {
    symbol,
    name,
    currency,
    timeZone,
    // An index from abroad, such as ^N225, is spelled as a US one is.
    calendar: calendar === "us" && timeZone !== NEW_YORK ? "weekdays" : calendar,
    bars,
    splits,
    dividends: dividends.flatMap(({ day, amount, currency: paidIn = currency }) =>
      paidIn === currency ? { day, amount } : [],
    ),
    source,
    notes,
  };
}
