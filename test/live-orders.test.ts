import { describe, expect, onTestFinished, test } from "vitest";
import { scheduler } from "../src/connectors/schedule/scheduler.ts";
import { follow } from "../src/desk/orders/follow.ts";
import { halt } from "../src/desk/orders/halt.ts";
import { sync } from "../src/desk/orders/orders.ts";
import { propose } from "../src/desk/orders/propose.ts";
import { protect } from "../src/desk/orders/protect.ts";
import { resolve } from "../src/desk/orders/resolve.ts";
import { tickets } from "../src/desk/orders/tickets.ts";
import { brokerChecks } from "../src/doctor/broker-checks.ts";
import { deskChecks } from "../src/doctor/desk-checks.ts";
import { spoken } from "../src/domain/words/phrase.ts";
import { freshOrders, freshStatus } from "./support/fresh.ts";
import { DISCLOSURE } from "./support/robinhood/account-tools.ts";
import { liveDesk } from "./support/robinhood/desk.ts";
import { toolError, toolSuccess } from "./support/robinhood/server.ts";

const BUY = ["buy", "ACME", "10", { stop: "95" }];
const EVENING = "2024-03-27T23:00:00.000Z";
const NEXT_MORNING = "2024-03-28T14:00:00.000Z";

const atBroker = ({ orders }) =>
  orders.map(({ side, quantity, stop_price, state }) => `${stop_price ? "stop" : side} ${quantity} ${state}`);

const vetoes = async (desk, symbol = "BOLT", stop = "48") =>
  (await propose(desk, { side: "buy", symbol, quantity: "1", stop })).risk.findings.map(({ code }) => code);

const replyLost = (run) => void run();

test("the id is in the journal before the order is sent, and the stop is good till cancelled", async () => {
  const { desk, server, trade } = await liveDesk();
  const journaled = [];
  const look = async (run, { ref_id }) => {
    journaled.push((await desk.journal.read()).orders.orders[ref_id].state);
    return run();
  };
  server.script("place_equity_order", look, 2);
  expect((await trade(...BUY)).unprotected).toBe(false);
  expect(journaled).toEqual(["sending", "sending"]);
  expect(server.called("place_equity_order")).toMatchObject([
    { account_number: "500000077", type: "market", time_in_force: "gfd" },
    { account_number: "500000077", type: "stop_market", time_in_force: "gtc", stop_price: "95" },
  ]);
});

test("a ticket bears the broker's alerts and its disclosure, or says that there was no review", async () => {
  const { server, trade, ticketFor } = await liveDesk();
  await trade(...BUY);
  expect((await ticketFor("sell", "ACME", "4")).review).toEqual({
    alerts: [expect.stringMatching(/^EQUITY_MAX_SELL_SHARES_EXCEEDED.*that stop is cancelled first/)],
    disclosure: DISCLOSURE,
  });
  server.script("review_equity_order", () => toolError("FORBIDDEN"));
  expect((await ticketFor("sell", "ACME", "4")).warnings.join()).toContain("did not review this order");
});

test("tickets keep their order, whatever ids they draw", async () => {
  const { desk, ticketFor } = await liveDesk();
  for (const id of ["b1c2d3e4", "12345678"]) {
    desk.newId = () => id;
    await ticketFor(...BUY);
  }
  expect((await tickets(desk, {})).tickets[0].id).toBe("b1c2d3e4");
});

test("a fraction takes no limit, and with a stop a buy is whole shares", async () => {
  const { ticketFor } = await liveDesk({ holdings: { BOLT: ["2.5", "40"] } });
  await expect(ticketFor("sell", "BOLT", "2.5", { limit: "50" })).rejects.toMatchObject({ code: "FRACTIONAL" });
  expect((await ticketFor("buy", "ACME", "2.5", { stop: "95" })).quantity).toBe("2");
});

test("an order after hours is followed through an outage, until its fill has its stop", async () => {
  const { desk, server, account, notices, trade } = await liveDesk({ at: "2024-03-28T13:15:00.000Z" });
  const approval = await trade("buy", "ACME", "10", { limit: "101", stop: "95" });
  server.script("get_equity_orders", () => toolError("Service unavailable"), 6);
  const [{ orders }] = await follow(desk, [approval], false);
  expect([atBroker(account), orders.length]).toEqual([["buy 10 filled", "stop 10 confirmed"], 2]);
  expect(notices.join()).toMatch(/Following the order.*cannot be followed just now/);
});

