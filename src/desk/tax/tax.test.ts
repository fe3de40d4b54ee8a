import { describe, expect, test } from "vitest";
import { barsOf, seeded } from "../../../test/support/bars.ts";
import { testDesk, trade, yes } from "../../../test/support/desk.ts";
import { EMPTY_BOOKS } from "../../domain/ledger/books.ts";
import { foldBooks } from "../../domain/ledger/fold.ts";
import { dec, sum } from "../../domain/money/decimal.ts";
import { TaxBooks } from "../../domain/tax/tax-books.ts";
import { addDays } from "../../domain/time.ts";
import { recordReinvestment, recordRename, recordSpinOff, recordSplit } from "../books/actions.ts";
import { recordIncome } from "../books/cash.ts";
import { recordOpening, recordTrade } from "../books/holdings.ts";
import { lots } from "../books/lots.ts";
import { exportBooks } from "../import/export.ts";
import { importStatement } from "../import/import.ts";
import { propose } from "../orders/propose.ts";
import { tax } from "./tax.ts";

const TODAY = "2025-06-30";
const priced = (price) => ({ ACME: barsOf(Array(5).fill(price), { end: TODAY }) });

/** Each line is `DATE SIDE QUANTITY PRICE`, of ACME. */
async function book(desk, story) {
  for (const line of story.trim().split(/\s*[\n;]\s*/)) {
    const [date, side, quantity, price, named] = line.split(" ");
    const how = side === "short" ? { side: "sell", short: true } : { side, lots: named };
    await recordTrade(desk, { symbol: "ACME", date, quantity, price, ...how });
  }
}

async function deskWith(story, options = {}) {
  const { desk } = await testDesk({ broker: "manual", cash: "1000000", day: TODAY, ...options });
  if (story) await book(desk, story);
  return desk;
}

const taxOn = async (story, year = 2025) => tax(await deskWith(story), { year });
const bases = ({ adjusted }) => adjusted.map(({ acquired, quantity, basis }) => `${acquired} ${quantity} ${basis}`);

describe("the worked examples of IRS Publication 550", () => {
  test("a disallowed loss joins the new shares' cost", async () => {
    const year = await taxOn("2025-01-06 buy 100 10; 2025-03-10 sell 100 7.5; 2025-03-25 buy 100 8");
    expect(year).toMatchObject({
      shortTerm: "0",
      disallowed: "250",
      adjusted: [{ basis: "1050", since: "2025-01-21" }],
    });
  });

  test("fewer bought than sold, before the sale and in the year before", async () => {
    const year = await taxOn(
      "2024-09-20 buy 100 50; 2024-12-13 buy 50 55; 2024-12-20 buy 25 45; 2025-01-03 sell 100 40",
    );
    expect(year.sales).toMatchObject([{ proceeds: "4000", basis: "5000", disallowed: "750", gain: "-250" }]);
    expect(bases(year)).toEqual(["2024-12-13 50 3250", "2024-12-20 25 1375"]);
  });

  test("more bought than sold, matched in the order bought", async () => {
    const bought = [3, 4, 5, 6].map((day) => `2025-02-0${day} buy 50 40`).join(";");
    const year = await taxOn(`2024-09-16 buy 100 50; 2025-01-29 sell 100 40; ${bought}`);
    expect([year.disallowed, ...bases(year)]).toEqual(["1000", "2025-02-03 50 2500", "2025-02-04 50 2500"]);
  });

  test("a washed loss does not lower the gains of lots sold with it", async () => {
    const bought = "2019-03-01 buy 100 158; 2019-06-03 buy 100 100; 2019-09-03 buy 100 95";
    const year = await taxOn(`${bought}; 2024-12-27 sell 300 125; 2025-01-10 buy 250 125`, 2024);
    expect(year).toMatchObject({ longTerm: "5500", shortTerm: "0", disallowed: "3300" });
  });
});

