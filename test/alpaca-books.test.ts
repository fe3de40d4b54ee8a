import { expect, test } from "vitest";
import { sync } from "../src/desk/orders/orders.ts";
import { propose } from "../src/desk/orders/propose.ts";
import { alpacaDesk } from "./support/alpaca/desk.ts";
import { freshStatus } from "./support/fresh.ts";
import { flatMarket, MORNING } from "./support/owner.ts";

/** A desk that has read its account once. */
async function linked(options = {}) {
  const opened = await alpacaDesk({ holdings: { BOLT: ["20", "40"] }, ...options });
  await sync(opened.desk, {});
  return opened;
}

const kindsOf = (booked) =>
  booked.map(({ type, kind, amount, withholding }) =>
    [kind ?? type, amount, Number(withholding) || ""].join(" ").trim(),
  );

test("an account opens with the lots that its fills make, and nothing from before is booked again", async () => {
  const { desk, account, clock, later, ticketFor, expectAgreement } = await alpacaDesk({
    at: "2021-05-03T15:00:00.000Z",
  });
  const trade = (side, qty, price) => account.fill(account.accept({ symbol: "BOLT", side, qty }), qty, price);
  trade("buy", "10", "60");
  await clock.set("2022-06-06T12:00:00.000Z");
  account.prices.BOLT = "100";
  account.split("BOLT", 2);
  await clock.set("2024-01-10T15:00:00.000Z");
  trade("buy", "5", "70");
  trade("sell", "5", "70");
  await clock.set(MORNING);
  account.post("DIV", { symbol: "BOLT", net_amount: "7.4" });
  await sync(desk, {});
  expect(await later()).toEqual([]);
  await expectAgreement();
  expect((await ticketFor("sell", "BOLT", "20")).sale.lots).toMatchObject([
    { quantity: "15", acquired: "2021-05-03", gain: "300" },
    { quantity: "5", acquired: "2024-01-10", gain: "-100" },
  ]);
});

test("each kind of cash row is booked as what it is, and once", async () => {
  const { desk, account, later, expectAgreement } = await linked();
  account.post("CSD", { net_amount: "500" });
  account.post("DIV", { symbol: "BOLT", net_amount: "7.4" });
  account.post("DIVNRA", { symbol: "BOLT", net_amount: "-1.11" });
  account.post("INT", { net_amount: "12" });
  account.post("FEE", { activity_sub_type: "TAF", net_amount: "-0.01" });
  account.post("DIVROC", { symbol: "BOLT", net_amount: "20" });
  account.post("CSW", { net_amount: "-4000" });
  expect(kindsOf(await later())).toEqual([
    "deposit 500",
    "dividend 7.4",
    "dividend 0 1.11",
    "interest 12",
    "fee 0.01",
    "return-of-capital 20",
    "withdrawal 4000",
  ]);
  expect(await later()).toEqual([]);
  await expectAgreement();
  expect(await freshStatus(desk)).toMatchObject({ halted: null, positions: [{ costBasis: "780" }] });
});

test("a row that comes days after its cash takes the place of what was inferred", async () => {
  const { account, later, expectAgreement } = await linked();
  account.rowsLag = true;
  account.post("DIV", { symbol: "BOLT", net_amount: "7.4" });
  account.post("FEE", { net_amount: "-0.02" });
  expect(kindsOf(await later())).toEqual(["unexplained 7.38"]);
  await later(5 * 1440);
  account.lateRows.reverse();
  for (const _ of [1, 2]) {
    account.postLateRows(1);
    await later();
  }
  await expectAgreement();
});

test("a fill whose row is late is booked from its order, and not again", async () => {
  const { desk, account, later, trade, expectAgreement } = await linked();
  account.rowsLag = true;
  await trade("buy", "ACME", "10", { stop: "95" });
  expect((await freshStatus(desk)).positions[0]).toMatchObject({ symbol: "ACME", protection: "protected" });
  account.postLateRows();
  expect(await later()).toEqual([]);
  await expectAgreement();
});

