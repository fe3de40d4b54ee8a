import { readdirSync, readFileSync } from "node:fs";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { unprotectedIn } from "../desk/account/protection.ts";
import { readChain } from "../desk/journal/chain.ts";
import { bookActivity } from "../desk/orders/book-activity.ts";
import { checkConsent } from "../desk/orders/consent.ts";
import { place } from "../desk/orders/send.ts";
import { raiseTrails } from "../desk/orders/trail.ts";
import { mandateOf } from "../domain/orders/mandate.ts";
import { nextActions } from "../domain/orders/next-actions.ts";
import { reconcile } from "../domain/orders/reconcile.ts";
import { checkOrder } from "../domain/rulebook/rulebook.ts";
import { CAPS } from "./auditor/caps.ts";
import { runSeed } from "./run-seed.ts";

// Each test breaks one part of the real desk. The rest run as they are.
vi.mock("../desk/account/protection.ts", { spy: true });
vi.mock("../desk/journal/chain.ts", { spy: true });
vi.mock("../desk/orders/book-activity.ts", { spy: true });
vi.mock("../desk/orders/consent.ts", { spy: true });
vi.mock("../desk/orders/send.ts", { spy: true });
vi.mock("../desk/orders/trail.ts", { spy: true });
vi.mock("../domain/orders/mandate.ts", { spy: true });
vi.mock("../domain/orders/next-actions.ts", { spy: true });
vi.mock("../domain/orders/reconcile.ts", { spy: true });
vi.mock("../domain/rulebook/rulebook.ts", { spy: true });

// Test files share their modules, so this one loads its own and leaves none behind.
vi.hoisted(() => vi.resetModules());
afterEach(() => vi.resetAllMocks());
afterAll(() => {
  vi.doUnmock("../desk/account/protection.ts");
  vi.doUnmock("../desk/journal/chain.ts");
  vi.doUnmock("../desk/orders/book-activity.ts");
  vi.doUnmock("../desk/orders/consent.ts");
  vi.doUnmock("../desk/orders/send.ts");
  vi.doUnmock("../desk/orders/trail.ts");
  vi.doUnmock("../domain/orders/mandate.ts");
  vi.doUnmock("../domain/orders/next-actions.ts");
  vi.doUnmock("../domain/orders/reconcile.ts");
  vi.doUnmock("../domain/rulebook/rulebook.ts");
  vi.resetModules();
});

/** `broken` gets the real function, then the arguments. */
function sabotage(spied, broken) {
  const faulty = (...args) => broken(real, ...args);
  function real(...args) {
    spied.mockReset();
    try {
      return spied(...args);
    } finally {
      spied.mockImplementation(faulty);
    }
  }
  spied.mockImplementation(faulty);
}

/** Runs seeds until the auditor has said all of `phrases` under `check`, and gives those it never said. */
async function unnoticed(check, ...phrases) {
  let left = phrases;
  for (let seed = 1; seed <= 2000 && left.length > 0; seed++) {
    const said = (await runSeed({ seed })).violations.filter((violation) => violation.check === check);
    left = left.filter((phrase) => !said.some(({ message }) => message.includes(phrase)));
  }
  return left;
}

test("a desk that takes any yes is caught", async () => {
  sabotage(checkConsent, async () => {});
  expect(await unnoticed("approval", "has not signed")).toEqual([]);
});

test("a desk that sends other terms than the ticket's is caught", async () => {
  sabotage(place, (real, desk, broker, order, again) => real(desk, broker, { ...order, quantity: "1" }, again));
  expect(await unnoticed("approval", "terms are not")).toEqual([]);
});

test("a desk that tries again under a new id is caught", async () => {
  sabotage(place, (real, desk, broker, order, again) => {
    async function retrying(asked) {
      const first = await broker.place(asked);
      return first.outcome === "in-doubt" ? broker.place({ ...asked, id: desk.newId() }) : first;
    }
    return real(desk, { ...broker, place: retrying }, order, again);
  });
  expect(await unnoticed("once", "under another id", "still covers")).toEqual([]);
});

test("a desk with no rulebook is caught on every cap", async () => {
  sabotage(checkOrder, (_, { order: { quantity, stop } }) => ({ decision: "APPROVE", findings: [], quantity, stop }));
  expect(await unnoticed("caps", ...Object.keys(CAPS), "averagesDown", "had halted")).toEqual([]);
});

test("a desk that forgets its working buys is caught", async () => {
  sabotage(checkOrder, (real, given) => real({ ...given, account: { ...given.account, working: [] } }));
  expect(await unnoticed("caps", "concentration")).toEqual([]);
});

test("a desk that books a partial fill again with the next is caught, though reconciliation evens the totals", async () => {
  const renamed = ({ fills, filled }) =>
    fills.map((fill) => ({ ...fill, id: fill.quantity === filled ? fill.id : `${fill.id}+` }));
  sabotage(bookActivity, (real, desk, activity) =>
    real(desk, { ...activity, orders: activity.orders.map((order) => ({ ...order, fills: renamed(order) })) }),
  );
  expect(await unnoticed("books", "which never happened")).toEqual([]);
});

test("a desk that does not reconcile is caught", async () => {
  sabotage(reconcile, () => ({ adjustments: [], disputed: [], problems: [] }));
  expect(await unnoticed("books", "Cash: the desk shows")).toEqual([]);
});

test("a desk that places no stops is caught", async () => {
  sabotage(nextActions, (real, situation) => real(situation).filter((action) => action.do !== "protect"));
  expect(await unnoticed("protection", "never got the stop")).toEqual([]);
});

test("a desk that never raises a trail is caught", async () => {
  sabotage(raiseTrails, async () => {});
  expect(await unnoticed("trail", "never raised")).toEqual([]);
});

test("a desk whose raised stop falls back is caught", async () => {
  const highest = new Map();
  sabotage(mandateOf, (real, mandates, position) => {
    const mandate = real(mandates, position);
    const first = highest.get(mandate?.raised) ?? 0;
    highest.set(mandate?.raised, first + 1);
    return mandate?.raised && first > 12
      ? real({ [position.symbol]: { ...mandates[position.symbol], raised: undefined } }, position)
      : mandate;
  });
  expect(await unnoticed("trail", "had raised the stop")).toEqual([]);
});

test("a desk that does not clear the way for a stop at Alpaca is caught", async () => {
  sabotage(nextActions, (real, situation) => real(situation).filter((action) => action.do !== "clear"));
  expect(await unnoticed("protection", "never got the stop")).toEqual([]);
});

test("a desk that keeps quiet about a holding with no stop is caught", async () => {
  sabotage(unprotectedIn, () => []);
  expect(await unnoticed("protection", "does not say so")).toEqual([]);
});

test("a desk that cannot read past a torn write is caught", async () => {
  sabotage(readChain, (real, bytes, from) =>
    real(Buffer.concat([bytes, Buffer.from(bytes.at(-1) === 10 ? "" : "\n")]), from),
  );
  expect(await unnoticed("recovery", "is not a journal entry")).toEqual([]);
});

test("the auditor and the world it judges by run none of the desk's code", () => {
  const auditor = readdirSync(new URL("auditor", import.meta.url)).map((name) => `auditor/${name}`);
  for (const name of [...auditor, "account.ts", "exchange.ts", "market.ts"])
    expect(readFileSync(new URL(name, import.meta.url), "utf8")).not.toMatch(/^import (?!type)[^;]*\/(desk|domain)\//m);
});
