import type { Mark, PastMarket } from "../../domain/ledger/daily-closes.ts";
import type { BookEntry } from "../../domain/ledger/entries.ts";
import { countThrough, type PriceHistory, valueAt } from "../../domain/market/bars.ts";
import { isStale, marketDay } from "../../domain/market/calendar.ts";
import { splitFactorSince } from "../../domain/market/splits.ts";
import { totalReturn } from "../../domain/market/total-return.ts";
import type { Currency } from "../../domain/money/currency.ts";
import { type Day, dayNumber, dayOf } from "../../domain/time.ts";
import type { Desk } from "../desk.ts";
import { rateSeries } from "../market/asset-prices.ts";
import { pairSymbols } from "../market/rates.ts";

/** The rates that entries witness, for a currency that no feed covers. */
function bookedRates(entries: readonly BookEntry[], currency: Currency, base: Currency): (day: number) => number {
  const pairs = pairSymbols(currency, base);
  const marks = entries.flatMap((entry): Mark | [] => {
    const pair = entry.type === "price" && pairs.find(({ symbol }) => symbol === entry.symbol);
    const value = pair
      ? Number(entry.price) ** (pair.inverse ? -1 : 1)
      : "rate" in entry && entry.currency === currency && Number(entry.rate);
    return value ? { day: dayNumber(marketDay(entry.effectiveAt)), value } : [];
  });
  return (day) => marks.findLast((mark) => mark.day <= day)?.value ?? Number.NaN;
}

/** A broker's bars are adjusted for splits that it does not name, and the books know those of a holding. */
const bookedSplits = (entries: readonly BookEntry[], symbol: string): PriceHistory["splits"] =>
  entries.flatMap((entry) =>
    entry.type === "split" && entry.symbol === symbol
      ? { day: marketDay(entry.effectiveAt), to: entry.to, from: entry.from }
      : [],
  );

/** Past prices and rates for all that the entries name, and the benchmark's worth on each day. */
export async function readPastMarket(
  desk: Desk,
  entries: readonly BookEntry[],
  benchmarkSymbol: string,
): Promise<PastMarket & { benchmark(day: number): number; benchmarkEnded: Day | null; unfed: string[] }> {
  const { prices, clock, settings } = desk;
  const held = new Set(
    entries.flatMap((entry) => (entry.type === "trade" || entry.type === "opening" ? entry.symbol : [])),
  );
  const found = await Promise.all(
    [...new Set([...held, benchmarkSymbol])].map((symbol) => prices.history(symbol, clock.now()).catch(() => null)),
  );
  const withSplits = (history: PriceHistory): PriceHistory =>
    desk.custodian && history.splits.length === 0
      ? { ...history, splits: bookedSplits(entries, history.symbol) }
      : history;
  const histories = new Map(
    found.flatMap((history) => (history ? [[history.symbol, withSplits(history)] as const] : [])),
  );
  const currencies = new Set(
    [...histories.values(), ...entries].flatMap((item) => [
      "currency" in item && item.currency,
      "toCurrency" in item && item.toCurrency,
    ]),
  );
  const rates = new Map<Currency, (day: number) => number>();
  for (const currency of currencies) {
    if (!currency) continue;
    const [fed, booked] = [
      await rateSeries(prices, currency, settings.currency, clock.now()),
      bookedRates(entries, currency, settings.currency),
    ];
    rates.set(currency, (day) => fed?.(day) || booked(day));
  }
  const rate: PastMarket["rate"] = (currency, day) => rates.get(currency)?.(day) ?? Number.NaN;
  const index = histories.get(benchmarkSymbol);
  const indexValues = index && totalReturn(index);
  const lastDay = index?.bars.days.at(-1);
  const ended = lastDay === undefined ? null : dayOf(lastDay);
  return {
    rate,
    benchmarkEnded: index && ended && isStale(ended, index.calendar, clock.now()) ? ended : null,
    unfed: [...held].filter((symbol) => !histories.has(symbol)),
    isWatchOnly: (symbol) => settings.assets[symbol]?.watchOnly ?? false,
    benchmark: (day) =>
      index && indexValues
        ? valueAt(indexValues, countThrough(index.bars, day) - 1) * rate(index.currency, day)
        : Number.NaN,
    feed(symbol, day) {
      const history = histories.get(symbol);
      const last = history ? countThrough(history.bars, day) - 1 : -1;
      if (!history || last < 0) return null;
      const laterSplits = history.splits.length > 0 ? splitFactorSince(history.splits, dayOf(day)) : 1;
      return {
        day: valueAt(history.bars.days, last),
        value: valueAt(history.bars.close, last) * laterSplits * rate(history.currency, day),
      };
    },
  };
}
