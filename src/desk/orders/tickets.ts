import * as z from "zod";
import type { Draft } from "../../domain/entry.ts";
import { refused } from "../../domain/errors.ts";
import { openTickets } from "../../domain/orders/order-book.ts";
import { basketsOf } from "../../domain/orders/planning.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { stateThen } from "../account/state-then.ts";
import { operation } from "../operation.ts";
import { basketShape, idField, reasonField, ticketShape } from "../shapes.ts";
import { idOfAll } from "./consent.ts";
import { findTicket, ticketsNamed } from "./find.ts";
import { withOrderLock } from "./order-loop.ts";
import { ticketsOfOtherDays } from "./other-days.ts";

export const tickets = operation(
  {
    name: "tickets",
    about: "The tickets that wait for the owner's answer.",
    access: "read",
    input: z.strictObject({}),
    output: z.looseObject({ tickets: z.array(ticketShape), baskets: z.array(basketShape) }),
  },
  async (desk) => {
    const { orders } = await stateThen(desk);
    const open = openTickets(orders, desk.clock.now());
    return { tickets: open, baskets: basketsOf(orders, open), otherDays: await ticketsOfOtherDays(desk) };
  },
);

export const reject = operation(
  {
    name: "reject",
    about: "Says no to a ticket or a basket. Nothing is sent.",
    access: "act",
    changes: true,
    input: z.strictObject({ id: idField, reason: reasonField.default("") }),
    output: z.looseObject({ ticket: ticketShape }),
  },
  (desk, { id, reason }) =>
    withOrderLock(desk, async () => {
      const { state } = await desk.journal.transact(({ orders }) =>
        ticketsNamed(orders, id).flatMap((ticket): Draft[] => {
          const { status } = findTicket(orders, ticket.id);
          if (status === "rejected") return [];
          if (status !== "open")
            throw refused(
              "TICKET_USED",
              phrase("ticket.notRejectable", { state: phrase(`ticket.is.${status}`, { id: ticket.id }) }),
            );
          return [{ type: "ticket-closed", ticketId: ticket.id, ending: "rejected", reason }];
        }),
      );
      const named = ticketsNamed(state.orders, id);
      return { id: idOfAll(named), ticket: findTicket(state.orders, named[0]?.id ?? id).ticket };
    }),
);
