import { randomUUID } from "node:crypto";
import { isOpen, marketDay, nextSession } from "../../../src/domain/market/calendar.ts";
import { dec, sum } from "../../../src/domain/money/decimal.ts";
import { dayNumber } from "../../../src/domain/time.ts";

const LIVE = ["unconfirmed", "queued", "confirmed", "partially_filled", "pending_cancelled"];

export const isWorking = ({ state }) => LIVE.includes(state);

export const filledOf = ({ executions }) => sum(executions.map(({ quantity }) => quantity));

const restOf = (order) => dec(order.quantity).minus(filledOf(order));

/**
 * The Agentic account behind the stand-in: a cash account that settles the next session. A symbol's price is its close
 * in `market` on the day of `now()`, unless `prices` has one. `holdings` is `{ACME: [quantity, averageCost]}`.
 */
export function brokerage({ now, market, cash = "10000", holdings = {} }) {
  const account = {
    number: "500000077",
    cash: dec(cash),
    positions: new Map(
      Object.entries(holdings).map(([symbol, [quantity, cost]]) => [symbol, { quantity: dec(quantity), cost }]),
    ),
    orders: [],
    /** Requests that wait for the owner's tap, which they do while `needsTap` is on. */
    approvals: [],
    needsTap: false,
    /** Off, nothing fills but by `fill`. */
    autoFill: true,
    prices: {},
  };
  const proceeds = [];
  const working = (side) => account.orders.filter((order) => order.side === side && isWorking(order));
  const held = (symbol) => account.positions.get(symbol)?.quantity ?? dec(0);

  function price(symbol) {
    const bars = market[symbol];
    const index = bars?.days.findLastIndex((day) => day <= dayNumber(marketDay(now())));
    return account.prices[symbol] ?? (bars ? bars.close[index].toFixed(2) : null);
  }

  const unsettled = () => sum(proceeds.filter(({ day }) => day === marketDay(now())).map(({ amount }) => amount));
  const locked = (symbol) => sum(working("sell").map((order) => (order.symbol === symbol ? restOf(order) : 0)));
  const costOf = ({ quantity, limit_price, symbol }) => dec(quantity).times(limit_price ?? price(symbol));
  const buyingPower = () =>
    account.cash.minus(unsettled()).minus(sum(working("buy").map((buy) => costOf({ ...buy, quantity: restOf(buy) }))));

  /** Takes `place_equity_order`'s arguments. */
  function accept(terms, agent = "agentic") {
    const order = {
      ...terms,
      id: randomUUID(),
      agent,
      createdAt: now(),
      executions: [],
      state: isOpen(now()) ? "unconfirmed" : "queued",
    };
    account.orders.push(order);
    return order;
  }

  function fill(order, quantity = restOf(order), at = price(order.symbol), fees = "0") {
    const { symbol, side } = order;
    const [amount, before] = [dec(quantity).times(at).toDecimalPlaces(2), held(symbol)];
    const cost = account.positions.get(symbol)?.cost ?? "0";
    order.executions.push({ id: randomUUID(), quantity: dec(quantity), price: at, timestamp: now(), fees });
    order.state = restOf(order).isZero() ? "filled" : "partially_filled";
    account.cash = account.cash.plus(side === "buy" ? amount.negated() : amount).minus(fees);
    if (side === "sell") proceeds.push({ day: marketDay(now()), amount });
    const after = side === "buy" ? before.plus(quantity) : before.minus(quantity);
    const average = side === "buy" ? before.times(cost).plus(amount).dividedBy(after).toFixed(4) : cost;
    account.positions.set(symbol, { quantity: after, cost: average });
  }

  const end = (order) => {
    order.state = order.executions.length > 0 ? "partially_filled_rest_cancelled" : "cancelled";
  };

  function isMarketable({ symbol, side, limit_price, stop_price }) {
    const last = dec(price(symbol));
    if (stop_price) return last.lessThanOrEqualTo(stop_price);
    return !limit_price || last.comparedTo(limit_price) !== (side === "buy" ? 1 : -1);
  }

  /** What the exchange has done since the last call. */
  function advance() {
    for (const order of account.orders.filter(isWorking)) {
      const isOver = order.time_in_force !== "gtc" && now() >= nextSession(order.createdAt).close;
      if (order.state === "pending_cancelled" || isOver) end(order);
      else if (!isOpen(now())) continue;
      else if (account.autoFill && isMarketable(order)) fill(order);
      else if (order.executions.length === 0) order.state = "confirmed";
    }
  }

  return Object.assign(account, {
    price,
    unsettled,
    locked,
    costOf,
    buyingPower,
    accept,
    fill,
    advance,
    sellable: (symbol) => held(symbol).minus(locked(symbol)),
    /** An order that the owner places in Robinhood's app. */
    placeInApp: (side, symbol, quantity, more = {}) =>
      accept({ side, symbol, quantity, type: "market", ...more }, "user"),
    /** The order that results bears the approval's id, and not the agent's. */
    tap(edits = {}) {
      const { id, terms } = account.approvals.shift();
      return accept({ ...terms, ...edits, ref_id: id });
    },
    /** A transfer or a dividend: no tool lists either. */
    credit(amount) {
      account.cash = account.cash.plus(amount);
    },
    split(symbol, ratio) {
      const { quantity, cost } = account.positions.get(symbol);
      account.positions.set(symbol, { quantity: quantity.times(ratio), cost: dec(cost).dividedBy(ratio).toFixed(4) });
      account.prices[symbol] = dec(price(symbol)).dividedBy(ratio).toFixed(2);
      for (const order of account.orders) if (order.symbol === symbol && isWorking(order)) end(order);
    },
  });
}
