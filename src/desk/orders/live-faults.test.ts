import { describe, expect, test } from "vitest";
import { blankDesk } from "../../drill/blank-desk.ts";
import { BROKERS } from "../../drill/brokers.ts";
import { split } from "../../drill/corporate-actions.ts";
import { passTime, receive } from "../../drill/exchange.ts";
import { machineOf } from "../../drill/machine.ts";
import { closeOf, HOUR, MINUTE, openOf, SECOND } from "../../drill/market.ts";
import { approve } from "./approve.ts";
import { sync } from "./orders.ts";
import { propose } from "./propose.ts";
import { protect } from "./protect.ts";
import { resolve } from "./resolve.ts";

const blanks = { robinhood: await blankDesk("robinhood", "orders"), alpaca: await blankDesk("alpaca", "orders") };

/** A live desk at the drill's broker, with $10,000, shares at $50, and only the faults that a test turns on. */
function liveDesk({ now = openOf(1) + HOUR, held = {}, showsClientIds = true, broker = "robinhood" } = {}) {
  const on = new Set();
  const prices = { ACME: 5000, BOLT: 5000 };
  const before = [{ day: 0, price: 5000 }];
  const lots = Object.fromEntries(
    Object.entries(held).map(([symbol, quantity]) => [symbol, [{ quantity, price: 4000 }]]),
  );
  const world = {
    dice: {
      chance: () => false,
      between: (_, most) => most,
      pick: ([first]) => first,
    },
    faults: { strikes: (fault) => on.has(fault), has: () => false, count() {}, ended: () => false },
    market: { now, session: 1, prices, splits: [], closes: { ACME: before, BOLT: before } },
    account: { cash: 1_000_000, lots, orders: [], inFlight: [], transfers: [], dividends: [] },
    house: BROKERS[broker].house,
    showsClientIds,
  };
  const sent = [];
  const machine = machineOf(world, blanks[broker], (request) => sent.push(request));
  let process = machine.start();
  const desk = () => {
    if (process.dead) process = machine.start();
    return process.desk;
  };
  const yes = ({ ticket }) => approve(desk(), { id: ticket.id, consent: { method: "form" } });
  return {
    desk,
    world,
    sent,
    yes,
    faults(...names) {
      on.clear();
      for (const name of names) on.add(name);
    },
    trade: async (side, symbol, quantity, terms = {}) =>
      yes(await propose(desk(), { side, symbol, quantity, ...terms })),
    wait: (milliseconds) => passTime(world, milliseconds),
    waitUntil: (time) => passTime(world, time - world.market.now),
    orders: async () => Object.values((await desk().journal.read()).orders.orders),
  };
}

const BUY = { limit: "50", stop: "47" };

test("a buy that times out at the bell keeps its cash until it can no longer arrive", async () => {
  const { desk, faults, trade, wait, orders } = liveDesk({ now: closeOf(1) - 5 * SECOND });
  faults("late arrival");
  await trade("buy", "ACME", "20", BUY);
  const { risk } = await propose(desk(), { side: "buy", symbol: "ACME", quantity: "20", ...BUY });
  expect(risk.findings.map(({ code }) => code)).toContain("ORDER_IN_DOUBT");
  wait(2 * MINUTE);
  await sync(desk(), {});
  expect(await orders()).toMatchObject([{ state: "working", brokerId: "B1" }]);
});

test("an order that never arrives is given up soon after its session", async () => {
  const { desk, faults, trade, waitUntil, orders } = liveDesk();
  faults("time-out");
  await trade("buy", "ACME", "20", BUY);
  waitUntil(closeOf(1) + 11 * MINUTE);
  await sync(desk(), {});
  expect(await orders()).toMatchObject([{ state: "expired" }]);
});

test("a sell in doubt is not sent again once its ticket has expired, even while the list is incomplete", async () => {
  const { desk, faults, trade, waitUntil, sent } = liveDesk({ held: { ACME: 20 } });
  faults("time-out");
  await trade("sell", "ACME", "20");
  const tries = sent.length;
  waitUntil(openOf(2) + HOUR);
  faults("incomplete order list");
  await sync(desk(), {});
  expect(sent).toHaveLength(tries);
});