describe("wash sales", () => {
  test.each([
    ["2025-01-31", "0"],
    ["2025-02-01", "100"],
    ["2025-04-02", "100"],
    ["2025-04-03", "0"],
  ])("a purchase on %s disallows %s of a loss on 2025-03-03", async (day, disallowed) => {
    expect(await taxOn(`2024-06-03 buy 10 50; ${day} buy 10 45; 2025-03-03 sell 10 40`)).toMatchObject({ disallowed });
  });

  test("the rest of a purchase does not replace the part that was sold", async () => {
    expect(await taxOn("2025-03-03 buy 100 50; 2025-03-10 sell 40 45")).toMatchObject({ shortTerm: "-200" });
  });

  test("repeated, they carry the loss and the holding period to the last sale", async () => {
    const year = await taxOn(`2024-03-01 buy 10 100; 2024-09-03 sell 10 90; 2024-09-10 buy 10 88
      2025-02-03 sell 10 80; 2025-02-10 buy 10 82; 2025-05-01 sell 10 85`);
    expect(year.sales).toMatchObject([
      { basis: "980", disallowed: "180", gain: "0", term: "short" },
      { basis: "1000", disallowed: "0", gain: "-150", term: "long", acquired: "2025-02-10" },
    ]);
  });

  test("one share replaces only one, the first sold", async () => {
    const year = await taxOn(
      "2024-06-03 buy 20 50; 2025-03-03 sell 10 40; 2025-03-04 sell 10 30; 2025-03-05 buy 15 30",
    );
    expect(year.sales.map(({ disallowed }) => disallowed)).toEqual(["100", "100"]);
    expect(bases(year)).toEqual(["2025-03-05 10 400", "2025-03-05 5 250"]);
  });

  test("a reinvested dividend washes its share, and is income", async () => {
    const desk = await deskWith("2024-01-03 buy 200 50; 2025-03-03 sell 100 40");
    const paid = { symbol: "ACME", quantity: "0.5", amount: "25", withholding: "5", date: "2025-03-14" };
    await recordReinvestment(desk, paid);
    expect(await tax(desk, {})).toMatchObject({ longTerm: "-995", disallowed: "5", dividends: "25", withholding: "5" });
  });

  test("a loss follows a split, a new ticker and a spin-off", async () => {
    const desk = await deskWith("2024-01-03 buy 20 50; 2025-03-03 sell 10 40");
    await recordSplit(desk, { symbol: "ACME", ratio: "4:1", date: "2025-03-05" });
    await recordRename(desk, { symbol: "ACME", into: "APEX", date: "2025-03-06" });
    await recordTrade(desk, { side: "buy", symbol: "APEX", quantity: 20, price: 10, date: "2025-03-07" });
    await recordSpinOff(desk, { symbol: "APEX", into: "BOLT", ratio: "1:1", costShare: "20%", date: "2025-04-01" });
    expect(await tax(desk, {})).toMatchObject({
      disallowed: "50",
      adjusted: [
        { symbol: "APEX", basis: "200" },
        { symbol: "BOLT", basis: "50" },
      ],
    });
  });

  test("a short sale is short-term, and only another washes it", async () => {
    const year = await taxOn("2024-01-03 short 10 50; 2025-03-03 buy 10 60; 2025-03-04 short 4 61");
    expect(year.sales).toMatchObject([{ proceeds: "500", basis: "600", disallowed: "40", gain: "-60", term: "short" }]);
  });

  test("a coin is no security", async () => {
    const desk = await deskWith();
    for (const [side, price] of [
      ["buy", 90],
      ["sell", 80],
      ["buy", 81],
    ])
      await recordTrade(desk, { side, symbol: "BTC-USD", quantity: 1, price });
    expect(await tax(desk, {})).toMatchObject({ shortTerm: "-10", disallowed: "0" });
  });

  test("they only move a loss in time", () => {
    let washes = 0;
    for (let seed = 1; seed <= 120; seed++) {
      const random = seeded(seed);
      const method = ["fifo", "highest", "average"][seed % 3];
      const held = [dec(0), dec(0)];
      const accounts = ["one", "two"].map((name) => ({ name, entries: [], isTaxed: true, isSecurity: () => true }));
      let [day, seq, profit] = ["2020-01-01", 0, dec(0)];
      const post = (which, fact) => {
        const stamp = { seq: ++seq, effectiveAt: `${day}T17:00:00.000Z`, symbol: "ACME", currency: "USD", rate: "1" };
        accounts[which].entries.push({ ...stamp, ...fact });
      };
      const deal = (which, side, quantity) => {
        const amount = quantity.times(20 + Math.round(random() * 2000) / 100).toDecimalPlaces(2);
        post(which, { type: "trade", side, quantity: `${quantity}`, amount: `${amount}`, fee: "0.01", lots: method });
        held[which] = held[which].plus(side === "buy" ? quantity : quantity.negated());
        profit = profit.plus(side === "buy" ? amount.negated() : amount).minus("0.01");
      };
      for (let step = 0; step < 30; step++) {
        day = addDays(day, Math.floor(random() * 20));
        const [which, size] = [Math.floor(random() * 2), dec(1 + Math.floor(random() * 300)).dividedBy(10)];
        if (random() < 0.05 && !held[which].isZero()) {
          post(which, { type: "split", to: "3", from: "2" });
          held[which] = held[which].times(1.5);
        } else deal(which, random() < 0.5 && held[which].greaterThanOrEqualTo(size) ? "sell" : "buy", size);
      }

      // While shares are held, they are the books' own, and each loss is either taken or in their basis.
      const during = new TaxBooks(accounts, "USD");
      const byDay = (position) =>
        (position?.lots ?? []).reduce(
          (all, lot) => all.set(lot.day, dec(lot.quantity).plus(all.get(lot.day) ?? 0)),
          new Map(),
        );
      for (const account of accounts)
        expect(byDay(during.positionsOf(account).ACME)).toEqual(
          byDay(foldBooks(EMPTY_BOOKS, account.entries).books.positions.ACME),
        );
      const inBasis = sum(
        accounts.flatMap((each) => during.positionsOf(each).ACME?.lots.map((lot) => lot.baseCost) ?? []),
      );
      expect(`${sum(during.sales.map(({ gain }) => gain)).minus(inBasis)}`, `seed ${seed}`).toBe(`${profit}`);

      // Once all is sold and nothing replaces it, the gains are the cash that was made, to the cent.
      day = addDays(day, 31);
      for (const which of [0, 1]) if (!held[which].isZero()) deal(which, "sell", held[which]);
      const after = new TaxBooks(accounts, "USD");
      expect(`${sum(after.sales.map(({ gain }) => gain))}`, `seed ${seed}`).toBe(`${profit}`);
      const wrong = after.sales.filter(
        ({ proceeds, basis, disallowed, gain }) =>
          !dec(proceeds).minus(basis).plus(disallowed).equals(gain) ||
          Number(disallowed) < 0 ||
          (disallowed !== "0" && Number(gain) > 0),
      );
      expect(wrong).toEqual([]);
      washes += after.washes.length;
    }
    expect(washes).toBeGreaterThan(500);
  });
});

