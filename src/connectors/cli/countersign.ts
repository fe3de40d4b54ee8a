import type { Desk } from "../../desk/desk.ts";
import { voiceOf } from "../../desk/operation.ts";
import { approve } from "../../desk/orders/approve.ts";
import { signTicket } from "../../desk/orders/consent.ts";
import { usableTicket } from "../../desk/orders/find.ts";
import { approvalDocument } from "../../documents/orders.ts";
import { ticketCard } from "../../documents/ticket.ts";
import { refused } from "../../domain/errors.ts";
import { describeTerms } from "../../domain/orders/order.ts";
import type { Consent, Ticket } from "../../domain/orders/ticket.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { terminalText } from "../../terminal/render.ts";
import { type Shown, say } from "./action.ts";
import { confirmed, hasTerminal } from "./ask.ts";
import { askSigner, requireTerminal } from "./passphrase.ts";

const showCard = (desk: Desk, ticket: Ticket): void =>
  say(terminalText([ticketCard(ticket, desk.venue.name)], voiceOf(desk)));

async function signatureOn(desk: Desk, ticket: Ticket, yes: boolean): Promise<Consent> {
  if (yes) throw refused("SIGNATURE_NEEDED", phrase("approval.yesRefused", { id: ticket.id }));
  requireTerminal();
  showCard(desk, ticket);
  const consent = signTicket(await askSigner(desk, `countersign: ${describeTerms(ticket).text}`), ticket);
  say("Signed. Leave this running, for up to a minute: it follows the order, and places any stop.");
  return consent;
}

async function consentTo(desk: Desk, ticket: Ticket, yes: boolean): Promise<Consent> {
  if (desk.venue.approval === "signature") return signatureOn(desk, ticket, yes);
  if (yes) return { method: "terminal" };
  if (!hasTerminal()) throw refused("NOT_APPROVED", phrase("approval.noTerminal", { id: ticket.id }));
  showCard(desk, ticket);
  if (await confirmed(`Countersign: ${describeTerms(ticket).text}?`)) return { method: "terminal" };
  throw refused("NOT_APPROVED", "Nothing was sent. The ticket stays open until it expires.");
}

/** Shows the card, takes the owner's answer, and sends. */
export async function countersign(desk: Desk, id: string, yes: boolean): Promise<Shown> {
  const ticket = usableTicket((await desk.journal.read()).orders, id.trim().toLowerCase(), desk.clock.now());
  const approval = await approve.phrased(desk, { id: ticket.id, consent: await consentTo(desk, ticket, yes) });
  const failed = approval.orders.some(({ state }) => state === "rejected" || state === "in-doubt");
  return {
    json: approval,
    text: () => approvalDocument(approval, desk.venue),
    exitCode: approval.approved ? (failed ? 1 : undefined) : 3,
  };
}
