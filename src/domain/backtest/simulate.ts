import { barAt, valueAt } from "../market/bars.ts";
import { type Decimal, dec, priceOf, sum, ZERO } from "../money/decimal.ts";
import { fillAtQuote, fillOnBar } from "../orders/fill-rules.ts";
import { signalsOf } from "../strategy/signals.ts";
import { TARGET_REACHED } from "../strategy/sizing.ts";
import type { Strategy } from "../strategy/strategy.ts";
import type { BuyIntent, Intent } from "../trading/intent.ts";
import { isSale } from "../trading/intent.ts";
import { rank } from "../trading/rank.ts";
import type { Reading } from "../trading/select.ts";
import { select } from "../trading/select.ts";
import { buyAtOpen } from "./buying.ts";
import { type Market, rangeOf, type Terms } from "./market.ts";
import {
  type Adjustments,
  bookDividend,
  bookSale,
  type Lane,
  type Portfolio,
  type Trade,
  tradeOf,
  type Veto,
} from "./portfolio.ts";

/** From the close of day number `from`, decisions follow these strategies. Positions carry over. */
export interface Change {
  from: number;
  strategies: Strategy[];
}

export interface Simulation {
  days: Int32Array;
  /** At each close. The books are exact; this curve is for statistics. */
  equity: Float64Array;
  finalEquity: Decimal;
  commissions: Decimal;
  /** How many closes found a position open. */
  daysInvested: number;
  /** The share of equity that was in positions, on average over all closes. */
  averageInvested: number;
  /** In the order they were opened. */
  trades: Trade[];
  vetoes: Veto[];
  adjustments: Adjustments;
}

/** `reach` is how far the day has come: a stop that the open gaps through fills before any buy. */
function fireStop(portfolio: Portfolio, lane: Lane, reach: "open" | "low"): void {
  const { position, market, index } = lane;
  if (!position || position.stop === null || valueAt(market.bars[reach], index) > position.stop) return;
  const order = { side: "sell", type: "stop", limit: null, stop: position.stop } as const;
  const fill = fillOnBar(order, barAt(market.bars, index), portfolio.terms.slippageBps);
  if (fill !== null) bookSale(portfolio, lane, position, fill, position.isTrailed ? "trail" : "stop");
}

function sellAtOpen(portfolio: Portfolio, lane: Lane): void {
  const { position, intent, market, index } = lane;
  if (!position || !intent || !isSale(intent)) return;
  const order = { side: "sell", type: "market", limit: null, stop: null } as const;
  const fill = fillAtQuote(order, valueAt(market.bars.open, index), portfolio.terms.slippageBps);
  if (fill !== null) bookSale(portfolio, lane, position, fill, intent.reason, intent.quantity);
}

function tradeOneDay(portfolio: Portfolio, day: number, dayStartEquity: number): void {
  portfolio.ordersToday = 0;
  const buys: (BuyIntent & { lane: Lane })[] = [];
  for (const lane of portfolio.lanes) {
    lane.isTrading = lane.market.bars.days[lane.index + 1] === day;
    if (!lane.isTrading) continue;
    lane.index++;
    const dividend = lane.market.dividends?.[lane.index];
    if (dividend && lane.position) bookDividend(portfolio, lane.position, dividend);
    // A run checks its buys while its sells are only tickets, so under the caps a sale makes room only from tomorrow.
    if (!portfolio.terms.caps) sellAtOpen(portfolio, lane);
    if (!lane.intent || !isSale(lane.intent)) fireStop(portfolio, lane, "open");
    if (lane.intent && !isSale(lane.intent)) buys.push({ ...lane.intent, lane });
  }
  for (const buy of buys.length > 1 ? rank(buys) : buys) buyAtOpen(portfolio, buy.lane, buy, dayStartEquity);
  for (const lane of portfolio.lanes) {
    if (!lane.isTrading) continue;
    sellAtOpen(portfolio, lane);
    fireStop(portfolio, lane, "low");
  }
}

