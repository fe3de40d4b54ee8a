import fc from "fast-check";
import { expect, test } from "vitest";
import { barsOf } from "../../../test/support/bars.ts";
import { testDesk, trade, yes } from "../../../test/support/desk.ts";
import { freshOrders, freshStatus } from "../../../test/support/fresh.ts";
import { withdraw } from "../books/cash.ts";
import { history } from "../books/history.ts";
import { cancel, cancelBuy } from "./cancel.ts";
import { halt, resume } from "./halt.ts";
import { sync } from "./orders.ts";
import { propose } from "./propose.ts";
import { protect, unprotect } from "./protect.ts";
import { reject, tickets } from "./tickets.ts";

/** ACME closes at 100 on Friday 2024-03-01 and Monday 03-04, where the desk stands; `later` follows from Tuesday. */
const deskWith = (later = [], more = {}, { before = 100, ...asked } = {}) =>
  testDesk({
    market: { ACME: { bars: barsOf([before, before, ...later], { start: "2024-03-01" }), ...more } },
    day: "2024-03-04",
    cash: "10000",
    settings: { "broker.slippageBps": "0" },
    ...asked,
  });

const rows = async (desk) =>
  (await freshOrders(desk)).orders.map(
    (order) => `${order.side} ${order.quantity} ${order.type} ${order.state} ${order.fillPrice}`,
  );
const ask = (desk, terms = {}) => propose(desk, { side: "buy", symbol: "ACME", quantity: "10", stop: "95", ...terms });
const buy = (desk, terms = {}) => trade(desk, "buy", "ACME", "10", { stop: "95", ...terms });

test("a ticket sends nothing until it is approved, then fills with slippage and gets its stop", async () => {
  const { desk } = await deskWith([], {}, { settings: {} });
  const { ticket } = await ask(desk);
  expect(await rows(desk)).toEqual([]);
  await yes(desk, ticket);
  expect(await rows(desk)).toEqual(["buy 10 market filled 100.05", "sell 10 stop working null"]);
  expect(await freshStatus(desk)).toMatchObject({
    cash: { USD: "8999.5" },
    equity: "9999.5",
    positions: [{ stop: "95", protection: "protected" }],
  });
});

test("a ticket works once, however approvals, rejections and syncs race", async () => {
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom("approve", "approve", "reject", "sync"), { minLength: 2, maxLength: 6 }),
    async (calls) => {
      const { desk } = await deskWith();
      const { ticket } = await ask(desk, { quantity: "2" });
      const call = {
        approve: () => yes(desk, ticket),
        reject: () => reject(desk, { id: ticket.id }),
        sync: () => sync(desk, {}),
      };
      const results = await Promise.allSettled(calls.map((name) => call[name]()));
      const succeeded = (name) =>
        results.filter((result, index) => calls[index] === name && result.status === "fulfilled").length;
      expect(succeeded("approve")).toBe(calls.includes("approve") && succeeded("reject") === 0 ? 1 : 0);
      expect((await rows(desk)).filter((row) => row.startsWith("buy"))).toHaveLength(succeeded("approve"));
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 40 });
});

test("a ticket expires at its session's close", async () => {
  const { desk, clock } = await deskWith([100]);
  const { ticket } = await ask(desk);
  clock.set("2024-03-05");
  expect((await tickets(desk, {})).tickets).toEqual([]);
  await expect(yes(desk, ticket)).rejects.toMatchObject({ code: "TICKET_EXPIRED" });
});

test("approval checks again: a smaller ticket is offered, and only one of the two can be used", async () => {
  const { desk } = await deskWith();
  const { ticket } = await ask(desk, { quantity: "15" });
  await withdraw(desk, { amount: "2000" });
  const { approved, replacement } = await yes(desk, ticket);
  expect([approved, replacement.quantity, await rows(desk)]).toEqual([false, "12", []]);
  expect((await tickets(desk, {})).tickets).toHaveLength(2);
  await yes(desk, replacement);
  await expect(yes(desk, ticket)).rejects.toMatchObject({ code: "TICKET_USED" });
});

test("changed or broken rules stop a buy's ticket, a new comment does not, and nothing stops a sell", async () => {
  const { desk } = await deskWith();
  const rules = await desk.store.read("rules.md");
  const [first, second] = [await ask(desk), await ask(desk, { quantity: "1" })];
  await desk.store.replace("rules.md", `${rules}\nA note.\n`);
  expect((await yes(desk, first.ticket)).approved).toBe(true);
  await desk.store.replace("rules.md", rules.replace("perTrade: 15%", "perTrade: 50%"));
  expect((await yes(desk, second.ticket)).risk.findings).toMatchObject([{ code: "RULES_INVALID" }]);
  await desk.store.replace("rules.md", rules.replace("perTrade: 15%", "perTrade: TODO"));
  expect((await ask(desk)).risk.findings[0].message).toMatch(/^rules.md line 4: caps.perTrade is "TODO"/);
  expect((await trade(desk, "sell", "ACME", "10")).approved).toBe(true);
});

