import { describe, expect, test } from "vitest";
import { folderPrices } from "../src/adapters/prices/folder-prices.ts";
import { deposit, recordExchange, withdraw } from "../src/desk/books/cash.ts";
import { recordOpening, recordTrade } from "../src/desk/books/holdings.ts";
import { approve } from "../src/desk/orders/approve.ts";
import { signTicket } from "../src/desk/orders/consent.ts";
import { halt, resume } from "../src/desk/orders/halt.ts";
import { sync } from "../src/desk/orders/orders.ts";
import { propose } from "../src/desk/orders/propose.ts";
import { tickets } from "../src/desk/orders/tickets.ts";
import { plan } from "../src/desk/plans/plan.ts";
import { rebalance } from "../src/desk/plans/rebalance.ts";
import { setPlan } from "../src/desk/plans/set-plan.ts";
import { runCommittee } from "../src/desk/runs/run-committee.ts";
import { basketCard } from "../src/documents/basket.ts";
import { approvalDocument } from "../src/documents/orders.ts";
import { lastPeriodEnd } from "../src/domain/strategy/periods.ts";
import { addDays } from "../src/domain/time.ts";
import { PLAIN_ENGLISH } from "../src/domain/words/phrase.ts";
import { terminalText } from "../src/terminal/render.ts";
import { barsOf } from "./support/bars.ts";
import { testDesk, trade } from "./support/desk.ts";
import { freshStatus } from "./support/fresh.ts";
import { liveDesk } from "./support/robinhood/desk.ts";
import { dataPath, noData } from "./support/shared-data.ts";

const MIX = "hold: { AAA: 60%, BBB: 30%, CCC: 10% }\nrebalance: month\nband: 5%";
const files = (yaml = MIX) => ({ "strategies/mix.md": `---\n${yaml}\n---\n` });
/** From 2024-03-25. March's last session is the 28th, the fourth of these. */
const prices = (...closes) => barsOf([...closes, ...Array(30).fill(closes.at(-1))], { start: "2024-03-25" });
const market = () => ({ AAA: prices(100, 100, 140), BBB: prices(50, 50, 40), CCC: prices(10) });
const planDesk = (more = {}) => testDesk({ market: market(), day: "2024-03-25", plan: "mix", files: files(), ...more });
const yes = (desk, id) => approve(desk, { id, consent: { method: "terminal" } });
const terms = (some) => some.map(({ side, quantity, symbol }) => `${side} ${Math.round(quantity)} ${symbol}`);
const drifts = async (desk) => (await plan(desk, {})).weights.map(({ target, now }) => Math.abs(now - target));
const cardOf = ({ basket, tickets }) => terminalText([basketCard(basket, tickets, "paper")], PLAIN_ENGLISH, 400);

async function invested(more) {
  const made = await planDesk(more);
  await yes(made.desk, (await rebalance(made.desk, {})).basket.id);
  return made;
}

test("one run and one approval invest a new desk, and then nothing is due", async () => {
  const { desk } = await planDesk();
  expect(await plan(desk, {})).toMatchObject({ strategy: "mix", share: 0.99, due: true });
  const run = await runCommittee(desk, {});
  expect(terms(run.tickets)).toEqual(["buy 594 AAA", "buy 594 BBB", "buy 990 CCC"]);
  expect(run.tickets.map(({ basket }) => basket)).toEqual(Array(3).fill(run.basket.id));
  expect(run.basket.advice).toHaveLength(3);
  expect(await yes(desk, run.basket.id)).toMatchObject({ approved: true, left: [] });
  const { equity, cashValue, unprotected, warnings } = await freshStatus(desk);
  expect(cashValue / equity).toBeCloseTo(0.01, 3);
  expect([unprotected, warnings]).toEqual([[], []]);
  expect(await runCommittee(desk, {})).toMatchObject({ tickets: [], basket: null });
});

test("approving one ticket of a basket sends that one, and says so", async () => {
  const { desk } = await planDesk();
  const [{ id }] = (await rebalance(desk, {})).tickets;
  const said = terminalText(approvalDocument(await yes(desk, id), desk.venue), PLAIN_ENGLISH, 400);
  expect(said).toContain(`only ${id} is approved`);
  expect((await tickets(desk, {})).tickets).toHaveLength(2);
});

