import { valueAt } from "../market/bars.ts";
import { textsOfNotes } from "../market/history.ts";
import { formatMoney, formatShare } from "../money/format.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { dayOf } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import { type Market, rangeOf, type Terms } from "./market.ts";

/** A holiday week at one exchange is not a short history. */
const GRACE_DAYS = 10;

function capsInWords({ caps }: Terms): Text {
  if (!caps) return phrase("market.assumeNoCaps");
  return phrase("market.assumeCaps", {
    perTrade: formatShare(caps.perTrade),
    concentration: formatShare(caps.concentration),
    cashBuffer: formatShare(caps.cashBuffer),
    positions: caps.maxPositions,
  });
}

function shortHistories(markets: Market[], days: Int32Array): Text[] {
  return markets.flatMap((market) => {
    const [start, end] = rangeOf(market, days);
    const [first, last] = [valueAt(market.bars.days, start), valueAt(market.bars.days, end - 1)];
    const isShort = first > valueAt(days, 0) + GRACE_DAYS || last < valueAt(days, days.length - 1) - GRACE_DAYS;
    return isShort ? phrase("market.span", { symbol: market.symbol, first: dayOf(first), last: dayOf(last) }) : [];
  });
}

/** What a reader must know before trusting the result. */
export function assumptionsOf(strategy: Strategy, markets: Market[], days: Int32Array, terms: Terms): Text[] {
  const short = shortHistories(markets, days);
  const weights = terms.targets.map(({ symbol, weight }) => `${symbol} ${formatShare(weight)}`);
  const unpaid = markets.filter(({ dividends }) => !dividends).map(({ symbol }) => symbol);
  return [
    phrase("market.assumeFills"),
    phrase("market.assumeCosts", {
      slippage: terms.slippageBps,
      commission: formatMoney(terms.commission, terms.currency),
    }),
    capsInWords(terms),
    phrase("market.assumeNoCommittee"),
    phrase("market.assumeBasis"),
    ...(unpaid.length > 0 ? [phrase("market.assumeNoDividends", { symbols: unpaid })] : []),
    phrase("market.assumeBuyAndHold"),
    phrase("market.assumeHindsight"),
    ...(strategy.size === "target" ? [phrase("market.assumeTargets", { weights })] : []),
    ...(short.length > 0 ? [phrase("market.assumeShort", { short })] : []),
    ...textsOfNotes(markets),
  ];
}
