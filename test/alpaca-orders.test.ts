import { describe, expect, test } from "vitest";
import { approve } from "../src/desk/orders/approve.ts";
import { signTicket } from "../src/desk/orders/consent.ts";
import { follow } from "../src/desk/orders/follow.ts";
import { sync } from "../src/desk/orders/orders.ts";
import { protect } from "../src/desk/orders/protect.ts";
import { rebalance } from "../src/desk/plans/rebalance.ts";
import { runCommittee } from "../src/desk/runs/run-committee.ts";
import { isWorking } from "./support/alpaca/brokerage.ts";
import { alpacaDesk } from "./support/alpaca/desk.ts";
import { barsOf } from "./support/bars.ts";
import { always, researchWith, scriptedAnalysts } from "./support/committee.ts";
import { freshOrders, freshStatus } from "./support/fresh.ts";
import { MORNING } from "./support/owner.ts";

const BUY = ["buy", "ACME", "10", { stop: "95" }];
const EVENING = "2024-03-27T23:00:00.000Z";
const DAY = 1440;

const described = ({ side, qty, stop_price, time_in_force }) =>
  stop_price ? `stop ${qty} at ${stop_price} ${time_in_force}` : `${side} ${qty}`;

/** What could trade at Alpaca now. A stop that waits for its buy could not. */
const working = (account) => {
  account.advance();
  return account.orders.filter((order) => isWorking(order) && order.status !== "held").map(described);
};

const warningsOf = ({ warnings }) => warnings.join(" ");

/** A desk that holds 10 ACME under a stop at 95. */
async function holding(options) {
  const opened = await alpacaDesk(options);
  await opened.trade(...BUY);
  return opened;
}

describe("a stop that goes with its buy", () => {
  test("sells with no command running, and is booked as the ticket's stop-out", async () => {
    const { desk, account, clock, trade, later, expectAgreement } = await alpacaDesk({ at: EVENING });
    const approval = await trade(...BUY);
    await clock.set(MORNING);
    expect(working(account)).toEqual(["stop 10 at 95 gtc"]);
    account.prices.ACME = "94";
    account.advance();
    expect(await later()).toMatchObject([{ side: "buy" }, { side: "sell", price: "94", stopOut: true }]);
    expect((await freshOrders(desk)).orders).toMatchObject([{}, { ticketId: approval.ticket.id, state: "filled" }]);
    await expectAgreement();
  });

  test("is kept on its day, and then gives way to one that a split would adjust", async () => {
    const { account, later } = await holding({ at: "2024-03-27T15:00:00.000Z" });
    expect(account.orders).toHaveLength(2);
    await later(DAY);
    expect([working(account), account.orders.at(-1).parent]).toEqual([["stop 10 at 95 gtc"], undefined]);
  });

  test("lasts a day with a day's limit order, says so, and is made to last by following", async () => {
    const { desk, account, clock, ticketFor, countersign } = await alpacaDesk();
    const ticket = await ticketFor("buy", "ACME", "10", { limit: "98", stop: "93" });
    expect(warningsOf(ticket)).toContain("lasts only that day");
    const approval = await countersign(ticket);
    const before = clock.now();
    expect([await follow(desk, [approval], false), clock.now()]).toEqual([[approval], before]);
    account.prices.ACME = "97";
    expect(working(account)).toEqual(["stop 10 at 93 day"]);
    await follow(desk, [approval], true);
    expect(working(account)).toEqual(["stop 10 at 93 gtc"]);
  });

  test("does not let a buy at market outlive its day", async () => {
    const { account, trade, later } = await alpacaDesk();
    account.autoFill = false;
    await trade(...BUY);
    await later(DAY);
    expect(working(account)).toEqual([]);
  });
});

