import type { CurveMetrics } from "../domain/backtest/metrics.ts";
import type { Trade } from "../domain/backtest/portfolio.ts";
import type { BacktestResult } from "../domain/backtest/result.ts";
import { formatMoney, formatPrice, formatShare, signed } from "../domain/money/format.ts";
import { writeParams } from "../domain/strategy/strategy.ts";
import { plural } from "../domain/text.ts";

/** A backtest in words and rows, the same in the terminal and on the page. The first row of each table is its head. */

const SKILL_BAR = 0.95;
const MOSTLY_CASH = 0.5;
const NONE = "n/a";

export const ratio = (value: number | null): string => value?.toFixed(2) ?? NONE;
const share = (value: number | null): string => (value === null ? NONE : formatShare(value));
export const change = (value: number | null): string => signed(share(value));

export const titleOf = ({ strategy, symbols }: BacktestResult): string => `${strategy} on ${symbols.join(", ")}`;

export const periodInWords = ({ period, cash, currency }: BacktestResult): string =>
  `${period.from} to ${period.to}, ${plural(period.bars, "bar")}, from ${formatMoney(cash, currency)}`;

export function comparisonRows({ finalEquity, metrics, buyAndHold }: BacktestResult): string[][] {
  const row = (label: string, name: keyof CurveMetrics, format: typeof ratio): string[] => [
    label,
    format(metrics[name]),
    format(buyAndHold[name]),
  ];
  return [
    ["", "Strategy", "Buy and hold"],
    ["Final equity", formatMoney(finalEquity), formatMoney(buyAndHold.finalEquity)],
    row("Return", "totalReturn", change),
    row("Annual return", "annualReturn", change),
    row("Deepest drawdown", "maxDrawdown", change),
    row("Volatility", "volatility", share),
    row("Sharpe ratio", "sharpe", ratio),
    row("Sortino ratio", "sortino", ratio),
    ["Time invested", share(metrics.exposure), "100%"],
  ];
}

export const tradingRows = ({ metrics, commissions }: BacktestResult): string[][] => [
  ["Closed trades", "Win rate", "Average win", "Average loss", "Profit factor", "Sessions held", "Commissions"],
  [
    String(metrics.trades),
    share(metrics.winRate),
    change(metrics.averageWin),
    change(metrics.averageLoss),
    ratio(metrics.profitFactor),
    metrics.holdingTime?.toFixed(1) ?? NONE,
    formatMoney(commissions),
  ],
];

export const tradeRows = (trades: Trade[]): string[][] => [
  ["Symbol", "Bought", "At", "Quantity", "Sold", "At", "Gain", "Return", "Why"],
  ...trades.map((trade) => [
    trade.symbol,
    trade.entryDate,
    formatPrice(trade.entryPrice),
    trade.quantity,
    trade.exitDate ?? "",
    trade.exitPrice === null ? "" : formatPrice(trade.exitPrice),
    signed(formatMoney(trade.gain)),
    change(trade.return),
    trade.condition ?? (trade.reason === "open" ? "still open" : trade.reason),
  ]),
];

export const foldRows = ({ walkForward = [] }: BacktestResult): string[][] => [
  ["From", "To", "Parameters", "Sharpe before", "Sharpe after", "Return"],
  ...walkForward.map((fold) => [
    fold.from,
    fold.to,
    writeParams(fold.params),
    ratio(fold.trainedSharpe),
    ratio(fold.testedSharpe),
    change(fold.testedReturn),
  ]),
];

function luckInWords({ deflatedSharpe }: BacktestResult): string[] {
  if (!deflatedSharpe) return [];
  const { tries, luckySharpe, probability, overBuyAndHold } = deflatedSharpe;
  // Rounded down, so that 0.947 never reads as the bar itself.
  const judged = (chance: number | null): string =>
    chance === null
      ? "not known"
      : `${ratio(Math.floor(chance * 100) / 100)}, ${chance >= SKILL_BAR ? "over" : "under"} the bar of ${SKILL_BAR}`;
  return [
    `With no skill at all, the best of ${plural(tries, "try", "tries")} would show a Sharpe ratio of about ${ratio(luckySharpe)}.`,
    `Deflated Sharpe ratio, the confidence that it beats cash: ${judged(probability)}.`,
    `The confidence that its Sharpe ratio beats buy-and-hold's: ${judged(overBuyAndHold)}.`,
  ];
}

function vetoesInWords({ vetoes }: BacktestResult): string[] {
  const counts = new Map<string, number>();
  for (const code of vetoes.flatMap(({ codes }) => codes)) counts.set(code, (counts.get(code) ?? 0) + 1);
  if (counts.size === 0) return [];
  const listed = [...counts].sort((a, b) => b[1] - a[1]).map(([code, count]) => `${code} ${count}`);
  const hint = counts.has("MISSING_STOP") ? " Give the strategy a stop below its entry, or add --no-caps." : "";
  return [`The rulebook vetoed ${plural(vetoes.length, "buy")}: ${listed.join(", ")}.${hint}`];
}

function adjustmentsInWords({ adjustments }: BacktestResult): string[] {
  const { shrunk = 0, tightened = 0 } = adjustments ?? {};
  const changes = [
    ...(shrunk > 0 ? [`cut ${plural(shrunk, "buy")} to fit a cap`] : []),
    ...(tightened > 0 ? [`raised ${plural(tightened, "stop")} that lay too deep`] : []),
  ];
  return changes.length > 0 ? [`The rulebook ${changes.join(", and ")}.`] : [];
}

/** A strategy that risks 1% a trade trails buy-and-hold whatever its merit, and the reader should know why. */
function idleCashInWords({ trades, metrics: { averageInvested } }: BacktestResult): string[] {
  return trades.length > 0 && averageInvested < MOSTLY_CASH
    ? [`On average only ${share(averageInvested)} of the account was invested, so compare the Sharpe ratios too.`]
    : [];
}

/** What the figures mean, the plain verdict first. */
export function findingsOf(result: BacktestResult): string[] {
  const gap = Number(result.finalEquity) - Number(result.buyAndHold.finalEquity);
  const standing = `It ended ${formatMoney(Math.abs(gap), result.currency)} ${gap < 0 ? "behind" : "ahead of"} buy-and-hold.`;
  return [
    result.trades.length === 0 ? `It never traded. ${standing}` : standing,
    ...(result.whyNoTrades ? [result.whyNoTrades] : []),
    ...idleCashInWords(result),
    ...luckInWords(result),
    ...adjustmentsInWords(result),
    ...vetoesInWords(result),
    ...(result.untested.length > 0 ? [`Not tested, since prices cannot show it: ${result.untested.join("; ")}.`] : []),
  ];
}
