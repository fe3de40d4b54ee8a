import type { ResultOf } from "../desk/operation.ts";
import type { Approval } from "../desk/orders/approve.ts";
import type { halt } from "../desk/orders/halt.ts";
import { type OrderRow, orders, type sync } from "../desk/orders/orders.ts";
import { describeBooked } from "../domain/ledger/describe.ts";
import { marketDay } from "../domain/market/calendar.ts";
import type { CashChange } from "../domain/money/cash-change.ts";
import { formatMoney, formatPrice } from "../domain/money/format.ts";
import type { Basket } from "../domain/orders/basket.ts";
import type { Side } from "../domain/orders/order.ts";
import { describeTerms, isInDoubt, isLive } from "../domain/orders/order.ts";
import type { Ticket } from "../domain/orders/ticket.ts";
import { shellWord } from "../domain/text.ts";
import type { Venue } from "../domain/trading/venue.ts";
import type { Block, Cell, Document } from "../domain/words/document.ts";
import {
  documentOf,
  listOf,
  nextStep,
  paragraph,
  section,
  tableOf,
  toned,
  warningsOf,
} from "../domain/words/document.ts";
import type { Text } from "../domain/words/phrase.ts";
import { phrase, termOf } from "../domain/words/phrase.ts";
import { defineReport } from "./report.ts";
import { ticketCard } from "./ticket.ts";
import { findingsBlock } from "./tickets.ts";

function stateOf(order: OrderRow): Cell {
  if (isInDoubt(order)) return toned("warn", phrase("orders.inDoubt"));
  if (order.cancelRequestedAt && isLive(order)) return phrase("orders.cancelling");
  return order.state === "filled" ? toned("good", termOf(order.state)) : termOf(order.state);
}

export const orderTable = (rows: OrderRow[]): Block =>
  tableOf(
    rows,
    [phrase("card.orderLabel"), ({ id }) => id.slice(0, 8)],
    [phrase("orders.date"), ({ createdAt }) => marketDay(createdAt)],
    [phrase("orders.side"), ({ side }) => termOf(side)],
    [phrase("orders.quantity"), ({ quantity }) => quantity, "numeric"],
    [phrase("orders.symbol"), ({ symbol }) => symbol],
    [phrase("orders.type"), ({ type, limit, stop }) => phrase(`orders.${type}`, { price: formatPrice(limit ?? stop) })],
    [phrase("orders.state"), stateOf],
    [
      phrase("orders.filled"),
      ({ filled, fillPrice }) =>
        fillPrice ? phrase("card.rung", { quantity: filled, price: formatPrice(fillPrice) }) : "",
    ],
    [
      phrase("orders.note"),
      ({ reason, purpose }) => reason ?? (purpose === "protect" ? phrase("orders.protective") : ""),
    ],
  );

const ordersDocument = (result: ResultOf<typeof orders>): Document =>
  documentOf(
    result.orders.length > 0 ? orderTable(result.orders) : paragraph(phrase("orders.none")),
    result.waitingExits.map((exit) => paragraph(phrase("orders.waiting", { order: describeTerms(exit), id: exit.id }))),
    result.waitingBuys.map((buy) => paragraph(phrase("basket.waitingBuy", { order: describeTerms(buy), id: buy.id }))),
    result.outside.map((order) =>
      paragraph(phrase("orders.outside", { order: describeTerms(order), id: order.brokerId })),
    ),
    warningsOf(result.warnings),
  );

export const syncDocument = ({ booked, orders, unprotected, bareInSells, problems }: ResultOf<typeof sync>): Document =>
  documentOf(
    booked.length > 0 ? listOf(booked.map(describeBooked)) : paragraph(phrase("orders.nothingBooked")),
    orderTable(orders),
    warningsOf([
      ...unprotected.map((symbol) => phrase("account.unprotected", { symbol })),
      ...bareInSells.map((bare) => phrase("account.sellingBare", bare)),
      ...problems,
    ]),
  );

export const haltDocument = ({ workingBuys }: ResultOf<typeof halt>): Document =>
  documentOf(
    paragraph(phrase("halt.done")),
    section(phrase("halt.stillWorking"), orderTable(workingBuys)),
    nextStep(phrase("halt.lift"), "resume"),
  );

