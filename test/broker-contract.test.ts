import { describe, expect, test } from "vitest";
import { cancel } from "../src/desk/orders/cancel.ts";
import { halt } from "../src/desk/orders/halt.ts";
import { alpacaDesk } from "./support/alpaca/desk.ts";
import { barsOf } from "./support/bars.ts";
import { testDesk, trade } from "./support/desk.ts";
import { freshOrders, freshStatus } from "./support/fresh.ts";
import { liveDesk, sleepless } from "./support/robinhood/desk.ts";

const market = {
  ACME: barsOf([100, 100, 96, 80], { start: "2024-03-22" }),
  BOLT: barsOf([100, 100], { start: "2024-03-22" }),
};
const MONDAY = "2024-03-25T19:59:00.000Z";
/** ACME is at 96, and a day later opens at 80. */
const TUESDAY = "2024-03-26T19:59:00.000Z";
const WEDNESDAY = "2024-03-27T19:59:00.000Z";
const LONG_AGO = "2024-01-01T00:00:00.000Z";

/** Each gives a desk with 10,000 in cash on Monday, and `trade`, which proposes and approves. */
const BROKERS = {
  async paper() {
    const clock = sleepless(MONDAY);
    const { desk } = await testDesk({
      market,
      cash: "10000",
      settings: { "broker.slippageBps": "0" },
      ports: { clock },
    });
    return { desk, clock, trade: (...order) => trade(desk, ...order) };
  },
  robinhood: () => liveDesk({ market, at: MONDAY }),
  alpaca: () => alpacaDesk({ market, at: MONDAY }),
  "live alpaca": () => alpacaDesk({ market, at: MONDAY, live: true }),
};

/** An order as the loop hands it to a broker: in the journal first. */
async function intended(desk, terms = {}) {
  const order = {
    id: desk.newId(),
    ticketId: "t",
    purpose: "entry",
    symbol: "ACME",
    side: "buy",
    type: "market",
    quantity: "10",
    limit: null,
    stop: null,
    timeInForce: "gtc",
    currency: "USD",
    calendar: "us",
    quote: "100",
    expiresAt: null,
    ...terms,
  };
  return (await desk.journal.transact(() => [{ type: "order-intent", order }])).state.orders.orders[order.id];
}

const reports = async ({ broker }) => (await broker.activity(LONG_AGO)).orders;

const book = async (desk) =>
  (await freshOrders(desk)).orders
    .map(({ side, type, quantity, state }) => `${side} ${quantity} ${type} ${state}`)
    .sort();

describe.each(Object.entries(BROKERS))("the %s broker", (_, open) => {
  test("names one account, and has nothing to report before an order", async () => {
    const { broker } = (await open()).desk;
    const { id } = await broker.account();
    expect([id.length > 0, (await broker.account()).id]).toEqual([true, id]);
    expect(await broker.activity(LONG_AGO)).toMatchObject({ orders: [], events: [], more: false, problems: [] });
  });

  test("a review places nothing", async () => {
    const { desk } = await open();
    const terms = { symbol: "ACME", side: "buy", type: "market", quantity: "1", limit: null, stop: null };
    expect((await desk.broker.review({ ...terms, timeInForce: "day" }))?.alerts ?? []).toEqual([]);
    expect(await reports(desk)).toEqual([]);
  });

  test("reports a fill under our id, and the same fill each time", async () => {
    const { desk } = await open();
    const order = await intended(desk);
    const { outcome, brokerId } = await desk.broker.place(order);
    const first = await reports(desk);
    expect([outcome, first]).toMatchObject([
      "accepted",
      [
        {
          brokerId,
          clientId: order.id,
          symbol: "ACME",
          side: "buy",
          type: "market",
          limit: null,
          stop: null,
          quantity: "10",
          filled: "10",
          state: "filled",
          fills: [{ quantity: "10", price: "100", fee: "0" }],
        },
      ],
    ]);
    expect(await reports(desk)).toEqual(first);
  });

  test("placing an order again makes no second one, and is no rejection", async () => {
    const { desk } = await open();
    const order = await intended(desk, { type: "limit", limit: "90" });
    await desk.broker.place(order);
    expect((await desk.broker.place(order, true)).outcome).not.toBe("rejected");
    expect(await reports(desk)).toMatchObject([{ clientId: order.id, state: "working", limit: "90", fills: [] }]);
  });

  test("a limit order rests, then fills at no worse than its limit", async () => {
    const { desk, clock } = await open();
    await desk.broker.place(await intended(desk, { type: "limit", limit: "97" }));
    expect(await reports(desk)).toMatchObject([{ state: "working", filled: "0" }]);
    clock.set(TUESDAY);
    expect(await reports(desk)).toMatchObject([{ state: "filled", fills: [{ price: "96" }] }]);
  });

  test("a day order that is not reached ends", async () => {
    const { desk, clock, trade } = await open();
    await trade("buy", "ACME", "10", { limit: "90", stop: "85" });
    clock.set(WEDNESDAY);
    expect(await book(desk)).toEqual([expect.stringMatching(/^buy 10 limit (expired|cancelled)$/)]);
  });

  test("a cancelled order does not fill", async () => {
    const { desk, clock, trade } = await open();
    const [order] = (await trade("buy", "ACME", "10", { limit: "97", stop: "92", gtc: true })).orders;
    expect((await cancel(desk, { id: order.id })).order.state).toBe("cancelled");
    clock.set(TUESDAY);
    expect(await freshStatus(desk)).toMatchObject({ cash: { USD: "10000" }, positions: [] });
  });

  test("a stop outlives its day, and fills at the open that gaps through it", async () => {
    const { desk, clock, trade } = await open();
    await trade("buy", "ACME", "10", { stop: "95" });
    clock.set(TUESDAY);
    expect((await freshStatus(desk)).positions).toMatchObject([
      { quantity: "10", stop: "95", protection: "protected" },
    ]);
    clock.set(WEDNESDAY);
    expect(await freshStatus(desk)).toMatchObject({ cash: { USD: "9800" }, realizedGain: "-200", positions: [] });
  });

  test("an exit takes the stop away, sells, and protects what is left", async () => {
    const { desk, trade } = await open();
    await trade("buy", "ACME", "10", { stop: "95" });
    await trade("sell", "ACME", "3.5");
    expect(await book(desk)).toEqual([
      "buy 10 market filled",
      "sell 10 stop cancelled",
      "sell 3.5 market filled",
      "sell 6 stop working",
    ]);
  });

  test("a halt cancels working buys and keeps the stops", async () => {
    const { desk, trade } = await open();
    await trade("buy", "ACME", "5", { stop: "95" });
    await desk.broker.place(await intended(desk, { symbol: "BOLT", type: "limit", limit: "90" }));
    expect((await halt(desk, {})).workingBuys).toEqual([]);
    expect(await book(desk)).toEqual(["buy 10 limit cancelled", "buy 5 market filled", "sell 5 stop working"]);
  });
});
