import { groupsOf } from "../../../domain/groups.ts";
import { sessionEnd } from "../../../domain/market/calendar.ts";
import type { DecimalText } from "../../../domain/money/decimal.ts";
import { Decimal, dec, sum } from "../../../domain/money/decimal.ts";
import { type Fill, mayNotBeListedYet, type OrderReport } from "../../../domain/orders/activity.ts";
import { isLive } from "../../../domain/orders/order.ts";
import { DAY_MS, type Instant, instantOf } from "../../../domain/time.ts";
import { phrase, type Text, termOf } from "../../../domain/words/phrase.ts";
import { isOtherAsset } from "./account.ts";
import type { FillRow } from "./activity-list.ts";
import type { ListedOrder, OrderList } from "./order-list.ts";

const WORKING = `accepted pending_new accepted_for_bidding new pending_cancel pending_replace done_for_day calculated
  stopped suspended held`;

/** `replaced` is here only when its successor cannot be found, and so may still fill. */
const STATES = new Map<string, OrderReport["state"]>([
  ...WORKING.split(/\s+/).map((status) => [status, "working"] as const),
  ["partially_filled", "partially-filled"],
  ["filled", "filled"],
  ["canceled", "cancelled"],
  ["expired", "expired"],
  ["rejected", "rejected"],
]);

const REASONS = new Map<string, () => Text>([
  ["accepted", () => phrase("alpaca.queued")],
  ["suspended", () => phrase("order.suspended")],
]);

const GOOD_FOR_MS = 90 * DAY_MS;

const fillOf = ({ id, at, qty, price, side }: FillRow): Fill => ({
  id,
  at,
  quantity: qty,
  price,
  fee: "0",
  ...(side === "sell_short" && { short: true }),
});

/** An order that was booked by its total, before its rows came, must always have one, or they would count again. */
const averageOf = (rows: FillRow[]): DecimalText =>
  sum(rows.map(({ qty, price }) => dec(qty).times(price)))
    .dividedBy(sum(rows.map(({ qty }) => qty)))
    .toString();

const sideOf = (side: string | null): OrderReport["side"] => (side?.startsWith("buy") ? "buy" : "sell");

/** A stop with a limit may never sell, and a sell one is no protection. */
const typeOf = ({ type, side }: ListedOrder): OrderReport["type"] =>
  type === "limit" || (type === "stop_limit" && sideOf(side) === "sell")
    ? "limit"
    : type?.includes("stop")
      ? "stop"
      : "market";

function endOf({ time_in_force, expires_at }: ListedOrder, begun: Instant): Instant {
  if (time_in_force !== "gtc") return sessionEnd(begun, "us");
  return expires_at ?? instantOf(Date.parse(begun) + GOOD_FOR_MS);
}

/** An order and those that replaced it are one order: the first one's client id, with the last one's terms. */
function reportOf(
  first: ListedOrder,
  chain: ListedOrder[],
  rows: FillRow[],
  list: OrderList,
  now: Instant,
): OrderReport {
  const last = chain.at(-1) ?? first;
  const parent = list.get(first.parentId ?? "");
  const fills = rows.map(fillOf);
  const [lastFilled, filledAt] = [last.filled_qty ?? "0", last.filled_at ?? last.updated_at ?? now];
  const filled = Decimal.max(sum(fills.map(({ quantity }) => quantity)), ...chain.map((row) => row.filled_qty ?? 0));
  const ownRows = sum(rows.filter(({ order_id }) => order_id === last.id).map(({ qty }) => qty));
  const left = Decimal.max(0, dec(last.qty ?? 0).minus(Decimal.max(lastFilled, ownRows)));
  const state = STATES.get(last.status) ?? "working";
  const type = typeOf(last);
  const madeAt = (row: ListedOrder): Instant => row.created_at ?? row.submitted_at ?? now;
  const isWhole = rows.length > 0 && sum(rows.map(({ qty }) => qty)).equals(filled);
  const isLastAlone = chain.every((row) => row === last || !Number(row.filled_qty)) && filled.equals(lastFilled);
  const price = isWhole ? averageOf(rows) : isLastAlone && last.filled_avg_price;
  return {
    brokerId: last.id,
    clientId: first.client_order_id,
    // Every order has a client id, so none of ours is ever known by its looks.
    byAgent: false,
    symbol: last.symbol ?? "",
    side: sideOf(last.side),
    type,
    quantity: filled.plus(left).toString(),
    limit: type === "market" ? null : last.limit_price,
    stop: type === "stop" ? last.stop_price : null,
    currency: "USD",
    createdAt: madeAt(first),
    state,
    filled: filled.toString(),
    fills,
    reason: REASONS.get(last.status)?.(),
    ...(price && { total: { id: first.id, price, fee: "0", at: filledAt } }),
    ...(isLive({ state }) && { endsAt: endOf(last, madeAt(last)) }),
    ...(last !== first && { replaced: true }),
    ...(parent?.client_order_id && { attachedTo: parent.client_order_id }),
  };
}

