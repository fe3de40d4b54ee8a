import * as z from "zod";
import { refused } from "../../domain/errors.ts";
import { openTickets } from "../../domain/orders/order-book.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { stateThen } from "../account/state-then.ts";
import { operation } from "../operation.ts";
import { idField, reasonField, ticketShape } from "../shapes.ts";
import { findTicket } from "./find.ts";
import { withOrderLock } from "./order-loop.ts";

export const tickets = operation(
  {
    name: "tickets",
    about: "The tickets that wait for the owner's answer.",
    access: "read",
    input: z.strictObject({}),
    output: z.looseObject({ tickets: z.array(ticketShape) }),
  },
  async (desk) => ({ tickets: openTickets((await stateThen(desk)).orders, desk.clock.now()) }),
);

export const reject = operation(
  {
    name: "reject",
    about: "Says no to a ticket. Nothing is sent.",
    access: "act",
    changes: true,
    input: z.strictObject({ id: idField, reason: reasonField.default("") }),
    output: z.looseObject({ ticket: ticketShape }),
  },
  (desk, { id, reason }) =>
    withOrderLock(desk, async () => {
      const { state } = await desk.journal.transact(({ orders }) => {
        const { ticket, status } = findTicket(orders, id);
        if (status === "rejected") return [];
        if (status !== "open")
          throw refused(
            "TICKET_USED",
            phrase("ticket.notRejectable", { state: phrase(`ticket.is.${status}`, { id: ticket.id }) }),
          );
        return [{ type: "ticket-closed", ticketId: ticket.id, ending: "rejected", reason }];
      });
      return { ticket: findTicket(state.orders, id).ticket };
    }),
);
