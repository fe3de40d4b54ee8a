import { isCusip } from "../../domain/statement/securities.ts";
import type { StatementRow } from "../../domain/statement/statement.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import type { Reading } from "./reading.ts";

/** A broker marks the name of shares that are gone, as in "ACME INC XXXMANDATORY MERGER" or "ACME INC *EXCHANGED*". */
const bare = (name: string): string => name.replace(/\s*(XXX|\*).*/, "").toUpperCase();

/** A name may be cut short to make room for that mark. */
const CUT_AT_LEAST = 12;

const isNameOf = (gone: string, bought: string): boolean =>
  bare(gone) === bare(bought) || (bare(gone).length >= CUT_AT_LEAST && bare(bought).startsWith(bare(gone)));

interface TickerWatch {
  see(row: StatementRow, reading: Reading): void;
  found(): { tickers: Record<string, string>; warnings: Text[] };
}

/**
 * The tickers that a file itself shows. Shares that no longer trade go by their CUSIP or their name alone, and their
 * purchase has that name with the ticker. A ticker that changed with no row to say so kept its ISIN.
 */
export function tickerWatch(): TickerWatch {
  const bought = new Map<string, string | null>();
  const gone = new Map<string, string>();
  /** For each listing, its tickers in the order that they were traded under. */
  const listings = new Map<string, string[]>();
  const reshaped = new Set<string>();
  return {
    see({ move }, { fields: { name, isin }, symbol, kind, priceCurrency }) {
      if (move) reshaped.add(move.symbol);
      if (isin && symbol && (kind === "buy" || kind === "sell")) {
        const used = listings.get(isin + priceCurrency) ?? [];
        if (used.at(-1) !== symbol) listings.set(isin + priceCurrency, [...used, symbol]);
      }
      if (!name) return;
      if (move && (!symbol || isCusip(symbol)) && move.instrument?.kind !== "bond") gone.set(move.symbol, name);
      else if (symbol && kind === "buy" && bought.get(name) !== symbol)
        bought.set(name, bought.has(name) ? null : symbol);
    },
    found() {
      const named = [...gone].flatMap(([number, name]) => {
        const [ticker, other] = [...bought].flatMap(([each, symbol]) => (isNameOf(name, each) ? [symbol] : []));
        return ticker && other === undefined && !isCusip(ticker) ? [[number, ticker] as const] : [];
      });
      const changed = [...listings.values()]
        .filter((used) => new Set(used).size === used.length && !used.some((symbol) => reshaped.has(symbol)))
        .flatMap((used) => used.slice(0, -1).map((symbol) => [symbol, used.at(-1) ?? symbol] as const));
      return {
        tickers: Object.fromEntries([...named, ...changed]),
        warnings: changed.map(([symbol, into]) => phrase("import.sameIsin", { symbol, into })),
      };
    },
  };
}
