import { dec, sum } from "../../../src/domain/money/decimal.ts";
import { isWorking } from "./brokerage.ts";
import { refusalOf } from "./order-rules.ts";

const ASSET_ID = "b0b6dd9d-8b9b-48a9-ba46-b9d54906e415";
const UNSET = "notional filled_avg_price limit_price stop_price filled_at replaced_by replaces trail_price hwm legs";
const NULLS = Object.fromEntries(UNSET.split(" ").map((name) => [name, null]));

const notFound = (what) => [404, { code: 40410000, message: `${what} not found` }];

const classOf = (symbol) =>
  symbol.includes("/") || symbol.endsWith("USD") ? "crypto" : /\d{8}$/.test(symbol) ? "us_option" : "us_equity";

function orderRow(account, order, nested) {
  const { parent, cancelAt, ...row } = order;
  const legs = nested && row.order_class === "oto" ? account.legsOf(order) : [];
  return {
    ...NULLS,
    order_class: "",
    asset_id: ASSET_ID,
    asset_class: classOf(order.symbol),
    submitted_at: order.created_at,
    ...JSON.parse(JSON.stringify(row)),
    ...(legs.length > 0 && { legs: legs.map((leg) => orderRow(account, leg)) }),
  };
}

function listOrders(account, { status = "open", limit = 50, after, direction, nested, after_order_id }) {
  if (after && after_order_id) return [422, { code: 40010001, message: "after_order_id excludes after" }];
  const from = account.orders.findIndex(({ id }) => id === after_order_id) + 1;
  const found = account.orders
    .slice(from)
    .filter((order) => status === "all" || isWorking(order) === (status === "open"))
    .filter(({ created_at }) => !after || Date.parse(created_at) > Date.parse(after));
  const rows = nested ? found.filter(({ parent }) => !found.includes(parent)) : found;
  const page = (direction === "asc" ? rows : rows.reverse()).slice(0, Math.min(limit, 500));
  return [200, page.map((order) => orderRow(account, order, nested))];
}

/** Rows sort by their ids, and `after` goes by when each was posted. */
function listActivities(account, { after, direction, page_size = 100, page_token }) {
  const rows = account.rows
    .filter((row) => !after || Date.parse(row.created_at ?? row.transaction_time) > Date.parse(after))
    .sort((a, b) => (a.id < b.id === (direction === "asc") ? -1 : 1));
  const from = rows.findIndex(({ id }) => id === page_token) + 1;
  return [200, rows.slice(from, from + Math.min(page_size, 100))];
}

const worthOf = (account, symbol) =>
  account.held(symbol).times(account.price(symbol) ?? account.positions.get(symbol).cost);

function accountRow(account) {
  const { id, number, cash, settings } = account;
  const equity = cash.plus(sum([...account.positions.keys()].map((symbol) => worthOf(account, symbol))));
  return {
    id,
    account_number: number,
    status: "ACTIVE",
    currency: "USD",
    cash: `${cash}`,
    equity: `${equity}`,
    multiplier: settings.max_margin_multiplier,
    buying_power: `${account.ownCash().times(settings.max_margin_multiplier)}`,
    // Shares that are held count toward it, so it can be more than the cash.
    non_marginable_buying_power: `${account.ownCash().plus(equity.minus(cash).dividedBy(2)).toDecimalPlaces(2)}`,
    shorting_enabled: !settings.no_shorting,
    trading_blocked: false,
    account_blocked: false,
    trade_suspended_by_user: false,
    ...account.flags,
  };
}

function positionRow(account, symbol, { quantity, cost }) {
  const unread =
    "change_today lastday_price unrealized_intraday_pl unrealized_intraday_plpc unrealized_pl unrealized_plpc";
  return {
    ...Object.fromEntries(unread.split(" ").map((name) => [name, "0"])),
    asset_id: ASSET_ID,
    asset_class: classOf(symbol),
    asset_marginable: true,
    exchange: "NASDAQ",
    symbol,
    qty: `${quantity}`,
    qty_available: `${quantity.minus(account.locked(symbol))}`,
    side: quantity.isNegative() ? "short" : "long",
    avg_entry_price: cost,
    cost_basis: `${quantity.times(cost)}`,
    current_price: `${dec(account.price(symbol) ?? cost)}`,
    market_value: `${worthOf(account, symbol)}`,
  };
}

const assetRow = (account, symbol) => ({
  id: ASSET_ID,
  class: "us_equity",
  exchange: "NASDAQ",
  symbol,
  name: symbol,
  status: "active",
  tradable: true,
  marginable: true,
  shortable: true,
  easy_to_borrow: true,
  fractionable: !account.wholeOnly.includes(symbol),
});

/** Each route, as the spec names it, gives a status and a body for the query, the body and the path's last part. */
export function tradingRoutes(account) {
  const one = (order, nested) => (order ? [200, orderRow(account, order, nested)] : notFound("order"));
  const withId = (wanted) => account.orders.find(({ id }) => id === wanted);
  return {
    "GET /v2/account": () => [200, accountRow(account)],
    "GET /v2/account/configurations": () => [200, account.settings],
    "GET /v2/account/activities": ({ query }) => listActivities(account, query),
    "GET /v2/positions": () => [
      200,
      [...account.positions].map(([symbol, held]) => positionRow(account, symbol, held)),
    ],
    "GET /v2/assets/{symbol_or_asset_id}": ({ last }) =>
      account.price(last) ? [200, assetRow(account, last)] : notFound("asset"),
    "GET /v2/orders": ({ query }) => listOrders(account, query),
    "GET /v2/orders/{order_id}": ({ last, query }) => one(withId(last), query.nested),
    "GET /v2/orders:by_client_order_id": ({ query }) =>
      one(account.orders.find(({ client_order_id }) => client_order_id === query.client_order_id)),
    "POST /v2/orders": ({ body }) => refusalOf(account, body) ?? one(account.accept(body), true),
    "DELETE /v2/orders/{order_id}"({ last }) {
      const order = withId(last);
      if (!order) return notFound("order");
      if (!isWorking(order) || order.status === "pending_cancel")
        return [422, { code: 42210000, message: `order is already in "${order.status}" state` }];
      account.cancel(order);
      return [204];
    },
  };
}