function placeByHand({ id, side, type, symbol, quantity, stop, stopCovers, ...terms }: Ticket): Document {
  const order = describeTerms({ ...terms, side, type, symbol, quantity, stop });
  const what =
    side === "buy" && stop ? phrase("approval.thenStop", { order, stop, covers: stopCovers ?? quantity }) : order;
  return documentOf(
    paragraph(toned("strong", phrase("approval.placeIt", { id, order: what }))),
    type !== "stop" &&
      nextStep(phrase("approval.whenFilled"), `record ${side} ${shellWord(symbol)} ${quantity} PRICE --ticket ${id}`),
  );
}

function basketOutcome(
  { id, exchanges, ticketIds }: Basket,
  { orders, left, tickets }: Approval,
  venue: Venue,
): Document {
  if (venue.books === "owner") {
    const record = (order: OrderRow): Block =>
      nextStep(
        describeTerms(order),
        `record ${order.side} ${shellWord(order.symbol)} ${order.quantity} PRICE --ticket ${order.ticketId}`,
      );
    const change = ({ amount, currency, toAmount, toCurrency }: CashChange): Block =>
      nextStep(
        phrase("basket.exchange", { from: formatMoney(amount, currency), to: formatMoney(toAmount, toCurrency) }),
        `record exchange ${amount} ${currency} ${toAmount} ${toCurrency}`,
      );
    const on = (side: Side): Block[] => orders.filter((order) => order.side === side).map(record);
    return [
      paragraph(toned("strong", phrase("basket.placeThem", { id }))),
      ...on("sell"),
      ...exchanges.map(change),
      ...on("buy"),
    ];
  }
  const parts = (isUnderWay: boolean): Text[] =>
    left
      .filter((part) => part.isUnderWay === isUnderWay)
      .map(({ side, quantity, symbol }) => phrase("basket.part", { side: termOf(side), quantity, symbol }));
  const [coming, undone] = [parts(true), parts(false)];
  const count = tickets.length;
  const lead =
    count < ticketIds.length
      ? phrase("basket.partApproved", { id, count, tickets: tickets.map((ticket) => ticket.id) })
      : phrase("basket.approved", { id });
  return documentOf(
    paragraph(toned("strong", lead)),
    orderTable(orders),
    orders.some(isInDoubt) && nextStep(phrase("approval.inDoubt"), "sync"),
    orders.some(({ state }) => state === "held") && nextStep(phrase("approval.tap", { broker: venue.title }), "sync"),
    coming.length > 0 && nextStep(phrase("basket.leftUnderWay", { orders: coming }), "sync"),
    undone.length > 0 && nextStep(toned("warn", phrase("basket.leftUndone", { orders: undone })), "run"),
  );
}

export function approvalDocument(approval: Approval, venue: Venue): Document {
  const { approved, risk, ticket, replacement, orders, waiting, unprotected } = approval;
  const { id, symbol } = ticket;
  if (!approved)
    return documentOf(
      paragraph(toned("bad", phrase("approval.notSent"))),
      findingsBlock(risk.findings),
      replacement && [
        ticketCard(replacement, venue.name),
        nextStep(phrase("approval.instead"), `approve ${replacement.id}`),
      ],
    );
  if (approval.basket) return basketOutcome(approval.basket, approval, venue);
  if (venue.books === "owner") return placeByHand(ticket);
  const buy = orders.find((order) => order.side === "buy" && isLive(order) && order.state !== "held");
  return documentOf(
    paragraph(
      orders.some(({ state }) => state === "rejected")
        ? toned("bad", phrase("approval.refused", { id }))
        : toned("strong", phrase("approval.done", { id })),
    ),
    orderTable(orders),
    unprotected && nextStep(toned("bad", phrase("approval.unprotected", { symbol })), "status"),
    orders.some(isInDoubt) && nextStep(phrase("approval.inDoubt"), "sync"),
    orders.some(({ state }) => state === "held") &&
      nextStep(phrase(ticket.side === "buy" ? "approval.tapTwice" : "approval.tap", { broker: venue.title }), "sync"),
    venue.books === "broker" &&
      buy &&
      ticket.stop !== null &&
      nextStep(phrase(buy.stopLoss ? "follow.attached" : "approval.bareUntilSync"), "sync"),
    waiting && nextStep(phrase("approval.waiting", { side: ticket.side }), "sync"),
  );
}

export const report = defineReport({ operation: orders, about: phrase("about.orders"), document: ordersDocument });
