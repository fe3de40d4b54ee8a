import { symbolsOf } from "../../domain/ledger/books.ts";
import { dailyCloses } from "../../domain/ledger/daily-closes.ts";
import type { BookEntry } from "../../domain/ledger/entries.ts";
import { dayOfEntry } from "../../domain/ledger/entries.ts";
import { underLatestNames } from "../../domain/ledger/latest-names.ts";
import { linkedSymbols } from "../../domain/ledger/refold.ts";
import { toCents } from "../../domain/money/currency.ts";
import { type Maybe, total } from "../../domain/money/unknown.ts";
import { type Day, dayNumber } from "../../domain/time.ts";
import type { AccountView } from "../account/read-account.ts";
import { readPastMarket } from "../books/past-market.ts";
import type { Desk } from "../desk.ts";

const MOVERS = 3;

export interface Moves {
  /** What the holdings made since the close of a day, in the base currency, with their income and fees. */
  gain: Maybe;
  movers: { symbol: string; gain: Maybe; change: number | null }[];
}

/** As `performance --from` counts it, but only for what was held since then, so that no other prices are fetched. */
export async function movesSince(
  desk: Desk,
  { account, valuation }: AccountView,
  books: BookEntry[],
  since: Day,
): Promise<Moves> {
  const { entries: all, former } = underLatestNames(books);
  const values = new Map(valuation.positions.map((held) => [held.symbol, Number(held.baseValue ?? Number.NaN)]));
  const recent = all.slice(all.findLastIndex((entry) => dayOfEntry(entry) < since) + 1).flatMap(symbolsOf);
  const held = linkedSymbols([...values.keys(), ...recent], all);
  const entries = all.filter((entry) => symbolsOf(entry).some((symbol) => held.has(symbol)));
  if (entries.length === 0 || since >= account.day) return { gain: "0", movers: [] };
  const market = await readPastMarket(desk, { entries, former }, null);
  const today = dayNumber(account.day);
  const period = { opened: today, from: dayNumber(since), today };
  const moves = dailyCloses(entries, market, period, (symbol) => values.get(symbol) ?? 0)
    .holdings.toSorted((a, b) => Math.abs(b.profit || 0) - Math.abs(a.profit || 0))
    .map(({ symbol, profit, growth }) => ({
      symbol,
      gain: Number.isFinite(profit) ? toCents(profit, account.currency).toString() : null,
      change: Number.isFinite(growth) ? growth - 1 : null,
    }));
  return {
    gain: total(moves.map(({ gain }) => gain)),
    movers: moves.filter(({ gain }) => Number(gain) !== 0).slice(0, MOVERS),
  };
}
