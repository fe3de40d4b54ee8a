import { hash, randomBytes } from "node:crypto";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { PublicKeyCredentialCreationOptionsJSON } from "@simplewebauthn/server";
import * as z from "zod";
import { refused } from "../../domain/errors.ts";
import type { Passkey } from "../../domain/passkey.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { sha256 } from "../journal/chain.ts";
import type { Signer } from "../signing/owner-key.ts";
import { readStateFile } from "../state-file.ts";
import { PROMPT_MS, siteOf } from "./assertion.ts";
import { addKey, passkeyFile, passkeyShape, passkeysAt } from "./keyring.ts";

// The terminal invites, the server takes what a browser offers, and only the terminal adds it. So the server never
// holds anything that could give a passkey power.

export const INVITATION_MINUTES = 10;
const POLL_MS = 100;

/** Held by the terminal that waits, so that its link ends with it. */
const WAITING_LOCK = "enrolment";

const invitationShape = z.object({
  codeHash: z.string(),
  name: z.string(),
  origin: z.string(),
  offered: passkeyShape.nullable(),
});

type Invitation = z.output<typeof invitationShape>;

const readInvitation = async (desk: Desk): Promise<Invitation | null> =>
  readStateFile(desk.config, await passkeyFile(desk, "invitation"), invitationShape);

const writeInvitation = async (desk: Desk, invitation: Invitation): Promise<void> =>
  desk.config.replace(await passkeyFile(desk, "invitation"), JSON.stringify(invitation));

export interface Enrolling extends Pick<Passkey, "name" | "origin"> {
  /** Needed where orders need a signature. */
  sign: Signer | null;
  show(link: string): void;
  /** Whether the owner's own device shows this id. It is asked only before signing. */
  isOwn(id: string): Promise<boolean>;
}

async function offeredTo(desk: Desk, { name, origin, show }: Enrolling): Promise<Passkey> {
  const code = randomBytes(18).toString("base64url");
  const until = Date.now() + INVITATION_MINUTES * 60_000;
  await writeInvitation(desk, { codeHash: sha256(code), name, origin, offered: null });
  try {
    show(`${origin}/#/enrol/${code}`);
    for (; Date.now() < until; await sleep(POLL_MS)) {
      const offered = (await readInvitation(desk))?.offered;
      // The id is worked out here, since the owner's yes is to it.
      if (offered) return { ...offered, id: idOf(offered.publicKey), name, origin };
    }
    throw refused("LINK_EXPIRED", phrase("passkey.nobodyCame", { minutes: INVITATION_MINUTES }));
  } finally {
    await desk.config.remove(await passkeyFile(desk, "invitation"));
  }
}

/** Shows a link that works once, waits for a passkey to be made at it, and adds that passkey. */
export async function enrol(desk: Desk, enrolling: Enrolling): Promise<Passkey> {
  const { sign, isOwn } = enrolling;
  if (desk.venue.approval === "signature" && !sign) throw refused("SIGNATURE_NEEDED", phrase("passkey.needsSigning"));
  if (await desk.store.isLocked(WAITING_LOCK)) throw refused("ENROLLING", phrase("passkey.oneAtATime"));
  const passkey = await desk.store.lock(WAITING_LOCK, () => offeredTo(desk, enrolling));
  if (sign && !(await isOwn(passkey.id))) throw refused("NOT_APPROVED", phrase("passkey.notOwn"));
  await addKey(desk, passkey, sign);
  return passkey;
}

const idOf = (publicKey: string): string => sha256(publicKey).slice(0, 12);

const challengeOf = (code: string): Uint8Array<ArrayBuffer> =>
  new Uint8Array(hash("sha256", `Countersign enrolment\n${code}`, "buffer"));

async function invitationFor(desk: Desk, code: string): Promise<Invitation> {
  const invitation = await readInvitation(desk);
  if (invitation?.codeHash === sha256(code) && !invitation.offered && (await desk.store.isLocked(WAITING_LOCK)))
    return invitation;
  throw refused("LINK_EXPIRED", phrase("passkey.linkOver"));
}

/** What a browser needs to make a passkey, for the holder of a link. */
export async function creationRequest(desk: Desk, code: string): Promise<PublicKeyCredentialCreationOptionsJSON> {
  const { origin } = await invitationFor(desk, code);
  const { generateRegistrationOptions } = await import("@simplewebauthn/server");
  return generateRegistrationOptions({
    rpName: "Countersign",
    rpID: siteOf(origin),
    userName: `${basename(desk.dir)} (${desk.venue.name})`,
    challenge: challengeOf(code),
    timeout: PROMPT_MS,
    excludeCredentials: (await passkeysAt(desk, origin)).map(({ credentialId }) => ({ id: credentialId })),
    authenticatorSelection: { residentKey: "preferred", userVerification: "required" },
  });
}

export const offerSchema = z.strictObject({
  code: z.string().max(100),
  credentialId: z.base64url(),
  clientDataJSON: z.base64url(),
  attestationObject: z.base64url(),
});

/** Checks a new passkey, and leaves it for the terminal that waits. That uses the link up. */
export const offerPasskey = (desk: Desk, offer: z.output<typeof offerSchema>): Promise<Passkey> =>
  desk.config.lock("passkey-offer", async () => {
    const { code, credentialId: id, ...response } = offer;
    const invitation = await invitationFor(desk, code);
    const { name, origin } = invitation;
    const { verifyRegistrationResponse } = await import("@simplewebauthn/server");
    const checked = await verifyRegistrationResponse({
      response: { id, rawId: id, type: "public-key", response, clientExtensionResults: {} },
      expectedChallenge: Buffer.from(challengeOf(code)).toString("base64url"),
      expectedOrigin: origin,
      expectedRPID: siteOf(origin),
      requireUserVerification: true,
    }).catch(() => null);
    if (!checked?.verified) throw refused("BAD_PASSKEY", phrase("passkey.badOffer", { origin }));
    const { credential } = checked.registrationInfo;
    const publicKey = Buffer.from(credential.publicKey).toString("base64url");
    const offered = { id: idOf(publicKey), name, origin, credentialId: credential.id, publicKey };
    await writeInvitation(desk, { ...invitation, offered });
    return offered;
  });
