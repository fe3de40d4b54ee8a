import * as z from "zod";
import type { Desk } from "../../desk/desk.ts";
import { parseInput, voiceOf } from "../../desk/operation.ts";
import { type Approval, approve } from "../../desk/orders/approve.ts";
import { checkConsent, idOfAll } from "../../desk/orders/consent.ts";
import { usableTicket, usableTickets } from "../../desk/orders/find.ts";
import { loadRules } from "../../desk/setup/load-rules.ts";
import { idField } from "../../desk/shapes.ts";
import { moneyBadge, orderInWords } from "../../documents/ticket.ts";
import { refused } from "../../domain/errors.ts";
import { positiveDecimal, symbolField } from "../../domain/fields.ts";
import { dec } from "../../domain/money/decimal.ts";
import { formatMoney, formatPrice } from "../../domain/money/format.ts";
import type { Basket } from "../../domain/orders/basket.ts";
import { isInDoubt, isLive } from "../../domain/orders/order.ts";
import { basketsOf } from "../../domain/orders/planning.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import { plural } from "../../domain/text.ts";
import { cellText } from "../../domain/words/document.ts";
import { commandLine, PLAIN_ENGLISH, textOf } from "../../domain/words/phrase.ts";
import { wrap } from "../../terminal/layout.ts";
import { FORM_LINES, FORM_WIDTH } from "./owner-form.ts";
import { BY_FORM, basketTerms, termsView, ticketView } from "./ticket-view.ts";
import type { Tool } from "./tool.ts";

/** The terms are repeated so that the host's permission prompt, which shows only arguments, shows the real order. */
const input = z.strictObject({
  ticketId: idField,
  /** For a basket, whose id is then the `ticketId`, in place of the terms below. */
  orders: z.string().max(5000).optional(),
  side: z.enum(["buy", "sell"]).optional(),
  symbol: symbolField.optional(),
  quantity: positiveDecimal.optional(),
  limit: positiveDecimal.nullable().default(null),
  stop: positiveDecimal.nullable().default(null),
});

function checkTerms(ticket: Ticket, asked: z.output<typeof input>): void {
  const same = (one: string | null, other: string | null): boolean =>
    one === null || other === null ? one === other : dec(one).equals(other);
  const differing = [
    ...(["side", "symbol"] as const).filter((term) => asked[term] !== ticket[term]),
    ...(["quantity", "limit", "stop"] as const).filter((term) => !same(asked[term] ?? null, ticket[term])),
  ];
  if (differing.length === 0) return;
  const differences = differing.map((term) => `${term} ${ticket[term] ?? "none"}, not ${asked[term] ?? "none"}`);
  throw refused(
    "TICKET_MISMATCH",
    `Ticket ${ticket.id} has ${differences.join("; ")}. A ticket cannot be changed, and nothing was sent.`,
  );
}

/** All written by code, and short enough for the form to show whole. */
function formLines({ venue }: Desk, ticket: Ticket): string[] {
  const { id, side, stop, stopBefore, stopCovers, estimatedCost, currency, atRisk, warnings, dissent, review } = ticket;
  const cautions = warnings.length + (review?.alerts.length ?? 0);
  const amount = `${side === "buy" ? "Cost" : "Proceeds"} about ${formatMoney(estimatedCost, currency)}`;
  const risk = atRisk === null ? "" : `, ${formatMoney(atRisk, currency)} at risk`;
  const level = stop ?? stopBefore;
  const protection = level ? `Stop ${formatPrice(level)} under ${stopCovers}. ` : "No stop. ";
  return [
    `Ticket ${id}, ${cellText(moneyBadge(venue.name), PLAIN_ENGLISH)}`,
    textOf(orderInWords(ticket)),
    `${amount}${risk}`,
    `${side === "buy" ? protection : ""}Its card has ${plural(cautions, "warning")} and ${plural(dissent.length, "dissent")}.`,
  ];
}

