import type { Books } from "../../domain/ledger/books.ts";
import { type BookEntry, effectiveEntries } from "../../domain/ledger/entries.ts";
import { underLatestNames } from "../../domain/ledger/latest-names.ts";
import type { Witness, WitnessOf } from "../../domain/market/holdings.ts";
import type { Asset } from "../../domain/settings/settings.ts";
import type { Journal } from "../journal/journal.ts";

/** A price file has a company's whole past under its latest ticker. */
async function bySymbol(journal: Journal, { positions }: Books): Promise<Map<string, Witness>> {
  const groups = new Map<string, BookEntry[]>();
  for (const entry of underLatestNames(effectiveEntries(await journal.entries())).entries) {
    if ("symbol" in entry && entry.symbol && !groups.get(entry.symbol)?.push(entry)) groups.set(entry.symbol, [entry]);
  }
  return new Map([...groups].map(([symbol, entries]) => [symbol, { entries, isHeld: symbol in positions }]));
}

/** What the books saw of each symbol's prices. An asset in a unit of its own was not traded at the feed's. */
export function witnesses(journal: Journal, assets: Record<string, Asset>): WitnessOf {
  let known: { seq: number; bySymbol: Promise<Map<string, Witness>> } | undefined;
  return async (symbol) => {
    const { proxy, unit, premium } = assets[symbol] ?? {};
    if (proxy || unit || premium) return undefined;
    const { seq, books } = await journal.read();
    if (known?.seq !== seq) known = { seq, bySymbol: bySymbol(journal, books) };
    return (await known.bySymbol).get(symbol);
  };
}