test("a sell is not sent after its ticket expired while the broker kept the desk waiting", async () => {
  const { desk, faults, trade, waitUntil, sent } = liveDesk({ held: { ACME: 20, BOLT: 20 } });
  faults("time-out");
  await trade("sell", "ACME", "20");
  await trade("sell", "BOLT", "20");
  waitUntil(closeOf(1) - 5 * SECOND);
  await sync(desk(), {});
  expect(sent.at(-1).symbol).toBe("ACME");
  expect(sent.filter(({ sentAt }) => sentAt >= closeOf(1))).toEqual([]);
});

test.each(["robinhood", "alpaca"])("a buy that %s throttles past the bell is not sent", async (broker) => {
  const { desk, yes, world, sent, orders } = liveDesk({ broker });
  const proposed = await propose(desk(), { side: "buy", symbol: "ACME", quantity: "20", ...BUY });
  const { place } = desk().broker;
  desk().broker.place = (order) => {
    world.market.now = closeOf(1) - 100;
    world.faults.strikes = (fault) => fault === "throttling" && world.market.now < closeOf(1);
    return place(order);
  };
  await yes(proposed);
  expect([sent, await orders()]).toMatchObject([[], [{ state: "rejected" }]]);
});

test("a fill whose order is not listed yet is waited for, and never booked as a transfer", async () => {
  const { desk, faults, trade, wait } = liveDesk();
  faults("stale order list");
  await trade("buy", "ACME", "20", BUY);
  wait(5 * MINUTE);
  await sync(desk(), {});
  const booked = (await desk().journal.entries()).filter(({ source }) => source === "broker");
  expect(booked.map(({ type }) => type)).toEqual(["deposit", "trade"]);
});

test("a stale list does not bring a cancelled stop back, nor cost the holding its new one", async () => {
  const { desk, faults, yes, wait, orders } = liveDesk({ held: { ACME: 20 } });
  await yes(await protect(desk(), { symbol: "ACME", stop: "45" }));
  wait(HOUR);
  await yes(await protect(desk(), { symbol: "ACME", stop: "48" }));
  faults("stale order list");
  await sync(desk(), {});
  expect(await orders()).toMatchObject([
    { stop: "45", state: "cancelled" },
    { stop: "48", state: "working", cancelRequestedAt: null },
  ]);
});

test("an order that the owner gave up on still counts when it turns up", async () => {
  const { desk, faults, trade, wait, orders } = liveDesk();
  faults("late arrival");
  await trade("buy", "ACME", "28", { limit: "49", stop: "47" });
  await resolve(desk(), { id: (await orders())[0].id });
  wait(5 * MINUTE);
  await sync(desk(), {});
  const { risk } = await propose(desk(), { side: "buy", symbol: "ACME", quantity: "28", ...BUY });
  expect(risk.findings.map(({ code }) => code)).toEqual(["CONCENTRATION"]);
});

test("resolving a sell as never placed does not place it", async () => {
  const { desk, faults, trade, wait, world, orders } = liveDesk({ held: { ACME: 20 } });
  faults("time-out");
  await trade("sell", "ACME", "20");
  faults("late arrival");
  const { order } = await resolve(desk(), { id: (await orders())[0].id });
  wait(5 * MINUTE);
  expect(order.state).toBe("rejected");
  expect(world.account.orders).toEqual([]);
});

test("a stop that arrives on a much later try is known by its likeness", async () => {
  const { desk, faults, yes, wait, orders } = liveDesk({ held: { ACME: 20 }, showsClientIds: false });
  faults("time-out");
  await yes(await protect(desk(), { symbol: "ACME", stop: "45" }));
  wait(HOUR);
  faults("lost reply");
  await sync(desk(), {});
  expect(await orders()).toMatchObject([{ state: "working", brokerId: "B1" }]);
});

test("a fill that is listed twice and one that is not listed yet are each booked once", async () => {
  const { desk, faults, trade, wait, orders } = liveDesk({ held: { ACME: 20 } });
  faults("partial fill", "crash while waiting");
  await trade("sell", "ACME", "20");
  wait(HOUR);
  faults("late execution", "repeated fill");
  await sync(desk(), {});
  expect(await orders()).toMatchObject([{ state: "filled", filled: "20" }]);
  faults();
  expect((await sync(desk(), {})).booked).toEqual([]);
});

