import { isStale } from "../market/calendar.ts";
import type { Currency } from "../money/currency.ts";
import { shellWord } from "../text.ts";
import { cutShort, type Phrase, phrase, type Text } from "../words/phrase.ts";
import type { Books } from "./books.ts";
import { describeBooked } from "./describe.ts";
import { dayOfEntry } from "./entries.ts";
import type { Marks } from "./marks.ts";
import type { ValuedPosition } from "./valuation.ts";

const NAMED_AT_MOST = 5;

export const aFew = (names: string[]): Text[] =>
  cutShort(names, NAMED_AT_MOST, (count) => phrase("caution.others", { count }));

/** What waits for the owner, oldest first. */
export function unsettledCautions({ unsettled }: Books): Phrase[] {
  const named = unsettled.slice(0, NAMED_AT_MOST).map((entry) => {
    const about = { seq: entry.seq, day: dayOfEntry(entry), what: describeBooked(entry) };
    return phrase(entry.type === "unexplained" ? "caution.unexplained" : "caution.costUndivided", about);
  });
  const count = unsettled.length - named.length;
  return count > 0 ? [...named, phrase("caution.moreUnsettled", { count })] : named;
}

/** Which holdings stand at something other than a market price. */
export function valuationCautions(positions: readonly ValuedPosition[]): Phrase[] {
  const standing = (at: ValuedPosition["valuedAt"]): ValuedPosition[] =>
    positions.filter(({ valuedAt }) => valuedAt === at);
  const atCost = standing("cost").map(({ symbol }) => symbol);
  const recorded = standing("recorded").map(({ symbol, priceDay }) => `${symbol} (${priceDay})`);
  return [
    ...atCost
      .slice(0, 1)
      .map((first) =>
        phrase("caution.atCost", { symbols: aFew(atCost), count: atCost.length, first: shellWord(first) }),
      ),
    ...(recorded.length > 0 ? [phrase("caution.atRecorded", { symbols: aFew(recorded) })] : []),
  ];
}

/** All that the owner should know before trusting the account's figures. */
export function booksCautions(
  books: Books,
  positions: readonly ValuedPosition[],
  { at, quotes, rates }: Marks,
  base: Currency,
): Phrase[] {
  const ofHoldings = positions.flatMap(({ symbol, currency, baseCost, describedIn: described }) => {
    const quote = quotes[symbol];
    return [
      quote && isStale(quote.day, quote.calendar, at) && phrase("caution.stalePrice", { symbol, day: quote.day }),
      baseCost === null && phrase("caution.noBaseCost", { symbol, base }),
      described && phrase("caution.otherCurrency", { symbol, word: shellWord(symbol), currency, described }),
    ].flatMap((caution) => caution || []);
  });
  const ofRates = Object.entries(rates).flatMap(([currency, rate]) => {
    if (books.cash[currency] === "0" && !positions.some((held) => held.currency === currency)) return [];
    if (!rate) return phrase("caution.noRate", { currency, base });
    return rate.stale ? phrase("caution.staleRate", { currency, base, day: rate.day }) : [];
  });
  return [...unsettledCautions(books), ...ofHoldings, ...ofRates, ...valuationCautions(positions)];
}
