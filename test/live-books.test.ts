import { expect, test } from "vitest";
import { checkUp } from "../src/desk/account/check-up.ts";
import { performance } from "../src/desk/books/performance.ts";
import { sync } from "../src/desk/orders/orders.ts";
import { propose } from "../src/desk/orders/propose.ts";
import { protect } from "../src/desk/orders/protect.ts";
import { dec } from "../src/domain/money/decimal.ts";
import { runCommittee } from "../src/index.ts";
import { barsOf, randomBars } from "./support/bars.ts";
import { always } from "./support/committee.ts";
import { freshStatus } from "./support/fresh.ts";
import { flatMarket, liveDesk } from "./support/robinhood/desk.ts";

const MINUTES = 60_000;
const holdings = { BOLT: ["20", "40"] };

/** A desk that has read its account once. `later()` syncs once the broker's systems have had time to agree. */
async function linked(options = {}) {
  const live = await liveDesk({ holdings, ...options });
  await sync(live.desk, {});
  async function later() {
    live.account.advance();
    await live.clock.sleep(3 * MINUTES);
    return (await sync(live.desk, {})).booked;
  }
  return { ...live, later };
}

const ruling = async (desk, symbol, quantity, stop) => {
  const { ticket, risk } = await propose(desk, { side: "buy", symbol, quantity, stop });
  return [ticket?.quantity ?? null, ...risk.findings.map(({ code }) => code)];
};

test("an account that has never been read is unknown, not empty", async () => {
  const { desk, server } = await liveDesk();
  server.oauth.revoke();
  expect(await freshStatus(desk)).toMatchObject({
    equity: null,
    cashValue: null,
    warnings: [expect.stringMatching(/countersign login/)],
  });
});

test("holdings open with the broker's lots, and trades from before are not booked again", async () => {
  const lots = {
    BOLT: [
      ["15", "30", "2021-05-03"],
      ["5", "70", "2024-01-10"],
    ],
  };
  const { desk, account, ticketFor } = await liveDesk({ holdings, lots });
  account.fill(account.placeInApp("buy", "ACME", "2"));
  expect(await freshStatus(desk)).toMatchObject({
    cash: { USD: "9800" },
    positions: [
      { symbol: "ACME", quantity: "2" },
      { symbol: "BOLT", quantity: "20", costBasis: "800" },
    ],
  });
  expect((await ticketFor("sell", "BOLT", "15")).sale).toMatchObject({ gain: "300", lots: [{ daysToLongTerm: 0 }] });
});

test("the check-up names the caps already exceeded and the largest buy", async () => {
  const { desk } = await liveDesk({ cash: "1500", holdings: { BOLT: ["70", "40"] } });
  expect(await checkUp(desk)).toMatchObject({
    account: "••••0077",
    capsExceeded: ["BOLT is 70% of equity, over its cap of 25%."],
    largestBuy: { amount: "750", why: "the cap of 15% a trade" },
    blockers: [],
    unprotected: ["BOLT"],
  });
});

test("trades and working orders from the app are booked as such, and count toward the caps", async () => {
  const { desk, account, later } = await linked({ holdings: {} });
  account.fill(account.placeInApp("buy", "ACME", "12"), "12", "99", "0.02");
  account.placeInApp("buy", "ACME", "10", { limit_price: "90", time_in_force: "gtc" });
  expect(await later()).toMatchObject([
    { type: "trade", quantity: "12", fee: "0.02", note: "Placed outside the desk" },
  ]);
  expect(await ruling(desk, "ACME", "10", "95")).toEqual(["4", "CONCENTRATION"]);
  for (const _ of [3, 4]) account.placeInApp("buy", "BOLT", "1");
  expect(await ruling(desk, "BOLT", "1", "48")).toEqual([null, "MAX_DAILY_ORDERS"]);
});

test("a trade made after the ticket is seen before the order goes", async () => {
  const { server, account, ticketFor, countersign } = await linked({ holdings: {} });
  const ticket = await ticketFor("buy", "ACME", "14", { stop: "95" });
  account.fill(account.placeInApp("buy", "ACME", "20"));
  expect(await countersign(ticket)).toMatchObject({ approved: false, replacement: { quantity: "5" } });
  expect(server.called("place_equity_order")).toEqual([]);
});

test("transfers and a dividend are told apart, and a withdrawal is no loss", async () => {
  const fundamentals = { BOLT: { dividend_per_share: "0.370000", payable_date: "2024-03-28" } };
  const { desk, account, later } = await linked({ fundamentals });
  const booked = [];
  for (const amount of ["500", "7.4", "-4000", "-0.03"]) {
    account.credit(amount);
    booked.push(...(await later()).map(({ type, kind, amount }) => `${kind ?? type} ${amount}`));
  }
  expect(booked).toEqual(["deposit 500", "dividend 7.4", "withdrawal 4000", "fee 0.03"]);
  expect(await freshStatus(desk)).toMatchObject({ cash: { USD: "6507.37" }, dayGain: "7.37", halted: null });
});

