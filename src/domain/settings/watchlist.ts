import { badInput } from "../errors.ts";
import { symbolField } from "../fields.ts";
import { atLine } from "../frontmatter.ts";
import { phrase } from "../words/phrase.ts";

export const WATCHLIST_FILE = "watchlist.md";
const MAX_WATCHED = 500;

/** The first word of a list item. What follows it is the owner's note. */
const itemOf = (line: string): string | undefined =>
  /^\s*(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?[*`$]*([^\s*`:,]+)/.exec(line)?.[1] ??
  /^\s*([A-Z0-9^][A-Z0-9.=&-]*)\s*$/.exec(line)?.[1];

const linesOf = (text: string): string[] => text.split(/\r\n|\r|\n/);

export function readWatchlist(text: string): string[] {
  const symbols = linesOf(text).flatMap((line, index) => {
    const item = itemOf(line);
    if (item === undefined) return [];
    const { data } = symbolField.safeParse(item);
    if (data) return data;
    throw badInput(
      "BAD_FILE",
      atLine(WATCHLIST_FILE, index + 1, phrase("watch.notSymbol", { item, advice: phrase("input.symbol") })),
    );
  });
  if (symbols.length > MAX_WATCHED)
    throw badInput("FILE_TOO_LARGE", phrase("watch.tooMany", { file: WATCHLIST_FILE, limit: MAX_WATCHED }));
  return [...new Set(symbols)];
}

export const withSymbol = (text: string, symbol: string): string =>
  readWatchlist(text).includes(symbol) ? text : `${text.trimEnd()}\n- ${symbol}\n`;

export const withoutSymbol = (text: string, symbol: string): string =>
  linesOf(text)
    .filter((line) => itemOf(line)?.toUpperCase() !== symbol)
    .join("\n");
