import * as z from "zod";
import { refused } from "../../domain/errors.ts";
import type { Consent, Ticket } from "../../domain/orders/ticket.ts";
import { phrase, spoken } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import type { RulesInForce } from "../setup/load-rules.ts";
import { isSignedByOwner, type Signer } from "../signing/owner-key.ts";

export const consentSchema: z.ZodType<Consent, Consent> = z.union([
  z.strictObject({ method: z.enum(["terminal", "form"]) }),
  z.strictObject({ method: z.literal("signature"), signature: z.string().max(1000) }),
]);

/** The whole card is signed, with its account, its rules and its expiry, so a signature fits nothing else. */
const signedText = (ticket: Ticket): string => `Countersign ticket\n${JSON.stringify(spoken(ticket))}`;

export const signTicket = (sign: Signer, ticket: Ticket): Consent => ({
  method: "signature",
  signature: sign(signedText(ticket)),
});

export const isTicketSigned = (desk: Desk, ticket: Ticket, signature: string): Promise<boolean> =>
  isSignedByOwner(desk.config, signedText(ticket), signature);

/** Refuses a yes that is too weak for this kind of desk. */
export async function checkConsent(desk: Desk, rules: RulesInForce, ticket: Ticket, consent: Consent): Promise<void> {
  if (desk.venue.approval === "yes") return;
  if (consent.method === "signature") {
    if (await isTicketSigned(desk, ticket, consent.signature)) return;
    throw refused("BAD_SIGNATURE", phrase("ticket.badSignature", { id: ticket.id }));
  }
  // Rules that are not signed never say `session`.
  if (consent.method === "form" && rules.approval === "session") return;
  throw refused("SIGNATURE_NEEDED", phrase("ticket.needsSignature", { id: ticket.id }));
}
