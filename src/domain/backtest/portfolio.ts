import { valueAt } from "../market/bars.ts";
import type { Numeric } from "../money/decimal.ts";
import { Decimal, type DecimalText, dec, priceOf, ZERO } from "../money/decimal.ts";
import type { Ladder } from "../orders/mandate.ts";
import type { Case, Proposal } from "../rulebook/finding.ts";
import { heldByPlan } from "../strategy/plan.ts";
import { NOT_HELD, tenureOf } from "../strategy/position.ts";
import { TRUE } from "../strategy/truth.ts";
import { type Day, dayOf } from "../time.ts";
import type { Intent } from "../trading/intent.ts";
import { isSale } from "../trading/intent.ts";
import type { Held, Reading } from "../trading/select.ts";
import type { PlanStrategy } from "./keeper.ts";
import { type Market, rangeOf } from "./market.ts";
import type { Adjustments, Fill, FilledBasket, Trade, Veto } from "./records.ts";
import type { Stage, Terms } from "./stage.ts";

export interface OpenTrade {
  quantity: Decimal;
  /** `quantity` as a float, for marking it at every close. */
  shares: number;
  cost: Decimal;
  /** The most that it has cost at one time. */
  outlay: number;
  /** Dividends and the gains of parts already sold, less commissions. */
  extras: Decimal;
  stop: number | null;
  isTrailed: boolean;
  ladder: Ladder | null;
  buys: Fill[];
  firstBar: number;
  strategy: string;
  /** The same, as the trading core reads it. */
  held: Held;
}

/** One symbol as the simulation reaches it. */
export interface Lane {
  market: Market;
  /** A plan's symbol belongs to no other strategy. */
  isPlanned: boolean;
  /** Its weight, where it is a target asset. */
  target: number | null;
  readings: Reading[];
  /** The latest bar, and whether it is today's. */
  index: number;
  isTrading: boolean;
  position: OpenTrade | null;
  /** What was decided at the latest close, to be done at the next open. */
  intent: Intent | null;
  /** The bar of its last stop-out. */
  stoppedAt: number | null;
}

export interface Portfolio {
  terms: Terms;
  rules: Case["rules"];
  lanes: Lane[];
  /** For each strategy, whether the market's mood withdraws it on a day. */
  withdrawals: Map<string, ((day: number) => boolean) | null>;
  cash: Decimal;
  commissions: Decimal;
  /** An estimate: a resting limit's fill has none. */
  slippage: number;
  day: number;
  /** As the signal's day began, and what was paid in at its close. */
  dayStartEquity: number;
  dayStartFlow: number;
  ordersToday: number;
  incomeToday: number;
  boughtToday: number;
  soldToday: number;
  trades: Trade[];
  baskets: FilledBasket[];
  vetoes: Veto[];
  adjustments: Adjustments;
  /** How many buys the market's mood withdrew. */
  withheld: number;
}

export function portfolioOn({ markets, days, terms }: Stage, plan: PlanStrategy | undefined): Portfolio {
  const { caps, targets, share, minOrder } = terms;
  const planned = new Set(plan ? heldByPlan(plan.plan) : []);
  const lanes = markets.map((market): Lane => {
    const target = targets.find(({ symbol }) => symbol === market.symbol);
    return {
      market,
      isPlanned: planned.has(market.symbol),
      target: target ? Number(target.weight) : null,
      readings: [],
      index: rangeOf(market, days)[0] - 1,
      isTrading: false,
      position: null,
      intent: null,
      stoppedAt: null,
    };
  });
  const rules: Case["rules"] = {
    caps,
    targets: [...targets, ...[...planned].map((symbol) => ({ symbol, weight: share }))],
    plan: plan && { strategy: plan.name, share },
    minOrder,
    problem: null,
  };
  return {
    terms,
    rules,
    lanes,
    withdrawals: new Map(),
    cash: dec(terms.cash),
    commissions: ZERO,
    slippage: 0,
    day: 0,
    dayStartEquity: 0,
    dayStartFlow: 0,
    ordersToday: 0,
    incomeToday: 0,
    boughtToday: 0,
    soldToday: 0,
    trades: [],
    baskets: [],
    vetoes: [],
    adjustments: { shrunk: 0, tightened: 0 },
    withheld: 0,
  };
}

/** A symbol that is not trading today stands at its last close. */
export const priceAt = ({ market: { bars }, index, isTrading }: Lane, moment: "open" | "close"): number =>
  valueAt(isTrading && moment === "open" ? bars.open : bars.close, index);

export const dateOf = ({ market, index }: Lane, barsAgo = 0): Day => dayOf(valueAt(market.bars.days, index - barsAgo));

function settle(portfolio: Portfolio, position: OpenTrade, cashChange: Decimal): void {
  const { commission, slippageBps } = portfolio.terms;
  const change = cashChange.toNumber();
  if (change < 0) portfolio.boughtToday -= change;
  else portfolio.soldToday += change;
  portfolio.slippage += (Math.abs(change) * slippageBps) / (10_000 - Math.sign(change) * slippageBps);
  portfolio.cash = portfolio.cash.plus(cashChange);
  if (commission === "0") return;
  portfolio.cash = portfolio.cash.minus(commission);
  portfolio.commissions = portfolio.commissions.plus(commission);
  position.extras = position.extras.minus(commission);
}

