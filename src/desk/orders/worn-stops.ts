import type { DeskState } from "../../domain/desk-state.ts";
import { heldQuantity } from "../../domain/ledger/books.ts";
import { isOpen, marketDay } from "../../domain/market/calendar.ts";
import type { OrderReport } from "../../domain/orders/activity.ts";
import { liveOrders, mandateFor } from "../../domain/orders/order-book.ts";
import { DAY_MS } from "../../domain/time.ts";
import type { Desk } from "../desk.ts";
import { isAuthorized } from "./standing.ts";

/** Long enough for an owner who syncs every other week. */
const RENEWED_BEFORE_MS = 21 * DAY_MS;

/**
 * The stops that the broker will soon end, and those that came with a buy, which it would not adjust for a split. The
 * second kind can wait for regular hours, when a cancel is quick. None is given up that could not be placed again.
 */
export async function wornStops(desk: Desk, state: DeskState, reports: OrderReport[]): Promise<string[]> {
  if (!desk.custodian) return [];
  const now = desk.clock.now();
  const worn: string[] = [];
  for (const { id, purpose, brokerId, attachedTo, createdAt, symbol } of liveOrders(state.orders)) {
    if (purpose !== "protect") continue;
    const endsAt = reports.find((report) => report.brokerId === brokerId)?.endsAt;
    const endsSoon = endsAt && Date.parse(endsAt) - Date.parse(now) < RENEWED_BEFORE_MS;
    const isOld = marketDay(createdAt) < marketDay(now);
    // A stop of our own from today would only be given the same end again.
    const isDue = attachedTo ? endsSoon || (isOld && isOpen(now)) : endsSoon && isOld;
    if (isDue && (await mayPlaceStop(desk, state, symbol))) worn.push(id);
  }
  return worn;
}

async function mayPlaceStop(desk: Desk, state: DeskState, symbol: string): Promise<boolean> {
  const { stop, ticketId } = mandateFor(state, symbol) ?? {};
  const ticket = state.orders.tickets[ticketId ?? ""]?.ticket;
  const quantity = heldQuantity(state.books, symbol).floor().toString();
  return Boolean(stop && ticket && (await isAuthorized(desk, state, { do: "protect", ticket, quantity, stop })));
}
