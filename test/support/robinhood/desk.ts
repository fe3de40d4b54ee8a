import { expect, onTestFinished } from "vitest";
import { grantsFor } from "../../../src/adapters/brokers/robinhood/grant.ts";
import { logIn } from "../../../src/adapters/brokers/robinhood/login.ts";
import { loginStore } from "../../../src/adapters/store/login-store.ts";
import { memoryStore } from "../../../src/adapters/store/memory-store.ts";
import { createDesk } from "../../../src/create-desk.ts";
import { flatMarket, ownerOf, sleepless } from "../owner.ts";
import { robinhoodServer } from "./server.ts";

/** The stand-in for the length of one test, which fails if any call broke a schema. */
export async function standIn(options) {
  const server = await robinhoodServer(options);
  onTestFinished(() => {
    server.close();
    expect(server.breaches).toEqual([]);
  });
  return server;
}

/** Logs in as a browser would. */
export const consent = (config, server) =>
  logIn(grantsFor(loginStore(config), server.url), (address) => fetch(address).catch(() => {}));

/** A real robinhood desk in memory, logged in to its own stand-in, with its rules signed. The rest is the stand-in's. */
export async function liveDesk({ settings, files, approval, ports, signed = true, at, ...options } = {}) {
  const [clock, config, notices] = [sleepless(at), memoryStore(), []];
  const server = await standIn({ now: clock.now, market: flatMarket({ ACME: 100, BOLT: 50 }), ...options });
  await consent(config, server);
  const { desk } = await createDesk(
    { ports: { store: memoryStore(), config, clock, notify: (message) => notices.push(message), ...ports } },
    { broker: "robinhood", approval, settings: { "broker.url": server.url, ...settings } },
    files,
  );
  return { desk, server, account: server.account, clock, notices, ...(await ownerOf(desk, signed)) };
}

export { flatMarket, MORNING, PASSPHRASE, quickSigner, sleepless } from "../owner.ts";