describe("a ticket", () => {
  const warningOf = async (desk, order) =>
    (await propose(desk, { symbol: "ACME", ...order })).ticket.warnings.filter((text) => /wash/.test(text)).join();

  test("warns of a loss on one lot, though the sale as a whole gained", async () => {
    const story = "2025-01-06 buy 10 139.3; 2025-02-03 buy 10 37.8; 2025-06-20 sell 20 100";
    expect(
      await warningOf(await deskWith(story, { market: priced(100) }), { side: "buy", quantity: 20, stop: 95 }),
    ).toMatch(/disallows 393.00 USD of the loss on ACME sold on 2025-06-20.*From 2025-07-21/);
  });

  test("warns a sale of a recent purchase, unless that goes too", async () => {
    const desk = await deskWith("2024-06-03 buy 5 100; 2025-06-20 buy 2 80", { market: priced(90) });
    expect(await warningOf(desk, { side: "sell", quantity: 5 })).toMatch(/20.00 USD of this loss.*2025-06-20/);
    expect(await warningOf(desk, { side: "sell", quantity: 7 })).toBe("");
  });
});

describe("a year", () => {
  test("a lot is long-term from the day after its anniversary", async () => {
    const year = await taxOn("2024-03-04 buy 2 10; 2025-03-04 sell 1 11; 2025-03-05 sell 1 13");
    expect(year).toMatchObject({ shortTerm: "1", longTerm: "3", estimate: { amount: "0.69" } });
  });

  test("its rows add up to what was paid", async () => {
    const desk = await deskWith();
    await recordTrade(desk, { side: "buy", symbol: "ACME", quantity: 3, price: 33, fee: 1, date: "2025-01-06" });
    await book(desk, "2025-03-03 sell 1 40; 2025-03-04 sell 1 40; 2025-03-05 sell 1 40");
    expect((await tax(desk, {})).shortTerm).toBe("20");
  });

  test("a gain with no rate is unknown, and a lot with no date is named", async () => {
    const desk = await deskWith();
    await recordOpening(desk, { symbol: "ACME", quantity: 5, price: 10, date: "2025-02-03" });
    await book(desk, "2025-03-03 sell 5 12");
    expect(await tax(desk, {})).toMatchObject({
      sales: [{ acquired: null, gain: "10" }],
      warnings: [
        expect.stringContaining("begin with holdings on 2025-02-03"),
        expect.stringContaining("when ACME was"),
      ],
    });
    await recordOpening(desk, { symbol: "ROO.AX", quantity: 5, price: 10, currency: "AUD" });
    await recordTrade(desk, { side: "sell", symbol: "ROO.AX", quantity: 5, price: 12 });
    expect(await tax(desk, {})).toMatchObject({ shortTerm: null, estimate: null });
  });

  test("in Britain it runs from 6 April, and no rule is applied", async () => {
    const desk = await deskWith("", { currency: "GBP" });
    await book(desk, "2024-01-03 buy 20 50; 2025-04-04 sell 10 40; 2025-04-07 buy 10 40; 2025-04-08 sell 10 70");
    await recordIncome(desk, { kind: "interest", amount: "7", date: "2025-04-05" });
    expect(await tax(desk, { year: 2024 })).toMatchObject({
      from: "2024-04-06",
      to: "2025-04-05",
      gain: "-100",
      interest: "7",
      shortTerm: null,
      disallowed: null,
    });
    expect(await tax(desk, {})).toMatchObject({ year: 2025, gain: "200", interest: "0", harvest: [] });
  });
});

