/** Where the system keeps small secrets. Each call rejects when there is none, or it is locked. */
export interface Keychain {
  get(name: string): Promise<string | null>;
  set(name: string, secret: string): Promise<void>;
  remove(name: string): Promise<unknown>;
}

/** Left to choose, the library falls back on Linux's kernel keyring, which forgets everything at a restart. */
async function entry(name: string): Promise<import("@napi-rs/keyring").AsyncEntry> {
  const { AsyncEntry } = await import("@napi-rs/keyring");
  return new AsyncEntry("countersign", name, { linux: { store: "secret-service" } });
}

export const systemKeychain: Keychain = {
  get: async (name) => (await entry(name)).getPassword(),
  set: async (name, secret) => (await entry(name)).setPassword(secret),
  remove: async (name) => (await entry(name)).deletePassword(),
};
