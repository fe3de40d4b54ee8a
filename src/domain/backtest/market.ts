import { badInput } from "../errors.ts";
import { type Bars, countThrough, filterBars, type PriceHistory, scaleBars, valueAt } from "../market/bars.ts";
import { dividendColumn } from "../market/total-return.ts";
import type { DecimalText } from "../money/decimal.ts";
import type { Evaluator } from "../strategy/evaluate.ts";
import { type Day, dayNumber, dayOf } from "../time.ts";
import { phrase } from "../words/phrase.ts";

/** One symbol's whole history. Bars before the tested period only warm the indicators. */
export interface Market {
  symbol: string;
  /** In the test's currency, as the dividends are. */
  bars: Bars;
  /** Per split-adjusted share, on each ex-date's bar. Null where the source gives none. */
  dividends: Float64Array | null;
  step: DecimalText;
  /** As it traded, which is what expressions read. */
  history: PriceHistory;
  evaluator: Evaluator;
}

/** What one of a currency was in another, at a day number's close. NaN where that is unknown. */
export type Rates = (day: number) => number;

/** Weekly bars counted as days would show five times the annual return. */
function checkDaily({ symbol, bars: { days } }: PriceHistory): void {
  if (days.length > 5 && !days.some((day, index) => days[index + 1] === day + 1))
    throw badInput("NOT_DAILY", phrase("backtest.notDaily", { symbol }));
}

const dividendsOf = (history: PriceHistory): Market["dividends"] =>
  history.dividends.length > 0 ? dividendColumn(history) : null;

/** An open takes the rate of the day before, since its own day's is not yet known. */
function converted(history: PriceHistory, rates: Rates): Pick<Market, "bars" | "dividends"> {
  const isKnown = (day: number): boolean => rates(day - 1) > 0 && rates(day) > 0;
  const bars = filterBars(history.bars, (index) => isKnown(valueAt(history.bars.days, index)));
  const rateAt = (index: number): number => rates(valueAt(bars.days, index));
  const open = bars.open.map((price, index) => price * rates(valueAt(bars.days, index) - 1));
  const dividends = dividendsOf({ ...history, bars })?.map((amount, index) => amount * rateAt(index)) ?? null;
  return { bars: { ...scaleBars(bars, rateAt), open }, dividends };
}

export function marketOf(history: PriceHistory, evaluator: Evaluator, step: DecimalText, rates?: Rates): Market {
  checkDaily(history);
  const { bars, dividends } = rates
    ? converted(history, rates)
    : { bars: history.bars, dividends: dividendsOf(history) };
  if (rates && bars.days.length === 0)
    throw badInput("MIXED_CURRENCIES", phrase("backtest.noRates", { symbol: history.symbol, unit: history.currency }));
  return { symbol: history.symbol, bars, dividends, step, history, evaluator };
}

export const firstDayOf = ({ bars }: Pick<Market, "bars">): number => valueAt(bars.days, 0);
export const lastDayOf = ({ bars }: Pick<Market, "bars">): number => valueAt(bars.days, bars.days.length - 1);

/** A holiday week at one exchange is not a short history. */
const GRACE_DAYS = 10;

export const fallsShort = (market: Market, days: Int32Array): boolean =>
  firstDayOf(market) > valueAt(days, 0) + GRACE_DAYS || lastDayOf(market) < valueAt(days, days.length - 1) - GRACE_DAYS;

export const spanOf = (market: Market): Record<"symbol" | "first" | "last", string> => ({
  symbol: market.symbol,
  first: dayOf(firstDayOf(market)),
  last: dayOf(lastDayOf(market)),
});

/** The positions of a market's first bar in a period, and of the one after its last. */
export const rangeOf = ({ bars }: Market, days: Int32Array): [start: number, end: number] => [
  countThrough(bars, valueAt(days, 0) - 1),
  countThrough(bars, valueAt(days, days.length - 1)),
];

export const boundsOf = (from?: Day, to?: Day): Int32Array =>
  Int32Array.of(from ? dayNumber(from) : -(2 ** 30), to ? dayNumber(to) : 2 ** 30);

export const hasBarsIn = (market: Market, days: Int32Array): boolean =>
  market.bars.days.subarray(...rangeOf(market, days)).length >= 2;

export function requireBars(markets: Market[], days: Int32Array): void {
  const short = markets.find((market) => !hasBarsIn(market, days));
  if (short) throw badInput("TOO_FEW_BARS", phrase("backtest.tooFewBars", spanOf(short)));
}

/** Every day within some bounds on which any of the markets has a bar. */
export function periodOf(markets: Market[], bounds: Int32Array): Int32Array {
  const periods = markets
    .filter((market) => hasBarsIn(market, bounds))
    .map((market) => market.bars.days.subarray(...rangeOf(market, bounds)));
  if (periods.length === 0) requireBars(markets, bounds);
  if (periods.length === 1 && periods[0]) return periods[0];
  const first = Math.min(...periods.map((days) => valueAt(days, 0)));
  const last = Math.max(...periods.map((days) => valueAt(days, days.length - 1)));
  const hasBar = new Uint8Array(last - first + 1);
  for (const days of periods)
    for (let index = 0; index < days.length; index++) hasBar[valueAt(days, index) - first] = 1;
  const union: number[] = [];
  for (let day = first; day <= last; day++) if (hasBar[day - first]) union.push(day);
  return Int32Array.from(union);
}
