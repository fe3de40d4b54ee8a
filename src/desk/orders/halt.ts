import * as z from "zod";
import { causeOf } from "../../domain/errors.ts";
import { liveOrders } from "../../domain/orders/order-book.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { operation } from "../operation.ts";
import { orderShape, reasonField } from "../shapes.ts";
import { syncOrders } from "./order-loop.ts";
import { orderRow } from "./orders.ts";

export const halt = operation(
  {
    name: "halt",
    about: "Stops all buying and cancels working buys. Stops stay, and selling goes on.",
    access: "act",
    changes: true,
    input: z.strictObject({ reason: reasonField.optional() }),
    output: z.looseObject({ halted: z.boolean(), workingBuys: z.array(orderShape) }),
  },
  async (desk, { reason }) => {
    // The halt is journaled first, so that it holds even when the broker cannot be reached.
    await desk.journal.transact(({ decisions }) =>
      decisions.halt ? [] : [{ type: "halt", reason: reason || phrase("halt.byOwner") }],
    );
    await syncOrders(desk).catch((error: unknown) =>
      desk.notify(phrase("halt.notCancelled", { cause: causeOf(error) })),
    );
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
