import { badInput } from "../errors.ts";
import type { PriceNote } from "../market/bars.ts";
import { type Bars, countThrough, type PriceHistory, valueAt } from "../market/bars.ts";
import { dividendColumn } from "../market/total-return.ts";
import type { Currency } from "../money/currency.ts";
import type { DecimalText } from "../money/decimal.ts";
import type { Caps, Target } from "../settings/rules.ts";
import { type Evaluator, evaluatorOf } from "../strategy/evaluate.ts";
import { type Day, dayNumber, dayOf } from "../time.ts";
import { phrase } from "../words/phrase.ts";

/** One symbol's whole history. Bars before the tested period only warm the indicators. */
export interface Market {
  symbol: string;
  bars: Bars;
  /** Per split-adjusted share, on each ex-date's bar. Null where the source gives none. */
  dividends: Float64Array | null;
  notes: PriceNote[];
  evaluator: Evaluator;
}

/** What a backtest assumes. */
export interface Terms {
  currency: Currency;
  cash: DecimalText;
  slippageBps: number;
  /** For each order. */
  commission: DecimalText;
  /** Null skips the whole rulebook. */
  caps: Caps | null;
  targets: Target[];
}

/** Weekly bars counted as days would show five times the annual return. */
function checkDaily({ symbol, bars: { days } }: PriceHistory): void {
  if (days.length > 5 && !days.some((day, index) => days[index + 1] === day + 1))
    throw badInput("NOT_DAILY", phrase("market.notDaily", { symbol }));
}

export const marketsOf = (histories: PriceHistory[]): Market[] =>
  histories.map((history) => {
    checkDaily(history);
    const { symbol, bars, notes = [] } = history;
    return {
      symbol,
      bars,
      notes,
      dividends: history.dividends.length > 0 ? dividendColumn(history) : null,
      evaluator: evaluatorOf(history, histories),
    };
  });

/** The positions of a market's first bar in a period, and of the one after its last. */
export const rangeOf = ({ bars }: Market, days: Int32Array): [start: number, end: number] => [
  countThrough(bars, valueAt(days, 0) - 1),
  countThrough(bars, valueAt(days, days.length - 1)),
];

/** Every day from `from` through `to` on which any of the markets has a bar. */
export function periodOf(markets: Market[], from?: Day, to?: Day): Int32Array {
  const bounds = Int32Array.of(from ? dayNumber(from) : -(2 ** 30), to ? dayNumber(to) : 2 ** 30);
  const periods = markets.map((market) => {
    const all = market.bars.days;
    const inside = all.subarray(...rangeOf(market, bounds));
    if (inside.length < 2) {
      const [first, last] = [dayOf(valueAt(all, 0)), dayOf(valueAt(all, all.length - 1))];
      throw badInput("TOO_FEW_BARS", phrase("market.tooFewBars", { symbol: market.symbol, first, last }));
    }
    return inside;
  });
  const first = Math.min(...periods.map((days) => valueAt(days, 0)));
  const last = Math.max(...periods.map((days) => valueAt(days, days.length - 1)));
  const hasBar = new Uint8Array(last - first + 1);
  for (const days of periods)
    for (let index = 0; index < days.length; index++) hasBar[valueAt(days, index) - first] = 1;
  const union: number[] = [];
  for (let day = first; day <= last; day++) if (hasBar[day - first]) union.push(day);
  return Int32Array.from(union);
}