test.each([
  ["at its level", { open: 99, low: 94, close: 98 }, "95"],
  ["at the open of a gap", { open: 80, close: 82 }, "80"],
])("a stop fills %s, and starts a cooldown", async (_, bar, price) => {
  const { desk, clock } = await deskWith([bar, 100]);
  await buy(desk);
  clock.set("2024-03-06");
  expect(await rows(desk)).toContain(`sell 10 stop filled ${price}`);
  expect((await history(desk, {})).entries.at(-1).date).toBe("2024-03-05");
  expect((await ask(desk)).risk.findings).toMatchObject([{ code: "COOLDOWN" }]);
});

test("a resting limit fills on a later bar and is then protected; a day order lapses", async () => {
  const { desk, clock } = await deskWith([100, { open: 100, low: 96, close: 99 }]);
  await buy(desk, { limit: "97", stop: "90", gtc: true });
  await buy(desk, { limit: "96.5", stop: "90" });
  clock.set("2024-03-06");
  expect(await rows(desk)).toEqual([
    "buy 10 limit filled 97",
    "buy 10 limit expired null",
    "sell 10 stop working null",
  ]);
});

test("an order approved on a Saturday warns, waits, and fills at Monday's open", async () => {
  const { desk, clock } = await deskWith([100, 100, 100, 100, { open: 101, close: 104 }]);
  clock.set("2024-03-09");
  const { ticket } = await buy(desk);
  expect(ticket.warnings.join()).toMatch(/market is closed/);
  expect(await rows(desk)).toEqual(["buy 10 market working null"]);
  clock.set("2024-03-11");
  expect(await rows(desk)).toEqual(["buy 10 market filled 101", "sell 10 stop working null"]);
});

test.each([
  ["days later", [{ open: 99, low: 97, close: 98 }, { open: 96, low: 90, close: 91 }, 80], "95"],
  ["on the bar that filled it", [{ open: 99, low: 90, close: 97 }, 80, 80], "95"],
  ["at an open under both", [90, 80, 80], "90"],
])(
  "a buy that fills with no command running has its stop from then, and is stopped out %s",
  async (_, later, price) => {
    const { desk, clock } = await deskWith(later);
    await buy(desk, { limit: "98" });
    clock.set("2024-03-07");
    expect((await rows(desk)).slice(1)).toEqual([`sell 10 stop filled ${price}`]);
    expect((await freshStatus(desk)).positions).toEqual([]);
  },
);

test("an exit cancels the stop, sells, and protects what is left; out of hours the stop stays", async () => {
  const { desk, clock } = await deskWith([110]);
  await buy(desk);
  clock.set("2024-03-04T23:00:00.000Z");
  expect((await trade(desk, "sell", "ACME", "4")).waiting).toBe(true);
  expect((await propose(desk, { side: "sell", symbol: "ACME", quantity: "7" })).risk.findings).toMatchObject([
    { code: "OVERSELL" },
  ]);
  expect((await rows(desk)).slice(1)).toEqual(["sell 10 stop working null"]);
  clock.set("2024-03-05");
  expect((await rows(desk)).slice(1)).toEqual([
    "sell 10 stop cancelled null",
    "sell 4 market filled 110",
    "sell 6 stop working null",
  ]);
  expect((await freshStatus(desk)).realizedGain).toBe("40");
});

test("an exit whose shares the stop sold first is never sent", async () => {
  const { desk, clock, notices } = await deskWith([90]);
  await buy(desk);
  clock.set("2024-03-04T23:00:00.000Z");
  await trade(desk, "sell", "ACME", "10");
  clock.set("2024-03-05");
  expect((await rows(desk)).slice(1)).toEqual(["sell 10 stop filled 90"]);
  expect(notices.join()).toMatch(/no longer there to sell/);
});