const closeOf = ({ market, index }: Lane): number => valueAt(market.bars.close, index);

const readingsOf = (strategies: Strategy[], { evaluator }: Market): Reading[] =>
  strategies.map((strategy) => ({ strategy, signals: signalsOf(strategy, evaluator) }));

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
function decide(lane: Lane, { targets, caps }: Terms, cash: number, equity: number): Intent | null {
  const {
    market: { symbol },
    index: bar,
    readings,
    position,
  } = lane;
  const close = closeOf(lane);
  const weight = targets.find((asset) => asset.symbol === symbol)?.weight;
  // A target can stay under its weight for years. With no cash to spare, there is nothing to ask the rulebook.
  const isWanting =
    weight &&
    cash > equity * Number(caps?.cashBuffer ?? 0) + 1 &&
    (position?.shares ?? 0) * close < equity * Number(weight) * TARGET_REACHED;
  const target = weight ? (isWanting ? "wanting" : "reached") : null;
  const intents = select({ symbol, bar, close, readings, held: position?.held ?? null, isBeingBought: false, target });
  return (intents.length > 1 ? rank(intents) : intents)[0] ?? null;
}

/** The exact engine. It decides at each close, and sizes and fills at the next open. */
export function simulate(
  first: Strategy[],
  markets: Market[],
  days: Int32Array,
  terms: Terms,
  changes: Change[] = [],
): Simulation {
  const lanes = markets.map((market): Lane => {
    return {
      market,
      readings: readingsOf(first, market),
      index: rangeOf(market, days)[0] - 1,
      isTrading: false,
      position: null,
      intent: null,
      stoppedAt: null,
    };
  });
  const portfolio: Portfolio = {
    terms,
    lanes,
    cash: dec(terms.cash),
    commissions: ZERO,
    ordersToday: 0,
    trades: [],
    vetoes: [],
    adjustments: { shrunk: 0, tightened: 0 },
  };
  const changeOn = new Map(changes.map(({ from, strategies }) => [from, strategies]));
  const equity = new Float64Array(days.length);
  let [daysInvested, invested] = [0, 0];
  let [counted, cash] = [portfolio.cash, Number(terms.cash)];

  for (let at = 0; at < days.length; at++) {
    const day = valueAt(days, at);
    tradeOneDay(portfolio, day, at < 2 ? Number(terms.cash) : valueAt(equity, at - 2));
    if (counted !== portfolio.cash) [counted, cash] = [portfolio.cash, portfolio.cash.toNumber()];
    let held = 0;
    for (const lane of lanes) if (lane.position) held += lane.position.shares * closeOf(lane);
    equity[at] = cash + held;
    if (held > 0) {
      daysInvested++;
      invested += held / (cash + held);
    }

    const next = changeOn.get(day);
    if (next) for (const lane of lanes) lane.readings = readingsOf(next, lane.market);
    for (const lane of lanes) {
      if (!lane.isTrading) continue;
      if (lane.position) raiseStop(lane);
      lane.intent = decide(lane, terms, cash, cash + held);
    }
  }

  const open = lanes.flatMap((lane) =>
    lane.position ? { lane, position: lane.position, price: priceOf(closeOf(lane)) } : [],
  );
  const trades = [
    ...portfolio.trades,
    ...open.map(({ lane, position, price }) => tradeOf(lane, position, price, "open")),
  ];
  return {
    days,
    equity,
    finalEquity: sum([portfolio.cash, ...open.map(({ position, price }) => price.times(position.quantity))]),
    commissions: portfolio.commissions,
    daysInvested,
    averageInvested: invested / days.length,
    trades: trades.sort((a, b) => Number(a.entryDate > b.entryDate) - Number(a.entryDate < b.entryDate)),
    vetoes: portfolio.vetoes,
    adjustments: portfolio.adjustments,
  };
}
