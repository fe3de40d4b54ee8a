import { expect, test } from "vitest";
import { loginStore } from "./login-store.ts";
import { memoryStore } from "./memory-store.ts";

function keychainOf(entries = new Map()) {
  return {
    entries,
    get: async (name) => entries.get(name) ?? null,
    set: async (name, secret) => void entries.set(name, secret),
    remove: async (name) => entries.delete(name),
  };
}

const refuse = () => Promise.reject(new Error("locked"));
const LOCKED = { get: refuse, set: refuse, remove: refuse };

test("with a keychain, the file tells nothing, and a logout leaves nothing", async () => {
  const [files, keychain] = [memoryStore(), keychainOf()];
  await loginStore(files, keychain).keep("broker/a.json", "first secret");
  await loginStore(files, keychain).keep("broker/a.json", "second secret");
  expect([await files.read("broker/a.json"), keychain.entries.size]).toEqual([
    expect.not.stringContaining("secret"),
    1,
  ]);
  expect(await loginStore(files, keychain).read("broker/a.json")).toBe("second secret");
  await expect(loginStore(files, LOCKED).read("broker/a.json")).rejects.toMatchObject({ code: "LOGIN_NEEDED" });
  expect(await loginStore(files, keychain).forget("broker/a.json")).toBe(true);
  expect([await files.read("broker/a.json"), keychain.entries.size]).toEqual([null, 0]);
});

test("with none, a login is a plain file, which goes on working where there is one", async () => {
  const files = memoryStore();
  await loginStore(files, LOCKED).keep("broker/a.json", "first");
  const logins = loginStore(files, keychainOf());
  expect(await logins.read("broker/a.json")).toBe("first");
  await logins.renew("broker/a.json", "second");
  expect(await files.read("broker/a.json")).toBe("second");
});

test("a renewed token is saved though the keychain has locked since it was read", async () => {
  const [files, keychain] = [memoryStore(), keychainOf()];
  const logins = loginStore(files, keychain);
  await logins.keep("broker/a.json", "first");
  Object.assign(keychain, LOCKED);
  await logins.renew("broker/a.json", "second");
  expect(await loginStore(files, keychainOf(keychain.entries)).read("broker/a.json")).toBe("second");
});