describe("losses to harvest", () => {
  const story = "2023-01-03 buy 10 50; 2024-01-03 buy 10 120; 2025-02-03 buy 5 110";

  test("the sale that is listed takes the loss that is listed", async () => {
    const desk = await deskWith(story, { market: priced(100) });
    const [harvest] = (await tax(desk, {})).harvest;
    expect(harvest).toMatchObject({
      quantity: "15",
      lots: ["2024-01-03", "2025-02-03"],
      shortTerm: "50",
      longTerm: "200",
    });
    const { ticket } = await propose(desk, { side: "sell", symbol: "ACME", quantity: 15, lots: harvest.lots });
    await yes(desk, ticket);
    for (const quantity of [7, 8])
      await recordTrade(desk, { side: "sell", symbol: "ACME", quantity, price: 100, ticket: ticket.id });
    expect(await tax(desk, {})).toMatchObject({
      shortTerm: "-50",
      longTerm: "-200",
      harvest: [],
      avoid: [{ symbol: "ACME", clearOn: "2025-07-31" }],
    });
  });

  test("one that a recent purchase would wash waits", async () => {
    expect(await tax(await deskWith(`${story}; 2025-06-20 buy 1 95`, { market: priced(100) }), {})).toMatchObject({
      harvest: [],
      harvestLater: [{ loss: "250", disallowed: "20", clearOn: "2025-07-21" }],
    });
  });
});

describe("a sale that names its lots", () => {
  const story = "2024-01-03 buy 10 50; 2024-05-02 buy 10 70";

  test("takes them, and an export keeps that", async () => {
    const desk = await deskWith(`${story}; 2025-03-03 sell 12 80 2024-05-02,2024-01-03`);
    const copy = await deskWith();
    await importStatement(copy, { file: "books.csv", text: (await exportBooks(desk, {})).csv, commit: true });
    for (const each of [desk, copy])
      expect((await lots(each, {})).lots).toMatchObject([{ acquired: "2024-01-03", quantity: "8" }]);
  });

  test.each([
    ["sell 5 80 2024-05-03", /No ACME bought on 2024-05-03.*2024-01-03, 2024-05-02/],
    ["sell 11 80 2024-05-02", /hold 10, and the sale is of 11/],
    ["buy 1 80 2024-05-02", /Only a sale/],
  ])("%s is refused", async (line, why) => {
    await expect(deskWith(`${story}; 2025-03-03 ${line}`)).rejects.toThrow(why);
  });

  test("is filled so on paper, and refused once they have gone", async () => {
    const market = { ACME: barsOf([100, 100, 100, 103, 103], { end: TODAY }) };
    const { desk, clock } = await testDesk({ cash: "100000", market, day: "2025-06-26" });
    await trade(desk, "buy", "ACME", 10, { stop: 95 });
    clock.set("2025-06-27");
    await trade(desk, "buy", "ACME", 10, { stop: 96 });
    const { ticket } = await propose(desk, { side: "sell", symbol: "ACME", quantity: 8, lots: "2025-06-27" });
    await trade(desk, "sell", "ACME", 4, { lots: "2025-06-27" });
    expect((await lots(desk, {})).lots).toMatchObject([{ quantity: "10" }, { quantity: "6" }]);
    expect((await yes(desk, ticket)).risk).toMatchObject({
      decision: "VETO",
      findings: [{ message: expect.stringContaining("no longer held") }],
    });
  });
});
