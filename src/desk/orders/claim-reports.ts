import type { Draft, Entry } from "../../domain/entry.ts";
import type { OrderReport } from "../../domain/orders/activity.ts";
import { matchReports } from "../../domain/orders/activity.ts";
import type { Order, OrderIntent } from "../../domain/orders/order.ts";
import { canMove, isLive } from "../../domain/orders/order.ts";
import type { OrderBook } from "../../domain/orders/order-book.ts";
import type { Instant } from "../../domain/time.ts";
import type { Desk } from "../desk.ts";

/** A stop that came with one of our buys, and has woken, becomes an order of that ticket's. */
function adopted({ orders }: OrderBook, report: OrderReport, now: Instant): Draft[] {
  const { attachedTo = "", clientId, brokerId, side, type, quantity, stop, createdAt } = report;
  const id = clientId ?? brokerId;
  const entry = orders[attachedTo];
  if (!entry?.stopLoss || orders[id] || type !== "stop" || (!isLive(report) && report.filled === "0")) return [];
  const { ticketId, symbol, currency, calendar } = entry;
  const order: OrderIntent = {
    id,
    ticketId,
    purpose: "protect",
    symbol,
    side,
    type,
    quantity,
    limit: null,
    stop,
    timeInForce: "gtc",
    currency,
    calendar,
    quote: null,
    expiresAt: null,
    attachedTo,
  };
  return [
    { type: "order-intent", order, effectiveAt: createdAt < now ? createdAt : now },
    { type: "order-state", orderId: id, state: "working", brokerId },
  ];
}

/** An order that the broker lists under an id that the journal lacks: its first, or that of one that replaced it. */
function identified({ brokerId, replaced, quantity, limit, stop }: OrderReport, order: Order): Draft[] {
  if (order.brokerId === brokerId || !isLive(order)) return [];
  const state = canMove(order.state, "working") ? "working" : order.state;
  return [
    { type: "order-state", orderId: order.id, state, brokerId, ...(replaced && { terms: { quantity, limit, stop } }) },
  ];
}

/** Which of our orders each report is about. That is journaled first, or a crash after a fill would leave its order a stranger. */
export async function claimReports(
  { journal, clock }: Desk,
  reports: OrderReport[],
): Promise<{ matches: Map<OrderReport, Order>; entries: Entry[] }> {
  const entries: Entry[] = [];
  async function record(drafts: Draft[]): Promise<void> {
    if (drafts.length > 0) entries.push(...(await journal.transact(() => drafts)).entries);
  }
  const { orders } = await journal.read();
  await record(reports.flatMap((report) => adopted(orders, report, clock.now())));
  const known = entries.length > 0 ? (await journal.read()).orders : orders;
  const matches = matchReports(Object.values(known.orders), reports);
  await record([...matches].flatMap(([report, order]) => identified(report, order)));
  return { matches, entries };
}
