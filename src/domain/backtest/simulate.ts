import { barAt, valueAt } from "../market/bars.ts";
import { type Decimal, dec, priceOf, sum, ZERO } from "../money/decimal.ts";
import { fillAtQuote, fillOnBar } from "../orders/fill-rules.ts";
import { signalsOf } from "../strategy/signals.ts";
import { TARGET_REACHED } from "../strategy/sizing.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { type Day, dayOf } from "../time.ts";
import type { BuyIntent, Intent } from "../trading/intent.ts";
import { isSale } from "../trading/intent.ts";
import { rank } from "../trading/rank.ts";
import { select } from "../trading/select.ts";
import { withdrawalOf } from "./backdrop.ts";
import { buyAtOpen } from "./buying.ts";
import { type Keeper, keeperOf, planIn } from "./keeper.ts";
import { planBooksOf } from "./plan-books.ts";
import { bookDividend, bookSale, type Lane, type Portfolio, portfolioOn, priceAt, tradeOf } from "./portfolio.ts";
import { type Curve, curveOf } from "./rivals.ts";
import type { Stage } from "./stage.ts";
import { withdraw } from "./withdrawal.ts";

/** From the close of day number `from`, decisions follow these strategies. Positions carry over. */
export interface Change {
  from: number;
  strategies: Strategy[];
}

/** Each holding's share of equity at a close. */
export interface Snapshot {
  date: Day;
  weights: Record<string, number>;
}

/** The books are exact; the curve is for statistics. Trades are in the order they were opened. */
export interface Simulation
  extends Curve,
    Pick<Portfolio, "commissions" | "slippage" | "trades" | "baskets" | "vetoes" | "adjustments" | "withheld"> {
  /** They end early where withdrawals emptied the account. */
  days: Int32Array;
  finalEquity: Decimal;
  deposited: Decimal;
  withdrawn: Decimal;
  hasRunOut: boolean;
  /** How many closes found a position open. */
  daysInvested: number;
  /** The share of equity that was in positions, on average over all closes. */
  averageInvested: number;
  /** The lesser of what was bought and what was sold, each as a share of its day's equity. */
  turned: number;
  /** At each month's end, and at the last close. */
  weights: Snapshot[];
  lacking: Keeper["lacking"];
}

/** `reach` is how far the day has come: a stop that the open gaps through fills before any buy. */
function fireStop(portfolio: Portfolio, lane: Lane, reach: "open" | "low"): void {
  const { position, market, index } = lane;
  if (!position || position.stop === null || valueAt(market.bars[reach], index) > position.stop) return;
  const order = { side: "sell", type: "stop", limit: null, stop: position.stop } as const;
  const fill = fillOnBar(order, barAt(market.bars, index), portfolio.terms.slippageBps);
  if (fill !== null) bookSale(portfolio, lane, position, priceOf(fill), position.isTrailed ? "trail" : "stop");
}

function sellAtOpen(portfolio: Portfolio, lane: Lane): void {
  const { position, intent, market, index } = lane;
  if (!position || !intent || !isSale(intent)) return;
  const order = { side: "sell", type: "market", limit: null, stop: null } as const;
  const fill = fillAtQuote(order, valueAt(market.bars.open, index), portfolio.terms.slippageBps);
  if (fill !== null) bookSale(portfolio, lane, position, priceOf(fill), intent.reason, intent.quantity);
}

function tradeOneDay(portfolio: Portfolio, ideas: Lane[], keeper: Keeper | null, at: number): void {
  const { lanes, day } = portfolio;
  for (const lane of lanes) {
    lane.isTrading = lane.market.bars.days[lane.index + 1] === day;
    if (!lane.isTrading) continue;
    lane.index++;
    const dividend = lane.position && lane.market.dividends?.[lane.index];
    if (dividend && lane.position) bookDividend(portfolio, lane.position, dividend);
  }
  keeper?.atOpen(at);
  const buys: (BuyIntent & { lane: Lane })[] = [];
  for (const lane of ideas) {
    if (!lane.isTrading) continue;
    // A run checks its buys while its sells are only tickets, so under the caps a sale makes room only from tomorrow.
    if (!portfolio.terms.caps) sellAtOpen(portfolio, lane);
    if (!lane.intent || !isSale(lane.intent)) fireStop(portfolio, lane, "open");
    if (lane.intent && !isSale(lane.intent)) buys.push({ ...lane.intent, lane });
  }
  for (const buy of buys.length > 1 ? rank(buys) : buys) buyAtOpen(portfolio, buy.lane, buy);
  for (const lane of ideas) {
    if (!lane.isTrading) continue;
    sellAtOpen(portfolio, lane);
    fireStop(portfolio, lane, "low");
  }
}

