import { valueAt } from "../market/bars.ts";
import { dec, priceOf } from "../money/decimal.ts";
import { fillAtQuote, fillOnBar } from "../orders/fill-rules.ts";
import type { Account, Holding } from "../rulebook/account.ts";
import type { BuyIntent } from "../trading/intent.ts";
import { sizeBuy } from "../trading/size.ts";
import { averageCost, bookBuy, dateOf, type Lane, type Portfolio, priceAt } from "./portfolio.ts";

const ACCOUNT_ID = "backtest";
const TARGET_STEP = "0.0001";

/** The rulebook counts the sessions since a stop-out one by one, so it is spared those that are long past. */
function recentStopOut(lane: Lane, cooldownSessions: number): Account["lastStopOut"] {
  const barsAgo = lane.index - (lane.stoppedAt ?? Number.NEGATIVE_INFINITY);
  return barsAgo <= 2 * cooldownSessions + 5 ? { [lane.market.symbol]: dateOf(lane, barsAgo) } : {};
}

/** The account at the open, dated as the close that gave the signal, whose loss and cooldown the desk would see. */
export function accountAt(portfolio: Portfolio, lane: Lane): Account {
  const { lanes, cash, terms, ordersToday, dayStartEquity, dayStartFlow } = portfolio;
  const holdings: Holding[] = [];
  let equity = cash;
  for (const held of lanes) {
    const { market, position } = held;
    if (!position) continue;
    const value = position.quantity.times(priceOf(priceAt(held, "open")));
    equity = equity.plus(value);
    holdings.push({
      symbol: market.symbol,
      quantity: position.quantity.toString(),
      averageCost: averageCost(position),
      value: value.toString(),
      stale: false,
    });
  }
  const dayStart = dayStartEquity.toFixed(2);
  return {
    id: ACCOUNT_ID,
    broker: "paper",
    currency: terms.currency,
    day: dateOf(lane, lane.isTrading ? 1 : 0),
    equity: equity.toString(),
    cash: cash.minus(terms.commission).toString(),
    buyingPower: null,
    dayGain: equity.minus(dayStart).minus(dayStartFlow).toString(),
    dayStartEquity: dayStart,
    holdings,
    working: [],
    ordersToday,
    lastStopOut: recentStopOut(lane, terms.caps?.cooldownSessions ?? 0),
    halted: null,
    lossHalted: false,
    inconsistencies: [],
  };
}

/** A later rung is a limit order at its level. Every other buy takes the open. */
function fillPrice({ market: { bars }, index, position }: Lane, slippageBps: number): number | null {
  const rung = position?.ladder?.rungs[position.buys.length];
  const open = valueAt(bars.open, index);
  if (!rung) return fillAtQuote({ side: "buy", type: "market", limit: null, stop: null }, open, slippageBps);
  const bar = { open, high: valueAt(bars.high, index), low: valueAt(bars.low, index) };
  return fillOnBar({ side: "buy", type: "limit", limit: Number(rung.price), stop: null }, bar, slippageBps);
}

/** Sizes, checks and fills one buy at today's open, as the desk would. */
export function buyAtOpen(portfolio: Portfolio, lane: Lane, intent: BuyIntent): void {
  const { slippageBps, caps } = portfolio.terms;
  const price = fillPrice(lane, slippageBps);
  if (price === null) return;
  const { symbol, reason, rule } = intent;
  const account = accountAt(portfolio, lane);
  const fill = priceOf(price);
  const step = reason === "target" && !rule.stop ? TARGET_STEP : "1";
  const given = {
    symbol,
    step,
    account,
    quote: { price: fill.toString(), ask: null, rate: "1", stale: false },
    rules: portfolio.rules,
  };
  const { order, wanted, findings, isCut, isTightened } = sizeBuy(given, intent, { fill, uncapped: !caps });
  if (wanted === "0") return;
  const codes = findings.flatMap(({ outcome, code }) => (outcome === "veto" ? code : []));
  if (codes.length > 0) portfolio.vetoes.push({ date: account.day, symbol, codes });
  if (codes.length > 0 || order.quantity === "0") return;
  portfolio.adjustments.shrunk += Number(isCut);
  portfolio.adjustments.tightened += Number(isTightened);
  bookBuy(portfolio, lane, dec(order.limit ?? fill), order);
  portfolio.ordersToday++;
}
