import { type BookEntry, effectiveEntries } from "../../domain/ledger/entries.ts";
import type { EntriesOf } from "../../domain/market/holdings.ts";
import type { Asset } from "../../domain/settings/settings.ts";
import type { Journal } from "../journal/journal.ts";

async function bySymbol(journal: Journal): Promise<Map<string, BookEntry[]>> {
  const groups = new Map<string, BookEntry[]>();
  for (const entry of effectiveEntries(await journal.entries())) {
    if ("symbol" in entry && entry.symbol && !groups.get(entry.symbol)?.push(entry)) groups.set(entry.symbol, [entry]);
  }
  return groups;
}

/** What the books witness of each symbol's prices. An asset in a unit of its own was not traded at the feed's. */
export function symbolEntries(journal: Journal, assets: Record<string, Asset>): EntriesOf {
  let known: { seq: number; groups: ReturnType<typeof bySymbol> } | undefined;
  return async (symbol) => {
    const { proxy, unit, premium } = assets[symbol] ?? {};
    if (proxy || unit || premium) return undefined;
    const { seq } = await journal.read();
    if (known?.seq !== seq) known = { seq, groups: bySymbol(journal) };
    return (await known.groups).get(symbol);
  };
}
