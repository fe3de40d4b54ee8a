import { type BookFact, dayOfEntry } from "../../domain/ledger/entries.ts";
import { valueOfRatio } from "../../domain/market/splits.ts";
import type { PastPrices } from "../../domain/statement/scene.ts";
import type { Dated, StatedFact } from "../../domain/statement/statement.ts";
import type { Day } from "../../domain/time.ts";

/** A trade this many times the day's close, or as small a part of it, has the wrong symbol, unit or currency. */
const ODD_FACTOR = 2;

/** Gives the market's price where a trade's is far from it. Prices may be adjusted for the later splits among `entries`. */
export function oddPriceWatch(
  prices: Pick<PastPrices, "close">,
  entries: Dated[][],
): (fact: StatedFact | BookFact, day: Day) => number | undefined {
  const splits = entries.flatMap((some) => some.flatMap((entry) => (entry.type === "split" ? entry : [])));
  return (fact, day) => {
    if (fact.type !== "trade" || fact.instrument || fact.price === "0") return undefined;
    const close = prices.close(fact.symbol, day, fact.currency);
    const isOdd = (factor: number): boolean =>
      Math.abs(Math.log(Number(fact.price) / close / factor)) > Math.log(ODD_FACTOR);
    if (!isOdd(1)) return undefined;
    const later = splits.filter((split) => split.symbol === fact.symbol && dayOfEntry(split) >= day);
    return isOdd(later.reduce((factor, split) => factor * valueOfRatio(split), 1)) ? close : undefined;
  };
}