test("drift waits for the period's end, and a late run catches up with sells before buys", async () => {
  const { desk, clock } = await invested();
  clock.set("2024-03-27");
  expect((await runCommittee(desk, {})).tickets).toEqual([]);
  clock.set("2024-04-03");
  const { basket, tickets: drawn } = await runCommittee(desk, {});
  expect(terms(drawn)).toEqual(["sell 94 AAA", "buy 281 BBB", "buy 176 CCC"]);
  expect(cardOf({ basket, tickets: drawn })).toMatch(
    /AAA +60% +71.3% +60%.*Gain +\+3,7\d\d\.\d\d USD short-term.*Tax +about \d{3}\.\d\d USD.*Buy only/s,
  );
  expect(terms((await rebalance(desk, {})).tickets)).toEqual(terms(drawn));
  await expect(yes(desk, basket.id)).rejects.toMatchObject({ code: "TICKET_USED" });
  const { orders } = await yes(desk, (await tickets(desk, {})).baskets[0].id);
  expect(orders.map(({ side, state }) => `${side} ${state}`)).toEqual(["sell filled", "buy filled", "buy filled"]);
  expect(Math.max(...(await drifts(desk)))).toBeLessThan(0.001);
  expect((await plan(desk, {})).due).toBe(false);
});

test("a deposit goes to the most underweight and sells nothing, and small change waits", async () => {
  const { desk, clock } = await invested();
  clock.set("2024-03-27");
  await deposit(desk, { amount: "20" });
  expect((await plan(desk, {})).due).toBe(false);
  await deposit(desk, { amount: "1980" });
  const { basket, tickets: drawn } = await runCommittee(desk, {});
  expect(terms(drawn)).toEqual(["buy 45 BBB"]);
  await yes(desk, basket.id);
  expect((await plan(desk, {})).due).toBe(false);
});

test("spare cash that was put to work by hand does not use up later deposits", async () => {
  const { desk } = await planDesk({ share: "50%", files: files("hold: [AAA, BBB]\nrebalance: never") });
  await yes(desk, (await rebalance(desk, {})).basket.id);
  await setPlan(desk, { share: "99%" });
  await yes(desk, (await rebalance(desk, { buyOnly: true })).basket.id);
  await deposit(desk, { amount: "2000" });
  expect(await plan(desk, {})).toMatchObject({ due: true, dueFor: "new-cash" });
});

test("a raise's card gives the weights that the withdrawal will leave", async () => {
  const { desk } = await invested({ share: "70%" });
  const { basket } = await rebalance(desk, { raise: "60000" });
  await yes(desk, basket.id);
  await withdraw(desk, { amount: "60000" });
  expect((await plan(desk, {})).weights).toMatchObject(
    basket.weights.map(({ after }) => ({ now: expect.closeTo(after, 2) })),
  );
});

test("shares in a resting limit sell still weigh, and are not sold twice", async () => {
  const { desk, clock } = await invested();
  await trade(desk, "sell", "AAA", "550", { limit: "200", gtc: true });
  expect(Math.max(...(await drifts(desk)))).toBeLessThan(0.001);
  expect(Number((await rebalance(desk, { raise: "40000" })).basket.cashAfter)).toBeGreaterThan(40_000);
  clock.set("2024-03-28");
  expect(terms((await rebalance(desk, {})).tickets)[0]).toBe("sell 44 AAA");
});

test("a refused withdrawal names the command that frees its cash, and that cash is not put back to work", async () => {
  const { desk } = await invested();
  await expect(withdraw(desk, { amount: "20000" })).rejects.toThrow('"countersign rebalance --raise 20000"');
  await expect(rebalance(desk, { raise: "200000" })).rejects.toMatchObject({ code: "OVERDRAWN" });
  await yes(desk, (await rebalance(desk, { raise: "20000" })).basket.id);
  expect((await runCommittee(desk, {})).tickets).toEqual([]);
  await withdraw(desk, { amount: "20000" });
  expect(Math.max(...(await drifts(desk)))).toBeLessThan(0.001);
});

