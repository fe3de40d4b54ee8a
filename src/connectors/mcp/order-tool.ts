import * as z from "zod";
import type { Desk } from "../../desk/desk.ts";
import { parseInput, voiceOf } from "../../desk/operation.ts";
import { type Approval, approve } from "../../desk/orders/approve.ts";
import { checkConsent } from "../../desk/orders/consent.ts";
import { usableTicket } from "../../desk/orders/find.ts";
import { loadRules } from "../../desk/setup/load-rules.ts";
import { idField } from "../../desk/shapes.ts";
import { moneyBadge, orderInWords } from "../../documents/ticket.ts";
import { refused } from "../../domain/errors.ts";
import { positiveDecimal, symbolField } from "../../domain/fields.ts";
import { dec } from "../../domain/money/decimal.ts";
import { formatMoney, formatPrice } from "../../domain/money/format.ts";
import { isInDoubt, isLive } from "../../domain/orders/order.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import { plural } from "../../domain/text.ts";
import { cellText } from "../../domain/words/document.ts";
import { commandLine, PLAIN_ENGLISH, textOf } from "../../domain/words/phrase.ts";
import { BY_FORM, termsView, ticketView } from "./ticket-view.ts";
import type { Tool } from "./tool.ts";

/** The terms are repeated so that the host's permission prompt, which shows only arguments, shows the real order. */
const input = z.strictObject({
  ticketId: idField,
  side: z.enum(["buy", "sell"]),
  symbol: symbolField,
  quantity: positiveDecimal,
  limit: positiveDecimal.nullable().default(null),
  stop: positiveDecimal.nullable().default(null),
});

function checkTerms(ticket: Ticket, asked: z.output<typeof input>): void {
  const same = (one: string | null, other: string | null): boolean =>
    one === null || other === null ? one === other : dec(one).equals(other);
  const differing = [
    ...(["side", "symbol"] as const).filter((term) => asked[term] !== ticket[term]),
    ...(["quantity", "limit", "stop"] as const).filter((term) => !same(asked[term], ticket[term])),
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

function outcomeOf({ broker, custodian, venue }: Desk, approval: Approval): string {
  const { approved, ticket, replacement, orders, waiting, unprotected } = approval;
  if (!approved)
    return `Nothing was sent: the rulebook no longer passes this ticket.${replacement ? " Show the owner the replacement's card, and stop." : ""}`;
  if (!broker) return `Approved. The owner places it at their broker, and records the fill with ticket ${ticket.id}.`;
  if (orders.some(isInDoubt))
    return "Approved, but an order may or may not have reached the broker. Never send it again: call sync.";
  if (orders.some(({ state }) => state === "rejected")) return "Approved, but the broker refused an order.";
  if (orders.some(({ state }) => state === "held"))
    return `Approved, but not yet placed: it waits for the owner's tap in ${venue.title}'s app. Call sync after that. A stop needs a tap of its own.`;
  if (custodian && unprotected) return `Approved, but ${ticket.symbol} is UNPROTECTED: it has no working stop. Say so.`;
  if (ticket.stop !== null && orders.some((order) => order.side === "buy" && isLive(order)))
    return "Approved and sent, but not yet filled in full. What fills from now on has no stop until the next sync.";
  return waiting ? "Approved. The sell is sent by the first sync in regular hours." : "Approved and sent.";
}

export const placeOrder: Tool = {
  name: "place_order",
  about:
    "Asks the owner to countersign a ticket, and sends it if they do. Call it only when the owner has asked for that ticket to be placed. Copy every term from the ticket.",
  input,
  output: approve.spec.output.extend({ outcome: z.string() }),
  access: "order",
  destructive: true,
  async call(desk, given, owner) {
    const asked = parseInput(input, given);
    const ticket = usableTicket((await desk.journal.read()).orders, asked.ticketId, desk.clock.now());
    checkTerms(ticket, asked);
    // The owner is not asked for a yes that could not count.
    await checkConsent(desk, await loadRules(desk), ticket, BY_FORM);
    const otherwise = `The owner can run this in a terminal: ${commandLine(`approve ${ticket.id}`, voiceOf(desk))}`;
    await owner.confirm({ lines: formLines(desk, ticket), label: "Countersign this order", otherwise });
    const approval = await approve.phrased(desk, { id: ticket.id, consent: BY_FORM });
    const replacement = approval.replacement && (await ticketView(approval.replacement, desk));
    return { outcome: outcomeOf(desk, approval), ...approval, ticket: termsView(ticket), replacement };
  },
};
