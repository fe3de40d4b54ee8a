import type { Desk } from "../../desk/desk.ts";
import { type Approval, approve } from "../../desk/orders/approve.ts";
import { signTicket } from "../../desk/orders/consent.ts";
import { usableTicket } from "../../desk/orders/find.ts";
import { refused } from "../../domain/errors.ts";
import { describeTerms, isInDoubt, isLive } from "../../domain/orders/order.ts";
import type { Consent, Ticket } from "../../domain/orders/ticket.ts";
import { blocks, bold, nextStep, red } from "../../terminal/layout.ts";
import { type Shown, say } from "./action.ts";
import { confirmed, hasTerminal } from "./ask.ts";
import { orderTable } from "./order-table.ts";
import { askSigner, requireTerminal } from "./passphrase.ts";
import { findingLines, ticketCard } from "./ticket-card.ts";

async function signatureOn(desk: Desk, ticket: Ticket, yes: boolean): Promise<Consent> {
  if (yes)
    throw refused(
      "SIGNATURE_NEEDED",
      `--yes cannot approve real money, so nothing was sent. At a terminal, run "countersign approve ${ticket.id}".`,
    );
  requireTerminal();
  say(ticketCard(ticket, desk.settings.broker.name));
  const consent = signTicket(await askSigner(desk, `countersign: ${describeTerms(ticket)}`), ticket);
  say("Signed. Leave this running, for up to a minute: it follows the order, and places any stop.");
  return consent;
}

async function consentTo(desk: Desk, ticket: Ticket, yes: boolean): Promise<Consent> {
  if (desk.venue.approval === "signature") return signatureOn(desk, ticket, yes);
  if (yes) return { method: "terminal" };
  if (!hasTerminal())
    throw refused(
      "NOT_APPROVED",
      `There is no terminal to ask at, so nothing was sent. In a script, use "countersign approve ${ticket.id} --yes".`,
    );
  say(ticketCard(ticket, desk.settings.broker.name));
  if (await confirmed(`Countersign: ${describeTerms(ticket)}?`)) return { method: "terminal" };
  throw refused("NOT_APPROVED", "Nothing was sent. The ticket stays open until it expires.");
}

export function approvalText(desk: Desk, approval: Approval): string {
  const { approved, risk, ticket, replacement, orders, waiting, unprotected } = approval;
  if (!approved) {
    return blocks(
      red("Nothing was sent: the rulebook no longer passes this ticket as it stands."),
      findingLines(risk.findings),
      replacement && ticketCard(replacement, desk.settings.broker.name),
      replacement && nextStep("To send this one in its place:", `approve ${replacement.id}`),
    );
  }
  if (desk.broker) {
    const rejected = orders.some(({ state }) => state === "rejected");
    return blocks(
      rejected
        ? red(`Ticket ${ticket.id} was approved, but the broker refused an order.`)
        : bold(`Ticket ${ticket.id} is approved.`),
      orders.length > 0 && orderTable(orders),
      unprotected && nextStep(red(`${ticket.symbol} is UNPROTECTED.`), "status"),
      orders.some(isInDoubt) &&
        nextStep("It may or may not have reached the broker. Do not place it again. To find out:", "sync"),
      orders.some(({ state }) => state === "held") &&
        nextStep(
          `Approve it in Robinhood's app${ticket.side === "buy" ? ", where its stop will need a second tap" : ""}. Then:`,
          "sync",
        ),
      desk.custodian !== null &&
        ticket.stop !== null &&
        orders.some((order) => order.side === "buy" && isLive(order) && order.state !== "held") &&
        nextStep("What it fills from now on has no stop until the next sync:", "sync"),
      waiting && nextStep("Its stop stays until regular hours. The sell is sent by the first sync then:", "sync"),
    );
  }
  const stop = ticket.side === "buy" && ticket.stop ? `, then a stop at ${ticket.stop}` : "";
  return blocks(
    `${bold(`Ticket ${ticket.id} is approved.`)} Place this at your broker: ${bold(describeTerms(ticket))}${stop}.`,
    ticket.type !== "stop" &&
      nextStep(
        "When it fills:",
        `record ${ticket.side} ${ticket.symbol} ${ticket.quantity} PRICE --ticket ${ticket.id}`,
      ),
  );
}

/** Shows the card, takes the owner's answer, and sends. */
export async function countersign(desk: Desk, id: string, yes: boolean): Promise<Shown> {
  const ticket = usableTicket((await desk.journal.read()).orders, id.trim().toLowerCase(), desk.clock.now());
  const approval = await approve(desk, { id: ticket.id, consent: await consentTo(desk, ticket, yes) });
  const failed = approval.orders.some(({ state }) => state === "rejected" || state === "in-doubt");
  return {
    json: approval,
    text: () => approvalText(desk, approval),
    exitCode: approval.approved ? (failed ? 1 : undefined) : 3,
  };
}
