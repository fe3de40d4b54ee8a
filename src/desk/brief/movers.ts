import { symbolsOf } from "../../domain/ledger/books.ts";
import { dailyCloses } from "../../domain/ledger/daily-closes.ts";
import type { BookEntry, BookEntryOf } from "../../domain/ledger/entries.ts";
import { dayOfEntry } from "../../domain/ledger/entries.ts";
import { underLatestNames } from "../../domain/ledger/latest-names.ts";
import { linkedSymbols } from "../../domain/ledger/refold.ts";
import { toCents } from "../../domain/money/currency.ts";
import { type Decimal, ZERO } from "../../domain/money/decimal.ts";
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

/** The same shares and last prices in fewer entries: each run of a symbol's plain trades becomes one. */
function netted(entries: BookEntry[]): BookEntry[] {
  const kept: (BookEntry | null)[] = [];
  const runs = new Map<string, { place: number; net: Decimal; last: BookEntryOf<"trade"> }>();
  function end(symbol: string): void {
    const run = runs.get(symbol);
    if (run) kept[run.place] = { ...run.last, side: "buy", quantity: run.net.toString() };
    runs.delete(symbol);
  }
  for (const entry of entries) {
    if (entry.type === "income" || entry.type === "fee") continue;
    if (entry.type === "trade" && !entry.instrument && !entry.short) {
      const before = runs.get(entry.symbol)?.net ?? ZERO;
      const net = entry.side === "buy" ? before.plus(entry.quantity) : before.minus(entry.quantity);
      // A sale of more than was held leaves none, so only sales that the run itself covers are netted.
      if (!net.isNegative()) {
        runs.set(entry.symbol, { place: kept.push(null) - 1, net, last: entry });
        continue;
      }
    }
    for (const symbol of symbolsOf(entry)) end(symbol);
    kept.push(entry);
  }
  for (const symbol of [...runs.keys()]) end(symbol);
  return kept.filter((entry) => entry !== null);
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
  const earlier = all.findLastIndex((entry) => dayOfEntry(entry) < since) + 1;
  const recent = all.slice(earlier);
  const held = linkedSymbols([...values.keys(), ...recent.flatMap(symbolsOf)], all);
  const isHeld = (entry: BookEntry): boolean => "symbol" in entry && held.has(entry.symbol ?? "");
  const entries = [...netted(all.slice(0, earlier).filter(isHeld)), ...recent.filter(isHeld)];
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
