import { isCusip } from "../../domain/statement/securities.ts";
import type { StatementRow } from "../../domain/statement/statement.ts";
import type { Reading } from "./reading.ts";

/** A broker marks the name of shares that are gone, as in "ACME INC XXXMANDATORY MERGER". */
const bare = (name: string): string => name.replace(/\s*XXX.*/, "").toUpperCase();

/** Shares that no longer trade go by their CUSIP. A file that also has their purchase shows their ticker, by their name. */
export function tickerWatch(): { see(row: StatementRow, reading: Reading): void; found(): Record<string, string> } {
  const tickers = new Map<string, string | null>();
  const numbered = new Map<string, string>();
  return {
    see({ move }, { fields: { name }, symbol, kind }) {
      if (!name || !symbol) return;
      if (move && isCusip(symbol) && move.instrument?.kind !== "bond") numbered.set(symbol, name);
      else if (kind === "buy" && tickers.get(name) !== symbol) tickers.set(name, tickers.has(name) ? null : symbol);
    },
    found: () =>
      Object.fromEntries(
        [...numbered].flatMap(([number, name]) => {
          const [ticker, other] = [...tickers].flatMap(([each, symbol]) => (bare(each) === bare(name) ? [symbol] : []));
          return ticker && other === undefined && !isCusip(ticker) ? [[number, ticker]] : [];
        }),
      ),
  };
}
