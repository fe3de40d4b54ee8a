import type { Activity, OrderReport } from "../../../domain/orders/activity.ts";
import { isLive } from "../../../domain/orders/order.ts";
import type { Text } from "../../../domain/words/phrase.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { ourSymbol } from "../us-symbols.ts";
import type { OrderRow } from "./replies.ts";

const STATES = new Map<string, OrderReport["state"]>([
  ...["new", "queued", "unconfirmed", "confirmed", "pending_cancelled", "locating"].map(
    (state) => [state, "working"] as const,
  ),
  ["partially_filled", "partially-filled"],
  ["filled", "filled"],
  ...["cancelled", "partially_filled_rest_cancelled", "voided"].map((state) => [state, "cancelled"] as const),
  ...["rejected", "failed", "locate_failed"].map((state) => [state, "rejected"] as const),
]);

function reportOf(row: OrderRow): OrderReport {
  const isStop = row.trigger === "stop";
  const fills = (row.executions ?? []).map(({ id, timestamp: at, quantity, price, fees: fee }) => ({
    id,
    at,
    quantity,
    price,
    fee,
  }));
  return {
    brokerId: row.id,
    clientId: row.ref_id || null,
    byAgent: row.placed_agent === "agentic",
    symbol: ourSymbol(row.symbol),
    side: row.side,
    type: isStop ? "stop" : row.type === "limit" ? "limit" : "market",
    quantity: row.quantity ?? row.cumulative_quantity,
    // A market order carries a price too, which is no limit.
    limit: row.type === "limit" ? row.price : null,
    stop: isStop ? row.stop_price : null,
    currency: "USD",
    createdAt: row.created_at,
    // What we do not understand may still fill.
    state: STATES.get(row.state) ?? "working",
    filled: row.cumulative_quantity,
    fills,
    ...(row.average_price && {
      total: {
        id: row.id,
        price: row.average_price,
        fee: row.fees ?? "0",
        at: row.last_transaction_at ?? row.created_at,
      },
    }),
    reason: row.reject_reason || (row.state === "queued" ? phrase("robinhood.queued") : undefined),
  };
}

function problemsOf(row: OrderRow | null): Text[] {
  if (!row) return [phrase("robinhood.hiddenOrder")];
  const state = STATES.get(row.state);
  const order = { side: row.side, symbol: row.symbol };
  if (!state) return [phrase("robinhood.oddState", { ...order, state: JSON.stringify(row.state.slice(0, 40)) })];
  return row.quantity === null && isLive({ state }) ? [phrase("robinhood.noQuantity", order)] : [];
}

/** Pages shift when an order arrives between two of them, so a row may come twice. The later one is newer. */
export function activityOf(rows: (OrderRow | null)[]): Activity {
  const unique = new Map(rows.flatMap((row) => (row ? [[row.id, row] as const] : [])));
  return { orders: [...unique.values()].map(reportOf), events: [], more: false, problems: rows.flatMap(problemsOf) };
}
