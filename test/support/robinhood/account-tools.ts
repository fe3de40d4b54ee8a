import { randomUUID } from "node:crypto";
import { dec, sum } from "../../../src/domain/money/decimal.ts";
import { filledOf, isWorking } from "./brokerage.ts";
import { Refusal } from "./refusal.ts";

const OTHER_ACCOUNT = "500000011";
export const DISCLOSURE = "Bid and ask from the stand-in · Last × 100 D. Updated 11:00 AM ET.";

const PAGE = 3;
const ORDER =
  "account_number symbol side type quantity? dollar_amount? limit_price? stop_price? time_in_force? market_hours?";

const six = (amount) => (amount === undefined || amount === null ? null : dec(amount).toFixed(6));

/** Positions give an address that holds the cursor, as older servers did, and orders give the cursor itself. */
function paged(rows, cursor = "at=0", asAddress = false) {
  if (!/^at=\d+$/.test(cursor)) throw new Refusal("Invalid cursor.", 400);
  const from = Number(cursor.slice(3));
  const next = `at=${from + PAGE}`;
  const more = asAddress ? `http://127.0.0.1:9/positions/?cursor=${encodeURIComponent(next)}` : next;
  return [rows.slice(from, from + PAGE), from + PAGE < rows.length ? { next: more } : {}];
}

function accountRow(account_number, agentic_allowed, unsettled_funds) {
  return {
    account_number,
    rhs_account_number: account_number,
    agentic_allowed,
    is_default: !agentic_allowed,
    type: agentic_allowed ? "cash" : "margin",
    unsettled_funds,
    brokerage_account_type: "individual",
    // The nickname means nothing.
    nickname: agentic_allowed ? "Savings" : "Agentic",
    option_level: "",
    state: "active",
    deactivated: false,
    permanently_deactivated: false,
  };
}

function positionRow(symbol, { quantity, cost }, locked = dec(0)) {
  const none = ["held_for_stock_grants", "held_for_options_events", "held_for_asset_transfer"];
  return {
    symbol,
    quantity: six(quantity),
    intraday_quantity: six(0),
    type: quantity.isZero() ? "empty" : "long",
    ...(!quantity.isZero() && cost !== null && { average_buy_price: six(cost) }),
    shares_available_for_sells: six(quantity.minus(locked)),
    shares_held_for_sells: six(locked),
    ...Object.fromEntries([...none, "pending_from_options_events"].map((name) => [`shares_${name}`, six(0)])),
  };
}

function orderRow(account, order) {
  const { id, ref_id, symbol, side, state, agent, createdAt, executions, limit_price, stop_price, reason } = order;
  return {
    id,
    ref_id: ref_id ?? id,
    instrument_id: `instrument-${symbol}`,
    symbol,
    side,
    state,
    type: limit_price ? "limit" : "market",
    trigger: stop_price ? "stop" : "immediate",
    quantity: six(order.quantity),
    cumulative_quantity: six(filledOf(order)),
    stop_price: six(stop_price),
    // A market buy carries a price that is no limit.
    price: six(limit_price ?? (side === "buy" ? account.price(symbol) : null)),
    average_price: six(executions[0]?.price),
    fees: six(0),
    dollar_based_amount: null,
    time_in_force: order.time_in_force ?? "gfd",
    market_hours: "regular_hours",
    placed_agent: agent,
    agent_initiated: agent === "agentic",
    ...(reason && { reject_reason: reason }),
    created_at: createdAt.replace("Z", "417Z"),
    last_transaction_at: executions.at(-1)?.timestamp ?? null,
    executions: executions.map((part) => ({
      ...part,
      price: six(part.price),
      quantity: six(part.quantity),
      fees: six(part.fees),
    })),
  };
}

function checkTerms(account, { account_number, symbol, type, quantity, limit_price, stop_price, market_hours }) {
  if (account_number !== account.number) throw new Refusal("FORBIDDEN: agent not authorized to access this account");
  if (!account.price(symbol)) throw new Refusal({ missing_instruments: [symbol] }, 404);
  const prices = { market: [], limit: [limit_price], stop_market: [stop_price] }[type];
  if (!prices?.every(Boolean) || [limit_price, stop_price].filter(Boolean).length !== prices.length)
    throw new Refusal("these prices do not fit the order's type");
  if (prices.some((price) => Number(price) >= 1 && dec(price).decimalPlaces() > 2))
    throw new Refusal("Prices above $1.00 can't have subpenny increments.", 400);
  const places = dec(quantity).decimalPlaces();
  if (places > 6 || (places > 0 && (type !== "market" || (market_hours ?? "regular_hours") !== "regular_hours")))
    throw new Refusal("fractional and dollar-based orders are only allowed in regular_hours");
}