test("a basket is one of the day's orders, and no buy of it passes a halt", async () => {
  const { desk } = await planDesk({ share: "50%", market: { ...market(), ACME: prices(10) } });
  await desk.store.replace(
    "rules.md",
    (await desk.store.read("rules.md")).replace("maxDailyOrders: 4", "maxDailyOrders: 2"),
  );
  const { basket } = await rebalance(desk, {});
  await halt(desk, {});
  expect(await yes(desk, basket.id)).toMatchObject({
    approved: false,
    orders: [],
    risk: { findings: [{ code: "HALTED" }] },
  });
  await resume(desk, {});
  expect((await yes(desk, basket.id)).orders).toHaveLength(3);
  expect((await trade(desk, "buy", "ACME", "5", { stop: "8%" })).approved).toBe(true);
  await expect(trade(desk, "buy", "ACME", "5")).rejects.toThrow("MAX_DAILY_ORDERS");
});

test("a basket approved at the weekend stops part-way, says so, and the next run offers the rest", async () => {
  const { desk, clock } = await invested();
  clock.set("2024-03-30T15:00:00.000Z");
  const { left } = await yes(desk, (await rebalance(desk, {})).basket.id);
  expect(left.map(({ isUnderWay }) => isUnderWay)).toEqual([true, true, true]);
  expect(await rebalance(desk, {})).toMatchObject({
    tickets: [],
    warnings: [expect.stringContaining("still under way")],
  });
  clock.set("2024-04-04");
  const rest = await runCommittee(desk, {});
  expect(terms(rest.tickets)).toEqual(["buy 281 BBB", "buy 176 CCC"]);
});

test("a missing or stale price gives no basket, and never a sale", async () => {
  const shared = market();
  const { desk, clock } = await invested({
    market: shared,
    files: files("hold: [AAA, BBB]\nwhile: close > 1\nrebalance: day"),
  });
  shared.BBB = barsOf([50], { start: "2024-03-25" });
  clock.set("2024-04-03");
  const run = await runCommittee(desk, {});
  expect(run).toMatchObject({
    tickets: [],
    passedOver: [{ symbol: "mix", failed: true, why: expect.stringContaining("BBB is out of date") }],
  });
  await expect(rebalance(desk, {})).rejects.toMatchObject({ code: "NO_BASKET" });
  expect((await plan(desk, {})).due).toBeNull();
});

test("a new plan sells what the last one bought and no longer holds, and leaves the owner's idea alone", async () => {
  const { desk } = await invested({ share: "80%", market: { ...market(), ACME: prices(10) } });
  await trade(desk, "buy", "ACME", "100", { stop: "8%" });
  await desk.store.replace("strategies/other.md", "---\nhold: [CCC]\nrebalance: year\n---\n");
  await setPlan(desk, { strategy: "other" });
  expect(terms((await rebalance(desk, {})).tickets)).toEqual(["sell 480 AAA", "sell 480 BBB", "buy 7194 CCC"]);
});

test("a share and a buffer that pass 100%, or a plan beside targets, change nothing and say why", async () => {
  const { desk } = await testDesk({ market: market(), day: "2024-03-25" });
  const before = await desk.store.read("rules.md");
  await expect(setPlan(desk, { strategy: "sixty-forty", share: "95%" })).rejects.toThrow(
    /95% and the cash buffer of 10% pass 100%/,
  );
  await expect(setPlan(desk, { strategy: "mean-reversion" })).rejects.toThrow(/is no plan/);
  await expect(setPlan(desk, { strategy: "sixty-fourty" })).rejects.toThrow(/There are: .*sixty-forty/);
  expect(await desk.store.read("rules.md")).toBe(before);
  await desk.store.replace("rules.md", before.replace("targets: []", "targets: [{ symbol: AAA, weight: 5% }]"));
  await expect(setPlan(desk, { strategy: "sixty-forty" })).rejects.toThrow(/a plan or targets/);
});