/** Read at a close, a trail applies from the next session. */
function raiseStop({ position, readings, index }: Lane): void {
  const trail = readings.find(({ strategy }) => strategy.name === position?.strategy)?.signals.trail;
  const tenure = position?.held.stakes[0]?.tenure;
  const level = trail && tenure ? trail(index, tenure) : Number.NaN;
  if (!position || !(level > (position.stop ?? 0) && Number.isFinite(level))) return;
  position.stop = level;
  position.isTrailed = true;
}

/** Of several entries the first is taken, as the desk's formulas take it. */
function decide(portfolio: Portfolio, lane: Lane, cash: number, equity: number): Intent | null {
  const { market, index: bar, readings, position, target: weight } = lane;
  const { caps, minOrder } = portfolio.terms;
  const close = priceAt(lane, "close");
  // A target can stay under its weight for years. With no cash to spare, there is nothing to ask the rulebook.
  const isWanting =
    weight !== null &&
    cash > equity * Number(caps?.cashBuffer ?? 0) + Math.max(1, caps ? Number(minOrder) : 0) &&
    (position?.shares ?? 0) * close < equity * weight * TARGET_REACHED;
  const target = weight === null ? null : isWanting ? "wanting" : "reached";
  const held = position?.held ?? null;
  const intents = select({ symbol: market.symbol, bar, close, readings, held, isBeingBought: false, target });
  if (intents.length === 0) return null;
  for (const intent of intents.length > 1 ? rank(intents) : intents) {
    if (isSale(intent) || !portfolio.withdrawals.get(intent.strategy)?.(portfolio.day)) return intent;
    portfolio.withheld++;
  }
  return null;
}

/** Puts some strategies in force. A plan whose parameters are the same goes on as it was. */
function follow(portfolio: Portfolio, stage: Stage, strategies: Strategy[], kept: Keeper | null): Keeper | null {
  const [plan, trading] = [planIn(strategies), strategies.filter(({ plan }) => !plan)];
  portfolio.withdrawals = new Map(trading.map((each) => [each.name, withdrawalOf(each, stage.terms.backdrop)]));
  for (const lane of portfolio.lanes)
    if (!lane.isPlanned)
      lane.readings = trading.map((strategy) => ({ strategy, signals: signalsOf(strategy, lane.market.evaluator) }));
  if (!plan || JSON.stringify(plan.params) === JSON.stringify(kept?.strategy.params)) return kept;
  const lanes = portfolio.lanes.filter(({ isPlanned }) => isPlanned);
  const keeper = keeperOf(plan, stage, planBooksOf(portfolio, lanes, plan.name));
  return kept ? Object.assign(keeper, { newCash: kept.newCash, lacking: kept.lacking }) : keeper;
}

function heldWorth({ lanes }: Portfolio): number {
  let worth = 0;
  for (const lane of lanes) if (lane.position) worth += lane.position.shares * priceAt(lane, "close");
  return worth;
}

function snapshotOf({ lanes, day }: Portfolio, equity: number): Snapshot {
  const weights: Snapshot["weights"] = {};
  for (const lane of lanes)
    if (lane.position) weights[lane.market.symbol] = (lane.position.shares * priceAt(lane, "close")) / equity;
  return { date: dayOf(day), weights };
}