test("a row that Alpaca takes back is reversed", async () => {
  const { account, later, expectAgreement } = await linked();
  const row = account.post("CSD", { net_amount: "500" });
  await later();
  row.status = "canceled";
  account.cash = account.cash.minus(500);
  await later();
  await expectAgreement();
});

test("an unknown kind is named, counts as neither gain nor money paid in, and stops nothing", async () => {
  const { desk, account, later, trade } = await linked();
  account.post("XYZZY", { net_amount: "12.5", description: "A new thing" });
  await later();
  const { cash, warnings } = await freshStatus(desk);
  expect([cash.USD, warnings.join()]).toEqual(["10012.5", expect.stringContaining("XYZZY A new thing")]);
  expect((await trade("buy", "ACME", "1", { stop: "95" })).approved).toBe(true);
});

test.each([0, 1, 2])("a split is booked once when %i of its two rows come with it", async (onTime) => {
  const { desk, account, later, expectAgreement } = await linked();
  account.rowsLag = true;
  account.split("BOLT", 4);
  account.postLateRows(onTime);
  await later();
  account.postLateRows();
  await later();
  await expectAgreement();
  const { quantity, cost, splits } = (await desk.journal.read()).books.positions.BOLT;
  expect([quantity, cost, splits.length]).toEqual(["80", "800", 1]);
});

test("a spin-off divides the cost, and is no deposit", async () => {
  const { desk, account, later, expectAgreement } = await linked({ market: flatMarket({ BOLT: 50, NUT: 25 }) });
  account.moveShares("NUT", 10, "16");
  account.post("SPIN", { symbol: "NUT", qty: "10", description: "Spin-off from BOLT" });
  await later();
  await expectAgreement();
  expect((await freshStatus(desk)).positions).toMatchObject([
    { symbol: "BOLT", costBasis: "640" },
    { symbol: "NUT", costBasis: "160" },
  ]);
});

test.each([
  ["cash", "CMA", [["BOLT", "-20", "1100"]], { realizedGain: "300", positions: [] }],
  [
    "shares",
    "SMA",
    [
      ["ACME", "10"],
      ["BOLT", "-20"],
    ],
    { realizedGain: "0", positions: [{ symbol: "ACME", costBasis: "800" }] },
  ],
])("a merger for %s carries the cost", async (_, activity_sub_type, rows, after) => {
  const { desk, account, later, expectAgreement } = await linked();
  for (const [symbol, qty, net_amount] of rows) {
    account.moveShares(symbol, qty, "80");
    account.post("MA", { activity_sub_type, symbol, qty, net_amount });
  }
  await later();
  await expectAgreement();
  expect(await freshStatus(desk)).toMatchObject(after);
});

test("more orders and rows than fit a page are all read", async () => {
  const { account, later, expectAgreement } = await linked({ cash: "100000" });
  for (let count = 0; count < 520; count++) {
    const order = account.accept({ symbol: "ACME", side: "buy", qty: "1" });
    if (count % 4 === 3) account.fill(order);
    else account.end(order, "canceled");
  }
  expect(await later()).toHaveLength(130);
  await expectAgreement();
});

test("a coin is left out of the books, and a short that the owner opened is in them", async () => {
  const { desk, account, later } = await linked();
  account.fill(account.accept({ symbol: "BTC/USD", side: "buy", qty: "0.01" }), "0.01", "60000");
  account.fill(account.accept({ symbol: "ACME", side: "sell", qty: "3" }));
  await later();
  expect(await freshStatus(desk)).toMatchObject({
    cash: { USD: "9700" },
    positions: expect.arrayContaining([expect.objectContaining({ symbol: "ACME", quantity: "-3" })]),
    halted: null,
  });
  expect((await propose(desk, { side: "sell", symbol: "ACME", quantity: "1" })).ticket).toBeNull();
});