describe("one side at a time", () => {
  test.each([false, true])("an add takes the stop off, buys, and protects all (live: %s)", async (live) => {
    const { server, account, ticketFor, countersign, expectAgreement } = await holding({ live });
    account.cancelMs = 3000;
    const ticket = await ticketFor("buy", "ACME", "5", { stop: "96" });
    expect(warningsOf(ticket)).toContain("Your 10 ACME are then BARE for the seconds");
    expect(await countersign(ticket)).toMatchObject({ waiting: false, unprotected: false });
    expect([working(account), server.refusals()]).toEqual([["stop 15 at 96 gtc"], []]);
    await expectAgreement();
  });

  test("an add in the evening leaves the stop until the open", async () => {
    const { account, clock, trade, later } = await holding({ at: "2024-03-27T15:00:00.000Z" });
    await clock.set(EVENING);
    expect((await trade("buy", "ACME", "5", { stop: "95" })).waiting).toBe(true);
    expect(working(account)).toEqual(["stop 10 at 95 gtc"]);
    await later(15 * 60);
    expect(working(account)).toEqual(["stop 15 at 95 gtc"]);
  });

  test("an add that rests is followed to the close, and the stop goes back", async () => {
    const { desk, account, clock, ticketFor, countersign } = await holding({ at: "2024-03-28T19:55:00.000Z" });
    account.prices.ACME = "104";
    const ticket = await ticketFor("buy", "ACME", "5", { limit: "102", stop: "97" });
    expect(warningsOf(ticket)).toContain("at most until the close");
    const approval = await countersign(ticket);
    expect([approval.unprotected, working(account)]).toEqual([true, ["buy 5"]]);
    expect(await follow(desk, [approval], false)).toMatchObject([
      { unprotected: false, orders: [{ state: "expired" }] },
    ]);
    expect([working(account), clock.now() < "2024-03-28T20:01"]).toEqual([["stop 10 at 95 gtc"], true]);
  });

  test("an add that Alpaca refuses, or that no longer passes, leaves the holding protected", async () => {
    const { desk, server, account, trade } = await holding();
    server.script("POST /v2/orders", () => Response.json({ message: "no" }, { status: 403 }));
    await trade("buy", "ACME", "2", { stop: "95" });
    expect(working(account)).toEqual(["stop 10 at 95 gtc"]);
    server.script("DELETE", (usual) => {
      account.prices.ACME = "400";
      return usual();
    });
    await trade("buy", "ACME", "2", { stop: "95" });
    expect([working(account), (await freshOrders(desk)).waitingBuys]).toEqual([["stop 10 at 95 gtc"], []]);
  });

  test("a buy that fills in part has ten seconds, then gives up its rest for the stop", async () => {
    const { server, account, trade, later, notices, expectAgreement } = await alpacaDesk();
    await trade("buy", "ACME", "10", { limit: "98", stop: "93" });
    account.fill(account.orders[0], "4", "98");
    await later();
    expect([working(account), server.refusals()]).toEqual([["stop 4 at 93 gtc"], []]);
    expect(notices.join()).toContain("is cancelled, since it kept a stop");
    await expectAgreement();
  });

  test("an exit, or a stop that is asked for, cancels a working buy first", async () => {
    const { desk, server, account, trade, countersign } = await alpacaDesk({ holdings: { ACME: ["10", "90"] } });
    const rest = () => trade("buy", "ACME", "2", { limit: "98", stop: "93" });
    await rest();
    expect(warningsOf((await trade("sell", "ACME", "4")).ticket)).toContain("cancelled first");
    expect([working(account), `${account.held("ACME")}`]).toEqual([[], "6"]);
    await rest();
    await countersign((await protect(desk, { symbol: "ACME", stop: "92" })).ticket);
    expect([working(account), server.refusals()]).toEqual([["stop 6 at 92 gtc"], []]);
  });
});

