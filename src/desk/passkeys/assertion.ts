import { hash } from "node:crypto";
import type { PublicKeyCredentialRequestOptionsJSON } from "@simplewebauthn/server";
import * as z from "zod";
import type { Assertion, Passkey } from "../../domain/passkey.ts";
import type { Desk } from "../desk.ts";
import { sha256 } from "../journal/chain.ts";
import { enrolledKeys, type Key, keysInForce } from "./keyring.ts";

const encoded = z.base64url().min(1).max(4000);

export const assertionSchema = z.strictObject({
  // Of one length, so that no part of a text can pass for the start of it.
  nonce: z.string().regex(/^[0-9a-f]{32}$/),
  credentialId: encoded,
  clientDataJSON: encoded,
  authenticatorData: encoded,
  signature: encoded,
});

export const PROMPT_MS = 120_000;

export const siteOf = (origin: string): string => new URL(origin).hostname;

const challengeOf = (text: string, nonce: string): string => hash("sha256", `${text}\n${nonce}`, "base64url");

/** What a browser needs to have this text signed by one of these passkeys, which share an origin. */
export const requestFor = (
  passkeys: [Passkey, ...Passkey[]],
  text: string,
  nonce: string,
): PublicKeyCredentialRequestOptionsJSON => ({
  challenge: challengeOf(text, nonce),
  rpId: siteOf(passkeys[0].origin),
  allowCredentials: passkeys.map(({ credentialId }) => ({ id: credentialId, type: "public-key" })),
  userVerification: "required",
  timeout: PROMPT_MS,
});

/** The origin comes from the enrolment, never from a request. */
async function signerAmong(keys: Key[], text: string, assertion: Assertion): Promise<Passkey | null> {
  const { nonce, credentialId: id, ...response } = assertion;
  const passkey = keys.find((key) => key.passkey.credentialId === id)?.passkey;
  if (!passkey) return null;
  const { verifyAuthenticationResponse } = await import("@simplewebauthn/server");
  const checked = await verifyAuthenticationResponse({
    response: { id, rawId: id, type: "public-key", response, clientExtensionResults: {} },
    // Synced passkeys do not count, and an approval is checked more than once. It is the ticket that works once.
    credential: { id, publicKey: Buffer.from(passkey.publicKey, "base64url"), counter: 0 },
    expectedChallenge: challengeOf(text, nonce),
    expectedOrigin: passkey.origin,
    expectedRPID: siteOf(passkey.origin),
    requireUserVerification: true,
  }).catch(() => null);
  return checked?.verified ? passkey : null;
}

/** The passkey in force that signed exactly this text, with its owner verified. */
export const signerOf = async (desk: Desk, text: string, assertion: Assertion): Promise<Passkey | null> =>
  signerAmong(await keysInForce(desk), text, assertion);

export const hashOf = (ticketId: string, { signature }: Assertion): string => sha256(`${ticketId} ${signature}`);

/** For a journaled approval. A passkey's removal must not take the stops from what it had bought. */
export async function stillStands(desk: Desk, ticketId: string, text: string, assertion: Assertion): Promise<boolean> {
  const keys = (await enrolledKeys(desk)).filter(
    ({ removed }) => !removed || removed.approvals.includes(hashOf(ticketId, assertion)),
  );
  return (await signerAmong(keys, text, assertion)) !== null;
}