function chainFrom(first: ListedOrder, list: OrderList): ListedOrder[] {
  const chain = new Set([first]);
  for (const { status, replaced_by } of chain) {
    const next = status === "replaced" && list.get(replaced_by ?? "");
    if (next) chain.add(next);
  }
  return [...chain];
}

/** An exit that rides on an entry protects nothing, and holds no share, until all of the entry has filled. */
function isAsleep({ parentId = "", status, filled_qty }: ListedOrder, list: OrderList): boolean {
  const parent = list.get(parentId);
  if (!parent || sideOf(parent.side) === "sell" || Number(filled_qty) > 0) return false;
  const entry = chainFrom(parent, list).at(-1)?.status;
  return entry !== "filled" && (isLive({ state: STATES.get(entry ?? "") ?? "working" }) || status !== "new");
}

/** The order behind fills that are too old for the list, or that Alpaca has no order for. */
function orderBehind(brokerId: string, rows: FillRow[], { symbol, side, at }: FillRow, now: Instant): OrderReport {
  // Or the list is behind, and the rest of the order still works.
  const isRecent = rows.some((row) => mayNotBeListedYet(row.at, now));
  const filled = sum(rows.map(({ qty }) => qty)).toString();
  return {
    brokerId,
    clientId: null,
    byAgent: false,
    symbol,
    side: sideOf(side),
    type: "market",
    quantity: filled,
    limit: null,
    stop: null,
    currency: "USD",
    createdAt: at,
    state: isRecent ? "partially-filled" : "filled",
    filled,
    fills: rows.map(fillOf),
    total: { id: brokerId, price: averageOf(rows), fee: "0", at },
  };
}

export function reportsOf(
  list: OrderList,
  fills: FillRow[],
  now: Instant,
): { orders: OrderReport[]; problems: Text[] } {
  const byOrder = new Map(groupsOf(fills, ({ order_id }) => order_id));
  const rows = [...list.values()].filter(({ symbol, asset_class }) => symbol && !isOtherAsset(symbol, asset_class));
  const successors = new Set(rows.flatMap(({ status, replaced_by }) => (status === "replaced" ? replaced_by : [])));
  const problems: Text[] = [];
  const orders = rows
    .filter((row) => !successors.has(row.id) && !isAsleep(row, list))
    .map((first) => {
      const chain = chainFrom(first, list);
      const report = reportOf(
        first,
        chain,
        chain.flatMap(({ id }) => byOrder.get(id) ?? []),
        list,
        now,
      );
      const { status, qty } = chain.at(-1) ?? first;
      const about = { side: termOf(report.side), symbol: report.symbol };
      if (!STATES.has(status)) problems.push(phrase("alpaca.oddState", { ...about, state: status.slice(0, 40) }));
      else if (qty === null && isLive(report)) problems.push(phrase("alpaca.noQuantity", about));
      return report;
    });
  const unlisted = [...byOrder].flatMap(([id, own]) =>
    own[0] && !list.has(id) ? orderBehind(id, own, own[0], now) : [],
  );
  return { orders: [...orders, ...unlisted], problems };
}
