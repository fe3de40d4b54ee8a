import { valueAt } from "../market/bars.ts";
import { mean, orNull } from "../market/statistics.ts";
import { momentsOf } from "./moments.ts";
import type { Simulation } from "./simulate.ts";

/** Shares are fractions. A figure that the curve cannot give, such as the Sharpe ratio of cash, is null. */
export interface CurveMetrics {
  totalReturn: number;
  annualReturn: number | null;
  volatility: number | null;
  /** At most 0. */
  maxDrawdown: number;
  sharpe: number | null;
  sortino: number | null;
}

/** Of closed trades. */
export interface TradeMetrics {
  trades: number;
  winRate: number | null;
  averageWin: number | null;
  averageLoss: number | null;
  /** Null with no losing trade. */
  profitFactor: number | null;
  /** In sessions. */
  holdingTime: number | null;
  /** The share of closes with a position open. */
  exposure: number;
  /** The share of equity in positions, on average. */
  averageInvested: number;
  /** The lesser of what was bought and sold, as a share of equity, a year. */
  turnover: number | null;
}

/** 252, or 365 for a market that also trades at weekends. */
export function barsPerYear(days: Int32Array): number {
  const span = valueAt(days, days.length - 1) - valueAt(days, 0);
  return span > 14 && days.length > 0.9 * span ? 365 : 252;
}

/** From close to close, with a risk-free rate of 0. */
export function curveMetrics(days: Int32Array, equity: Float64Array): CurveMetrics {
  const { count, average, spread, downside, sharpe, maxDrawdown } = momentsOf(equity);
  const perYear = barsPerYear(days);
  const growth = valueAt(equity, equity.length - 1) / valueAt(equity, 0);
  return {
    totalReturn: growth - 1,
    annualReturn: orNull(growth ** (perYear / count) - 1),
    volatility: orNull(spread * Math.sqrt(perYear)),
    maxDrawdown,
    sharpe: orNull(sharpe * Math.sqrt(perYear)),
    sortino: orNull((average / downside) * Math.sqrt(perYear)),
  };
}

export function tradeMetrics({ trades, daysInvested, averageInvested, turned, days }: Simulation): TradeMetrics {
  const closed = trades.filter(({ reason }) => reason !== "open");
  const [wins, losses] = [closed.filter((trade) => trade.return > 0), closed.filter((trade) => trade.return < 0)];
  const total = (some: typeof closed): number => some.reduce((gains, { gain }) => gains + Math.abs(Number(gain)), 0);
  return {
    trades: closed.length,
    winRate: orNull(wins.length / closed.length),
    averageWin: orNull(mean(wins.map((trade) => trade.return))),
    averageLoss: orNull(mean(losses.map((trade) => trade.return))),
    profitFactor: orNull(total(wins) / total(losses)),
    holdingTime: orNull(mean(closed.map(({ sessions }) => sessions))),
    exposure: daysInvested / days.length,
    averageInvested,
    turnover: orNull((turned * barsPerYear(days)) / (days.length - 1)),
  };
}
