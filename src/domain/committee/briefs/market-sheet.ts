import { type PriceHistory, valueAt } from "../../market/bars.ts";
import { isStale, marketDay } from "../../market/calendar.ts";
import { type FactRow, factsOf } from "../../market/fact.ts";
import { percentileAt } from "../../market/regime.ts";
import { mean } from "../../market/statistics.ts";
import type { Currency } from "../../money/currency.ts";
import { dayNumber, dayOf, type Instant } from "../../time.ts";
import type { Text } from "../../words/phrase.ts";
import { phrase } from "../../words/phrase.ts";
import type { Sheet } from "./dossier.ts";

const back = (close: Float64Array, bars: number): number => valueAt(close, close.length - 1 - bars);
const change = (close: Float64Array): number => back(close, 0) / back(close, 30) - 1;

interface Series {
  name: Text;
  rows(close: Float64Array): FactRow[];
}

/** A rank among fewer closes than this says little. */
const RANK_BARS = 120;

const SERIES: Record<string, Series> = {
  "^VIX": {
    name: "VIX",
    rows: (close) => [
      ["vix", "VIX", back(close, 0), "points"],
      [
        "vix.percentile",
        "VIX's rank among two years of closes",
        close.length < RANK_BARS ? null : percentileAt(close, close.length - 1),
        "share",
      ],
    ],
  },
  "^TNX": {
    name: phrase("series.yield"),
    rows: (close) => [
      ["yield", "10-year yield", back(close, 0) / 100, "share"],
      ["yield.change", "Its change over 30 bars, in points", back(close, 0) - back(close, 30), "points"],
    ],
  },
  SPY: {
    name: phrase("series.index"),
    rows: (close) => [
      ["index.change", "S&P 500 over 30 bars", change(close), "change"],
      [
        "index.vsAverage",
        "S&P 500 from its 200-day average",
        close.length < 200 ? null : back(close, 0) / mean(close.subarray(-200)) - 1,
        "change",
      ],
    ],
  },
  "DX-Y.NYB": {
    name: phrase("series.dollar"),
    rows: (close) => [["dollar.change", "Dollar index over 30 bars", change(close), "change"]],
  },
  "EURUSD=X": {
    name: phrase("series.euro"),
    rows: (close) => [["euro.change", "Euro against the dollar over 30 bars", change(close), "change"]],
  },
};

export const MARKET_SYMBOLS = Object.keys(SERIES);

/** The backdrop, from whichever of `MARKET_SYMBOLS` could be read. A series that has stopped is left out. */
export function marketSheet(histories: PriceHistory[], at: Instant): Sheet {
  const sheet: Sheet = { facts: [], gaps: [] };
  for (const [symbol, { name, rows }] of Object.entries(SERIES)) {
    const bars = histories.find((history) => history.symbol === symbol)?.bars;
    const isCurrent = bars && !isStale(dayOf(valueAt(bars.days, bars.days.length - 1)), "weekdays", at);
    if (isCurrent) sheet.facts.push(...factsOf(at, "USD", rows(bars.close)));
    else sheet.gaps.push(phrase(bars ? "gap.stale" : "gap.missing", { name }));
  }
  return sheet;
}

/** A dollar's worth in the yuan, and in the base currency, on each day number. Null where no source has it. */
export type DollarRates = Map<Currency, ((day: number) => number) | null>;

export function rateSheet(rates: DollarRates, at: Instant): Sheet {
  const today = dayNumber(marketDay(at));
  const sheet: Sheet = { facts: [], gaps: [] };
  for (const [currency, rateOn] of rates) {
    const rate = rateOn?.(today) ?? Number.NaN;
    const rows: FactRow[] = [
      [`rate.${currency}`, `${currency} to the dollar`, rate, "points"],
      [`rate.${currency}.change`, "Its change over 6 weeks", rate / (rateOn?.(today - 42) ?? Number.NaN) - 1, "change"],
    ];
    sheet.facts.push(...factsOf(at, currency, rows));
    if (Number.isNaN(rate)) sheet.gaps.push(phrase("gap.missing", { name: phrase("series.rate", { currency }) }));
  }
  return sheet;
}
