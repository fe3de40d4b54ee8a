import type { BacktestSummary } from "../desk/peers/aelix/backtest-summary.ts";
import { methodOf } from "../domain/backtest/digest.ts";
import { formatShare, signed } from "../domain/money/format.ts";
import { type Cell, toned } from "../domain/words/document.ts";
import { joined, phrase, type Text } from "../domain/words/phrase.ts";
import { confidence, ratio, SKILL_BAR, vetoesInWords } from "./backtest-findings.ts";
import { titleOf } from "./backtest-names.ts";
import { change } from "./figures.ts";

/** A figure that was kept as a percentage is shown with the places that it has, since rounding it again would shift it. */
const asKept = (percent: number | null): Cell =>
  percent === null ? phrase("backtest.none") : toned("gain", signed(`${percent}%`));

/** The best of many tries is no gain until it has cleared the bar. */
function returnOf({ digest, metrics, note }: BacktestSummary): Cell {
  if (!digest)
    return note.startsWith("Best of") ? signed(`${metrics.totalReturnPct}%`) : asKept(metrics.totalReturnPct);
  const isUnproven = digest.deflatedSharpe && (digest.deflatedSharpe.probability ?? 0) < SKILL_BAR;
  return isUnproven ? signed(formatShare(digest.metrics.totalReturn)) : change(digest.metrics.totalReturn);
}

/** What must be read with a return. */
function caveatsOf({ digest, note }: BacktestSummary): Text[] {
  if (!digest) return [note, phrase("backtest.keptShort")].filter(Boolean);
  const { deflatedSharpe, whyNoTrades, hasRunOut, period } = digest;
  return [
    joined("clauses", methodOf(digest)),
    deflatedSharpe &&
      phrase("backtest.deflatedShort", { chance: confidence(deflatedSharpe.probability), bar: SKILL_BAR }),
    vetoesInWords(digest),
    whyNoTrades,
    hasRunOut && phrase("backtest.ranOut", { day: period.to }),
  ].flatMap((text) => text || []);
}

/** One backtest in short, for the command's list and the dashboard's cards. */
export function cardOf(summary: BacktestSummary): { title: Text; figures: [Text, Cell][]; caveats: Text[] } {
  const { digest, metrics, strategy, symbol } = summary;
  const isPlan = Boolean(digest?.plan);
  const share = (exact: number | null | undefined, kept: number | null): Text =>
    kept === null ? phrase("backtest.none") : typeof exact === "number" ? formatShare(exact) : `${kept}%`;
  const trading: [Text, Cell][] = [
    [phrase("backtest.closedTrades"), String(metrics.trades)],
    [phrase("backtest.winRate"), share(digest?.metrics.winRate, metrics.winRatePct)],
    [phrase("backtest.profitFactor"), ratio(digest ? digest.metrics.profitFactor : metrics.profitFactor)],
    [phrase("backtest.timeInvested"), share(digest?.metrics.exposure, metrics.exposurePct)],
  ];
  return {
    title: titleOf(digest ?? { strategy, symbols: symbol.split(", ") }),
    figures: [
      [phrase("backtest.return"), returnOf(summary)],
      [
        phrase(isPlan ? "backtest.firstWeights" : "backtest.buyAndHold"),
        digest ? change(digest.buyAndHold.totalReturn) : asKept(metrics.buyHoldReturnPct),
      ],
      [phrase("backtest.fall"), digest ? change(digest.metrics.maxDrawdown) : asKept(metrics.maxDrawdownPct)],
      [phrase("backtest.sharpe"), ratio(digest ? digest.metrics.sharpe : metrics.sharpe)],
      ...(isPlan ? [] : trading),
    ],
    caveats: caveatsOf(summary),
  };
}