test("a stop placed elsewhere and listed twice covers its shares once", async () => {
  const { desk, faults, world } = liveDesk({ held: { ACME: 20 } });
  const stop = {
    symbol: "ACME",
    side: "sell",
    type: "stop",
    quantity: 10,
    limit: null,
    stop: 4500,
    timeInForce: "gtc",
  };
  receive(world, { ...stop, clientId: null });
  faults("repeated order");
  expect((await sync(desk(), {})).unprotected).toEqual(["ACME"]);
});

test("an old stop that has just fired stays in view until the broker's cash has caught up", async () => {
  const { desk, faults, yes, wait, waitUntil, world } = liveDesk({ held: { ACME: 20 } });
  await yes(await protect(desk(), { symbol: "ACME", stop: "45" }));
  waitUntil(openOf(4) + HOUR);
  world.market.prices.ACME = 4400;
  wait(SECOND);
  await sync(desk(), {});
  faults("stale statement");
  expect((await sync(desk(), {})).booked).toEqual([]);
});

test("the rest of a buy gets its own stop, after a newer stop has sold the first part", async () => {
  const { desk, faults, trade, yes, wait, world, orders } = liveDesk();
  faults("partial fill", "crash while waiting");
  await trade("buy", "ACME", "20", BUY);
  faults();
  world.account.orders[0].nextFillAt = world.market.now + HOUR;
  await yes(await protect(desk(), { symbol: "ACME", stop: "49" }));
  world.market.prices.ACME = 4850;
  wait(MINUTE);
  wait(HOUR);
  await sync(desk(), {});
  expect((await orders()).slice(-2)).toMatchObject([
    { stop: "49", quantity: "19", state: "filled" },
    { stop: "47", quantity: "1", state: "working" },
  ]);
});

describe("a split", () => {
  async function splitOvernight(broker) {
    const live = liveDesk({ held: { ACME: 20 }, broker });
    await live.yes(await protect(live.desk(), { symbol: "ACME", stop: "47" }));
    live.waitUntil(openOf(2) - HOUR);
    split(live.world, "ACME");
    live.waitUntil(openOf(2) + HOUR);
    return live;
  }

  test.each(["robinhood", "alpaca"])("is found at %s behind a later trade, and keeps its stop", async (broker) => {
    const { desk, world, wait } = await splitOvernight(broker);
    world.house = { ...world.house, refusesOpposed: false };
    receive(world, {
      clientId: null,
      symbol: "ACME",
      side: "buy",
      type: "market",
      quantity: 7,
      limit: null,
      stop: null,
      timeInForce: "day",
    });
    wait(SECOND);
    wait(HOUR);
    expect(await sync(desk(), {})).toMatchObject({ unprotected: [], problems: [] });
    const { quantity, cost, splits } = (await desk().journal.read()).books.positions.ACME;
    expect([quantity, cost, splits.length]).toEqual(["47", "975", 1]);
  });

  test("that took a stop down is no reason to leave it down once the price is under it", async () => {
    const { desk, world, orders } = await splitOvernight("robinhood");
    world.market.prices.ACME = 2300;
    await sync(desk(), {});
    expect((await orders()).at(-1)).toMatchObject({ stop: "23.5", quantity: "40", state: "filled" });
  });
});

test("a resting addition at Alpaca keeps the holding's stop out for one session only", async () => {
  const { desk, trade, waitUntil, orders, world } = liveDesk({ broker: "alpaca" });
  await trade("buy", "ACME", "10", BUY);
  world.market.prices.ACME = 5200;
  await trade("buy", "ACME", "5", { limit: "51", gtc: true });
  waitUntil(closeOf(1) + HOUR);
  await sync(desk(), {});
  expect((await orders()).slice(-2)).toMatchObject([
    { limit: "51", state: "cancelled" },
    { stop: "47", quantity: "10", state: "working" },
  ]);
});
