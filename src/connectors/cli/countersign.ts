import { describeError } from "../../desk/describe-error.ts";
import type { Desk } from "../../desk/desk.ts";
import { voiceOf } from "../../desk/operation.ts";
import type { Approval } from "../../desk/orders/approve.ts";
import { approve } from "../../desk/orders/approve.ts";
import { signTicket } from "../../desk/orders/consent.ts";
import { usableTickets } from "../../desk/orders/find.ts";
import { follow } from "../../desk/orders/follow.ts";
import type { Asking } from "../../documents/basket.ts";
import { askingCard, askingInWords, askingsOf } from "../../documents/basket.ts";
import { approvalDocument } from "../../documents/orders.ts";
import { causeOf, refused } from "../../domain/errors.ts";
import { basketsOf } from "../../domain/orders/planning.ts";
import type { Consent } from "../../domain/orders/ticket.ts";
import { documentOf, warningsOf } from "../../domain/words/document.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { joined, phrase, textOf } from "../../domain/words/phrase.ts";
import { terminalText } from "../../terminal/render.ts";
import type { Shown } from "./action.ts";
import { say } from "./action.ts";
import { confirmed, hasTerminal } from "./ask.ts";
import { askSigner, requireTerminal } from "./passphrase.ts";

const showCard = (desk: Desk, asking: Asking): void =>
  say(terminalText([askingCard(asking, desk.venue.name)], voiceOf(desk)));

/** One passphrase signs every card that was shown. */
async function signaturesOn(desk: Desk, askings: Asking[], yes: boolean): Promise<Consent[]> {
  if (yes)
    throw refused("SIGNATURE_NEEDED", phrase("approval.yesRefused", { id: askings.map(({ id }) => id).join(" ") }));
  requireTerminal();
  for (const asking of askings) showCard(desk, asking);
  const sign = await askSigner(desk, `countersign: ${textOf(joined("clauses", askings.map(askingInWords)))}`);
  say("Signed. Leave this running: it follows the order, and places any stop.");
  return askings.map(({ tickets }) => signTicket(sign, tickets));
}

async function consentsTo(desk: Desk, askings: Asking[], yes: boolean): Promise<Consent[]> {
  if (desk.venue.approval === "signature") return signaturesOn(desk, askings, yes);
  const consents = askings.map((): Consent => ({ method: "terminal" }));
  if (yes) return consents;
  if (!hasTerminal())
    throw refused("NOT_APPROVED", phrase("approval.noTerminal", { id: askings.map(({ id }) => id).join(" ") }));
  for (const asking of askings) showCard(desk, asking);
  if (await confirmed(`Countersign: ${textOf(joined("clauses", askings.map(askingInWords)))}?`)) return consents;
  throw refused("NOT_APPROVED", "Nothing was sent. The ticket stays open until it expires.");
}

/** Shows the cards, takes the owner's answer, and sends. With several, one that is refused does not stop the next. */
export async function countersign(
  desk: Desk,
  ids: string[],
  { yes = false, follow: follows = true }: { yes?: boolean; follow?: boolean },
): Promise<Shown> {
  const { orders } = await desk.journal.read();
  const named = new Set(ids.flatMap((id) => usableTickets(orders, id.trim().toLowerCase(), desk.clock.now())));
  const inTurn = Object.values(orders.tickets).flatMap(({ ticket }) => (named.has(ticket) ? ticket : []));
  const askings = askingsOf(inTurn, basketsOf(orders, inTurn));
  const consents = await consentsTo(desk, askings, yes);
  let approvals: Approval[] = [];
  const errors: { id: string; code: string; message: Text }[] = [];
  for (const [index, { id, tickets }] of askings.entries()) {
    try {
      approvals.push(
        await approve.phrased(desk, {
          id: tickets.map((ticket) => ticket.id),
          consent: consents[index] ?? { method: "terminal" },
        }),
      );
    } catch (error) {
      // What was already sent must still be reported.
      if (approvals.length === 0) throw error;
      errors.push({ id, code: describeError(error).code, message: causeOf(error) });
    }
  }
  if (follows) approvals = await follow(desk, approvals, hasTerminal());
  const sent = approvals.flatMap((approval) => approval.orders);
  const approved = errors.length === 0 && approvals.every((approval) => approval.approved);
  const failed = sent.some(({ state }) => state === "rejected" || state === "in-doubt");
  return {
    json: askings.length === 1 ? approvals[0] : { approved, orders: sent, approvals, errors },
    text: () =>
      documentOf(
        ...approvals.map((approval) => approvalDocument(approval, desk.venue)),
        warningsOf(errors.map(({ message }) => message)),
      ),
    exitCode: approved ? (failed ? 1 : undefined) : 3,
  };
}
