import { valueAt } from "../market/bars.ts";
import type { Numeric } from "../money/decimal.ts";
import { Decimal, type DecimalText, priceOf, ZERO } from "../money/decimal.ts";
import type { Ladder } from "../orders/mandate.ts";
import type { Proposal, RuleCode } from "../rulebook/finding.ts";
import { NOT_HELD, tenureOf } from "../strategy/position.ts";
import { TRUE } from "../strategy/truth.ts";
import { type Day, dayOf } from "../time.ts";
import type { Intent, SaleIntent } from "../trading/intent.ts";
import { isSale } from "../trading/intent.ts";
import type { Held, Reading } from "../trading/select.ts";
import type { Market, Terms } from "./market.ts";

interface Fill {
  date: Day;
  price: DecimalText;
  quantity: DecimalText;
}

export interface OpenTrade {
  quantity: Decimal;
  /** `quantity` as a float, for marking it at every close. */
  shares: number;
  cost: Decimal;
  /** Dividends less commissions. */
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

/** From a position's first buy to its sale. One still open is valued at the last close. */
export interface Trade {
  symbol: string;
  strategy: string;
  entryDate: Day;
  /** The average, where there were several buys. */
  entryPrice: DecimalText;
  quantity: DecimalText;
  exitDate: Day | null;
  exitPrice: DecimalText | null;
  reason: SaleIntent["reason"] | "open";
  /** The exit condition that held. */
  condition: string | null;
  /** After commissions, with dividends. */
  gain: DecimalText;
  return: number;
  sessions: number;
  buys: Fill[];
}

export interface Veto {
  /** The close that gave the signal. */
  date: Day;
  symbol: string;
  codes: RuleCode[];
}

/** How many buys the rulebook let through only with fewer shares, or with a nearer stop. */
export type Adjustments = Record<"shrunk" | "tightened", number>;

export interface Portfolio {
  terms: Terms;
  lanes: Lane[];
  cash: Decimal;
  commissions: Decimal;
  ordersToday: number;
  trades: Trade[];
  vetoes: Veto[];
  adjustments: Adjustments;
}

export const dateOf = ({ market, index }: Lane, barsAgo = 0): Day => dayOf(valueAt(market.bars.days, index - barsAgo));

function settle(portfolio: Portfolio, position: OpenTrade, cashChange: Decimal): void {
  const { commission } = portfolio.terms;
  portfolio.cash = portfolio.cash.plus(cashChange).minus(commission);
  portfolio.commissions = portfolio.commissions.plus(commission);
  position.extras = position.extras.minus(commission);
}

function recount({ market }: Lane, position: OpenTrade, quantity: Decimal): void {
  const { strategy, firstBar, ladder, buys } = position;
  const text = quantity.toString();
  position.quantity = quantity;
  position.shares = quantity.toNumber();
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
  { quantity, stop, ladder, strategy }: Proposal,
): void {
  const held = { sellable: "0", stakes: [], ladder: null };
  lane.position ??= {
    quantity: ZERO,
    shares: 0,
    cost: ZERO,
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
  // A later rung does not undo what a trail has raised.
  position.stop = stop === null ? position.stop : Math.max(Number(stop), position.stop ?? 0);
  position.buys.push({ date: dateOf(lane), price: price.toString(), quantity });
  recount(lane, position, position.quantity.plus(quantity));
  settle(portfolio, position, cost.negated());
  portfolio.ordersToday++;
}

export function bookDividend(portfolio: Portfolio, position: OpenTrade, perShare: number): void {
  const amount = priceOf(perShare).times(position.quantity);
  portfolio.cash = portfolio.cash.plus(amount);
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
    condition: isOpen ? null : exitCondition(lane, position),
    gain: gain.toString(),
    return: gain.toNumber() / cost.toNumber(),
    sessions: lane.index - firstBar,
    buys,
  };
}

/** A part that is sold takes its share of the cost and of the dividends so far, and is a trade of its own. */
export function bookSale(
  portfolio: Portfolio,
  lane: Lane,
  position: OpenTrade,
  fill: number,
  reason: SaleIntent["reason"],
  shares: Numeric = position.quantity,
): void {
  const price = priceOf(fill);
  const quantity = Decimal.min(shares, position.quantity);
  const isAll = quantity.equals(position.quantity);
  const partOf = (amount: Decimal): Decimal => amount.times(quantity).dividedBy(position.quantity);
  const sold = isAll
    ? position
    : { ...position, quantity, cost: partOf(position.cost), extras: partOf(position.extras) };
  if (!isAll) {
    position.cost = position.cost.minus(sold.cost);
    position.extras = position.extras.minus(sold.extras);
    recount(lane, position, position.quantity.minus(quantity));
  }
  settle(portfolio, sold, price.times(quantity));
  portfolio.trades.push(tradeOf(lane, sold, price, reason));
  if (reason === "stop" || reason === "trail") lane.stoppedAt = lane.index;
  if (isAll) lane.position = null;
  lane.intent = null;
}
