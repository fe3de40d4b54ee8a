import * as z from "zod";
import { causeOf } from "../../domain/errors.ts";
import type { Order } from "../../domain/orders/order.ts";
import { liveOrders } from "../../domain/orders/order-book.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { WAITING_HALT_FILE } from "../journal/whole.ts";
import { operation } from "../operation.ts";
import { orderShape, reasonField } from "../shapes.ts";
import { syncOrders } from "./order-loop.ts";
import { orderRow } from "./orders.ts";

const notCancelled = (desk: Desk, error: unknown): void =>
  desk.notify(phrase("halt.notCancelled", { cause: causeOf(error) }));

/** Nothing can be journaled, so the halt waits in a file, and the broker is asked directly. */
async function haltDespiteDamage(desk: Desk, reason = ""): Promise<Order[]> {
  await desk.store.replace(WAITING_HALT_FILE, reason);
  const { mend } = await import("../repair/mend.ts");
  const { orders } = await mend(desk).then(({ state }) => state, desk.journal.read);
  const buys = liveOrders(orders).filter(({ side }) => side === "buy");
  for (const order of buys) await desk.broker?.cancel(order).catch((error: unknown) => notCancelled(desk, error));
  desk.notify(phrase("halt.despiteDamage", { count: desk.custodian ? buys.length : 0 }));
  return buys;
}

export const halt = operation(
  {
    name: "halt",
    about: "Stops all buying and cancels working buys. Stops stay, and selling goes on.",
    access: "act",
    changes: true,
    despiteDamage: true,
    input: z.strictObject({ reason: reasonField.optional() }),
    output: z.looseObject({ halted: z.boolean(), workingBuys: z.array(orderShape) }),
  },
  async (desk, { reason }) => {
    if (await desk.journal.damage())
      return { halted: true, workingBuys: (await haltDespiteDamage(desk, reason)).map(orderRow) };
    // The halt is journaled first, so that it holds even when the broker cannot be reached.
    await desk.journal.transact(({ decisions }) =>
      decisions.halt ? [] : [{ type: "halt", reason: reason || phrase("halt.byOwner") }],
    );
    await syncOrders(desk).catch((error: unknown) => notCancelled(desk, error));
    const workingBuys = liveOrders((await desk.journal.read()).orders).filter(({ side }) => side === "buy");
    return { halted: true, workingBuys: workingBuys.map(orderRow) };
  },
);

export const resume = operation(
  {
    name: "resume",
    about: "Lifts the owner's halt. A halt for the day's loss lasts the day.",
    access: "owner",
    changes: true,
    input: z.strictObject({}),
    output: z.looseObject({ halted: z.boolean() }),
  },
  async (desk) => {
    await desk.journal.transact(({ decisions }) => (decisions.halt ? [{ type: "resume" }] : []));
    return { halted: false };
  },
);
