import { inspect } from "node:util";
import { expect, test } from "vitest";
import { consent, sleepless, standIn } from "../../../../test/support/robinhood/desk.ts";
import { loginStore } from "../../store/login-store.ts";
import { memoryStore } from "../../store/memory-store.ts";
import { robinhoodClient } from "./client.ts";
import { grantsFor } from "./grant.ts";
import { logIn } from "./login.ts";
import { mcpWire } from "./mcp-wire.ts";

async function loggedIn(before = () => {}) {
  const [server, config] = [await standIn(), memoryStore()];
  before(server);
  await consent(config, server);
  const connect = (url = server.url) =>
    robinhoodClient(mcpWire(grantsFor(loginStore(config), url), sleepless()), sleepless());
  return { server, config, connect, oauth: server.oauth };
}

test("with no address given, a test's desk is pointed at a closed port on loopback", () => {
  expect(grantsFor(loginStore(memoryStore())).server).toBe("http://127.0.0.1:9");
});

test("a refused consent saves nothing", async () => {
  const [server, config] = [await standIn(), memoryStore()];
  server.oauth.consents = false;
  await expect(consent(config, server)).rejects.toThrow("You did not give consent");
  await expect(grantsFor(loginStore(config), server.url).accessToken()).rejects.toMatchObject({ code: "LOGIN_NEEDED" });
});

test("a callback with another state is turned away, and the login goes on", async () => {
  const server = await standIn();
  const grants = grantsFor(loginStore(memoryStore()), server.url);
  let stranger: Response;
  await logIn(grants, async (address) => {
    stranger = await fetch(`${new URL(address).searchParams.get("redirect_uri")}?state=other&code=theirs`);
    await fetch(address).catch(() => {});
  });
  expect([stranger.status, await grants.accessToken()]).toEqual([400, server.oauth.secrets[0]]);
});

test("a login is never sent to another address", async () => {
  const { connect } = await loggedIn();
  const other = await standIn();
  await expect(connect(other.url).call("get_accounts")).rejects.toMatchObject({ code: "LOGIN_NEEDED" });
  expect(other.unauthorized).toBe(0);
  expect(() => grantsFor(loginStore(memoryStore()), "ftp://127.0.0.1/mcp")).toThrow("is not https");
});

test("clients that are all refused at once share one refresh", async () => {
  const { connect, oauth } = await loggedIn();
  for (const granted of [1, 2]) {
    oauth.expire();
    await Promise.all(Array.from({ length: 5 }, () => connect().call("get_accounts")));
    expect(oauth.refreshes).toEqual({ granted, refused: 0 });
  }
});

test("a token near its end is renewed before it is refused", async () => {
  const { connect, oauth, server } = await loggedIn(({ oauth }) => Object.assign(oauth, { lifetime: 30 }));
  oauth.lifetime = 400_000;
  await connect().call("get_accounts");
  expect([oauth.refreshes.granted, server.unauthorized]).toEqual([1, 0]);
});

test("a new token that cannot be stored is not used", async () => {
  const { connect, oauth, config, server } = await loggedIn();
  oauth.expire();
  config.replace = () => Promise.reject(new Error("The disk is full."));
  await expect(connect().call("get_accounts")).rejects.toThrow();
  expect([oauth.refreshes.granted, server.calls]).toEqual([1, []]);
});

test("a session that the server has forgotten is started again", async () => {
  const { connect, server } = await loggedIn();
  const client = connect();
  await client.call("get_accounts");
  server.endSessions();
  expect((await client.call("get_accounts")).accounts).toHaveLength(2);
});

// In each of these the stand-in quotes the token back.
test.each([
  ["the login is revoked", "LOGIN_NEEDED", ({ oauth }) => oauth.revoke()],
  ["every token is refused", "LOGIN_NEEDED", ({ oauth }) => Object.assign(oauth, { accepts: () => false })],
  ["the server fails", "NO_NETWORK", (server) => server.script("get_accounts", () => 500, 9)],
])("no token is in the error when %s", async (_, code, mishap) => {
  const { connect, server } = await loggedIn();
  mishap(server);
  const error = await connect()
    .call("get_accounts")
    .catch((thrown) => thrown);
  expect(error.code).toBe(code);
  expect(server.oauth.secrets.filter((secret) => inspect(error, { depth: 9 }).includes(secret))).toEqual([]);
});

test("a damaged login is not quoted", async () => {
  const { connect, config, oauth } = await loggedIn();
  const read = config.read;
  config.read = async (name) => (await read(name))?.replace(`"${oauth.secrets[0]}"`, oauth.secrets[0]) ?? null;
  const error = await connect()
    .call("get_accounts")
    .catch((thrown) => thrown);
  expect([error.message, inspect(error).includes("access-")]).toEqual([expect.stringContaining("damaged"), false]);
});
