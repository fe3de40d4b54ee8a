import { isOpen, marketDay, nextSession } from "../../../src/domain/market/calendar.ts";
import { dec, sum } from "../../../src/domain/money/decimal.ts";
import { DAY_MS, dayNumber, instantOf } from "../../../src/domain/time.ts";

const ENDED = ["filled", "canceled", "expired", "rejected", "replaced"];

export const isWorking = ({ status }) => !ENDED.includes(status);

const restOf = ({ qty, filled_qty }) => dec(qty).minus(filled_qty);

/**
 * A margin account at Alpaca. A symbol's price is its close in `market` on the day of `now()`, unless `prices` has one.
 * `holdings` is `{ACME: [quantity, averageCost]}`. Orders and rows are kept as Alpaca writes them. It has no randomness
 * and no timers: `advance` does what the exchange has done by now.
 */
export function brokerage({ now, market = {}, cash = "10000", holdings = {} }) {
  const account = {
    id: "6f1c2f0e-0000-4000-8000-000000000001",
    number: "PA3ZZTEST042",
    cash: dec(cash),
    /** Laid over the account's reply. */
    flags: {},
    settings: { no_shorting: false, max_margin_multiplier: "4", fractional_trading: true },
    positions: new Map(
      Object.entries(holdings).map(([symbol, [quantity, cost]]) => [symbol, { quantity: dec(quantity), cost }]),
    ),
    orders: [],
    rows: [],
    /** While on, new rows wait in `lateRows` for `postLateRows`. */
    rowsLag: false,
    lateRows: [],
    /** Off, nothing fills but by `fill`. */
    autoFill: true,
    /** How long an order stays in `pending_cancel`. */
    cancelMs: 0,
    prices: {},
    wholeOnly: [],
  };
  let made = 0;
  const newId = () => `00000000-0000-4000-8000-${String(++made).padStart(12, "0")}`;
  const held = (symbol) => account.positions.get(symbol)?.quantity ?? dec(0);
  const working = (side, symbol) =>
    account.orders.filter((order) => isWorking(order) && order.side === side && (!symbol || order.symbol === symbol));
  const legsOf = (order) => account.orders.filter(({ parent }) => parent === order);

  function price(symbol) {
    const bars = market[symbol]?.bars ?? market[symbol];
    const index = bars?.days.findLastIndex((day) => day <= dayNumber(marketDay(now())));
    return account.prices[symbol] ?? (bars && index >= 0 ? bars.close[index].toFixed(2) : null);
  }

  const costOf = (order) => restOf(order).times(order.limit_price ?? price(order.symbol));
  const ownCash = () => account.cash.minus(sum(working("buy").map(costOf)));
  const locked = (symbol) => sum(working("sell", symbol).map((order) => (order.status === "held" ? 0 : restOf(order))));

  function addRow(row) {
    (account.rowsLag ? account.lateRows : account.rows).push(row);
    return row;
  }

  /** A row that is no fill, whose id sorts before its day's fills. It moves its cash, and no shares. */
  function post(activity_type, { date = marketDay(now()), net_amount = "0", ...more } = {}) {
    account.cash = account.cash.plus(net_amount);
    const id = `${date.replaceAll("-", "")}000000000::${newId()}`;
    return addRow({ id, activity_type, date, net_amount, created_at: now(), status: "executed", ...more });
  }

  /** Takes the body of a request that has passed the rules, or an order placed on Alpaca's own site. */
  function accept({ stop_loss, ...terms }, parent) {
    const order = {
      type: "market",
      time_in_force: "day",
      client_order_id: newId(),
      ...terms,
      id: newId(),
      filled_qty: "0",
      created_at: now(),
      updated_at: now(),
      status: parent ? "held" : isOpen(now()) ? "new" : "accepted",
      parent,
    };
    order.expires_at =
      order.time_in_force === "gtc" ? instantOf(Date.parse(now()) + 90 * DAY_MS) : nextSession(now()).close;
    account.orders.push(order);
    const { symbol, qty, time_in_force, order_class } = order;
    if (stop_loss) accept({ symbol, qty, time_in_force, order_class, side: "sell", type: "stop", ...stop_loss }, order);
    return order;
  }

  function end(order, status) {
    Object.assign(order, { status, updated_at: now() });
    for (const leg of legsOf(order).filter(isWorking)) end(leg, "canceled");
  }

  function moveShares(symbol, change, cost = account.positions.get(symbol)?.cost) {
    const quantity = held(symbol).plus(change);
    if (quantity.isZero()) account.positions.delete(symbol);
    else account.positions.set(symbol, { quantity, cost });
  }

  function fill(order, quantity = restOf(order), at = price(order.symbol)) {
    const { symbol, side } = order;
    const [before, worth] = [held(symbol), dec(quantity).times(at)];
    const change = side === "buy" ? dec(quantity) : dec(quantity).negated();
    const filled = dec(order.filled_qty).plus(quantity);
    const paid = dec(order.filled_qty).times(order.filled_avg_price ?? 0);
    const cost = before.abs().times(account.positions.get(symbol)?.cost ?? 0);
    const grows = before.isZero() || before.isNegative() === change.isNegative();
    moveShares(symbol, change, grows ? cost.plus(worth).dividedBy(before.plus(change).abs()).toFixed(6) : undefined);
    account.cash = account.cash.minus(change.times(at).toDecimalPlaces(2));
    const isWhole = filled.equals(order.qty);
    Object.assign(order, {
      filled_qty: `${filled}`,
      filled_avg_price: `${paid.plus(worth).dividedBy(filled).toDecimalPlaces(6)}`,
      status: isWhole ? "filled" : order.status === "pending_cancel" ? order.status : "partially_filled",
      updated_at: now(),
      filled_at: isWhole ? now() : null,
    });
    if (isWhole) for (const leg of legsOf(order).filter(isWorking)) leg.status = "new";
    addRow({
      id: `${now().replace(/\D/g, "")}::${newId()}`,
      activity_type: "FILL",
      transaction_time: now().replace("Z", "361Z"),
      type: isWhole ? "fill" : "partial_fill",
      price: `${at}`,
      qty: `${quantity}`,
      side: side === "sell" && grows ? "sell_short" : side,
      symbol,
      leaves_qty: `${restOf(order)}`,
      order_id: order.id,
      cum_qty: order.filled_qty,
    });
  }

  function isMarketable({ symbol, side, limit_price, stop_price, filled_qty }) {
    const last = dec(price(symbol));
    if (stop_price) return filled_qty !== "0" || last.lessThanOrEqualTo(stop_price);
    return !limit_price || last.comparedTo(limit_price) !== (side === "buy" ? 1 : -1);
  }

  function advance() {
    for (const order of account.orders) {
      if (!isWorking(order)) continue;
      if (order.status === "pending_cancel" && now() >= order.cancelAt) end(order, "canceled");
      else if (now() >= order.expires_at) end(order, order.time_in_force === "gtc" ? "canceled" : "expired");
      else if (!isOpen(now()) || order.status === "held" || order.status === "suspended") continue;
      else if (account.autoFill && isMarketable(order)) fill(order);
      else if (order.status === "accepted") order.status = "new";
    }
  }

  /** Cancelling one order of a group cancels all of it. */
  function cancel(order) {
    const cancelAt = instantOf(Date.parse(now()) + account.cancelMs);
    const first = order.parent && isWorking(order.parent) ? order.parent : order;
    Object.assign(first, { status: "pending_cancel", cancelAt });
  }

  /** The order that takes its place has an id, and a client id, that nobody sent. */
  function replace(order, changes) {
    const { symbol, side, type, time_in_force, limit_price, stop_price } = order;
    const next = accept({
      symbol,
      side,
      type,
      time_in_force,
      limit_price,
      stop_price,
      qty: `${restOf(order)}`,
      ...changes,
    });
    Object.assign(order, { status: "replaced", replaced_by: next.id, updated_at: now() });
    return Object.assign(next, { replaces: order.id });
  }

  /** A forward split adjusts simple stops and buy limits, and a reverse one cancels every order. */
  function split(symbol, to, from = 1) {
    const { quantity, cost } = account.positions.get(symbol);
    const after = quantity.times(to).dividedBy(from).toDecimalPlaces(9);
    const scaled = (before, places) => before && `${dec(before).times(from).dividedBy(to).toDecimalPlaces(places)}`;
    account.positions.set(symbol, { quantity: after, cost: scaled(cost, 6) });
    account.prices[symbol] = scaled(price(symbol), 2);
    const counts = `From QTY:-${quantity}, To QTY:${after}`;
    post("SPLIT", { symbol, qty: `-${quantity}`, price: cost, description: `REMOVE, ${counts}` });
    post("SPLIT", { symbol, qty: `${after}`, price: scaled(cost, 2), description: `ADD, ${counts}` });
    for (const order of [...working("sell", symbol), ...working("buy", symbol)].filter(
      ({ parent }) => !parent || !isWorking(parent),
    )) {
      const qty = `${restOf(order).times(to).dividedBy(from).floor()}`;
      if (to < from || order.order_class === "oto") end(order, "canceled");
      else replace(order, { qty, stop_price: scaled(order.stop_price, 2), limit_price: scaled(order.limit_price, 2) });
    }
  }

  return Object.assign(account, {
    now,
    market,
    price,
    held,
    working,
    legsOf,
    costOf,
    ownCash,
    locked,
    post,
    accept,
    fill,
    end,
    cancel,
    replace,
    split,
    moveShares,
    advance,
    postLateRows(count = account.lateRows.length) {
      account.rows.push(...account.lateRows.splice(0, count));
      account.rowsLag = account.lateRows.length > 0;
    },
  });
}
