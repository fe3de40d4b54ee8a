import { expect, test } from "vitest";
import { barsOf } from "../../../../test/support/bars.ts";
import { testDesk, trade } from "../../../../test/support/desk.ts";
import { freshOrders, freshStatus } from "../../../../test/support/fresh.ts";
import { propose } from "../../../desk/orders/propose.ts";

const TOYOTA = "7203.T";

/** Bars from Monday 2024-03-04. Tokyo trades from 00:00 to 06:00 UTC, when it is the evening before in New York. */
const deskAt = (day, rows, more = {}) =>
  testDesk({
    market: { [TOYOTA]: { bars: barsOf(rows, { start: "2024-03-04" }), ...more } },
    day,
    cash: "10000000",
    currency: "JPY",
    settings: { "broker.slippageBps": "0" },
  });

const buy = (desk) => trade(desk, "buy", TOYOTA, "250", { stop: "2800" });
const entry = async (desk) => (await freshOrders(desk)).orders.find(({ side }) => side === "buy");

test("a buy goes in board lots, fills in Tokyo's hours, and its ticket lasts until Tokyo's close", async () => {
  const { desk } = await deskAt("2024-03-05T01:00:00.000Z", [3000, 3010]);
  expect((await buy(desk)).ticket).toMatchObject({ quantity: "200", expiresAt: "2024-03-05T06:00:00.000Z" });
  expect(await entry(desk)).toMatchObject({ state: "filled", fillPrice: "3010" });
});

test("after the close it waits for the next open, and at lunch for the afternoon", async () => {
  const rows = [3000, 3010, { open: 3020, close: 3050 }];
  for (const [placed, filled, fillPrice] of [
    ["2024-03-05T15:00:00.000Z", "2024-03-06T00:30:00.000Z", "3020"],
    ["2024-03-05T03:00:00.000Z", "2024-03-05T04:00:00.000Z", "3010"],
  ]) {
    const { desk, clock } = await deskAt(placed, rows);
    expect((await buy(desk)).ticket.warnings.join()).toContain("market is closed");
    expect((await entry(desk)).state).toBe("working");
    clock.set(filled);
    expect(await entry(desk)).toMatchObject({ state: "filled", fillPrice });
  }
});

test("a pinned date trades at that day's close", async () => {
  const { desk } = await deskAt("2024-03-05", [3000, 3010, 3020]);
  await buy(desk);
  expect(await entry(desk)).toMatchObject({ state: "filled", fillPrice: "3010" });
});

test("a dividend goes once to shares held before its date in Tokyo, and not to those bought on it", async () => {
  const dividends = [
    { day: "2024-03-05", amount: "7" },
    { day: "2024-03-07", amount: "10" },
  ];
  const { desk, clock } = await deskAt("2024-03-05T01:00:00.000Z", [3000, 3000, 3000, 3000, 3000], { dividends });
  await buy(desk);
  for (const now of ["2024-03-07T01:00:00.000Z", "2024-03-08T01:00:00.000Z"]) {
    clock.set(now);
    expect(await freshStatus(desk)).toMatchObject({ cash: { JPY: "9402000" }, warnings: [] });
  }
});

test("a price from before the Spring Festival can still be bought on, and its ticket waits for the reopening", async () => {
  const market = { "600036.SS": barsOf([30, 30], { end: "2024-02-08" }) };
  const { desk } = await testDesk({ market, day: "2024-02-16T12:00:00.000Z", cash: "100000", currency: "CNY" });
  const { ticket } = await propose(desk, { side: "buy", symbol: "600036.SS", quantity: "100", stop: "28" });
  expect(ticket.expiresAt).toBe("2024-02-19T07:00:00.000Z");
});