describe("a stop that rests", () => {
  async function resting() {
    const opened = await alpacaDesk({ holdings: { ACME: ["10", "90"] } });
    await opened.countersign((await protect(opened.desk, { symbol: "ACME", stop: "95" })).ticket);
    return opened;
  }

  test("is renewed in its last three weeks, and not before", async () => {
    const { account, later } = await resting();
    await later(60 * DAY);
    expect(account.orders).toHaveLength(1);
    await later(15 * DAY);
    await later(20 * DAY);
    expect([account.orders.length, working(account)]).toEqual([2, ["stop 10 at 95 gtc"]]);
  });

  test("is followed when a split replaces it, and its fill is still a stop-out", async () => {
    const { desk, server, account, later, expectAgreement } = await resting();
    await later();
    account.split("ACME", 2);
    await later();
    expect((await freshStatus(desk)).positions).toMatchObject([
      { quantity: "20", stop: "47.5", protection: "protected" },
    ]);
    expect(server.called("POST /v2/orders")).toHaveLength(1);
    account.prices.ACME = "47";
    expect(await later()).toMatchObject([{ quantity: "20", stopOut: true }]);
    await expectAgreement();
  });

  test.each([
    ["98", "98"],
    ["80", "95"],
  ])("moved to %s at Alpaca ends at %s", async (stop_price, end) => {
    const { desk, account, later } = await resting();
    account.replace(account.orders[0], { stop_price });
    await later();
    expect([working(account), (await freshStatus(desk)).positions[0].stop]).toEqual([[`stop 10 at ${end} gtc`], end]);
  });

  test("is no protection while it is suspended", async () => {
    const { desk, account } = await resting();
    account.orders[0].status = "suspended";
    expect((await sync(desk, {})).unprotected).toEqual(["ACME"]);
  });
});

describe("with a committee", () => {
  /** Calm until Monday 2024-03-25, and then at `closes`. */
  const bars = (price, ...closes) => {
    const calm = Array(200).fill({ close: price, high: price * 1.01, low: price * 0.99 });
    return barsOf([...calm, ...closes, ...Array(5).fill(closes.at(-1) ?? price)], { start: "2023-06-08" });
  };
  const committeeDesk = (options) =>
    alpacaDesk({
      at: "2024-03-25T15:00:00.000Z",
      cash: "100000",
      ports: { analysts: scriptedAnalysts(), research: researchWith() },
      settings: { analysts: "model" },
      ...options,
    });
  const ideaOf = async (desk) =>
    (await runCommittee(desk, { symbols: ["ACME"] })).tickets.find(({ symbol }) => symbol === "ACME");

  test.each([false, true])(
    "a basket, a buy, an add, a raise and an exit leave the books equal to Alpaca's (live: %s)",
    async (live) => {
      const { desk, server, account, sign, trade, countersign, later, expectAgreement } = await committeeDesk({
        live,
        market: { ACME: bars(100, 110), AAA: bars(71), BBB: bars(33), SPY: bars(400) },
        files: {
          ...always("size: { risk: 0.5% }\nstop: 8%\ntrail: 8%"),
          "strategies/mix.md": "---\nhold: { AAA: 60%, BBB: 40% }\nrebalance: month\n---\n",
        },
        plan: "mix",
        share: "80%",
      });
      const { basket, tickets } = await rebalance(desk, {});
      const consent = live ? signTicket(sign, tickets) : { method: "terminal" };
      expect(await approve(desk, { id: basket.id, consent })).toMatchObject({ approved: true, left: [] });
      expect(account.cash.toNumber()).toBeCloseTo(20_000, -3);
      await countersign(await ideaOf(desk));
      expect(working(account)).toEqual(["stop 62 at 92.46 gtc"]);
      await trade("buy", "ACME", "8");
      expect(working(account)).toEqual(["stop 70 at 92.46 gtc"]);
      await later(2 * DAY);
      expect(working(account)).toEqual(["stop 70 at 101.2 gtc"]);
      await trade("sell", "ACME", "70");
      expect([working(account), server.refusals(), [...account.positions.keys()]]).toEqual([[], [], ["AAA", "BBB"]]);
      await expectAgreement();
    },
  );

  test("a ladder's second rung ends under the one stop", async () => {
    const ladder =
      "ladder:\n  rungs: [{ below: 0%, share: 60% }, { below: 4%, share: 40% }]\nsize: { risk: 0.5% }\nstop: 8%";
    const { desk, server, account, countersign, later } = await committeeDesk({
      market: { ACME: bars(100, 96), SPY: bars(400) },
      files: always(ladder),
    });
    const first = (await countersign(await ideaOf(desk))).ticket;
    await later(2 * DAY);
    const { ticket } = await countersign(await ideaOf(desk));
    const shares = Number(first.quantity) + Number(ticket.quantity);
    expect([ticket.rung, working(account), server.refusals()]).toEqual([
      1,
      [`stop ${shares} at ${first.stop} gtc`],
      [],
    ]);
  });
});