test("a dividend, a split and another dividend are booked once each, and the stop follows the split", async () => {
  const actions = {
    splits: [{ day: "2024-03-06", to: "10", from: "1" }],
    dividends: [
      { day: "2024-03-05", amount: "1" },
      { day: "2024-03-07", amount: "0.2" },
    ],
  };
  const { desk, clock } = await deskWith([10, 10, 10, { open: 10, close: 9 }], actions, { before: 10 });
  await buy(desk);
  clock.set("2024-03-07");
  await sync(desk, {});
  expect(await freshStatus(desk)).toMatchObject({
    cash: { USD: "9030" },
    positions: [{ quantity: "100", costBasis: "1000", stop: "9.5" }],
  });
  clock.set("2024-03-08");
  expect((await rows(desk)).at(-1)).toBe("sell 100 stop filled 9.5");
});

test("a stop that fires after a split, with no sync between, sells the split shares", async () => {
  const { desk, clock } = await deskWith(
    [10, 10, { open: 10, close: 9 }, 12],
    { splits: [{ day: "2024-03-06", to: "10", from: "1" }] },
    { before: 10 },
  );
  await buy(desk);
  clock.set("2024-03-08");
  expect(await freshStatus(desk)).toMatchObject({ cash: { USD: "9950" }, positions: [], realizedGain: "-50" });
});

test("a halt cancels working buys and keeps stops, until the owner resumes", async () => {
  const { desk } = await deskWith();
  await buy(desk);
  await trade(desk, "sell", "ACME", "10");
  await buy(desk, { limit: "90", stop: "85" });
  await buy(desk);
  await halt(desk, {});
  expect((await rows(desk)).slice(3)).toEqual([
    "buy 10 limit cancelled null",
    "buy 10 market filled 100",
    "sell 10 stop working null",
  ]);
  expect((await ask(desk)).risk.findings.map(({ code }) => code)).toEqual(["HALTED", "MAX_DAILY_ORDERS"]);
  await resume(desk, {});
  expect((await freshStatus(desk)).halted).toBeNull();
});

test("the day's loss halts buying for that day, even after a bounce", async () => {
  const market = {
    ACME: barsOf([100, 100, 60, 60], { start: "2024-03-01" }),
    B: barsOf([100, 100, 100, 100], { start: "2024-03-01" }),
  };
  const { desk, clock } = await testDesk({ market, day: "2024-03-04", cash: "10000" });
  await trade(desk, "buy", "ACME", "15", { stop: "95" });
  await unprotect(desk, { symbol: "ACME" });
  clock.set("2024-03-05");
  expect((await freshStatus(desk)).dayGain).toBe("-600");
  market.ACME.close[2] = 100;
  expect((await ask(desk, { symbol: "B" })).risk.findings).toMatchObject([{ code: "DAILY_LOSS_HALT" }]);
  clock.set("2024-03-06");
  market.ACME.close[2] = 60;
  expect((await ask(desk, { symbol: "B" })).risk.decision).toBe("APPROVE");
});

test("only the owner cancels a stop, it stays cancelled, and a ticket sets a new one", async () => {
  const { desk } = await deskWith();
  const { id } = (await buy(desk)).orders[1];
  await expect(cancelBuy(desk, { id })).rejects.toMatchObject({ code: "OWNER_ONLY" });
  await cancel(desk, { id: id.slice(0, 8) });
  expect((await freshStatus(desk)).positions).toMatchObject([{ stop: null }]);
  await expect(protect(desk, { symbol: "ACME", stop: "100" })).rejects.toThrow("would sell at once");
  await yes(desk, (await protect(desk, { symbol: "ACME", stop: "97" })).ticket);
  expect((await freshStatus(desk)).positions).toMatchObject([{ stop: "97", protection: "protected" }]);
});

test("a paper desk shows its past, and never trades in it", async () => {
  const { desk, clock } = await deskWith();
  await buy(desk);
  clock.set("2024-03-01");
  expect(await freshStatus(desk)).toMatchObject({ equity: "10000", positions: [] });
  await expect(ask(desk)).rejects.toMatchObject({ code: "EARLIER_THAN_LAST_ORDER" });
});

test("a buy in another currency shows its exchange, and makes it", async () => {
  const flat = (price) => barsOf([price, price]);
  const { desk } = await testDesk({
    market: { ACME: flat(100), "USDCNY=X": flat(7) },
    currency: "CNY",
    cash: "70000",
    settings: { "broker.slippageBps": "0" },
  });
  const { ticket } = await trade(desk, "buy", "ACME", "20", { stop: "95" });
  expect(ticket).toMatchObject({ quantity: "15", exchange: { amount: "10500", currency: "CNY", toAmount: "1500" } });
  expect(await freshStatus(desk)).toMatchObject({ equity: "70000", cash: { CNY: "59500", USD: "0" } });
});