function recount({ market, isPlanned }: Lane, position: OpenTrade, quantity: Decimal): void {
  const { strategy, firstBar, ladder, buys } = position;
  position.quantity = quantity;
  position.shares = quantity.toNumber();
  if (isPlanned) return;
  const text = quantity.toString();
  const tenure = tenureOf(market.bars.close, Number(averageCost(position)), firstBar);
  position.held = {
    sellable: text,
    stakes: [{ strategy, quantity: text, tenure, unanswered: Number.POSITIVE_INFINITY, crossed: null }],
    ladder: ladder?.rungs[buys.length] ? { strategy, ladder, rung: buys.length } : null,
  };
}

export function bookBuy(
  portfolio: Portfolio,
  lane: Lane,
  price: Decimal,
  { quantity, stop, ladder, strategy }: Pick<Proposal, "quantity" | "stop" | "ladder" | "strategy">,
): void {
  const held = { sellable: "0", stakes: [], ladder: null };
  lane.position ??= {
    quantity: ZERO,
    shares: 0,
    cost: ZERO,
    outlay: 0,
    extras: ZERO,
    stop: null,
    isTrailed: false,
    ladder,
    buys: [],
    firstBar: lane.index,
    strategy: strategy ?? "",
    held,
  };
  const { position } = lane;
  const cost = price.times(quantity);

  position.cost = position.cost.plus(cost);
  position.outlay = Math.max(position.outlay, position.cost.toNumber());
  // A later rung does not undo what a trail has raised.
  position.stop = stop === null ? position.stop : Math.max(Number(stop), position.stop ?? 0);
  position.buys.push({ date: dateOf(lane), price: price.toString(), quantity });
  recount(lane, position, position.quantity.plus(quantity));
  settle(portfolio, position, cost.negated());
}

export function bookDividend(portfolio: Portfolio, position: OpenTrade, perShare: number): void {
  const amount = priceOf(perShare).times(position.quantity);
  portfolio.cash = portfolio.cash.plus(amount);
  portfolio.incomeToday += amount.toNumber();
  position.extras = position.extras.plus(amount);
}

export function averageCost({ buys, cost, quantity }: OpenTrade): DecimalText {
  return buys.length === 1 && buys[0] ? buys[0].price : cost.dividedBy(quantity).toSignificantDigits(10).toString();
}

function exitCondition({ intent, readings }: Lane, { held }: OpenTrade): string | null {
  const reading = readings.find(({ strategy }) => strategy.name === intent?.strategy);
  if (!reading || !intent || !isSale(intent)) return null;
  const tenure = held.stakes[0]?.tenure ?? NOT_HELD;
  const condition =
    reading.strategy.exit[reading.signals.exits.findIndex((holds) => holds(intent.bar, tenure) === TRUE)];
  return condition ? (condition.words ?? condition.text) : null;
}

export function tradeOf(lane: Lane, position: OpenTrade, price: Decimal, reason: Trade["reason"]): Trade {
  const { quantity, cost, extras, buys, firstBar } = position;
  const gain = price.times(quantity).minus(cost).plus(extras);
  const isOpen = reason === "open";
  return {
    symbol: lane.market.symbol,
    strategy: position.strategy,
    entryDate: dateOf(lane, lane.index - firstBar),
    entryPrice: averageCost(position),
    quantity: quantity.toString(),
    exitDate: isOpen ? null : dateOf(lane),
    exitPrice: isOpen ? null : price.toString(),
    reason,
    condition: isOpen || reason === "withdrawal" ? null : exitCondition(lane, position),
    gain: gain.toString(),
    return: gain.toNumber() / position.outlay,
    sessions: lane.index - firstBar,
    buys,
  };
}

/** A part that is sold takes its share of the cost, and its gain stays with the trade until the rest is sold. */
export function bookSale(
  portfolio: Portfolio,
  lane: Lane,
  position: OpenTrade,
  price: Decimal,
  reason: Trade["reason"],
  shares: Numeric = position.quantity,
): void {
  const quantity = Decimal.min(shares, position.quantity);
  const proceeds = price.times(quantity);
  settle(portfolio, position, proceeds);
  if (quantity.lessThan(position.quantity)) {
    // The cost that goes is added back to the gain, so rounding it loses nothing.
    const cost = dec((position.cost.toNumber() * quantity.toNumber()) / position.shares);
    position.cost = position.cost.minus(cost);
    position.extras = position.extras.plus(proceeds).minus(cost);
    recount(lane, position, position.quantity.minus(quantity));
    return;
  }
  portfolio.trades.push(tradeOf(lane, position, price, reason));
  if (reason === "stop" || reason === "trail") lane.stoppedAt = lane.index;
  lane.position = null;
  lane.intent = null;
}