test("adopting seven holdings trades nothing, and they no longer veto an idea", async () => {
  const symbols = ["A", "B", "C", "D", "E", "F", "G"];
  const { desk } = await testDesk({
    broker: "manual",
    cash: "5000",
    day: "2024-03-26",
    market: Object.fromEntries([...symbols, "ACME"].map((symbol) => [symbol, prices(100)])),
  });
  for (const symbol of symbols) await recordOpening(desk, { symbol, quantity: "10", price: "90" });
  const idea = { side: "buy", symbol: "ACME", quantity: "500 USD", stop: "8%" };
  expect((await propose(desk, idea)).risk.findings).toMatchObject([{ code: "MAX_POSITIONS" }]);
  expect(await setPlan(desk, { adopt: true })).toMatchObject({ strategy: "my-holdings", share: 0.5833, due: false });
  expect((await propose(desk, idea)).ticket).toMatchObject({ quantity: "5", stop: "92" });
  expect((await rebalance(desk, {})).tickets).toEqual([]);
});

describe("in two currencies", () => {
  const abroad = (broker, dollar = prices(7)) =>
    planDesk({
      broker,
      cash: "100000",
      currency: "CNY",
      files: files("hold: { AAA: 50%, ROO.AX: 50% }\nrebalance: month"),
      market: { AAA: prices(100, 100, 140), "ROO.AX": prices(20), "USDCNY=X": dollar, "AUDCNY=X": prices(5) },
    });

  test("hand-kept books get a list to place, with the changes of currency between the sells and the buys", async () => {
    const { desk } = await abroad("manual");
    const { basket } = await rebalance(desk, {});
    expect(basket.exchanges).toMatchObject([
      { currency: "CNY", toCurrency: "AUD", toAmount: "9900" },
      { currency: "CNY", toCurrency: "USD" },
    ]);
    const { orders } = await yes(desk, basket.id);
    for (const change of basket.exchanges) await recordExchange(desk, change);
    for (const { side, symbol, quantity, quote, ticketId } of orders)
      await recordTrade(desk, { side, symbol, quantity, price: quote, ticket: ticketId });
    expect(await plan(desk, {})).toMatchObject({ due: false, warnings: [] });
  });

  test("the card's gain counts the currency, as the books then do", async () => {
    const { desk, clock } = await abroad("paper", prices(7, 7, 7.7));
    await yes(desk, (await rebalance(desk, {})).basket.id);
    clock.set("2024-03-28");
    const { basket } = await rebalance(desk, {});
    await yes(desk, basket.id);
    expect(basket.gains.shortTerm / (await freshStatus(desk)).realizedGain).toBeCloseTo(1, 2);
  });

  test("cash that is raised abroad can be withdrawn once it is changed", async () => {
    const { desk } = await abroad("paper");
    await yes(desk, (await rebalance(desk, {})).basket.id);
    const { basket } = await rebalance(desk, { raise: "20000" });
    await yes(desk, basket.id);
    expect(basket.exchanges.map(({ currency, toCurrency }) => currency + toCurrency)).toEqual(["AUDCNY", "USDCNY"]);
    const { why } = await rebalance(desk, { raise: "20000" });
    for (const [, amount, currency, toAmount, toCurrency] of why.matchAll(/exchange (\S+) (\w+) (\S+) (\w+)/g))
      await recordExchange(desk, { amount, currency, toAmount, toCurrency });
    await withdraw(desk, { amount: "20000" });
  });

  test("on paper a sale in one currency pays for a buy in another, and no balance goes below zero", async () => {
    const { desk, clock } = await abroad("paper");
    for (const day of ["2024-03-25", "2024-03-28"]) {
      clock.set(day);
      expect((await yes(desk, (await rebalance(desk, {})).basket.id)).left).toEqual([]);
    }
    expect(Object.values((await freshStatus(desk)).cash).filter((amount) => amount < 0)).toEqual([]);
    expect(Math.max(...(await drifts(desk)))).toBeLessThan(0.005);
  });
});

