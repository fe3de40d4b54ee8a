import type { Intent } from "./intent.ts";

const TURNS: Record<Intent["do"], number> = { exit: 0, reduce: 1, add: 2, enter: 3 };

/** By code point, so that no machine's locale has a say. */
export const bySpelling = (first: string, second: string): number => Number(first > second) - Number(first < second);

/** Sales, then additions, then new holdings; among equals by symbol, then by strategy. How they were listed never counts. */
export const rank = <Wanted extends Pick<Intent, "do" | "symbol" | "strategy">>(intents: readonly Wanted[]): Wanted[] =>
  intents.toSorted(
    (a, b) =>
      TURNS[a.do] - TURNS[b.do] || bySpelling(a.symbol, b.symbol) || bySpelling(a.strategy ?? "", b.strategy ?? ""),
  );
