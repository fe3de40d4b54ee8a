import type { OrderRow } from "../../desk/orders/orders.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { formatPrice } from "../../domain/money/format.ts";
import { isInDoubt, isLive } from "../../domain/orders/order.ts";
import { green, table, yellow } from "../../terminal/layout.ts";

function stateOf(order: OrderRow): string {
  if (isInDoubt(order)) return yellow("IN DOUBT");
  if (order.cancelRequestedAt && isLive(order)) return "cancelling";
  return order.state === "filled" ? green(order.state) : order.state;
}

export const orderTable = (orders: OrderRow[]): string =>
  table(
    ["Order", "Date", "Side", ">Quantity", "Symbol", "Type", "State", "Filled", "Note"],
    orders.map((order) => [
      order.id.slice(0, 8),
      marketDay(order.createdAt),
      order.side,
      order.quantity,
      order.symbol,
      order.type === "market" ? order.type : `${order.type} ${formatPrice(order.limit ?? order.stop)}`,
      stateOf(order),
      order.fillPrice ? `${order.filled} at ${formatPrice(order.fillPrice)}` : "",
      order.reason ?? (order.purpose === "protect" ? "protective" : ""),
    ]),
  );
