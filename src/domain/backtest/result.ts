import { valueAt } from "../market/bars.ts";
import { type Currency, toCents } from "../money/currency.ts";
import type { DecimalText } from "../money/decimal.ts";
import type { Params } from "../strategy/expression.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { type Day, dayOf } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import { assumptionsOf } from "./assumptions.ts";
import { buyAndHoldEquity } from "./buy-and-hold.ts";
import type { Market, Terms } from "./market.ts";
import { type CurveMetrics, curveMetrics, type TradeMetrics, tradeMetrics } from "./metrics.ts";
import type { Adjustments, Trade, Veto } from "./portfolio.ts";
import type { Simulation } from "./simulate.ts";
import type { Fold } from "./walk-forward.ts";

export interface SweepResult {
  params: Params;
  finalEquity: DecimalText;
  sharpe: number | null;
  maxDrawdown: number;
  trades: number;
}

/** Sharpe ratios are yearly. `probability` is the deflated Sharpe ratio: 0.95 is the usual bar. */
interface Deflation {
  tries: number;
  luckySharpe: number | null;
  probability: number | null;
  /** The same, with buy-and-hold's Sharpe ratio in place of zero. */
  overBuyAndHold: number | null;
}

/** After a sweep this is the try with the best Sharpe ratio, and after a walk-forward the account that it traded. */
export interface BacktestResult {
  strategy: string;
  params: Params;
  symbols: string[];
  currency: Currency;
  period: { from: Day; to: Day; bars: number };
  cash: DecimalText;
  finalEquity: DecimalText;
  commissions: DecimalText;
  metrics: CurveMetrics & TradeMetrics;
  buyAndHold: CurveMetrics & { finalEquity: DecimalText };
  trades: Trade[];
  vetoes: Veto[];
  /** Null without caps. */
  adjustments: Adjustments | null;
  /** A sentence, when there is neither a trade nor a veto. A walk-forward has none. */
  whyNoTrades: string | null;
  assumptions: Text[];
  /** The research conditions, which prices alone cannot test. */
  untested: string[];
  results?: SweepResult[];
  deflatedSharpe?: Deflation;
  walkForward?: Fold[];
}

/** A result with the curves behind it, for drawing. */
export interface Backtest {
  result: BacktestResult;
  strategy: Strategy;
  markets: Market[];
  days: Int32Array;
  equity: Float64Array;
  buyAndHold: Float64Array;
}

export function backtestOf(strategy: Strategy, markets: Market[], terms: Terms, simulation: Simulation): Backtest {
  const { days, equity, trades, vetoes } = simulation;
  const buyAndHold = buyAndHoldEquity(markets, days, terms);
  const money = (amount: Parameters<typeof toCents>[0]): DecimalText => toCents(amount, terms.currency).toString();
  const result: BacktestResult = {
    strategy: strategy.name,
    params: strategy.params,
    symbols: markets.map(({ symbol }) => symbol),
    currency: terms.currency,
    period: { from: dayOf(valueAt(days, 0)), to: dayOf(valueAt(days, days.length - 1)), bars: days.length },
    cash: terms.cash,
    finalEquity: money(simulation.finalEquity),
    commissions: money(simulation.commissions),
    metrics: { ...curveMetrics(days, equity), ...tradeMetrics(simulation) },
    buyAndHold: { finalEquity: money(valueAt(buyAndHold, days.length - 1)), ...curveMetrics(days, buyAndHold) },
    trades,
    vetoes,
    adjustments: terms.caps && simulation.adjustments,
    whyNoTrades: null,
    assumptions: assumptionsOf(strategy, markets, days, terms),
    untested: strategy.requires.map(({ words, text }) => words ?? text),
  };
  return { result, strategy, markets, days, equity, buyAndHold };
}
