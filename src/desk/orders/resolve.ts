import * as z from "zod";
import { badInput, refused } from "../../domain/errors.ts";
import type { OrderReport } from "../../domain/orders/activity.ts";
import { isInDoubt, type Order } from "../../domain/orders/order.ts";
import { phrase, termOf } from "../../domain/words/phrase.ts";
import { isInThePast } from "../account/state-then.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { idField, orderShape } from "../shapes.ts";
import { findOrder } from "./find.ts";
import { hearBroker } from "./hear-broker.ts";
import { linkedAccount } from "./link-account.ts";
import { runOrderLoop, withOrderLock } from "./order-loop.ts";
import { orderRow } from "./orders.ts";

/** The desk cannot see that a request was declined in the broker's app, so that takes the owner's word too. */
const isUnsettled = (order: Pick<Order, "state">): boolean => isInDoubt(order) || order.state === "held";

/** The broker's list may settle the matter. Nothing is sent meanwhile, or the owner's word would be out of date. */
async function unclaimedOrders(desk: Desk): Promise<OrderReport[]> {
  const { broker, custodian } = desk;
  if (!broker || isInThePast(desk, await desk.journal.read())) return [];
  if (custodian) await linkedAccount(desk, broker, custodian);
  return (await hearBroker(desk, broker)).outside;
}

export const resolve = operation(
  {
    name: "resolve",
    about: "Settles an order in doubt on the owner's word: as the broker's order `brokerId`, or as never placed.",
    access: "owner",
    changes: true,
    input: z.strictObject({ id: idField, brokerId: z.string().trim().min(1).max(100).optional() }),
    output: z.looseObject({ order: orderShape }),
  },
  (desk, { id, brokerId }) =>
    withOrderLock(desk, async () => {
      const { id: orderId, symbol, side, state } = findOrder((await desk.journal.read()).orders, id);
      if (!isUnsettled({ state })) throw refused("NOT_IN_DOUBT", phrase("order.notInDoubt", { state: termOf(state) }));
      const outside = await unclaimedOrders(desk);
      await desk.journal.transact(({ orders }) => {
        if (!isUnsettled(findOrder(orders, orderId))) return [];
        if (!brokerId)
          return [
            {
              type: "order-state",
              orderId,
              state: "rejected",
              reason: phrase("order.neverArrived"),
            },
          ];
        if (
          !outside.some((report) => report.brokerId === brokerId && report.symbol === symbol && report.side === side)
        ) {
          throw badInput("UNKNOWN_ORDER", phrase("order.noSuchAtBroker", { side: termOf(side), symbol, id: brokerId }));
        }
        return [{ type: "order-state", orderId, state: "working", brokerId }];
      });
      await runOrderLoop(desk);
      return { order: orderRow(findOrder((await desk.journal.read()).orders, orderId)) };
    }),
);
