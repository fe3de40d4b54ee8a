import type { DeskState } from "../../domain/desk-state.ts";
import { badInput, refused } from "../../domain/errors.ts";
import type { Trade } from "../../domain/ledger/entries.ts";
import { effectiveEntries } from "../../domain/ledger/entries.ts";
import { sum } from "../../domain/money/decimal.ts";
import { describeTerms, type Order } from "../../domain/orders/order.ts";
import { liveOrders } from "../../domain/orders/order-book.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { findTicket } from "../orders/find.ts";

/** A fill that was reversed does not count, so a mistyped one can be booked again. */
async function refuseIfFilled({ journal }: Desk, { id, ticketId, quantity }: Order): Promise<void> {
  const fills = effectiveEntries(await journal.entries()).flatMap((entry) =>
    entry.type === "trade" && entry.orderId === id ? entry : [],
  );
  if (sum(fills.map((fill) => fill.quantity)).lessThan(quantity)) return;
  throw refused(
    "TICKET_USED",
    phrase("books.filledAlready", { ticket: ticketId, entries: fills.map(({ seq }) => String(seq)) }),
  );
}

export async function orderOfTicket(
  desk: Desk,
  { orders }: DeskState,
  id: string,
  trade: Pick<Trade, "symbol" | "side">,
): Promise<string> {
  if (desk.broker) throw refused("BROKER_KEEPS_THE_BOOKS", phrase("books.ownFills"));
  const { ticket } = findTicket(orders, id);
  if (ticket.symbol !== trade.symbol || ticket.side !== trade.side)
    throw badInput("BAD_INPUT", phrase("books.otherTicket", { ticket: ticket.id, terms: describeTerms(ticket) }));
  const order = Object.values(orders.orders).find(({ ticketId }) => ticketId === ticket.id);
  if (!order) throw refused("NOT_APPROVED", phrase("books.noOrder", { ticket: ticket.id }));
  await refuseIfFilled(desk, order);
  return order.id;
}

/** Orders that the owner places by hand stay working until a fill names their ticket. */
export async function unlinkedOrders(desk: Desk, { symbol, side }: Pick<Trade, "symbol" | "side">): Promise<Text[]> {
  const live = desk.broker ? [] : liveOrders((await desk.journal.read()).orders);
  return live
    .filter((order) => order.symbol === symbol && order.side === side)
    .map(({ id, ticketId }) => phrase("books.stillWorking", { ticket: ticketId, order: id.slice(0, 8) }));
}
