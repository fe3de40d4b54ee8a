import { expect, onTestFinished, vi } from "vitest";
import { memoryStore } from "../../../src/adapters/store/memory-store.ts";
import { createDesk } from "../../../src/create-desk.ts";
import { sync } from "../../../src/desk/orders/orders.ts";
import { effectiveEntries, isUnsettled } from "../../../src/domain/ledger/entries.ts";
import { isInferred } from "../../../src/domain/orders/balances.ts";
import { tempDir } from "../cli.ts";
import { memoryPrices } from "../memory-prices.ts";
import { flatMarket, ownerOf, sleepless } from "../owner.ts";
import { alpacaServer } from "./server.ts";
import { KEYS } from "./wire.ts";

/** Puts keys in the environment for one test. */
export function giveKeys({ id, secret } = KEYS, more = {}) {
  const env = { APCA_API_KEY_ID: id, APCA_API_SECRET_KEY: secret, ...more };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

/** The stand-in's own prices, with no source or cache between. */
function pricesOf({ market, price }) {
  const daily = memoryPrices(market);
  return {
    ...daily,
    quote: async (symbol, at) => ({ ...(await daily.quote(symbol, at)), price: `${Number(price(symbol))}` }),
  };
}

/**
 * A desk in memory at its own stand-in for Alpaca: the paper account, or with `live` the real one, its rules signed.
 * With `ownPrices` it reads prices as a real desk does. The rest is the stand-in's.
 */
export async function alpacaDesk({ live, settings, files, plan, share, ports, at, ownPrices, ...options } = {}) {
  const [clock, notices] = [sleepless(at), []];
  const server = await alpacaServer({ now: clock.now, market: flatMarket({ ACME: 100, BOLT: 50 }), ...options });
  const { account } = server;
  giveKeys(KEYS, { COUNTERSIGN_ALPACA_URL: server.url, COUNTERSIGN_HOME: tempDir("home") });
  const own = { store: memoryStore(), config: memoryStore(), clock, notify: (message) => notices.push(message) };
  const { desk } = await createDesk(
    { ports: { ...own, ...(!ownPrices && { prices: pricesOf(account) }), ...ports } },
    { broker: "alpaca", live, plan, share, settings: { "broker.url": server.url, ...settings } },
    files,
  );

  /** Syncs once Alpaca's systems have had time to agree, and gives what was booked. */
  async function later(minutes = 3) {
    await clock.sleep(minutes * 60_000);
    return (await sync(desk, {})).booked;
  }

  /** Fails unless the books have Alpaca's cash and shares, with nothing inferred or left unexplained. */
  async function expectAgreement() {
    const { books } = await desk.journal.read();
    const counts = (rows) => Object.fromEntries(rows.map(([symbol, { quantity }]) => [symbol, `${quantity}`]));
    expect([books.cash.USD, counts(Object.entries(books.positions))]).toEqual([
      `${account.cash}`,
      counts([...account.positions]),
    ]);
    const entries = effectiveEntries(await desk.journal.entries());
    expect(entries.filter((entry) => isInferred(entry) || isUnsettled(entry))).toEqual([]);
  }

  return { desk, server, account, clock, notices, later, expectAgreement, ...(await ownerOf(desk)) };
}