test("with a scheduler running, an order is handed over, and gets its stop with no job for it", async () => {
  const { desk, account, clock, notices, trade } = await liveDesk({ at: EVENING });
  const running = scheduler((warning) => notices.push(warning));
  onTestFinished(running.stop);
  await running.tick(desk);
  const approval = await trade("buy", "ACME", "10", { limit: "101", stop: "95" });
  await follow(desk, [approval], true);
  expect([notices, atBroker(account)]).toEqual([
    [expect.stringContaining("follows the order from here")],
    ["buy 10 queued"],
  ]);
  clock.set(NEXT_MORNING);
  await running.tick(desk);
  expect(atBroker(account)).toEqual(["buy 10 filled", "stop 10 confirmed"]);
});

test("an order after hours is queued, its ticket says so, and a later sync protects its fill", async () => {
  const { desk, account, clock, trade } = await liveDesk({ at: EVENING });
  const { ticket } = await trade("buy", "ACME", "10", { limit: "101", stop: "95" });
  expect(ticket.warnings.join()).toMatch(/market is closed.*its stop waits for the desk/);
  expect((await freshOrders(desk)).orders).toMatchObject([{ state: "working", reason: "Queued for the next open." }]);
  clock.set(NEXT_MORNING);
  expect((await sync(desk, {})).orders[0]).toMatchObject({ state: "filled", reason: null });
  expect(atBroker(account)).toEqual(["buy 10 filled", "stop 10 confirmed"]);
});

test("an exit approved after hours leaves the stop until the open", async () => {
  const { desk, account, clock, trade } = await liveDesk({ at: "2024-03-27T15:00:00.000Z" });
  await trade(...BUY);
  clock.set(EVENING);
  expect((await trade("sell", "ACME", "10")).waiting).toBe(true);
  expect(atBroker(account)).toEqual(["buy 10 filled", "stop 10 confirmed"]);
  clock.set(NEXT_MORNING);
  await sync(desk, {});
  expect(atBroker(account)).toEqual(["buy 10 filled", "stop 10 cancelled", "sell 10 filled"]);
});

test("a stop that fills while it is being cancelled leaves nothing to sell twice", async () => {
  const { server, account, trade, notices } = await liveDesk();
  await trade(...BUY);
  server.script("cancel_equity_order", (run) => {
    account.fill(account.orders[1]);
    return run();
  });
  await trade("sell", "ACME", "10");
  expect([atBroker(account), notices.join()]).toEqual([
    ["buy 10 filled", "stop 10 filled"],
    expect.stringContaining("no longer there to sell"),
  ]);
});

describe("a lost reply", () => {
  test("to a buy that arrived is settled from the list, and the fill gets its stop", async () => {
    const { server, account, trade } = await liveDesk();
    server.script("place_equity_order", replyLost);
    expect((await trade(...BUY)).orders).toMatchObject([{ state: "filled" }, { state: "working" }]);
    expect(atBroker(account)).toEqual(["buy 10 filled", "stop 10 confirmed"]);
  });

  test("to a buy that is not listed blocks its symbol until the owner settles it", async () => {
    const { desk, server, trade } = await liveDesk({ at: EVENING });
    server.script("place_equity_order", () => undefined);
    const [order] = (await trade(...BUY)).orders;
    expect([order.state, await vetoes(desk, "ACME", "95")]).toEqual(["in-doubt", ["ORDER_IN_DOUBT"]]);
    await resolve(desk, { id: order.id });
    expect([await vetoes(desk, "ACME", "95"), server.called("place_equity_order").length]).toEqual([[], 1]);
  });

  test("to a sell is tried again under its id, and a 409 is taken to mean that it arrived", async () => {
    const { desk, server, account, trade } = await liveDesk({ holdings: { BOLT: ["20", "40"] }, at: EVENING });
    server.script("place_equity_order", (run) => {
      run();
      server.script("get_equity_orders", () => ({ structuredContent: { data: { orders: [] } } }), 2);
    });
    expect((await trade("sell", "BOLT", "5")).orders).toMatchObject([
      { state: "in-doubt", reason: expect.stringMatching(/earlier try/) },
    ]);
    expect(new Set(server.called("place_equity_order").map(({ ref_id }) => ref_id)).size).toBe(1);
    expect([(await sync(desk, {})).orders, atBroker(account)]).toMatchObject([
      [{ state: "working" }],
      ["sell 5 queued"],
    ]);
  });
});

