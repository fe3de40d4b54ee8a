import { symbolForName } from "../../domain/statement/securities.ts";
import type { Move, StatedFact, Statement } from "../../domain/statement/statement.ts";
import { phrase } from "../../domain/words/phrase.ts";

const itemsOf = ({ rows }: Statement): (StatedFact | Move)[] =>
  rows.flatMap(({ facts, move, cancels }) => [
    ...new Set([...facts, ...(cancels?.otherwise ?? []), ...(move ? [move] : [])]),
  ]);

/** Gives securities the tickers that the owner names, by symbol, number or name, and those that the file itself shows. */
export function rename(statement: Statement, symbols: Record<string, string>): void {
  const tickers = new Map(Object.entries({ ...statement.tickers, ...symbols }));
  if (tickers.size === 0) return;
  const items = itemsOf(statement);
  const asked = new Map(
    Object.keys(symbols).flatMap((key) => [[key, key] as const, [symbolForName(key), key] as const]),
  );
  const keys = new Map(asked);
  for (const item of items) {
    const key = "instrument" in item && item.instrument?.name && asked.get(symbolForName(item.instrument.name));
    if (key && !keys.has(item.symbol)) keys.set(item.symbol, key);
  }
  const unused = new Set(Object.keys(symbols));
  const renamed = (symbol: string): string => {
    const key = keys.get(symbol) ?? symbol;
    unused.delete(key);
    const ticker = tickers.get(key) ?? symbol;
    // The ticker that the file shows may be one that the owner renames in turn.
    return key in symbols ? ticker : (symbols[ticker] ?? ticker);
  };
  for (const asset of statement.assets) asset.symbol = renamed(asset.symbol);
  for (const item of items) {
    if ("into" in item && item.into) item.into = renamed(item.into);
    if ("parent" in item && item.parent) item.parent = renamed(item.parent);
    if (!("symbol" in item) || !item.symbol) continue;
    const old = item.symbol;
    item.symbol = renamed(old);
    // With a ticker it is a listed share or fund like any other.
    if (
      item.symbol !== old &&
      "instrument" in item &&
      /fund|other/.test(item.instrument?.kind ?? "") &&
      item.instrument?.multiplier === "1"
    )
      item.instrument = undefined;
  }
  if (unused.size > 0) statement.warnings.push(phrase("import.unusedSymbols", { symbols: [...unused] }));
}