function alertOf(account, terms) {
  const { side, symbol, quantity } = terms;
  if (side === "buy")
    return account.costOf(terms).greaterThan(account.buyingPower()) ? { alertType: "EQUITY_NOT_ENOUGH_BP" } : {};
  if (account.sellable(symbol).greaterThanOrEqualTo(quantity)) return {};
  const details = { instrumentSymbol: symbol, sharesCanSell: "0E-8", sharesPendingSell: `${account.locked(symbol)}` };
  return { alertType: "EQUITY_MAX_SELL_SHARES_EXCEEDED", equityMaxSellSharesExceededAlertDetails: details };
}

function place(account, terms) {
  checkTerms(account, terms);
  if (account.orders.some(({ ref_id }) => ref_id === terms.ref_id))
    throw new Refusal("Reference ID must be unique.", 409);
  if (alertOf(account, terms).alertType)
    throw new Refusal(terms.side === "buy" ? "Not enough buying power." : "Not enough shares to sell.", 400);
  if (!account.needsTap) return { order: orderRow(account, account.accept(terms)) };
  const id = randomUUID();
  account.approvals.push({ id, terms });
  const request = { approval_id: id, account_number: account.number, asset_class: "equity", is_edited: false };
  return { approval: { ...request, state: "APPROVAL_STATE_PENDING" } };
}

/** Each tool is its arguments ("?" marks an optional one, "[]" a list) and what answers it. */
export function accountTools(account, { elsewhere = {}, lots = {} }) {
  const worth = () =>
    sum([...account.positions].map(([symbol, held]) => held.quantity.times(account.price(symbol) ?? 0)));
  const own = (number) => {
    if (number !== account.number) throw new Refusal("Not found.", 404);
  };
  return {
    get_accounts: [
      "",
      () => ({
        accounts: [accountRow(OTHER_ACCOUNT, false, "0"), accountRow(account.number, true, `${account.unsettled()}`)],
      }),
    ],
    get_portfolio: [
      "account_number",
      ({ account_number }) => {
        own(account_number);
        const none = ["options", "futures", "event_contracts", "crypto", "mutual_funds", "fixed_income"];
        const power = account.buyingPower().toFixed(4);
        return {
          cash: `${account.cash}`,
          equity_value: `${worth()}`,
          total_value: `${worth().plus(account.cash)}`,
          ...Object.fromEntries(none.map((name) => [`${name}_value`, "0"])),
          pending_deposits: "0",
          currency: "USD",
          buying_power: { buying_power: power, unleveraged_buying_power: power, display_currency: "USD" },
        };
      },
    ],
    get_equity_positions: [
      "account_number cursor?",
      ({ account_number, cursor }) => {
        if (account_number !== OTHER_ACCOUNT) own(account_number);
        const rows =
          account_number === OTHER_ACCOUNT
            ? Object.entries(elsewhere).map(([symbol, held]) => positionRow(symbol, { quantity: dec(held), cost: "1" }))
            : [...account.positions].map(([symbol, held]) => positionRow(symbol, held, account.locked(symbol)));
        const [positions, next] = paged(rows, cursor, true);
        return { positions: rows.length > 0 ? positions : null, ...next };
      },
    ],
    get_equity_tax_lots: [
      "account_number symbol cursor?",
      ({ symbol }) => ({
        symbol,
        tax_lots: (lots[symbol] ?? []).map(([quantity, cost_per_share, open_date]) => ({
          open_lot_id: randomUUID(),
          quantity,
          quantity_available: quantity,
          is_selectable: true,
          cost_per_share,
          open_date,
        })),
      }),
    ],
    get_equity_orders: [
      "account_number order_id? state? symbol? created_at_gte? cursor?",
      ({ account_number, created_at_gte = "", cursor }) => {
        own(account_number);
        const rows = account.orders.filter(({ createdAt }) => createdAt >= created_at_gte).reverse();
        const [orders, next] = paged(rows, cursor);
        return { orders: rows.length > 0 ? orders.map((order) => orderRow(account, order)) : null, ...next };
      },
    ],
    review_equity_order: [
      ORDER,
      (terms) => {
        checkTerms(account, terms);
        const { symbol, side, type } = terms;
        return {
          symbol,
          side,
          type,
          order_checks: alertOf(account, terms),
          quote_data: null,
          market_data_disclosure: DISCLOSURE,
          customer_approval_required: account.needsTap,
        };
      },
    ],
    place_equity_order: [`${ORDER} ref_id?`, (terms) => place(account, terms)],
    cancel_equity_order: [
      "account_number order_id",
      ({ account_number, order_id }) => {
        own(account_number);
        const order = account.orders.find(({ id }) => id === order_id);
        if (!order) throw new Refusal("API error 404: <!doctype html><title>Not Found</title>");
        if (!isWorking(order)) throw new Refusal("Order cannot be cancelled at this time.", 403);
        order.state = "pending_cancelled";
        return { accepted: true };
      },
    ],
    get_trade_approval_setting: [
      "account_number",
      ({ account_number }) => ({ setting: { account_number, human_must_approve_trades: account.needsTap } }),
    ],
  };
}
