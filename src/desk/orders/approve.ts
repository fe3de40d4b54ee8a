import * as z from "zod";
import type { DeskState } from "../../domain/desk-state.ts";
import type { Draft } from "../../domain/entry.ts";
import { causeOf, refused } from "../../domain/errors.ts";
import { isOpen } from "../../domain/market/calendar.ts";
import { draftTicket } from "../../domain/orders/draft-ticket.ts";
import { isLive } from "../../domain/orders/order.ts";
import { mandateFor, waitingExits } from "../../domain/orders/order-book.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import type { Ruling } from "../../domain/rulebook/rulebook.ts";
import { distinct, phrase } from "../../domain/words/phrase.ts";
import { protectionOf } from "../account/protection.ts";
import { type AccountView, accountToChange } from "../account/read-account.ts";
import { showsYet } from "../account/state-then.ts";
import { latchDayLoss } from "../account/sync-account.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { idField, orderShape, riskShape, ticketShape } from "../shapes.ts";
import { checkConsent, consentSchema } from "./consent.ts";
import { usableTicket } from "./find.ts";
import { refuseThePast, reviewed, ticketStamp } from "./issue-ticket.ts";
import { runOrderLoop, withOrderLock } from "./order-loop.ts";
import { type OrderRow, orderRow } from "./orders.ts";
import { type Recheck, recheck } from "./recheck.ts";
import { intentOf, place } from "./send.ts";

export interface Approval {
  /** False when the rulebook's second look was anything but a plain APPROVE. Nothing was then sent. */
  approved: boolean;
  risk: Pick<Ruling, "decision" | "findings">;
  ticket: Ticket;
  /** The smaller order that would pass. */
  replacement: Ticket | null;
  /** The order and its stop, as far as they have got. */
  orders: OrderRow[];
  /** An exit that waits for regular hours, or for its stop to be cancelled. */
  waiting: boolean;
  /** The holding is left with no working stop. */
  unprotected: boolean;
}

/** What an approval sets in motion. An exit at a broker is sent by the order loop, once its stop is out of the way. */
function consequences(desk: Desk, state: DeskState, ticket: Ticket, { livePrice }: Recheck): Draft[] {
  if (ticket.type === "stop") {
    const { symbol, stop, id: ticketId } = ticket;
    return [{ type: "protection", symbol, stop, ticketId, strategy: mandateFor(state, symbol)?.strategy ?? null }];
  }
  if (desk.broker && ticket.side === "sell") return [];
  const order = intentOf(desk, ticket, livePrice);
  const handedOver: Draft[] = desk.broker
    ? []
    : [{ type: "order-state", orderId: order.id, state: "working", reason: phrase("order.yoursToPlace") }];
  return [{ type: "order-intent", order }, ...handedOver];
}

async function offerReplacement(desk: Desk, view: AccountView, ticket: Ticket, checked: Recheck): Promise<Ticket> {
  const { runId, rationale, dissent, timeInForce } = ticket;
  const drafted = draftTicket({
    ...ticketStamp(desk, view),
    ...checked,
    runId,
    rationale,
    dissent,
    timeInForce,
    warnings: ticket.warnings,
  });
  const warnings = distinct(drafted.warnings);
  const replacement = await reviewed(desk, { ...drafted, warnings, replaces: ticket.replaces ?? ticket.id });
  await desk.journal.transact(() => [{ type: "ticket", ticket: replacement }]);
  return replacement;
}

/** One idea is bought once: approving a ticket closes those offered in its place, and the one it stood in for. */
function siblingsClosed({ orders }: DeskState, ticket: Ticket): Draft[] {
  const family = ticket.replaces ?? ticket.id;
  return Object.values(orders.tickets)
    .filter(
      ({ status, ticket: { id, replaces } }) => status === "open" && id !== ticket.id && (replaces ?? id) === family,
    )
    .map(({ ticket: { id } }) => ({
      type: "ticket-closed",
      ticketId: id,
      ending: "replaced",
      reason: phrase("order.replacedBy", { id: ticket.id }),
    }));
}

/** Sends what was just journaled, then waits for the fill and its stop while the market is open. */
async function followThrough(desk: Desk, ticket: Ticket, { orders }: DeskState): Promise<void> {
  if (!desk.broker) return;
  const entry = Object.values(orders.orders).find(({ ticketId }) => ticketId === ticket.id);
  if (entry) await place(desk, desk.broker, entry);
  const unfinished = (state: DeskState): boolean =>
    desk.venue.books === "broker" &&
    isOpen(desk.clock.now()) &&
    Object.values(state.orders.orders).some(
      (order) => order.ticketId === ticket.id && order.purpose !== "protect" && isLive(order),
    );
  await runOrderLoop(desk, unfinished).catch((error: unknown) =>
    desk.notify(phrase("order.notFollowed", { cause: causeOf(error) })),
  );
}

export const approve = operation(
  {
    name: "approve",
    about: "Countersigns a ticket: runs the rulebook again on fresh prices, sends the order and protects the fill.",
    access: "owner",
    changes: true,
    input: z.strictObject({ id: idField, consent: consentSchema }),
    output: z.looseObject({
      approved: z.boolean(),
      risk: riskShape,
      ticket: ticketShape,
      replacement: ticketShape.nullable(),
      orders: z.array(orderShape),
    }),
  },
  (desk, { id, consent }) =>
    withOrderLock(desk, async (): Promise<Approval> => {
      const before = await desk.journal.read();
      refuseThePast(desk, before);
      const ticket = usableTicket(before.orders, id, desk.clock.now());
      const view = await accountToChange(desk, [ticket.symbol], await runOrderLoop(desk));
      await checkConsent(desk, view.rules, ticket, consent);
      await latchDayLoss(desk, view);

      const looks: Recheck[] = [];
      const { state } = await desk.journal.transact((current) => {
        usableTicket(current.orders, ticket.id, desk.clock.now());
        // A pinned clock keeps the books of its own date.
        const checked = recheck(
          desk,
          showsYet(desk, current.books.through) ? current : { ...current, books: view.state.books },
          view,
          ticket,
        );
        looks.push(checked);
        if (checked.ruling.decision !== "APPROVE") return [];
        return [
          { type: "approval", ticketId: ticket.id, consent },
          ...consequences(desk, current, ticket, checked),
          ...siblingsClosed(current, ticket),
        ];
      });
      const [checked] = looks;
      if (!checked) throw refused("TICKET_USED", phrase("ticket.unchecked", { id: ticket.id }));
      const { decision, findings } = checked.ruling;
      if (decision === "APPROVE") await followThrough(desk, ticket, state);
      const replacement =
        decision === "APPROVE_WITH_CHANGES" ? await offerReplacement(desk, view, ticket, checked) : null;

      const final = await desk.journal.read();
      const after = final.orders;
      return {
        approved: decision === "APPROVE",
        risk: { decision, findings },
        ticket,
        replacement,
        orders: Object.values(after.orders)
          .filter(({ ticketId }) => ticketId === ticket.id)
          .map(orderRow),
        waiting: waitingExits(after).some((exit) => exit.id === ticket.id),
        unprotected:
          ticket.symbol in final.books.positions &&
          protectionOf({ ...view, state: final }, ticket.symbol).protection === "unprotected",
      };
    }),
);