test("a stop that is rejected a moment after it was accepted is reported, and tried again by the next sync", async () => {
  const { desk, server, account, trade } = await liveDesk();
  server.script("place_equity_order", (run) => run());
  server.script("place_equity_order", (run) => {
    server.script("get_equity_orders", (list) => {
      const reply = list();
      account.orders[1].state = "rejected";
      return reply;
    });
    return run();
  });
  expect(await trade(...BUY)).toMatchObject({
    unprotected: true,
    orders: [{ state: "filled" }, { state: "rejected" }],
  });
  expect((await sync(desk, {})).unprotected).toEqual([]);
});

test("a holding whose stop the broker refuses is called unprotected in status and in the snapshot", async () => {
  const { desk, server, trade } = await liveDesk();
  const refuseStops = (run, { stop_price }) => (stop_price ? toolError('API error 400: {"detail":"No."}') : run());
  server.script("place_equity_order", refuseStops, 99);
  await trade(...BUY);
  expect((await freshStatus(desk)).warnings).toEqual([expect.stringContaining("ACME is UNPROTECTED")]);
  expect(await desk.store.read("desk-state.json")).toContain("ACME is UNPROTECTED");
});

test("an order in a state that the desk does not know counts as working, and stops buying", async () => {
  const { desk, account, trade } = await liveDesk({ at: EVENING });
  await trade(...BUY);
  account.orders[0].state = "under_review";
  expect(await sync(desk, {})).toMatchObject({
    orders: [{ state: "working" }],
    problems: [expect.stringMatching(/"under_review"/)],
  });
  expect(await vetoes(desk)).toContain("INCONSISTENT_DATA");
});

test("unsettled proceeds count in equity and cannot be spent until they settle", async () => {
  const at = "2024-03-27T15:00:00.000Z";
  const { desk, clock, trade, ticketFor } = await liveDesk({ cash: "300", holdings: { BOLT: ["200", "50"] }, at });
  await trade("sell", "BOLT", "200");
  expect(await freshStatus(desk)).toMatchObject({ equity: "10300", halted: null });
  expect(await ticketFor(...BUY)).toMatchObject({ quantity: "3", warnings: [expect.stringMatching(/buying power/)] });
  clock.set(NEXT_MORNING);
  expect((await ticketFor(...BUY)).quantity).toBe("10");
});

test("a halt holds when the broker cannot be reached, and its cancel goes with the next sync", async () => {
  const { desk, server, account, trade } = await liveDesk({ at: EVENING });
  await trade(...BUY);
  server.script("get_equity_orders", () => 503, 4);
  expect((await halt(desk, {})).workingBuys).toHaveLength(1);
  await sync(desk, {});
  expect([atBroker(account), await vetoes(desk)]).toEqual([["buy 10 cancelled"], ["HALTED"]]);
});

describe("with Robinhood's own approval on", () => {
  async function held() {
    const live = await liveDesk({ at: EVENING });
    live.account.needsTap = true;
    return { ...live, approval: await live.trade("buy", "ACME", "10", { limit: "100", stop: "95" }) };
  }

  test("the order is matched on the approval's id, and its stop waits for a second tap", async () => {
    const { desk, account, clock, approval } = await held();
    expect(approval.ticket.review.alerts.join()).toMatch(/second tap.*has not been tried/);
    const journaled = Object.values((await desk.journal.read()).orders.orders);
    expect(journaled).toMatchObject([{ state: "held", approvalId: account.approvals[0].id }]);
    clock.set(NEXT_MORNING);
    account.tap();
    expect((await freshStatus(desk)).warnings.join()).toMatch(
      /ACME is UNPROTECTED.*stop at 95 under 10 ACME\) waits for your tap/,
    );
    await sync(desk, {});
    expect(account.approvals).toHaveLength(1);
    account.tap();
    expect(await freshStatus(desk)).toMatchObject({ warnings: [], positions: [{ quantity: "10", stop: "95" }] });
  });

  test("an order that was enlarged in the app is reported, and stops buying", async () => {
    const { desk, account } = await held();
    account.tap({ quantity: "40" });
    expect((await sync(desk, {})).problems.join()).toContain('the broker has "buy 40 ACME at limit 100"');
    expect(await vetoes(desk)).toContain("INCONSISTENT_DATA");
  });

  test("a request that is never tapped ends with its session", async () => {
    const { desk, clock } = await held();
    clock.set("2024-03-28T21:00:00.000Z");
    expect((await freshOrders(desk)).orders).toMatchObject([
      { state: "expired", reason: expect.stringMatching(/not approved/) },
    ]);
  });
});

