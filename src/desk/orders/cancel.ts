import * as z from "zod";
import type { DeskState } from "../../domain/desk-state.ts";
import type { Draft } from "../../domain/entry.ts";
import { refused } from "../../domain/errors.ts";
import { isInDoubt, isLive, type Order } from "../../domain/orders/order.ts";
import { mandateFor, waitingTickets } from "../../domain/orders/order-book.ts";
import { phrase, termOf } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { idField, orderShape } from "../shapes.ts";
import { findOrder } from "./find.ts";
import { refuseThePast } from "./issue-ticket.ts";
import { runOrderLoop, withOrderLock } from "./order-loop.ts";
import { type OrderRow, orderRow } from "./orders.ts";

const input = z.strictObject({ id: idField });
const output = z.looseObject({ order: orderShape.nullable() });

function cancelEntries(desk: Desk, state: DeskState, order: Order): Draft[] {
  const { id: orderId, symbol } = order;
  if (!isLive(order)) throw refused("ORDER_CLOSED", phrase("order.closed", { state: termOf(order.state) }));
  if (isInDoubt(order)) throw refused("ORDER_IN_DOUBT", phrase("order.cancelInDoubt"));
  if (!desk.broker) return [{ type: "order-state", orderId, state: "cancelled" }];
  if (order.purpose !== "protect") return [{ type: "cancel-requested", orderId }];
  // The mandate must forget the stop too, or the next sync would put it back.
  const strategy = mandateFor(state, symbol)?.strategy ?? null;
  return [
    { type: "protection", symbol, stop: null, strategy, ticketId: null },
    { type: "cancel-requested", orderId },
  ];
}

function cancelOrder(desk: Desk, id: string, byOwner: boolean): Promise<{ order: OrderRow | null }> {
  return withOrderLock(desk, async () => {
    const before = await desk.journal.read();
    refuseThePast(desk, before);
    const exit = waitingTickets(before.orders).find((ticket) => ticket.id === id);
    if (exit && (byOwner || exit.side === "buy")) {
      await desk.journal.transact(() => [
        { type: "ticket-closed", ticketId: id, ending: "lapsed", reason: phrase("order.cancelledUnsent") },
      ]);
      await runOrderLoop(desk);
      return { order: null };
    }
    const { id: orderId, side } = findOrder(before.orders, id);
    if (side === "sell" && !byOwner) throw refused("OWNER_ONLY", phrase("order.ownerOnly", { id }));
    await runOrderLoop(desk);
    await desk.journal.transact((state) => cancelEntries(desk, state, findOrder(state.orders, orderId)));
    await runOrderLoop(desk, ({ orders }) => isLive(findOrder(orders, orderId)));
    return { order: orderRow(findOrder((await desk.journal.read()).orders, orderId)) };
  });
}

export const cancel = operation(
  {
    name: "cancel",
    about: "Cancels any order, a protective stop included.",
    access: "owner",
    changes: true,
    input,
    output,
  },
  (desk, { id }) => cancelOrder(desk, id, true),
);

export const cancelBuy = operation(
  {
    name: "cancel_buy",
    about: "Cancels a working buy. Stops and exits are the owner's to cancel.",
    access: "act",
    changes: true,
    input,
    output,
  },
  (desk, { id }) => cancelOrder(desk, id, false),
);