test("a month's interest is income, and neither whole dollars nor more than cash could earn pass for it", async () => {
  const { account, later } = await linked();
  const booked = [];
  for (const amount of ["33.42", "25", "500.5"]) {
    account.credit(amount);
    booked.push(...(await later()).map(({ type, kind, amount }) => `${kind ?? type} ${amount}`));
  }
  expect(booked).toEqual(["interest 33.42", "deposit 25", "deposit 500.5"]);
});

test.each([
  [
    "the lot that the owner picked in the app",
    [
      ["15", "30", "2021-05-03"],
      ["1", "70", "2024-01-10"],
    ],
    "-80",
  ],
  [
    "the oldest shares while the broker's lots are behind",
    [
      ["15", "30", "2021-05-03"],
      ["5", "70", "2024-01-10"],
    ],
    "80",
  ],
])("a sale takes %s, whatever desk.md would count", async (_, left, realizedGain) => {
  const lots = {
    BOLT: [
      ["15", "30", "2021-05-03"],
      ["5", "70", "2024-01-10"],
    ],
  };
  const { desk, account, later } = await linked({ lots, settings: { lots: "highest" } });
  account.fill(account.placeInApp("sell", "BOLT", "4"));
  lots.BOLT = left;
  await later();
  expect(await freshStatus(desk)).toMatchObject({ realizedGain });
});

test("a split keeps the cost, moves the stop, and leaves no jump in the past", async () => {
  const market = flatMarket({ ACME: 100, SPY: 500 });
  const { desk, account, clock, trade, later } = await linked({ holdings: {}, market, at: "2024-03-25T15:00:00.000Z" });
  await trade("buy", "ACME", "10", { stop: "95" });
  clock.set("2024-03-28T15:00:00.000Z");
  account.split("ACME", 4);
  Object.assign(market, flatMarket({ ACME: 25 }));
  expect(await later()).toContainEqual(expect.objectContaining({ type: "split", to: "4", from: "1" }));
  expect(account.orders.at(-1)).toMatchObject({ quantity: "40", stop_price: "23.75", state: "confirmed" });
  expect((await freshStatus(desk)).positions).toMatchObject([{ quantity: "40", costBasis: "1000", stop: "23.75" }]);
  expect(await performance(desk, {})).toMatchObject({ twr: 0, maxDrawdown: 0 });
});

test("a stop that the broker took down for a spin-off is not placed again above the price", async () => {
  const market = flatMarket({ ACME: 100, SPY: 500 });
  const { desk, account, clock, trade, later } = await linked({ holdings: {}, market, at: "2024-03-25T15:00:00.000Z" });
  await trade("buy", "ACME", "10", { stop: "95" });
  clock.set("2024-03-28T15:00:00.000Z");
  account.split("ACME", 1);
  account.prices.ACME = "80";
  Object.assign(market, flatMarket({ ACME: 80 }));
  await later();
  expect(account.orders.filter(({ side }) => side === "sell")).toMatchObject([{ state: "cancelled" }]);
  expect(await freshStatus(desk)).toMatchObject({ positions: [{ quantity: "10" }], unprotected: ["ACME"] });
});

test("shares that come with no cost yet stop buying, and shares that cost nothing do not", async () => {
  const { desk, account, later } = await linked();
  account.positions.set("ACME", { quantity: dec(3), cost: null });
  expect(await ruling(desk, "BOLT", "1", "48")).toEqual([null, "INCONSISTENT_DATA"]);
  account.positions.set("ACME", { quantity: dec(3), cost: "0" });
  expect(await later()).toMatchObject([{ type: "opening", quantity: "3", price: "0" }]);
  account.positions.set("ACME", { quantity: dec(4), cost: "0" });
  await later();
  expect((await freshStatus(desk)).positions[0]).toMatchObject({ symbol: "ACME", quantity: "4", costBasis: "0" });
  expect(await ruling(desk, "BOLT", "1", "48")).toEqual(["1"]);
});

test("a list of positions that comes back empty writes nothing off and cancels no stop", async () => {
  const { desk, server, trade, clock } = await linked();
  await trade("buy", "ACME", "10", { stop: "95" });
  await clock.sleep(3 * MINUTES);
  server.script("get_equity_positions", () => ({ structuredContent: { data: { positions: [] } } }), 99);
  const { positions, warnings } = await freshStatus(desk);
  expect([positions.length, server.called("cancel_equity_order")]).toEqual([2, []]);
  expect(warnings.join()).toContain("not whole");
});