test("doctor only reads, knows the owner's own stop, and names what a sync would bring in", async () => {
  const { desk, server, account } = await liveDesk({ holdings: { BOLT: ["20", "40"] }, settings: { lots: "highest" } });
  await sync(desk, {});
  account.placeInApp("sell", "BOLT", "20", { stop_price: "45", time_in_force: "gtc" });
  account.credit("250");
  account.needsTap = true;
  const journal = await desk.store.read("journal.jsonl");
  const checks = spoken([...(await deskChecks(desk)), ...(await brokerChecks(desk))]);
  expect(checks.filter(({ status }) => status !== "ok").map(({ detail }) => detail)).toEqual([
    expect.stringContaining("The books differ in cash"),
    expect.stringContaining("second tap"),
    expect.stringContaining("has no effect"),
  ]);
  expect(server.calls.filter(({ name }) => !name.startsWith("get_"))).toEqual([]);
  expect(await desk.store.read("journal.jsonl")).toBe(journal);
});

describe("a target asset that the owner gave a stop", () => {
  async function guarded() {
    const live = await liveDesk({ holdings: { ACME: ["10", "90"] } });
    const { desk, signAll, countersign } = live;
    const rules = await desk.store.read("rules.md");
    await desk.store.replace("rules.md", rules.replace("targets: []", "targets: [{ symbol: ACME, weight: 40% }]"));
    await signAll();
    await countersign((await protect(desk, { symbol: "ACME", stop: "95" })).ticket);
    return live;
  }

  test("keeps it when more is bought with none", async () => {
    const { account, trade } = await guarded();
    const { ticket } = await trade("buy", "ACME", "5");
    expect(atBroker(account)).toEqual(["stop 10 cancelled", "buy 5 filled", "stop 15 confirmed"]);
    expect(ticket).toMatchObject({ stop: null, stopBefore: "95", stopCovers: "15" });
  });

  test("does not get it back after it was sold and bought again", async () => {
    const { desk, clock, trade } = await guarded();
    await trade("sell", "ACME", "10");
    await clock.sleep(180_000);
    await trade("buy", "ACME", "5", { strategy: "core-accumulation" });
    expect((await freshStatus(desk)).positions).toMatchObject([
      { stop: null, protection: "none-needed", strategy: "core-accumulation" },
    ]);
  });
});

test("a ticket whose stop the price has since fallen to sends nothing, and the old stop stays", async () => {
  const { desk, account, trade, ticketFor, countersign } = await liveDesk();
  await trade(...BUY);
  const raised = (await protect(desk, { symbol: "ACME", stop: "99" })).ticket;
  const buy = await ticketFor("buy", "BOLT", "5", { limit: "50", stop: "49" });
  account.prices = { ACME: "98", BOLT: "48.5" };
  for (const ticket of [raised, buy])
    expect((await countersign(ticket)).risk).toMatchObject({ decision: "VETO", findings: [{ code: "MISSING_STOP" }] });
  expect(atBroker(account)).toEqual(["buy 10 filled", "stop 10 confirmed"]);
});

test("with no buying power given, nothing is bought, and stops and sells go on", async () => {
  const { desk, server, account, clock, trade } = await liveDesk({ at: EVENING });
  await trade(...BUY);
  const withoutPower = (run) => toolSuccess({ ...run().structuredContent.data, buying_power: null });
  server.script("get_portfolio", withoutPower, 99);
  clock.set(NEXT_MORNING);
  await trade("sell", "ACME", "4");
  expect(atBroker(account).slice(-2)).toEqual(["sell 4 filled", "stop 6 confirmed"]);
  expect(await vetoes(desk)).toEqual(["INCONSISTENT_DATA"]);
});

test("a fill that the broker counts and does not list is booked from its total, protected, and not booked again", async () => {
  const { desk, server, account, trade } = await liveDesk();
  let isListed = false;
  const withoutFills = (run) =>
    toolSuccess({ orders: run().structuredContent.data.orders?.map((row) => ({ ...row, executions: null })) ?? null });
  server.script("get_equity_orders", (run) => (isListed ? run() : withoutFills(run)), 999);
  await trade(...BUY);
  expect(atBroker(account)).toEqual(["buy 10 filled", "stop 10 confirmed"]);
  isListed = true;
  expect(await freshStatus(desk)).toMatchObject({
    cash: { USD: "9000" },
    positions: [{ quantity: "10", protection: "protected" }],
  });
});
