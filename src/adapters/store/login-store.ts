import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";
import type { Store } from "../../desk/ports/store.ts";
import { failed } from "../../domain/errors.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { type Keychain, systemKeychain } from "./keychain.ts";

/** The owner's keys and tokens at rest, each under a name. */
export interface Logins extends Pick<Store, "read" | "lock" | "list"> {
  /** Saves a new login, under the system's keychain if there is one. */
  keep(name: string, text: string): Promise<void>;
  /** Saves it again as it was kept, since a job that reads a plain file may have no keychain. */
  renew(name: string, text: string): Promise<void>;
  /** Whether there was one to forget. */
  forget(name: string): Promise<boolean>;
  whereKept(name: string): Promise<Text>;
}

const CIPHER = "aes-256-gcm";
const SEALED = "sealed";

function seal(text: string, entry: string, key: Buffer): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv(CIPHER, key, nonce);
  const body = Buffer.concat([cipher.update(text), cipher.final()]);
  return [SEALED, entry, ...[nonce, cipher.getAuthTag(), body].map((part) => part.toString("hex"))].join(" ");
}

function unseal(stored: string, key: Buffer): string {
  const [nonce = "", tag = "", body = ""] = stored.trim().split(" ").slice(2);
  const cipher = createDecipheriv(CIPHER, key, Buffer.from(nonce, "hex")).setAuthTag(Buffer.from(tag, "hex"));
  return Buffer.concat([cipher.update(body, "hex"), cipher.final()]).toString();
}

/** The name of the keychain's entry that opens a file, if it is sealed. */
const entryOf = (stored: string | null): string | undefined =>
  stored?.startsWith(`${SEALED} `) ? stored.split(" ")[1] : undefined;

/** COUNTERSIGN_HOME is a folder that can be moved or thrown away whole, so it takes nothing from the keychain. */
const usualKeychain = (): Keychain | null => (process.env.COUNTERSIGN_HOME ? null : systemKeychain);

/**
 * Each login is a file, sealed with a key of its own that only the keychain has. The login itself would not fit in
 * Windows' keychain, and a renewed token, which works once, must be saved even if the keychain has locked meanwhile.
 */
export function loginStore(files: Store, keychain = usualKeychain()): Logins {
  const keys = new Map<string, Buffer>();

  async function keyOf(entry: string): Promise<Buffer> {
    const key = keys.get(entry) ?? Buffer.from((await keychain?.get(entry).catch(() => null)) ?? "", "hex");
    if (key.length === 0) throw failed("LOGIN_NEEDED", phrase("login.keychainShut"));
    keys.set(entry, key);
    return key;
  }

  /** Null where there is no keychain that gives back what it was given. */
  async function newEntry(name: string): Promise<string | null> {
    const entry = `${name.split("/")[0]}-${randomBytes(6).toString("hex")}`;
    const kept = keychain?.set(entry, randomBytes(32).toString("hex")).then(() => keyOf(entry));
    return (await kept?.catch(() => null)) ? entry : null;
  }

  const write = async (name: string, text: string, entry?: string | null): Promise<void> =>
    files.replace(name, entry ? seal(text, entry, await keyOf(entry)) : text);

  /** The key opens nothing once its file has gone, so one that cannot be removed is left. */
  const discard = (entry?: string): unknown => entry && keychain?.remove(entry).catch(() => {});

  return {
    lock: files.lock,
    list: files.list,
    async read(name) {
      const stored = await files.read(name);
      const entry = entryOf(stored);
      if (!stored || !entry) return stored;
      const key = await keyOf(entry);
      try {
        return unseal(stored, key);
      } catch {
        throw failed("LOGIN_NEEDED", phrase("login.damaged"));
      }
    },
    async keep(name, text) {
      const old = entryOf(await files.read(name));
      await write(name, text, await newEntry(name));
      await discard(old);
    },
    renew: async (name, text) => write(name, text, entryOf(await files.read(name))),
    async forget(name) {
      const stored = await files.read(name);
      await files.remove(name);
      await discard(entryOf(stored));
      return stored !== null;
    },
    whereKept: async (name) => phrase(entryOf(await files.read(name)) ? "login.inKeychain" : "login.inFile"),
  };
}
