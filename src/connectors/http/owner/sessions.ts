import type { PublicKeyCredentialRequestOptionsJSON } from "@simplewebauthn/server";
import type { Desk } from "../../../desk/desk.ts";
import { PROMPT_MS, requestFor, signerOf } from "../../../desk/passkeys/assertion.ts";
import { keysInForce, passkeysAt } from "../../../desk/passkeys/keyring.ts";
import { refused } from "../../../domain/errors.ts";
import type { Assertion } from "../../../domain/passkey.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { secrets } from "./secrets.ts";

const READS_FOR_MS = 12 * 3600_000;
const ACTS_FOR_MS = 30 * 60_000;

/** No ticket's text starts so, which keeps a sign-in from passing for an approval. */
const SIGN_IN_TEXT = "Countersign sign-in";

export interface Challenge {
  nonce: string;
  options: PublicKeyCredentialRequestOptionsJSON;
}

export interface SignedIn {
  token: string;
  actsForMs: number;
}

export interface Sessions {
  /** Asks for a text to be signed by a passkey of this origin: by default, a sign-in. */
  challenge(desk: Desk, origin: string | undefined, text?: string): Promise<Challenge>;
  /** Refuses an answer that is late or was seen before. It does not check the signature. */
  spend(assertion: Assertion): void;
  signIn(desk: Desk, assertion: Assertion): Promise<SignedIn>;
  /** What a token may do. Null once it has ended, or its passkey is removed. */
  rightsOf(source: () => Promise<Desk>, token: string): Promise<"acts" | "reads" | null>;
  signOut(token: string): void;
}

export function passkeySessions(): Sessions {
  const nonces = secrets<true>(PROMPT_MS + 30_000);
  const sessions = secrets<{ credentialId: string; actsUntil: number }>(READS_FOR_MS);

  function spend({ nonce }: Assertion): void {
    if (!nonces.spend(nonce)) throw refused("BAD_PASSKEY", phrase("passkey.stale"));
  }

  return {
    spend,
    async challenge(desk, origin = "", text = SIGN_IN_TEXT) {
      const [first, ...others] = await passkeysAt(desk, origin);
      if (!first) throw refused("NO_PASSKEY", phrase("passkey.noneHere", { origin: origin || null }));
      const nonce = nonces.issue(true);
      return { nonce, options: requestFor([first, ...others], text, nonce) };
    },
    async signIn(desk, assertion) {
      spend(assertion);
      if (!(await signerOf(desk, SIGN_IN_TEXT, assertion))) throw refused("BAD_PASSKEY", phrase("passkey.notAccepted"));
      const token = sessions.issue({ credentialId: assertion.credentialId, actsUntil: Date.now() + ACTS_FOR_MS });
      return { token, actsForMs: ACTS_FOR_MS };
    },
    async rightsOf(source, token) {
      const session = sessions.look(token);
      const keys = session ? await keysInForce(await source()) : [];
      if (!session || !keys.some(({ passkey }) => passkey.credentialId === session.credentialId)) return null;
      return Date.now() < session.actsUntil ? "acts" : "reads";
    },
    signOut: (token) => void sessions.spend(token),
  };
}
