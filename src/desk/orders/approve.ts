import * as z from "zod";
import type { DeskState } from "../../domain/desk-state.ts";
import type { Draft } from "../../domain/entry.ts";
import { causeOf, refused } from "../../domain/errors.ts";
import { picksOf } from "../../domain/ledger/sale-preview.ts";
import { isOpen } from "../../domain/market/calendar.ts";
import type { DecimalText } from "../../domain/money/decimal.ts";
import type { Basket } from "../../domain/orders/basket.ts";
import { draftTicket } from "../../domain/orders/draft-ticket.ts";
import { inTheWayOf } from "../../domain/orders/next-actions.ts";
import type { Side } from "../../domain/orders/order.ts";
import { liveOrders, mandateFor, waitingTickets } from "../../domain/orders/order-book.ts";
import { basketsOf, leftOf } from "../../domain/orders/planning.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import type { Ruling } from "../../domain/rulebook/rulebook.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { protectionOf } from "../account/protection.ts";
import { type AccountView, accountToChange } from "../account/read-account.ts";
import { latchDayLoss } from "../account/sync-account.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { idField, orderShape, riskShape, ticketShape } from "../shapes.ts";
import { isWashWarning } from "../tax/wash-warnings.ts";
import { checkConsent, consentSchema, idOfAll } from "./consent.ts";
import { usableTickets } from "./find.ts";
import { completed, refuseThePast, ticketStamp } from "./issue-ticket.ts";
import { runOrderLoop, withOrderLock } from "./order-loop.ts";
import type { OrderRow } from "./orders.ts";
import { orderRow } from "./orders.ts";
import type { Recheck } from "./recheck.ts";
import { recheckAll, stateUnderLock } from "./recheck.ts";
import { checkedIntent, place } from "./send.ts";

export interface Approval {
  /** False when the rulebook's second look was anything but a plain APPROVE. Nothing was then sent. */
  approved: boolean;
  risk: Pick<Ruling, "decision" | "findings">;
  /** The first of `tickets`, which are several only for a basket. */
  ticket: Ticket;
  tickets: Ticket[];
  basket: Basket | null;
  /** What a basket has not traded, and whether each part still may. */
  left: { ticketId: string; side: Side; symbol: string; quantity: DecimalText; isUnderWay: boolean }[];
  /** The smaller order that would pass. */
  replacement: Ticket | null;
  /** The order and its stop, as far as they have got. */
  orders: OrderRow[];
  /** An order that waits for regular hours, or for its stop to be cancelled. */
  waiting: boolean;
  /** The holding is left with no working stop. */
  unprotected: boolean;
}

/** What an approval sets in motion. At a broker, the order loop sends a basket in turn, and an order once any stop is out of its way. */
function consequences(desk: Desk, state: DeskState, ticket: Ticket, checked: Recheck): Draft[] {
  if (ticket.type === "stop") {
    const { symbol, stop, id: ticketId } = ticket;
    return [{ type: "protection", symbol, stop, ticketId, strategy: mandateFor(state, symbol)?.strategy ?? null }];
  }
  const isOpposed = inTheWayOf(ticket.side, ticket.symbol, desk.venue, liveOrders(state.orders)).length > 0;
  if (desk.broker && (ticket.side === "sell" || ticket.basket || isOpposed)) return [];
  const order = checkedIntent(desk, ticket, checked);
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
    picked: picksOf(ticket.sale, 0, checked.ruling.quantity),
    warnings: ticket.warnings.filter((warning) => !isWashWarning(warning)),
  });
  const replacement = await completed(desk, view, { ...drafted, replaces: ticket.replaces ?? ticket.id });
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
async function followThrough(desk: Desk, tickets: Ticket[], { orders }: DeskState): Promise<void> {
  if (!desk.broker) return;
  const entry = Object.values(orders.orders).find(({ ticketId }) => ticketId === tickets[0]?.id);
  if (entry) await place(desk, desk.broker, entry);
  const unfinished = (state: DeskState): boolean =>
    desk.venue.books === "broker" &&
    isOpen(desk.clock.now()) &&
    leftOf(state.orders, tickets).some(({ isUnderWay }) => isUnderWay);
  await runOrderLoop(desk, unfinished).catch((error: unknown) =>
    desk.notify(phrase("order.notFollowed", { cause: causeOf(error) })),
  );
}

/** How far the tickets have got, by the journal as it is now. */
export async function progressOf(
  desk: Desk,
  view: AccountView,
  tickets: Ticket[],
  approved: boolean,
): Promise<Pick<Approval, "basket" | "left" | "orders" | "waiting" | "unprotected">> {
  const state = await desk.journal.read();
  const { orders, books } = state;
  const ids = tickets.map(({ id }) => id);
  const [basket = null] = basketsOf(orders, tickets);
  const isBare = ({ symbol }: Ticket): boolean =>
    symbol in books.positions && protectionOf({ ...view, state }, symbol).protection === "unprotected";
  return {
    basket,
    left: (basket && approved ? leftOf(orders, tickets) : []).map(
      ({ ticket: { id: ticketId, side, symbol }, ...rest }) => ({ ticketId, side, symbol, ...rest }),
    ),
    orders: Object.values(orders.orders)
      .filter(({ ticketId }) => ids.includes(ticketId))
      .map(orderRow),
    waiting: waitingTickets(orders).some(({ id, side, basket }) => ids.includes(id) && (side === "sell" || !basket)),
    unprotected: tickets.slice(0, 1).some(isBare),
  };
}

export const approve = operation(
  {
    name: "approve",
    about:
      "Countersigns a ticket or a basket: runs the rulebook again on fresh prices, sends the order and protects the fill.",
    access: "owner",
    changes: true,
    input: z.strictObject({ id: z.union([idField, z.array(idField).min(1).max(1000)]), consent: consentSchema }),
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
      const tickets = usableTickets(before.orders, id, desk.clock.now());
      const ids = tickets.map((each) => each.id);
      const view = await accountToChange(
        desk,
        tickets.map(({ symbol }) => symbol),
        await runOrderLoop(desk),
      );
      await checkConsent(desk, view.rules, tickets, consent);
      await latchDayLoss(desk, view);
      const isSigned = consent.method === "signature" || consent.method === "passkey";
      const given = isSigned && ids.length > 1 ? { ...consent, covers: ids } : consent;
      const looks: Recheck[] = [];
      const { state } = await desk.journal.transact((current) => {
        usableTickets(current.orders, ids, desk.clock.now());
        looks.push(...recheckAll(desk, stateUnderLock(desk, current, view), view, tickets));
        if (looks.some(({ ruling }) => ruling.decision !== "APPROVE")) return [];
        return tickets.flatMap((ticket, index): Draft[] => [
          { type: "approval", ticketId: ticket.id, consent: given },
          ...(looks[index] ? consequences(desk, current, ticket, looks[index]) : []),
          ...siblingsClosed(current, ticket),
        ]);
      });
      const [ticket] = tickets;
      const checked = looks.find(({ ruling }) => ruling.decision !== "APPROVE") ?? looks[0];
      if (!ticket || !checked) throw refused("TICKET_USED", phrase("ticket.unchecked", { id: idOfAll(tickets) }));
      const { decision, findings } = checked.ruling;
      const approved = decision === "APPROVE";
      if (approved) await followThrough(desk, tickets, state);
      const replacement =
        decision === "APPROVE_WITH_CHANGES" ? await offerReplacement(desk, view, ticket, checked) : null;
      return {
        approved,
        risk: { decision, findings },
        ticket,
        tickets,
        replacement,
        ...(await progressOf(desk, view, tickets, approved)),
      };
    }),
);
