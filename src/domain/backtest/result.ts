import { xirr } from "../ledger/returns.ts";
import { valueAt } from "../market/bars.ts";
import { orNull } from "../market/statistics.ts";
import { type Currency, toCents } from "../money/currency.ts";
import type { DecimalText, Numeric } from "../money/decimal.ts";
import type { Params } from "../strategy/expression.ts";
import { type Day, dayOf } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import { assumptionsOf } from "./assumptions.ts";
import { untestedOf } from "./backdrop.ts";
import { marketsOfPlan, planIn, weigherOn } from "./keeper.ts";
import { hasBarsIn, type Market } from "./market.ts";
import { type CurveMetrics, curveMetrics, type TradeMetrics, tradeMetrics } from "./metrics.ts";
import type { Adjustments, FilledBasket, Trade, Veto } from "./records.ts";
import { type Curve, heldCurve, type Part } from "./rivals.ts";
import type { Setting } from "./setting.ts";
import type { Simulation, Snapshot } from "./simulate.ts";
import { type Flow, type Stage, stageOf } from "./stage.ts";
import { type Mix, paramsOf } from "./sweep.ts";
import { deepestFalls, type Fall, lastBarsOf, type Rolling, returnsBy, rollingOf } from "./track-record.ts";
import type { Fold } from "./walk-forward.ts";

export interface SweepResult {
  params: Params;
  finalEquity: DecimalText;
  sharpe: number | null;
  maxDrawdown: number;
  /** Closed trades, or a plan's baskets. */
  trades: number;
}

/** Sharpe ratios are yearly. `probability` is the deflated Sharpe ratio: 0.95 is the usual bar. */
export interface Deflation {
  tries: number;
  luckySharpe: number | null;
  probability: number | null;
  /** The same, with buy-and-hold's Sharpe ratio in place of zero. */
  overBuyAndHold: number | null;
}

/** Returns are time-weighted, and `xirr` is the yearly rate that the money itself earned. */
export type Returns = CurveMetrics & { xirr: number | null };

/** What the same money would have done elsewhere. */
export type Rival = Returns & { finalEquity: DecimalText; withdrawn: DecimalText; weights: Record<string, number> };

/** After a sweep this is the try with the best Sharpe ratio, and after a walk-forward the account that it traded. */
export interface BacktestResult {
  /** The names in `strategies`, as one. */
  strategy: string;
  strategies: string[];
  plan: { strategy: string; share: number } | null;
  params: Params;
  symbols: string[];
  currency: Currency;
  period: { from: Day; to: Day; bars: number };
  cash: DecimalText;
  deposit: Flow | null;
  withdraw: Flow | null;
  /** The opening cash and every deposit. */
  paidIn: DecimalText;
  withdrawn: DecimalText;
  /** Withdrawals emptied the account, and the test ends there. */
  hasRunOut: boolean;
  finalEquity: DecimalText;
  /** What each order was charged, and what that came to. */
  costs: { slippageBps: number; commission: DecimalText };
  commissions: DecimalText;
  slippage: DecimalText;
  metrics: Returns & TradeMetrics;
  /** For a plan, its first weights, never rebalanced. */
  buyAndHold: Rival;
  benchmark: (Rival & { name: string }) | null;
  years: { year: number; return: number; buyAndHold: number; benchmark: number | null }[];
  rolling: Rolling[];
  falls: Fall[];
  weights: Snapshot[];
  trades: Trade[];
  baskets: FilledBasket[];
  vetoes: Veto[];
  /** Null without caps. */
  adjustments: Adjustments | null;
  /** How many buys `riskOn` or `riskOff` withdrew. */
  withheld: number;
  /** A sentence, when there is neither a trade nor a veto. A walk-forward has none. */
  whyNoTrades: Text | null;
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
  strategies: Mix;
  markets: Market[];
  days: Int32Array;
  ours: Curve;
  buyAndHold: Curve;
  benchmark: Curve | null;
}

function returnsOf(days: Int32Array, { equity, flows, growth }: Curve): Returns {
  const closes = [];
  for (let at = 0; at < days.length; at++) {
    const flow = valueAt(at === 0 ? equity : flows, at);
    if (flow !== 0 || at === days.length - 1)
      closes.push({ day: valueAt(days, at), equity: valueAt(equity, at), flow });
  }
  return { ...curveMetrics(days, growth), xirr: orNull(xirr(closes)) };
}

