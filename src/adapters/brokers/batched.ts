import { theirSymbol } from "./us-symbols.ts";

/**
 * Gathers the symbols that are asked for together, and fetches them `size` at a time. Null is a symbol not found.
 * A batch whose error `mayBeOneSymbol` is asked for again singly, so that one odd symbol costs no other its data.
 */
export function batched<Row extends { symbol: string }>(
  size: number,
  fetchRows: (symbols: string[]) => Promise<Row[]>,
  mayBeOneSymbol: (error: unknown) => boolean,
): (symbol: string) => Promise<Row | null> {
  let open: { symbols: Set<string>; rows: Promise<Row[]> } | undefined;
  return async (asked) => {
    if (!open || open.symbols.size >= size) {
      const symbols = new Set<string>();
      const rows = new Promise(setImmediate).then(() => {
        if (open?.symbols === symbols) open = undefined;
        return fetchRows([...symbols]);
      });
      open = { symbols, rows };
    }
    const symbol = theirSymbol(asked);
    const together = open.symbols.add(symbol);
    const rows = await open.rows.catch((error: unknown) =>
      together.size > 1 && mayBeOneSymbol(error) ? fetchRows([symbol]) : Promise.reject(error),
    );
    return rows.find((row) => row.symbol === symbol) ?? null;
  };
}