describe("at a broker", () => {
  async function live() {
    const made = await liveDesk({ signed: false, files: files("hold: { ACME: 70%, BOLT: 30% }\nrebalance: month") });
    await made.signAll();
    await setPlan(made.desk, { strategy: "mix" });
    await expect(rebalance(made.desk, {})).rejects.toMatchObject({ code: "RULES_INVALID" });
    await made.signAll();
    return { ...made, ...(await rebalance(made.desk, {})) };
  }

  test("one signature covers the whole basket, and one over a part of it covers nothing else", async () => {
    const { desk, sign, account, basket, tickets: drawn } = await live();
    await expect(approve(desk, { id: basket.id, consent: signTicket(sign, drawn[0]) })).rejects.toMatchObject({
      code: "BAD_SIGNATURE",
    });
    expect(account.orders).toEqual([]);
    const { orders, left } = await approve(desk, { id: basket.id, consent: signTicket(sign, drawn) });
    expect([orders.map(({ state }) => state), left]).toEqual([["filled", "filled"], []]);
  });

  test("a line added to the journal sends no buy", async () => {
    const { desk, sign, account, tickets: drawn } = await live();
    const consent = { ...signTicket(sign, drawn[1]), covers: [drawn[1].id] };
    await desk.journal.transact(() => [{ type: "approval", ticketId: drawn[0].id, consent }]);
    await sync(desk, {});
    expect(account.orders).toEqual([]);
  });
});

test.each([
  ["buy", { quantity: "1,050 usd", stop: "8%" }, { quantity: "10", stop: "92" }],
  ["buy", { amount: "$250", limit: "99", stop: "5%" }, { quantity: "2", stop: "94.05" }],
  ["sell", { quantity: "ALL" }, { quantity: "7" }],
  ["sell", { quantity: "50%" }, { quantity: "3.5" }],
  ["sell", { amount: "150" }, { quantity: "1.5" }],
])("%s %j is understood", async (side, said, expected) => {
  const { desk } = await testDesk({ market: { ACME: prices(100), BOLT: prices(100) }, day: "2024-03-25" });
  await trade(desk, "buy", "BOLT", "7", { stop: "95" });
  expect((await propose(desk, { side, symbol: side === "buy" ? "ACME" : "BOLT", ...said })).ticket).toMatchObject(
    expected,
  );
});

test("the committee makes no ticket for small change", async () => {
  const { desk } = await testDesk({ market: market(), day: "2024-03-25", cash: "100", files: { "watchlist.md": "" } });
  await desk.store.replace(
    "rules.md",
    (await desk.store.read("rules.md")).replace("targets: []", "targets: [{ symbol: CCC, weight: 5% }]"),
  );
  expect(await runCommittee(desk, {})).toMatchObject({
    tickets: [],
    candidates: [{ findings: [{ code: "MIN_ORDER" }] }],
  });
});

test.skipIf(noData)(
  "sixty-forty is invested by one run and one approval, and is within its band all through 2022",
  async () => {
    const { desk, clock } = await testDesk({
      day: "2022-01-03",
      plan: "sixty-forty",
      ports: { prices: folderPrices(dataPath("funds")) },
    });
    const settle = async ({ basket }) => basket && expect((await yes(desk, basket.id)).left).toEqual([]);
    await settle(await runCommittee(desk, {}));
    const { equity, cashValue } = await freshStatus(desk);
    expect(1 - cashValue / equity).toBeGreaterThan(0.97);
    for (let month = 1; month <= 12; month++) {
      clock.set(lastPeriodEnd("month", addDays(`2022-${String(month).padStart(2, "0")}-28`, 5), "us"));
      await deposit(desk, { amount: "1000" });
      if (month === 8) {
        await settle(await rebalance(desk, { raise: "15000" }));
        await withdraw(desk, { amount: "15000" });
      }
      await settle(await runCommittee(desk, {}));
      expect(Math.max(...(await drifts(desk)))).toBeLessThanOrEqual(0.05);
      expect((await plan(desk, {})).due).toBe(false);
    }
    const end = await freshStatus(desk);
    expect(1 - end.cashValue / end.equity).toBeGreaterThan(0.97);
  },
);
