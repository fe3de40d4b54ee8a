import type { BookEntry } from "./entries.ts";

/** The entries with each holding under the ticker that it has now, and the tickers that each had before. */
export function underLatestNames(entries: readonly BookEntry[]): {
  entries: BookEntry[];
  former: Map<string, string[]>;
} {
  const later = new Map<string, { name: string; listed: boolean }>();
  const former = new Map<string, string[]>();
  const named: BookEntry[] = [];
  for (const entry of entries.toReversed()) {
    if (entry.type === "rename") {
      const { name, listed } = later.get(entry.into) ?? { name: entry.into, listed: false };
      later.set(entry.symbol, { name, listed: listed || entry.listed === true });
      former.set(name, [...(former.get(name) ?? []), entry.symbol]);
      continue;
    }
    const symbol = "symbol" in entry && entry.symbol ? later.get(entry.symbol) : undefined;
    const into = "into" in entry && entry.into ? later.get(entry.into) : undefined;
    const changes = (symbol || into) && {
      ...(symbol && { symbol: symbol.name }),
      ...(symbol?.listed && { instrument: undefined }),
      ...(into && { into: into.name }),
    };
    named.push(changes ? { ...entry, ...changes } : entry);
  }
  return { entries: named.reverse(), former };
}