function closeBooks({ lanes, trades: closed, cash }: Portfolio): Pick<Simulation, "trades" | "finalEquity"> {
  const open = lanes.flatMap((lane) =>
    lane.position ? { lane, position: lane.position, price: priceOf(priceAt(lane, "close")) } : [],
  );
  const trades = [...closed, ...open.map(({ lane, position, price }) => tradeOf(lane, position, price, "open"))];
  return {
    trades: trades.sort((a, b) => Number(a.entryDate > b.entryDate) - Number(a.entryDate < b.entryDate)),
    finalEquity: sum([cash, ...open.map(({ position, price }) => price.times(position.quantity))]),
  };
}

/** The exact engine. It decides at each close, and sizes and fills at the next open. */
export function simulate(first: Strategy[], stage: Stage, changes: Change[] = []): Simulation {
  const { days, terms } = stage;
  const portfolio = portfolioOn(stage, planIn(first));
  const ideas = portfolio.lanes.filter(({ isPlanned }) => !isPlanned);
  const changeOn = new Map(changes.map(({ from, strategies }) => [from, strategies]));
  const [equity, flows, monthEnds] = [new Float64Array(days.length), stage.flows.slice(), stage.endsOf("month")];
  const [weights, share] = [[] as Snapshot[], Number(terms.share)];
  let keeper = follow(portfolio, stage, first, null);
  let [daysInvested, invested, bought, sold] = [0, 0, 0, 0];
  let [deposited, withdrawn, hasRunOut] = [ZERO, ZERO, false];
  let [counted, cash] = [portfolio.cash, Number(terms.cash)];
  let at = 0;

  for (; at < days.length && !hasRunOut; at++) {
    portfolio.day = valueAt(days, at);
    portfolio.ordersToday = portfolio.incomeToday = portfolio.boughtToday = portfolio.soldToday = 0;
    portfolio.dayStartEquity = at < 2 ? Number(terms.cash) : valueAt(equity, at - 2);
    portfolio.dayStartFlow = at < 1 ? 0 : valueAt(flows, at - 1);
    tradeOneDay(portfolio, ideas, keeper, at);
    const flow = valueAt(flows, at);
    if (keeper) keeper.newCash += (portfolio.incomeToday + Math.max(0, flow)) * share;
    portfolio.incomeToday = 0;
    if (flow > 0) [portfolio.cash, deposited] = [portfolio.cash.plus(flow), deposited.plus(flow)];
    if (flow < 0) {
      const paid = withdraw(portfolio, keeper, -flow);
      [withdrawn, flows[at]] = [withdrawn.plus(paid), -paid.toNumber()];
      hasRunOut = paid.lessThan(dec(-flow));
    }

    if (counted !== portfolio.cash) [counted, cash] = [portfolio.cash, portfolio.cash.toNumber()];
    const held = heldWorth(portfolio);
    equity[at] = cash + held;
    if (held > 0) {
      daysInvested++;
      invested += held / (cash + held);
    }
    if (at > 0) {
      bought += portfolio.boughtToday / valueAt(equity, at - 1) || 0;
      sold += portfolio.soldToday / valueAt(equity, at - 1) || 0;
    }
    if (at > 0 && (monthEnds[at] || at === days.length - 1)) weights.push(snapshotOf(portfolio, cash + held));

    const next = changeOn.get(portfolio.day);
    if (next) keeper = follow(portfolio, stage, next, keeper);
    keeper?.atClose(at);
    for (const lane of ideas) {
      if (!lane.isTrading) continue;
      if (lane.position) raiseStop(lane);
      lane.intent = decide(portfolio, lane, cash, cash + held);
    }
  }

  const { commissions, slippage, baskets, vetoes, adjustments, withheld } = portfolio;
  return {
    ...curveOf(equity.subarray(0, at), flows.subarray(0, at)),
    ...closeBooks(portfolio),
    days: days.subarray(0, at),
    deposited,
    withdrawn,
    hasRunOut,
    daysInvested,
    averageInvested: invested / at,
    turned: Math.min(bought, sold),
    weights,
    lacking: keeper?.lacking ?? new Map(),
    commissions,
    slippage,
    baskets,
    vetoes,
    adjustments,
    withheld,
  };
}
