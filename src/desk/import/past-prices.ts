import { DeskError } from "../../domain/errors.ts";
import { countThrough, type PriceHistory, valueAt } from "../../domain/market/bars.ts";
import { asOfInstant } from "../../domain/market/calendar.ts";
import { valueOfRatio } from "../../domain/market/splits.ts";
import type { Currency } from "../../domain/money/currency.ts";
import { priceOf } from "../../domain/money/decimal.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import { daysApart, EVENT_DAYS, type PastPrices } from "../../domain/statement/scene.ts";
import type { StatedFact, StatementRow } from "../../domain/statement/statement.ts";
import { type Day, dayNumber, dayOf } from "../../domain/time.ts";
import type { Desk } from "../desk.ts";
import { rateSeries } from "../market/asset-prices.ts";
import { findRate } from "../market/rates.ts";

/** Each symbol's prices, or why there are none. */
export type Histories = Map<string, PriceHistory | DeskError>;

const WEEK = 7;

export async function readHistories({ prices, clock }: Desk, symbols: Iterable<string>): Promise<Histories> {
  const read = (symbol: string): Promise<PriceHistory | DeskError> =>
    prices.history(symbol, clock.now()).catch((error: unknown) => {
      if (error instanceof DeskError) return error;
      throw error;
    });
  return new Map(await Promise.all([...symbols].map(async (symbol) => [symbol, await read(symbol)] as const)));
}

/** The listed shares that rows trade or change. A spin-off that names no parent may be of anything held. */
export async function symbolsToPrice({ journal }: Desk, rows: StatementRow[]): Promise<Set<string>> {
  const symbols = new Set<string>();
  for (const { facts, move } of rows) {
    for (const item of move ? [move] : facts) {
      if (!("quantity" in item || "into" in item) || ("instrument" in item && item.instrument)) continue;
      symbols.add(item.symbol);
      const other = "into" in item ? item.into : "parent" in item && item.parent;
      if (other) symbols.add(other);
    }
  }
  if (rows.some(({ move }) => move?.cause === "spin-off" || move?.called === "dividend"))
    for (const { symbol, instrument } of Object.values((await journal.read()).books.positions))
      if (!instrument) symbols.add(symbol);
  return symbols;
}

/** Cost is counted at the rate of the day it was paid. */
export const rateDay = (fact: StatedFact, day: Day): Day => (fact.type === "opening" && fact.acquired) || day;

/** The rates that rows will need: one history for each currency, and where that has none, what the owner recorded. */
async function ratesFor(desk: Desk, rows: StatementRow[], quoted: Currency[]): Promise<PastPrices["rate"]> {
  const base = desk.settings.currency;
  const { recordedPrices, positions } = (await desk.journal.read()).books;
  const wanted = new Map(quoted.map((currency) => [currency, new Set<Day>()]));
  const want = (currency: Currency, day: Day): void => {
    if (currency !== base) wanted.set(currency, (wanted.get(currency) ?? new Set<Day>()).add(day));
  };
  const actionDays = new Set<Day>();
  for (const { day, facts, move } of rows) {
    for (const fact of facts) if ("rate" in fact) want(fact.currency, rateDay(fact, day));
    if (move) want(move.currency, day);
    if (move || facts[0]?.type === "return-of-capital") actionDays.add(day);
  }
  // An action is booked in the currency of its holding, which its row may not name.
  for (const currency of new Set([...wanted.keys(), ...Object.values(positions).map((held) => held.currency)]))
    for (const day of actionDays) want(currency, day);
  const series = new Map<Currency, ((day: number) => number) | null>();
  const rates = new Map<string, Maybe>();
  for (const [currency, days] of wanted) {
    const fed = await rateSeries(desk.prices, currency, base, desk.clock.now());
    series.set(currency, fed);
    for (const day of days) {
      if ((fed?.(dayNumber(day)) ?? 0) > 0) continue;
      const recorded = async (symbol: string): Promise<{ price: string; day: Day } | null> => {
        const price = recordedPrices[symbol];
        return price && price.day <= day ? price : null;
      };
      const rate = await findRate(recorded, currency, base, asOfInstant(day));
      rates.set(currency + day, rate && !rate.stale ? rate.value : null);
    }
  }
  return (currency, day) => {
    if (currency === base) return "1";
    if (!rates.has(currency + day)) {
      const fed = series.get(currency)?.(dayNumber(day)) ?? 0;
      rates.set(currency + day, fed > 0 ? priceOf(fed).toString() : null);
    }
    return rates.get(currency + day) ?? null;
  };
}

/** What turns a history's prices into those that traded on `day`. */
const laterSplits = ({ splits }: PriceHistory, day: Day): number =>
  splits.reduce((factor, split) => (split.day > day ? factor * valueOfRatio(split) : factor), 1);

/** The close as it traded on `day`, or on the next session, or else the last within the week before. */
export function closeNear(history: PriceHistory, day: Day): number {
  const { bars } = history;
  const number = dayNumber(day);
  const next = countThrough(bars, number - 1);
  const index = valueAt(bars.days, next) - number <= WEEK ? next : next - 1;
  return Math.abs(valueAt(bars.days, index) - number) <= WEEK
    ? valueAt(bars.close, index) * laterSplits(history, day)
    : Number.NaN;
}

function fallNear(history: PriceHistory, day: Day): ReturnType<PastPrices["fall"]> {
  const { bars, splits } = history;
  // A feed may list the spin-off as a split, and so hide the fall.
  const hidden = splits.find((split) => daysApart(split.day, day) <= WEEK);
  if (hidden) return { size: closeNear(history, hidden.day) * (valueOfRatio(hidden) - 1), day: hidden.day };
  const first = Math.max(1, countThrough(bars, dayNumber(day) - WEEK));
  const closes = bars.close.subarray(first, countThrough(bars, dayNumber(day) + 3));
  const falls = Array.from(closes, (close, at) => valueAt(bars.close, first + at - 1) - close);
  if (falls.length === 0) return { size: Number.NaN, day };
  const most = Math.max(...falls);
  return { size: most * laterSplits(history, day), day: dayOf(valueAt(bars.days, first + falls.indexOf(most))) };
}

/** All that placing the rows asks of the market, fetched before the lock is taken. */
export async function readPastPrices(desk: Desk, rows: StatementRow[], histories: Histories): Promise<PastPrices> {
  const known = new Map(
    [...histories].flatMap(([symbol, found]) => (found instanceof DeskError ? [] : [[symbol, found] as const])),
  );
  const rate = await ratesFor(
    desk,
    rows,
    [...known.values()].map(({ currency }) => currency),
  );
  const inCurrency = (price: number, { currency: quoted }: PriceHistory, day: Day, currency: Currency): number =>
    quoted === currency || Number.isNaN(price)
      ? price
      : (price * Number(rate(quoted, day) ?? Number.NaN)) / Number(rate(currency, day) ?? Number.NaN);
  return {
    rate,
    close(symbol, day, currency) {
      const history = known.get(symbol);
      return history ? inCurrency(closeNear(history, day), history, day, currency) : Number.NaN;
    },
    fall(symbol, day, currency) {
      const history = known.get(symbol);
      if (!history) return { size: Number.NaN, day };
      const fall = fallNear(history, day);
      return { ...fall, size: inCurrency(fall.size, history, day, currency) };
    },
    splitNear: (symbol, day) => known.get(symbol)?.splits.find((split) => daysApart(split.day, day) <= EVENT_DAYS),
  };
}
