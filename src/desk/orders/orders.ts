import * as z from "zod";
import { isBookEntry } from "../../domain/ledger/entries.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import { fillPriceOf, isLive, type Order } from "../../domain/orders/order.ts";
import { waitingExits, waitingTickets } from "../../domain/orders/order-book.ts";
import { bareInSells, unprotectedIn } from "../account/protection.ts";
import { accountToChange, lookAtAccount } from "../account/read-account.ts";
import { latchDayLoss } from "../account/sync-account.ts";
import { operation } from "../operation.ts";
import { orderShape } from "../shapes.ts";
import { syncOrders } from "./order-loop.ts";

export type OrderRow = Order & { fillPrice: Maybe };

export const orderRow = (order: Order): OrderRow => ({ ...order, fillPrice: fillPriceOf(order) });

export const orders = operation(
  {
    name: "orders",
    about: "The desk's orders, oldest first, and open ones that were placed elsewhere.",
    access: "read",
    syncFirst: true,
    input: z.strictObject({}),
    output: z.looseObject({ orders: z.array(orderShape) }),
  },
  async (desk) => {
    const { state, observed } = await lookAtAccount(desk);
    return {
      orders: Object.values(state.orders.orders).map(orderRow),
      waitingExits: waitingExits(state.orders),
      waitingBuys: waitingTickets(state.orders).filter(({ side }) => side === "buy"),
      outside: observed.outside.filter(isLive),
      warnings: observed.problems,
    };
  },
);

export const sync = operation(
  {
    name: "sync",
    about: "Brings in fills, splits and dividends, and keeps every stop right.",
    access: "act",
    changes: true,
    input: z.strictObject({}),
    output: z.looseObject({
      orders: z.array(orderShape),
      unprotected: z.array(z.string()),
      problems: z.array(z.string()),
    }),
  },
  async (desk) => {
    const before = (await desk.journal.read()).orders.orders;
    const synced = await syncOrders(desk);
    const view = await accountToChange(desk, [], synced);
    await latchDayLoss(desk, view);
    const changed = (order: Order): boolean => order.state !== before[order.id]?.state;
    return {
      booked: synced.booked.filter(isBookEntry),
      orders: Object.values(view.state.orders.orders)
        .filter((order) => isLive(order) || changed(order))
        .map(orderRow),
      unprotected: unprotectedIn(view),
      bareInSells: bareInSells(view),
      problems: synced.problems,
    };
  },
);