/** The permission prompt before it has shown every order, so a long basket's form may give only its totals. */
function basketLines(
  { venue }: Desk,
  { id, sold, bought, currency }: Basket,
  tickets: Ticket[],
  asked: z.output<typeof input>,
): string[] {
  const terms = basketTerms(tickets);
  if (asked.orders?.trim() !== terms)
    throw refused("TICKET_MISMATCH", `Basket ${id} has the orders "${terms}". Give them so, and nothing was sent.`);
  const orders = wrap(terms, FORM_WIDTH);
  return [
    `Basket ${id}, ${cellText(moneyBadge(venue.name), PLAIN_ENGLISH)}`,
    ...(orders.length <= FORM_LINES - 2 ? orders : [`${plural(tickets.length, "order")}, as its card lists them`]),
    `Sells about ${formatMoney(sold, currency)}, buys about ${formatMoney(bought, currency)}`,
  ];
}

function outcomeOf({ broker, custodian, venue }: Desk, approval: Approval): string {
  const { approved, ticket, replacement, orders, waiting, unprotected } = approval;
  if (!approved)
    return `Nothing was sent: the rulebook no longer passes this ticket.${replacement ? " Show the owner the replacement's card, and stop." : ""}`;
  if (!broker) return `Approved. The owner places it at their broker, and records the fill with ticket ${ticket.id}.`;
  if (approval.left.length > 0 && !orders.some(isInDoubt))
    return "Approved, but not all of it has traded: see `left`. A sync carries on what is under way, and the next run offers the rest.";
  if (orders.some(isInDoubt))
    return "Approved, but an order may or may not have reached the broker. Never send it again: call sync.";
  if (orders.some(({ state }) => state === "rejected")) return "Approved, but the broker refused an order.";
  if (orders.some(({ state }) => state === "held"))
    return `Approved, but not yet placed: it waits for the owner's tap in ${venue.title}'s app. Call sync after that. A stop needs a tap of its own.`;
  if (custodian && unprotected) return `Approved, but ${ticket.symbol} is UNPROTECTED: it has no working stop. Say so.`;
  const buy = orders.find((order) => order.side === "buy" && isLive(order));
  if (ticket.stop !== null && buy)
    return `Approved and sent, but not yet filled in full. ${custodian ? "This server follows it while it runs, and keeps its stop right. After that, only serve or a sync does." : "Its stop starts when it fills."}`;
  return waiting ? `Approved. The ${ticket.side} is sent by the first sync in regular hours.` : "Approved and sent.";
}

export const placeOrder: Tool = {
  name: "place_order",
  about:
    "Asks the owner to countersign a ticket, and sends it if they do. Call it only when the owner has asked for that ticket to be placed. Copy every term from the ticket. For a basket, give its id as ticketId, and copy its `orders`.",
  input,
  output: approve.spec.output.extend({ outcome: z.string() }),
  access: "order",
  destructive: true,
  async call(desk, given, owner) {
    const asked = parseInput(input, given);
    const { orders } = await desk.journal.read();
    const tickets = usableTickets(orders, asked.ticketId, desk.clock.now());
    const ticket = usableTicket(orders, tickets[0]?.id ?? asked.ticketId, desk.clock.now());
    const basket = tickets.length > 1 || asked.orders ? basketsOf(orders, tickets)[0] : undefined;
    if (!basket) checkTerms(ticket, asked);
    const lines = basket ? basketLines(desk, basket, tickets, asked) : formLines(desk, ticket);
    // The owner is not asked for a yes that could not count.
    await checkConsent(desk, await loadRules(desk), tickets, BY_FORM);
    const otherwise = `The owner can run this in a terminal: ${commandLine(`approve ${idOfAll(tickets)}`, voiceOf(desk))}`;
    await owner.confirm({ lines, label: "Countersign this order", otherwise });
    const approval = await approve.phrased(desk, { id: tickets.map(({ id }) => id), consent: BY_FORM });
    const replacement = approval.replacement && (await ticketView(approval.replacement, desk));
    return {
      outcome: outcomeOf(desk, approval),
      ...approval,
      ticket: termsView(ticket),
      tickets: tickets.map(termsView),
      replacement,
    };
  },
};
