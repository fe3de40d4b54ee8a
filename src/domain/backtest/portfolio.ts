import { valueAt } from "../market/bars.ts";
import { type Decimal, type DecimalText, priceOf, ZERO } from "../money/decimal.ts";
import type { Ladder } from "../orders/mandate.ts";
import type { RuleCode } from "../rulebook/finding.ts";
import type { ExitReason, Signals } from "../strategy/signals.ts";
import type { BuyRule } from "../strategy/sizing.ts";
import { type Day, dayOf } from "../time.ts";
import type { Market, Terms } from "./market.ts";

interface Fill {
  date: Day;
  price: DecimalText;
  quantity: DecimalText;
}

export interface Position {
  quantity: Decimal;
  /** `quantity` as a float, for marking it at every close. */
  shares: number;
  cost: Decimal;
  /** Dividends less commissions. */
  extras: Decimal;
  stop: number | null;
  ladder: Ladder | null;
  buys: Fill[];
  firstBar: number;
}

/** What was decided at a close, to be done at the next open. */
export type Intent = { side: "buy"; rule: BuyRule } | { side: "sell"; reason: ExitReason; condition: string | null };

/** One symbol as the simulation reaches it. */
export interface Lane {
  market: Market;
  signals: Signals;
  /** The latest bar, and whether it is today's. */
  index: number;
  isTrading: boolean;
  position: Position | null;
  intent: Intent | null;
  /** The bar of its last stop-out. */
  stoppedAt: number | null;
}

/** From a position's first buy to its sale. One still open is valued at the last close. */
export interface Trade {
  symbol: string;
  entryDate: Day;
  /** The average, where there were several buys. */
  entryPrice: DecimalText;
  quantity: DecimalText;
  exitDate: Day | null;
  exitPrice: DecimalText | null;
  reason: ExitReason | "stop" | "open";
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

function settle(portfolio: Portfolio, position: Position, cashChange: Decimal): void {
  const { commission } = portfolio.terms;
  portfolio.cash = portfolio.cash.plus(cashChange).minus(commission);
  portfolio.commissions = portfolio.commissions.plus(commission);
  position.extras = position.extras.minus(commission);
}

export function bookBuy(
  portfolio: Portfolio,
  lane: Lane,
  price: Decimal,
  { quantity, stop, ladder }: { quantity: DecimalText; stop: DecimalText | null; ladder: Ladder | null },
): void {
  lane.position ??= {
    quantity: ZERO,
    shares: 0,
    cost: ZERO,
    extras: ZERO,
    stop: null,
    ladder,
    buys: [],
    firstBar: lane.index,
  };
  const { position } = lane;
  const cost = price.times(quantity);
  position.quantity = position.quantity.plus(quantity);
  position.shares = position.quantity.toNumber();
  position.cost = position.cost.plus(cost);
  position.stop = stop === null ? null : Number(stop);
  position.buys.push({ date: dateOf(lane), price: price.toString(), quantity });
  settle(portfolio, position, cost.negated());
  portfolio.ordersToday++;
}

export function bookDividend(portfolio: Portfolio, position: Position, perShare: number): void {
  const amount = priceOf(perShare).times(position.quantity);
  portfolio.cash = portfolio.cash.plus(amount);
  position.extras = position.extras.plus(amount);
}

export function averageCost({ buys, cost, quantity }: Position): DecimalText {
  return buys.length === 1 && buys[0] ? buys[0].price : cost.dividedBy(quantity).toSignificantDigits(10).toString();
}

export function tradeOf(lane: Lane, position: Position, price: Decimal, reason: Trade["reason"]): Trade {
  const { quantity, cost, extras, buys, firstBar } = position;
  const gain = price.times(quantity).minus(cost).plus(extras);
  const isOpen = reason === "open";
  return {
    symbol: lane.market.symbol,
    entryDate: dateOf(lane, lane.index - firstBar),
    entryPrice: averageCost(position),
    quantity: quantity.toString(),
    exitDate: isOpen ? null : dateOf(lane),
    exitPrice: isOpen ? null : price.toString(),
    reason,
    condition: !isOpen && lane.intent?.side === "sell" ? lane.intent.condition : null,
    gain: gain.toString(),
    return: gain.toNumber() / cost.toNumber(),
    sessions: lane.index - firstBar,
    buys,
  };
}

export function bookSale(
  portfolio: Portfolio,
  lane: Lane,
  position: Position,
  fill: number,
  reason: ExitReason | "stop",
): void {
  const price = priceOf(fill);
  settle(portfolio, position, price.times(position.quantity));
  portfolio.trades.push(tradeOf(lane, position, price, reason));
  if (reason === "stop") lane.stoppedAt = lane.index;
  lane.position = null;
  lane.intent = null;
}
