import type { Books } from "../../domain/ledger/books.ts";
import { type BookEntry, effectiveEntries } from "../../domain/ledger/entries.ts";
import { underLatestNames } from "../../domain/ledger/latest-names.ts";
import type { Position } from "../../domain/ledger/lots.ts";
import type { PriceHistory } from "../../domain/market/bars.ts";
import { countThrough, valueAt } from "../../domain/market/bars.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import type { Witness, WitnessOf } from "../../domain/market/holdings.ts";
import type { Asset } from "../../domain/settings/settings.ts";
import { dayNumber } from "../../domain/time.ts";
import type { Journal } from "../journal/journal.ts";

/** As a logarithm: fees and years of dividends move a cost less than this from its close, and a split more. */
const SAME_SHARES = 0.3;

/** A price file has a company's whole past under its latest ticker. */
async function bySymbol(journal: Journal, { positions }: Books): Promise<Map<string, Witness>> {
  const groups = new Map<string, BookEntry[]>();
  for (const entry of underLatestNames(effectiveEntries(await journal.entries())).entries) {
    if ("symbol" in entry && entry.symbol && !groups.get(entry.symbol)?.push(entry)) groups.set(entry.symbol, [entry]);
  }
  return new Map([...groups].map(([symbol, entries]) => [symbol, { entries, isHeld: symbol in positions }]));
}

/** Whether a holding plainly is in the same shares as its prices. A long journal then need not be read for `status`. */
function fits(position: Position | undefined, { bars, splits }: PriceHistory): boolean {
  const lot = position?.lots[0];
  if (!position || !lot) return true;
  const booked = position.splits.map(({ at }) => marketDay(at));
  if (booked.some((day) => dayNumber(day) >= valueAt(bars.days, bars.days.length - 1))) return false;
  if (splits.filter(({ day }) => day > marketDay(position.openedAt)).length > booked.length) return false;
  const close = valueAt(bars.close, countThrough(bars, dayNumber(lot.day)) - 1);
  return Math.abs(Math.log(Number(lot.cost) / Number(lot.quantity) / close)) < SAME_SHARES;
}

/** What the books saw of each symbol's prices. An asset in a unit of its own was not traded at the feed's. */
export function witnesses(journal: Journal, assets: Record<string, Asset>): WitnessOf {
  let known: { seq: number; bySymbol: Promise<Map<string, Witness>> } | undefined;
  return async (history, at, need) => {
    const { symbol } = history;
    const { proxy, unit, premium } = assets[symbol] ?? {};
    if (proxy || unit || premium) return undefined;
    const { seq, books } = await journal.read();
    if (need === "latest" && at >= books.through && fits(books.positions[symbol], history)) return undefined;
    if (known?.seq !== seq) known = { seq, bySymbol: bySymbol(journal, books) };
    return (await known.bySymbol).get(symbol);
  };
}
