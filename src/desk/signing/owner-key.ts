import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  randomBytes,
  scryptSync,
  sign,
  verify,
} from "node:crypto";
import * as z from "zod";
import { badInput, failed, refused } from "../../domain/errors.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Store } from "../ports/store.ts";

export const KEY_FILE = "signing-key.json";
export const SHORTEST_PASSPHRASE = 10;

export type Signer = (text: string) => string;

const keyFile = z.object({ publicKey: z.string(), salt: z.string(), cost: z.int(), privateKey: z.string() });

/** 128 MB and some tenths of a second for each guess. */
const SCRYPT_COST = 2 ** 17;

// Keyboards and terminals compose the same accented letter in different ways.
const stretched = (passphrase: string, salt: string, cost: number): Buffer =>
  scryptSync(passphrase.normalize("NFKC"), salt, 32, { N: cost, maxmem: 256 * SCRYPT_COST * 8 });

function parsed(text: string): z.output<typeof keyFile> {
  try {
    return keyFile.parse(JSON.parse(text));
  } catch {
    throw failed("KEY_DAMAGED", phrase("key.damaged", { file: KEY_FILE }));
  }
}

export const hasOwnerKey = async (config: Store): Promise<boolean> => (await config.stamp(KEY_FILE)) !== null;

export function checkPassphrase(passphrase: string): void {
  if (passphrase.length < SHORTEST_PASSPHRASE)
    throw badInput("WEAK_PASSPHRASE", phrase("key.weak", { least: SHORTEST_PASSPHRASE }));
}

/** Makes the owner's Ed25519 key, locked by a passphrase that is stored nowhere. It never replaces one. */
export function createOwnerKey(config: Store, passphrase: string, cost = SCRYPT_COST): Promise<void> {
  checkPassphrase(passphrase);
  return config.lock("signing-key", async () => {
    if (await hasOwnerKey(config)) throw refused("KEY_EXISTS", phrase("key.exists"));
    const salt = randomBytes(16).toString("hex");
    const lock = { cipher: "aes-256-cbc", passphrase: stretched(passphrase, salt, cost).toString("hex") };
    const pair = generateKeyPairSync("ed25519", {
      publicKeyEncoding: { type: "spki", format: "pem" },
      privateKeyEncoding: { type: "pkcs8", format: "pem", ...lock },
    });
    await config.replace(KEY_FILE, JSON.stringify({ ...pair, salt, cost }, null, 2));
  });
}

export async function unlockOwnerKey(config: Store, passphrase: string): Promise<Signer> {
  const text = await config.read(KEY_FILE);
  if (text === null) throw refused("NO_KEY", phrase("key.none"));
  const { privateKey, salt, cost } = parsed(text);
  try {
    const key = createPrivateKey({ key: privateKey, passphrase: stretched(passphrase, salt, cost).toString("hex") });
    return (message) => sign(null, Buffer.from(message), key).toString("base64url");
  } catch {
    throw refused("WRONG_PASSPHRASE", phrase("key.wrong"));
  }
}

const REMEMBERED = 64;
/** The order loop asks about the same few signatures on every round. */
let known: { file: string; key: ReturnType<typeof createPublicKey>; signed: Map<string, string> } | undefined;

export async function isSignedByOwner(config: Store, message: string, signature: string): Promise<boolean> {
  const file = await config.read(KEY_FILE);
  if (file === null) return false;
  if (known?.file !== file) known = { file, key: createPublicKey(parsed(file).publicKey), signed: new Map() };
  if (known.signed.get(signature) === message) return true;
  if (!verify(null, Buffer.from(message), known.key, Buffer.from(signature, "base64url"))) return false;
  if (known.signed.size >= REMEMBERED) known.signed.clear();
  known.signed.set(signature, message);
  return true;
}
