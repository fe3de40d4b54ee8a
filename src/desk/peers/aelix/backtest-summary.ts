import { type Digest, digestOf, methodOf } from "../../../domain/backtest/digest.ts";
import type { Backtest, BacktestResult } from "../../../domain/backtest/result.ts";
import { valueAt } from "../../../domain/market/bars.ts";
import type { Instant } from "../../../domain/time.ts";
import { textOf } from "../../../domain/words/phrase.ts";

export const BACKTESTS_FILE = "backtests.json";

const SPARK_POINTS = 40;

/** One of the snapshot's `backtests`. Its names and percentages are Aelix's, so that its dashboard can read them. */
export interface BacktestSummary {
  /** These two are ours. A summary from before reports were kept whole has neither. */
  id?: string;
  digest?: Digest;
  strategy: string;
  symbol: string;
  generatedAt: Instant;
  note: string;
  period: BacktestResult["period"];
  metrics: Record<
    | "totalReturnPct"
    | "buyHoldReturnPct"
    | "trades"
    | "winRatePct"
    | "avgWinPct"
    | "avgLossPct"
    | "profitFactor"
    | "maxDrawdownPct"
    | "avgHoldDays"
    | "exposurePct"
    | "sharpe",
    number | null
  >;
  equitySpark: number[];
  buyHoldSpark: number[];
}

/** The file is only an index, so a damaged one starts again. */
export function summariesIn(text: string | null): BacktestSummary[] {
  try {
    return [...JSON.parse(text ?? "[]")].filter((summary) => summary?.metrics && summary.period);
  } catch {
    return [];
  }
}

const rounded = (value: number): number => Math.round(value * 100) / 100;
const scaled = (value: number | null, factor = 1): number | null => (value === null ? null : rounded(value * factor));

const sparkOf = (curve: Float64Array): number[] =>
  Array.from({ length: SPARK_POINTS }, (_, point) =>
    rounded(valueAt(curve, Math.round((point * (curve.length - 1)) / (SPARK_POINTS - 1)))),
  );

export function summaryOf({ result, ours, buyAndHold }: Backtest, id: string, generatedAt: Instant): BacktestSummary {
  const { metrics } = result;
  const digest = digestOf(result);
  return {
    id,
    digest,
    strategy: result.strategy,
    symbol: result.symbols.join(", "),
    generatedAt,
    note: methodOf(digest)
      .map((text) => textOf(text))
      .join(" · "),
    period: result.period,
    metrics: {
      totalReturnPct: scaled(metrics.totalReturn, 100),
      buyHoldReturnPct: scaled(result.buyAndHold.totalReturn, 100),
      trades: metrics.trades,
      winRatePct: scaled(metrics.winRate, 100),
      avgWinPct: scaled(metrics.averageWin, 100),
      avgLossPct: scaled(metrics.averageLoss, 100),
      profitFactor: scaled(metrics.profitFactor),
      maxDrawdownPct: scaled(metrics.maxDrawdown, 100),
      avgHoldDays: scaled(metrics.holdingTime),
      exposurePct: scaled(metrics.exposure, 100),
      sharpe: scaled(metrics.sharpe),
    },
    equitySpark: sparkOf(ours.equity),
    buyHoldSpark: sparkOf(buyAndHold.equity),
  };
}
