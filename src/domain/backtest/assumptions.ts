import { MARKET_SYMBOLS } from "../committee/briefs/market-sheet.ts";
import { valueAt } from "../market/bars.ts";
import { textsOfNotes } from "../market/history.ts";
import { formatMoney, formatShare } from "../money/format.ts";
import { dayOf } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import { planIn } from "./keeper.ts";
import { fallsShort, type Market, spanOf } from "./market.ts";
import type { Setting } from "./setting.ts";
import type { Simulation } from "./simulate.ts";
import type { Terms } from "./stage.ts";
import type { Mix } from "./sweep.ts";

/** Of a longer list, the rest are counted. */
const LISTED = 12;

const listed = (texts: Text[]): Text[] =>
  texts.length > LISTED
    ? [...texts.slice(0, LISTED), phrase("backtest.more", { count: texts.length - LISTED })]
    : texts;

function capsInWords({ caps }: Terms, hasIdeas: boolean): Text {
  if (!caps) return phrase("backtest.assumeNoCaps");
  if (!hasIdeas) return phrase("backtest.assumePlanCaps", { cashBuffer: formatShare(caps.cashBuffer) });
  return phrase("backtest.assumeCaps", {
    perTrade: formatShare(caps.perTrade),
    concentration: formatShare(caps.concentration),
    cashBuffer: formatShare(caps.cashBuffer),
    positions: caps.maxPositions,
  });
}

/** What a reader must know before trusting the result. */
export function assumptionsOf(mix: Mix, { stage, benchmark, notes }: Setting, { lacking }: Simulation): Text[] {
  const { markets, days, terms } = stage;
  const { backdrop, currency } = terms;
  const [plan, hasIdeas] = [planIn(mix), mix.some(({ plan }) => !plan)];
  const priced = [...new Set([...markets, ...(benchmark?.parts.map(({ market }) => market) ?? [])])];
  const namesOf = (isWanted: (market: Market) => boolean): Text[] =>
    listed(priced.filter(isWanted).map(({ symbol }) => symbol));
  const short = listed(
    markets.filter((market) => fallsShort(market, days)).map((market) => phrase("backtest.span", spanOf(market))),
  );
  const unpaid = namesOf(({ dividends }) => !dividends);
  const foreign = namesOf(({ history }) => history.currency !== currency);
  const weights = terms.targets.map(({ symbol, weight }) => `${symbol} ${formatShare(weight)}`);
  const young = listed([...lacking].map(([symbol, day]) => phrase("backtest.until", { symbol, day: dayOf(day) })));
  const unread = MARKET_SYMBOLS.filter((symbol) => !backdrop?.symbols.includes(symbol));
  const late = backdrop && backdrop.since > valueAt(days, 0);
  return [
    ...notes,
    plan &&
      phrase("backtest.assumePlan", {
        share: formatShare(terms.share),
        minOrder: formatMoney(terms.minOrder, currency),
      }),
    hasIdeas && phrase("backtest.assumeFills"),
    phrase("backtest.assumeCosts", {
      slippage: terms.slippageBps,
      commission: formatMoney(terms.commission, currency),
    }),
    (terms.deposit || terms.withdraw) && phrase("backtest.assumeFlows"),
    capsInWords(terms, hasIdeas),
    hasIdeas && phrase("backtest.assumeNoCommittee"),
    backdrop && phrase("backtest.assumeStance", { symbols: backdrop.symbols }),
    backdrop && unread.length > 0 && phrase("backtest.assumeStanceWithout", { symbols: unread }),
    late && phrase("backtest.assumeStanceLate", { day: dayOf(backdrop.since) }),
    phrase("backtest.assumeBasis"),
    unpaid.length > 0 && phrase("backtest.assumeNoDividends", { symbols: unpaid }),
    foreign.length > 0 && phrase("backtest.assumeConverted", { symbols: foreign, currency }),
    phrase(plan ? "backtest.assumeFirstWeights" : "backtest.assumeBuyAndHold"),
    benchmark && benchmark.parts.length > 1 && phrase("backtest.assumeBlend"),
    phrase("backtest.assumeHindsight"),
    weights.length > 0 && phrase("backtest.assumeTargets", { weights }),
    young.length > 0 && phrase("backtest.assumeLeftOut", { symbols: young }),
    short.length > 0 && phrase(plan ? "backtest.assumeShortInPlan" : "backtest.assumeShort", { short }),
    ...textsOfNotes(priced.map(({ history }) => history)),
  ].flatMap((text) => text || []);
}