test("the broker's lists and other accounts are screened, and only the Agentic account is traded", async () => {
  const symbols = ["ACME", "BOLT", "CORE", "DYNO"];
  const { desk, server, notices } = await liveDesk({
    market: Object.fromEntries(symbols.map((symbol) => [symbol, barsOf(Array(30).fill(50))])),
    watchlists: { Tech: ["ACME", "BTC-USD"], Other: ["DYNO"] },
    scans: { Dips: ["BOLT"] },
    elsewhere: { CORE: "9" },
    settings: { "broker.watchlists": "tech", "broker.scans": "Dips", "broker.otherAccounts": "true" },
    files: { ...always(), "watchlist.md": "" },
  });
  const { candidates } = await runCommittee(desk, {});
  expect([candidates.map(({ symbol }) => symbol), notices]).toEqual([["ACME", "BOLT", "CORE"], []]);
  const { risk } = await propose(desk, { side: "sell", symbol: "CORE", quantity: "1" });
  expect(risk.findings).toMatchObject([{ code: "OVERSELL" }]);
  const others = server.calls.filter(({ args }) => args.account_number && args.account_number !== "500000077");
  expect(others.map(({ name }) => name)).toEqual(["get_equity_positions"]);
});

test("5,000 in four fractional holdings bought elsewhere gets verdicts, and can be protected and trimmed", async () => {
  const closes = { ACME: 180, BOLT: 60, CORE: 95, DYNO: 700, SPY: 500 };
  const endingAt = (close, seed) => {
    const { close: walk } = randomBars({ seed, count: 300, drift: 0.0005, volatility: 0.01 });
    return barsOf([...walk].map((price) => Number(((price * close) / walk.at(-1)).toFixed(2))));
  };
  const { desk, account, countersign } = await liveDesk({
    market: Object.fromEntries(Object.entries(closes).map(([symbol, close], at) => [symbol, endingAt(close, at + 1)])),
    holdings: { ACME: ["14.250113", "120"], BOLT: ["12.5", "66"], CORE: ["8.421052", "90"], DYNO: ["0.73", "650"] },
    cash: "373.98",
    files: { "watchlist.md": "" },
  });
  expect((await freshStatus(desk)).equity).toBe("5000");
  const { candidates, tickets } = await runCommittee(desk, {});
  expect(Object.fromEntries(candidates.map(({ symbol, verdict }) => [symbol, verdict]))).toEqual({
    ACME: "TRIM",
    BOLT: expect.any(String),
    CORE: expect.any(String),
    DYNO: expect.any(String),
  });

  for (const [symbol, stop] of [
    ["ACME", "166"],
    ["BOLT", "56"],
    ["CORE", "88"],
  ])
    await countersign((await protect(desk, { symbol, stop })).ticket);
  await expect(protect(desk, { symbol: "DYNO", stop: "650" })).rejects.toThrow("protect DYNO --none");
  const trim = tickets.find(({ symbol }) => symbol === "ACME");
  expect(trim).toMatchObject({
    side: "sell",
    type: "market",
    quantity: "4.75",
    rationale: expect.stringMatching(/too much of the account/),
  });
  await countersign(trim);

  const { positions, warnings, cash } = await freshStatus(desk);
  expect(positions.map(({ symbol, quantity, stop }) => `${quantity} ${symbol} ${stop}`)).toEqual([
    ...["9.500113 ACME 166", "12.5 BOLT 56", "8.421052 CORE 88", "0.73 DYNO null"],
  ]);
  expect(account.orders.filter(({ state }) => state === "confirmed").map(({ quantity }) => quantity)).toEqual([
    "12",
    "8",
    "9",
  ]);
  expect([cash.USD, warnings]).toEqual([
    `${account.cash}`,
    [expect.stringMatching(/DYNO is UNPROTECTED. Under one share/)],
  ]);
});

test("a buy stop from the app counts toward the caps at its trigger", async () => {
  const { desk, account } = await linked({ holdings: {} });
  account.autoFill = false;
  account.placeInApp("buy", "ACME", "15", { stop_price: "140" });
  expect(await ruling(desk, "ACME", "10", "95")).toEqual(["4", "CONCENTRATION"]);
});

test("a lot that is still syncing does not cost the older ones their dates", async () => {
  const { desk } = await linked({
    lots: {
      BOLT: [
        ["5", null, ""],
        ["15", "30", "2021-05-03"],
      ],
    },
  });
  expect((await desk.journal.read()).books.positions.BOLT.lots).toMatchObject([
    { day: "2021-05-03", quantity: "15", cost: "450" },
    { day: "2024-03-28", quantity: "5", cost: "350" },
  ]);
});

test("a holding with a strange name and no price keeps no other from its stop", async () => {
  const { desk, countersign } = await linked({ holdings: { ...holdings, "ACME+": ["3", "1"] } });
  const { orders } = await countersign((await protect(desk, { symbol: "BOLT", stop: "45" })).ticket);
  expect(orders).toMatchObject([{ state: "working" }]);
});
