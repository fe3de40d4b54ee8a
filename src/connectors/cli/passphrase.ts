import type { Desk } from "../../desk/desk.ts";
import {
  checkPassphrase,
  createOwnerKey,
  hasOwnerKey,
  SHORTEST_PASSPHRASE,
  type Signer,
  unlockOwnerKey,
} from "../../desk/signing/owner-key.ts";
import { badInput, refused } from "../../domain/errors.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { say } from "./action.ts";
import { hasTerminal, typedSecret } from "./ask.ts";

/** A passphrase is only ever typed: no flag, variable or pipe can give one. */
export function requireTerminal(): void {
  if (!hasTerminal())
    throw refused("NO_TERMINAL", "Signing takes your passphrase, typed at a terminal. Nothing was signed or sent.");
}

async function typed(message: string): Promise<string> {
  const answer = await typedSecret(message);
  if (answer) return answer;
  throw refused("NOT_APPROVED", "Nothing was signed or sent.");
}

export async function askSigner({ config }: Desk, purpose: string): Promise<Signer> {
  if (!(await hasOwnerKey(config))) throw refused("NO_KEY", phrase("key.none"));
  return unlockOwnerKey(config, await typed(`Passphrase, to ${purpose}`));
}

export async function askNewSigner({ config }: Desk): Promise<Signer> {
  say("\nThis makes your signing key. Its passphrase approves real orders:\nnever give it to a model or a script.");
  const passphrase = await typed(`New passphrase, of ${SHORTEST_PASSPHRASE} characters or more`);
  checkPassphrase(passphrase);
  if (passphrase !== (await typed("The same again, to sign these rules")))
    throw badInput("PASSPHRASES_DIFFER", "The two passphrases differ, so no key was made.");
  await createOwnerKey(config, passphrase);
  return unlockOwnerKey(config, passphrase);
}
