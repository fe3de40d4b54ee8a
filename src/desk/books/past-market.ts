import { DeskError } from "../../domain/errors.ts";
import { symbolsOf } from "../../domain/ledger/books.ts";
import { unlistedSymbols } from "../../domain/ledger/daily-closes.ts";
import type { BookEntry } from "../../domain/ledger/entries.ts";
import { dayOfEntry } from "../../domain/ledger/entries.ts";
import type { underLatestNames } from "../../domain/ledger/latest-names.ts";
import type { Mark, PastMarket } from "../../domain/ledger/past-holding.ts";
import { countThrough, type PriceHistory, valueAt } from "../../domain/market/bars.ts";
import { isStale } from "../../domain/market/calendar.ts";
import { notesSince, textsOfNotes } from "../../domain/market/history.ts";
import { isSameAction, valueOfRatio } from "../../domain/market/splits.ts";
import { totalReturn } from "../../domain/market/total-return.ts";
import type { Currency } from "../../domain/money/currency.ts";
import { type Day, dayNumber, dayOf } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";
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
    return value ? { day: dayNumber(dayOfEntry(entry)), value } : [];
  });
  return (day) => marks.findLast((mark) => mark.day <= day)?.value ?? Number.NaN;
}

/** A broker's bars are adjusted for splits that it does not name, and the books know those of a holding. */
const bookedSplits = (entries: readonly BookEntry[], symbol: string): PriceHistory["splits"] =>
  entries.flatMap((entry) =>
    entry.type === "split" && entry.symbol === symbol ? { day: dayOfEntry(entry), to: entry.to, from: entry.from } : [],
  );

/**
 * A history's closes as they traded, in the base currency. A split counts from the day that the books took it, which
 * may be a few from the feed's, so that the price and the quantity change together.
 */
function feedOf(
  { bars, splits, currency }: PriceHistory,
  booked: Day[],
  rate: PastMarket["rate"],
): (day: number) => Mark | null {
  const factors = splits.map((split) => {
    const distance = (day: Day): number => Math.abs(dayNumber(day) - dayNumber(split.day));
    const [nearest = split.day] = booked
      .filter((day) => isSameAction(split.day, day))
      .sort((a, b) => distance(a) - distance(b));
    return { day: dayNumber(nearest), factor: valueOfRatio(split) };
  });
  return (day) => {
    const last = countThrough(bars, day) - 1;
    if (last < 0) return null;
    let value = valueAt(bars.close, last) * rate(currency, day);
    for (const split of factors) if (split.day > day) value *= split.factor;
    return { day: valueAt(bars.days, last), value };
  };
}

/** Past prices and rates for all that the entries name, and the benchmark's worth on each day. */
export async function readPastMarket(
  desk: Desk,
  { entries, former }: ReturnType<typeof underLatestNames>,
  benchmarkSymbol: string | null,
): Promise<
  PastMarket & { benchmark(day: number): number; benchmarkEnded: Day | null; unfed: string[]; notes: Text[] }
> {
  const { prices, clock, settings } = desk;
  const held = new Set<string>();
  const currencies = new Set<Currency>();
  for (const entry of entries) {
    if ("quantity" in entry || "into" in entry) for (const symbol of symbolsOf(entry)) held.add(symbol);
    if ("currency" in entry) currencies.add(entry.currency);
    if ("toCurrency" in entry) currencies.add(entry.toCurrency);
    if ("converted" in entry && entry.converted) currencies.add(entry.converted.currency);
  }
  for (const symbol of unlistedSymbols(entries)) held.delete(symbol);
  // A feed lists each of these as a split.
  const actions = entries.filter(
    (entry) => entry.type === "split" || entry.type === "stock-dividend" || entry.type === "spin-off",
  );
  const namesOf = (symbol: string): string[] => [symbol, ...(former.get(symbol) ?? [])];
  const refusals: Text[] = [];
  const found = await Promise.all(
    [...new Set([...[...held].flatMap(namesOf), ...(benchmarkSymbol ? [benchmarkSymbol] : [])])].map((symbol) =>
      prices.history(symbol, clock.now()).catch((error: unknown) => {
        if (error instanceof DeskError && error.code !== "UNKNOWN_SYMBOL") refusals.push(error.said);
        return null;
      }),
    ),
  );
  const withSplits = (history: PriceHistory): PriceHistory =>
    desk.custodian && history.splits.length === 0
      ? { ...history, splits: bookedSplits(actions, history.symbol) }
      : history;
  const histories = new Map(
    found.flatMap((history) => (history ? [[history.symbol, withSplits(history)] as const] : [])),
  );
  for (const { currency } of histories.values()) currencies.add(currency);
  const rates = new Map<Currency, (day: number) => number>();
  for (const currency of currencies) {
    const fed = await rateSeries(prices, currency, settings.currency, clock.now());
    let booked: ((day: number) => number) | undefined;
    rates.set(currency, (day) => {
      const rate = fed?.(day);
      if (rate) return rate;
      booked ??= bookedRates(entries, currency, settings.currency);
      return booked(day);
    });
  }
  const rate: PastMarket["rate"] = (currency, day) => rates.get(currency)?.(day) ?? Number.NaN;
  const firstDay = dayOfEntry(entries.find((entry) => "symbol" in entry) ?? { effectiveAt: clock.now() });
  const index = histories.get(benchmarkSymbol ?? "");
  const indexValues = index && totalReturn(index);
  const lastDay = index?.bars.days.at(-1);
  const ended = lastDay === undefined ? null : dayOf(lastDay);
  return {
    rate,
    notes: [
      ...refusals,
      ...textsOfNotes([...histories.values()].map((history) => ({ notes: notesSince(history, firstDay) }))),
    ],
    benchmarkEnded: index && ended && isStale(ended, index.calendar, clock.now()) ? ended : null,
    unfed: [...held].filter((symbol) => !namesOf(symbol).some((name) => histories.has(name))),
    isWatchOnly: (symbol) => settings.assets[symbol]?.watchOnly ?? false,
    benchmark: (day) =>
      index && indexValues
        ? valueAt(indexValues, countThrough(index.bars, day) - 1) * rate(index.currency, day)
        : Number.NaN,
    feed(symbol) {
      // A feed files a company's whole past under its new ticker, and may give the old one to another.
      const feeds = (held.has(symbol) ? namesOf(symbol) : [])
        .flatMap((name) => histories.get(name) ?? [])
        .map((history) =>
          feedOf(
            history,
            actions.flatMap((entry) => (entry.symbol === symbol ? dayOfEntry(entry) : [])),
            rate,
          ),
        );
      return feeds.reduce(
        (later, earlier) => (day) => later(day) ?? earlier(day),
        () => null,
      );
    },
  };
}
