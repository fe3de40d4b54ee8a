import { approve } from "../../src/desk/orders/approve.ts";
import { signTicket } from "../../src/desk/orders/consent.ts";
import { propose } from "../../src/desk/orders/propose.ts";
import { createOwnerKey, unlockOwnerKey } from "../../src/desk/signing/owner-key.ts";
import { reviewRules, signRules } from "../../src/desk/signing/sign-rules.ts";
import { barsOf } from "./bars.ts";

export const PASSPHRASE = "correct horse battery";
/** Eleven in the morning in New York, on the last day of the test bars. */
export const MORNING = "2024-03-28T15:00:00.000Z";

/** A market in which each symbol has always had one price. */
export const flatMarket = (prices) =>
  Object.fromEntries(Object.entries(prices).map(([symbol, price]) => [symbol, barsOf(Array(5).fill(price))]));

/** A clock that moves only by `sleep` and `set`, so that no test waits. */
export function sleepless(start = MORNING) {
  let time = Date.parse(start);
  const now = () => new Date(time).toISOString();
  const sleep = async (milliseconds) => {
    time += milliseconds;
  };
  return { now, wall: now, pinned: false, sleep, set: (at) => sleep(Date.parse(at) - time) };
}

/** A key that is quick to unlock. */
export async function quickSigner(config) {
  await createOwnerKey(config, PASSPHRASE, 2);
  return unlockOwnerKey(config, PASSPHRASE);
}

/** The owner of a desk at a broker. With real money they have a key, and unless `signed` is false, signed rules. */
export async function ownerOf(desk, signed = true) {
  const sign = desk.venue.approval === "signature" ? await quickSigner(desk.config) : null;
  const signAll = async () => signRules(desk, sign, (await reviewRules(desk)).files);
  if (sign && signed) await signAll();
  const countersign = (ticket) =>
    approve(desk, { id: ticket.id, consent: sign ? signTicket(sign, ticket) : { method: "terminal" } });

  async function ticketFor(side, symbol, quantity, terms = {}) {
    const { ticket, risk } = await propose(desk, { side, symbol, quantity, ...terms });
    if (!ticket) throw new Error(JSON.stringify(risk.findings));
    return ticket;
  }

  return { sign, signAll, countersign, ticketFor, trade: async (...order) => countersign(await ticketFor(...order)) };
}
