import * as z from "zod";
import { refused } from "../../domain/errors.ts";
import type { Consent, Ticket } from "../../domain/orders/ticket.ts";
import { phrase, spoken } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { sha256 } from "../journal/chain.ts";
import { assertionSchema, signerOf } from "../passkeys/assertion.ts";
import type { RulesInForce } from "../setup/load-rules.ts";
import { isSignedByOwner, type Signer } from "../signing/owner-key.ts";

export const consentSchema: z.ZodType<Consent, Consent> = z.union([
  z.strictObject({ method: z.enum(["terminal", "form"]) }),
  z.strictObject({ method: z.literal("signature"), signature: z.string().max(1000) }),
  z.strictObject({ method: z.literal("passkey"), assertion: assertionSchema }),
]);

/** Each whole ticket is signed, with its account, its rules and its expiry, so a signature fits nothing else. */
export const signedText = (tickets: Ticket[]): string =>
  tickets.length === 1
    ? `Countersign ticket\n${JSON.stringify(spoken(tickets[0]))}`
    : `Countersign tickets\n${JSON.stringify(spoken(tickets))}`;

/** By which a page tells the server which tickets it has shown. */
export const digestOf = (tickets: Ticket[]): string => sha256(signedText(tickets));

/** Takes a ticket, or a basket's tickets in their order. */
export const signTicket = (sign: Signer, tickets: Ticket | Ticket[]): Consent => ({
  method: "signature",
  signature: sign(signedText([tickets].flat())),
});

export const areSigned = (desk: Desk, tickets: Ticket[], signature: string): Promise<boolean> =>
  isSignedByOwner(desk.config, signedText(tickets), signature);

/** The id that the owner types for them. */
export const idOfAll = ([first, second]: Ticket[]): string => (second ? first?.basket : first?.id) ?? "";

/** Refuses a yes that is too weak for this kind of desk. */
export async function checkConsent(
  desk: Desk,
  rules: RulesInForce,
  tickets: Ticket[],
  consent: Consent,
): Promise<void> {
  if (consent.method === "passkey") {
    if (await signerOf(desk, signedText(tickets), consent.assertion)) return;
    throw refused("BAD_PASSKEY", phrase("passkey.refused", { id: idOfAll(tickets) }));
  }
  if (desk.venue.approval === "yes") return;
  if (consent.method === "signature") {
    if (await areSigned(desk, tickets, consent.signature)) return;
    throw refused("BAD_SIGNATURE", phrase("ticket.badSignature", { id: idOfAll(tickets) }));
  }
  // Rules that are not signed never say `session`.
  if (consent.method === "form" && rules.approval === "session") return;
  throw refused("SIGNATURE_NEEDED", phrase("ticket.needsSignature", { id: idOfAll(tickets) }));
}