/** A plan's first weights, or else equal parts of all that the strategies chose among. */
function firstParts(mix: Mix, { markets, days }: Stage): Part[] {
  const plan = planIn(mix);
  const chosen = plan ? marketsOfPlan(plan, markets) : markets.filter((market) => hasBarsIn(market, days));
  const weights = plan && weigherOn(plan, chosen)(valueAt(days, 0)).weights;
  return chosen
    .map((market, place) => ({ market, weight: weights?.[place] ?? 1 / chosen.length }))
    .filter(({ weight }) => weight > 0);
}

/** `first` is the mix at the first close, where a walk-forward has since changed it. */
export function backtestOf(mix: Mix, setting: Setting, simulation: Simulation, first = mix): Backtest {
  const { days, growth, hasRunOut } = simulation;
  const { markets, terms } = setting.stage;
  const stage = hasRunOut ? stageOf(markets, days, terms) : setting.stage;
  const money = (amount: Numeric): DecimalText => toCents(amount, terms.currency).toString();
  const rival = (parts: Part[], curve: Curve): Rival => ({
    finalEquity: money(valueAt(curve.equity, days.length - 1)),
    withdrawn: money(curve.flows.reduce((sum, flow) => sum - Math.min(0, flow), 0)),
    weights: Object.fromEntries(parts.map(({ market, weight }) => [market.symbol, weight])),
    ...returnsOf(days, curve),
  });
  const [plan, parts, index] = [planIn(mix), firstParts(first, stage), setting.benchmark];
  const buyAndHold = heldCurve(parts, stage);
  const benchmark = index && heldCurve(index.parts, stage, stage.endsOf("month"));
  const [heldYears, indexYears] = [buyAndHold, benchmark].map(
    (curve) => curve && returnsBy("year", days, curve.growth),
  );
  const monthEnds = lastBarsOf(days, "month").filter((at) => at < days.length - 1 || stage.endsOf("month")[at]);
  const names = mix.map(({ name }) => name);
  const result: BacktestResult = {
    strategy: names.join(" + "),
    strategies: names,
    plan: plan ? { strategy: plan.name, share: Number(terms.share) } : null,
    params: paramsOf(mix),
    symbols: markets.map(({ symbol }) => symbol),
    currency: terms.currency,
    period: { from: dayOf(valueAt(days, 0)), to: dayOf(valueAt(days, days.length - 1)), bars: days.length },
    cash: terms.cash,
    deposit: terms.deposit,
    withdraw: terms.withdraw,
    paidIn: money(simulation.deposited.plus(terms.cash)),
    withdrawn: money(simulation.withdrawn),
    hasRunOut,
    finalEquity: money(simulation.finalEquity),
    costs: { slippageBps: terms.slippageBps, commission: terms.commission },
    commissions: money(simulation.commissions),
    slippage: money(simulation.slippage),
    metrics: { ...returnsOf(days, simulation), ...tradeMetrics(simulation) },
    buyAndHold: rival(parts, buyAndHold),
    benchmark: index && benchmark && { name: index.name, ...rival(index.parts, benchmark) },
    years: [...returnsBy("year", days, growth)].map(([year, ours]) => ({
      year: Number(year),
      return: ours,
      buyAndHold: heldYears?.get(year) ?? 0,
      benchmark: indexYears?.get(year) ?? null,
    })),
    rolling: rollingOf(growth, buyAndHold.growth, monthEnds),
    falls: deepestFalls(days, growth),
    weights: simulation.weights,
    trades: simulation.trades,
    baskets: simulation.baskets,
    vetoes: simulation.vetoes,
    adjustments: terms.caps && simulation.adjustments,
    withheld: simulation.withheld,
    whyNoTrades: null,
    assumptions: assumptionsOf(mix, { ...setting, stage }, simulation),
    untested: [...new Set(mix.flatMap((strategy) => untestedOf(strategy, terms.backdrop)))],
  };
  return { result, strategies: mix, markets, days, ours: simulation, buyAndHold, benchmark };
}
