import {
  browserSupportsWebAuthn,
  type PublicKeyCredentialCreationOptionsJSON,
  startAuthentication,
  startRegistration,
} from "@simplewebauthn/browser";
import type { Done } from "../../../src/connectors/http/owner/acts.ts";
import type { Offered } from "../../../src/connectors/http/owner/door.ts";
import type { Challenge, SignedIn } from "../../../src/connectors/http/owner/sessions.ts";
import type { Assertion } from "../../../src/domain/passkey.ts";
import type { Spoken } from "../../../src/domain/words/phrase.ts";
import { isUnadmitted, keepSession, post, Refusal, session } from "../data/api.ts";
import { reconnect } from "../data/connection.ts";

export type Result = Spoken<Done>;

/** A sign-in must outlast the prompt of an approval that starts just before its end. */
const MARGIN_MS = 180_000;

/** It stopped in this browser, before the server was asked to do anything. */
export class NotTried extends Error {}

async function prompted<Answer>(prompt: () => Promise<Answer>): Promise<Answer> {
  if (!browserSupportsWebAuthn())
    throw new NotTried("This browser has no passkeys. If a chat app opened the link, open it in Safari or Chrome.");
  try {
    return await prompt();
  } catch (error) {
    throw new NotTried(
      error instanceof Error && error.name === "InvalidStateError"
        ? "This device already has a passkey for this desk."
        : "The prompt was closed, or your device did not recognise you. Nothing was sent.",
    );
  }
}

async function answerTo({ nonce, options }: Challenge): Promise<Assertion> {
  const { id, response } = await prompted(() => startAuthentication({ optionsJSON: options }));
  const { clientDataJSON, authenticatorData, signature } = response;
  return { nonce, credentialId: id, clientDataJSON, authenticatorData, signature };
}

export async function makePasskey(code: string, options: PublicKeyCredentialCreationOptionsJSON): Promise<Offered> {
  const { id, response } = await prompted(() => startRegistration({ optionsJSON: options }));
  const { clientDataJSON, attestationObject } = response;
  return post("/passkey/enrol", { code, credentialId: id, clientDataJSON, attestationObject });
}

export const mayAct = (): boolean => Date.now() < (session()?.actsUntil ?? 0);

export async function signIn(): Promise<void> {
  const { token, actsForMs } = await post<SignedIn>(
    "/passkey/sign-in",
    await answerTo(await post("/passkey/challenge")),
  );
  keepSession({ token, actsUntil: Date.now() + actsForMs - MARGIN_MS });
  reconnect();
}

export async function signOut(): Promise<void> {
  try {
    await post("/passkey/sign-out");
  } finally {
    keepSession(null);
    reconnect();
  }
}

async function asOwner<Answer>(path: string, body: object): Promise<Answer> {
  try {
    return await post<Answer>(`/owner${path}`, body);
  } catch (error) {
    if (!isUnadmitted(error)) throw error;
    const kept = session();
    keepSession(kept && { ...kept, actsUntil: 0 });
    throw new Refusal(401, "Your sign-in has ended, and nothing was done. Try again to sign in.");
  }
}

/** Asks for the passkey first, unless it was given lately. */
export async function act(path: string, body: object = {}): Promise<Result> {
  if (!mayAct()) await signIn();
  return asOwner(path, body);
}

/** `digest` names the tickets on the card that the owner sees, and the passkey signs those or none. */
export async function approve(id: string, digest: string): Promise<Result> {
  return asOwner("/approve", { id, assertion: await answerTo(await asOwner("/challenge", { id, digest })) });
}
