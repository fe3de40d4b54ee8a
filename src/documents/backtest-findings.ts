import type { Digest } from "../domain/backtest/digest.ts";
import type { Deflation } from "../domain/backtest/result.ts";
import { formatMoney, formatShare } from "../domain/money/format.ts";
import { phrase, sentences, type Text } from "../domain/words/phrase.ts";

export const SKILL_BAR = 0.95;
const MOSTLY_CASH = 0.5;

export const ratio = (value: number | null | undefined): Text => value?.toFixed(2) ?? phrase("backtest.none");

/** Rounded down, so that 0.947 never reads as the bar itself. */
export const confidence = (chance: number | null): Text => ratio(chance && Math.floor(chance * 100) / 100);

function luckInWords({ tries, luckySharpe, probability, overBuyAndHold }: Deflation): Text[] {
  const judged = (chance: number | null): Text =>
    chance === null
      ? phrase("common.unknown")
      : phrase("backtest.judged", { chance: confidence(chance), isOver: chance >= SKILL_BAR, bar: SKILL_BAR });
  return [
    phrase("backtest.lucky", { tries, sharpe: ratio(luckySharpe) }),
    phrase("backtest.deflated", { judged: judged(probability) }),
    phrase("backtest.overHolding", { judged: judged(overBuyAndHold) }),
  ];
}

export const vetoesInWords = ({ vetoed: { count, codes } }: Digest): Text =>
  sentences(
    count > 0 && phrase("backtest.vetoed", { count, codes: codes.map((pair) => pair.join(" ")) }),
    codes.some(([code]) => code === "MISSING_STOP") && phrase("backtest.giveStop"),
  );

/** Money that was taken out on the way counts too. */
function standing(ours: Digest, theirs: Pick<Digest, "finalEquity" | "withdrawn">, rival: Text): Text {
  const gap = Number(ours.finalEquity) + Number(ours.withdrawn) - Number(theirs.finalEquity) - Number(theirs.withdrawn);
  return phrase("backtest.standing", { gap: formatMoney(Math.abs(gap), ours.currency), isBehind: gap < 0, rival });
}

/** What the figures mean, the plain verdict first. */
export function findingsOf(digest: Digest): Text[] {
  const { hasTraded, metrics, benchmark, deflatedSharpe, adjustments, withheld, untested, plan, period } = digest;
  const { shrunk = 0, tightened = 0 } = adjustments ?? {};
  return [
    sentences(
      !hasTraded && phrase("backtest.neverTraded"),
      digest.hasRunOut && phrase("backtest.ranOut", { day: period.to }),
      standing(digest, digest.buyAndHold, phrase(plan ? "backtest.rival.firstWeights" : "backtest.rival.holding")),
      benchmark && standing(digest, benchmark, benchmark.name),
    ),
    digest.whyNoTrades,
    // A strategy that risks 1% a trade trails buy-and-hold whatever its merit, and the reader should know why.
    hasTraded &&
      metrics.averageInvested < MOSTLY_CASH &&
      phrase("backtest.mostlyCash", { share: formatShare(metrics.averageInvested) }),
    ...(deflatedSharpe ? luckInWords(deflatedSharpe) : []),
    sentences(
      shrunk > 0 && phrase("backtest.shrunk", { count: shrunk }),
      tightened > 0 && phrase("backtest.tightened", { count: tightened }),
    ),
    vetoesInWords(digest),
    withheld > 0 && phrase("backtest.withheld", { count: withheld }),
    untested.length > 0 && phrase("backtest.untested", { conditions: untested.join("; ") }),
  ].flatMap((text) => text || []);
}
