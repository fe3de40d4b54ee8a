import { expect, test } from "vitest";
import { barsOf, randomBars, seeded } from "../../../test/support/bars.ts";
import { testDesk, trade, yes } from "../../../test/support/desk.ts";
import { report } from "../../documents/brief.ts";
import { callReport } from "../../documents/report.ts";
import { dayOfEntry } from "../../domain/ledger/entries.ts";
import { dayOf } from "../../domain/time.ts";
import { PLAIN_ENGLISH, spoken } from "../../domain/words/phrase.ts";
import { plainText } from "../../domain/words/plain.ts";
import { addAlert, fireAlerts } from "../alerts/alerts.ts";
import { deposit, recordIncome } from "../books/cash.ts";
import { recordOpening, recordTrade } from "../books/holdings.ts";
import { performance } from "../books/performance.ts";
import { reverse } from "../books/reverse.ts";
import { sync } from "../orders/orders.ts";
import { propose } from "../orders/propose.ts";
import { protect, unprotect } from "../orders/protect.ts";
import { rebalance } from "../plans/rebalance.ts";
import { setPlan } from "../plans/set-plan.ts";
import { brief } from "./brief.ts";
import { markBriefRead } from "./mark.ts";

/** As the terminal and chat do it. */
async function look(desk, given = {}) {
  const { result, document, seenByOwner } = await callReport(report, desk, given);
  await seenByOwner();
  return { ...spoken(result), text: plainText(document(), PLAIN_ENGLISH) };
}

const lines = (events) => events.map(({ day, kind, symbol }) => `${day} ${kind} ${symbol}`).sort();
const flat = (price, count = 300) => barsOf(Array(count).fill(price));

test.each([1, 2])("a year of weekly briefs tells of every fill, stop-out and alert once (seed %i)", async (seed) => {
  const symbols = ["AAA", "BBB", "CCC"];
  const market = Object.fromEntries(
    symbols.map((symbol, index) => [symbol, randomBars({ seed: 10 * seed + index, count: 280, volatility: 0.02 })]),
  );
  const days = [...market.AAA.days].map(dayOf);
  const { desk, clock } = await testDesk({ market, day: days[25], cash: "100000" });
  await addAlert(desk, { symbol: "AAA", condition: "close > sma(10)" });
  await addAlert(desk, { symbol: "BBB", condition: "change(close, 1) < -0.03" });
  const random = seeded(seed);
  const told = [];
  for (let bar = 26; bar < days.length; bar++) {
    clock.set(days[bar]);
    // Now and then `serve` is up, or another command learns of a fill first.
    if (random() < 0.15) await fireAlerts(desk);
    if (random() < 0.1) await sync(desk, {});
    if (bar % 5 !== 4) continue;
    told.push(...(await look(desk)).events);
    const symbol = symbols[Math.floor(3 * random())];
    const close = market[symbol].close[bar];
    const terms = { limit: (0.99 * close).toFixed(2), stop: (0.96 * close).toFixed(2), gtc: true };
    const { ticket } = await propose(desk, { side: "buy", symbol, quantity: "5", ...terms });
    if (ticket) await yes(desk, ticket);
  }
  told.push(...(await look(desk)).events);

  const trades = (await desk.journal.entries())
    .filter(({ type }) => type === "trade")
    .map((entry) => ({ day: dayOfEntry(entry), kind: entry.stopOut ? "stop-out" : "fill", symbol: entry.symbol }));
  const crossings = (symbol, holds) =>
    days.flatMap((day, bar) =>
      bar > 25 && holds(market[symbol].close, bar) && !holds(market[symbol].close, bar - 1)
        ? { day, kind: "alert", symbol }
        : [],
    );
  const expected = [
    ...trades,
    ...crossings("AAA", (close, bar) => close[bar] > close.slice(bar - 9, bar + 1).reduce((a, b) => a + b) / 10),
    ...crossings("BBB", (close, bar) => close[bar] / close[bar - 1] - 1 < -0.03),
  ];
  for (const kind of ["fill", "stop-out", "alert"])
    expect(expected.filter((event) => event.kind === kind).length, kind).toBeGreaterThan(8);
  expect(lines(told.filter(({ kind }) => kind !== "order"))).toEqual(lines(expected));
  const byDate = (await brief(desk, { since: days[25] })).events;
  expect(lines(byDate.filter(({ kind }) => kind !== "order"))).toEqual(lines(expected));
});

test("only the owner's own look counts as one", async () => {
  const { desk, clock } = await testDesk({ market: { ACME: flat(50) }, day: "2024-03-25" });
  await trade(desk, "buy", "ACME", "10", { stop: "47" });
  clock.set("2024-03-26");
  const { mark, events } = await brief(desk, {});
  expect(lines(events)).toEqual(["2024-03-25 fill ACME"]);
  expect((await look(desk, { since: "2024-03-01" })).events).toEqual(events);
  expect(await markBriefRead(desk, { mark: { ...mark, at: "2030-01-01T00:00:00.000Z" } })).toEqual({ moved: false });
  expect((await brief(desk, {})).events).toEqual(events);

  await deposit(desk, { amount: "5" });
  await markBriefRead(desk, { mark });
  clock.set("2024-03-25");
  expect((await look(desk)).events).toEqual(events);
  clock.set("2024-03-26");
  expect(lines((await look(desk)).events)).toEqual(["2024-03-26 cash null"]);
  expect((await look(desk)).text).toContain("No fill, dividend or alert.");
});

test("a ticket's fill is news however late it is booked, but a past that is filled in, or a mistake, is not", async () => {
  const { desk, clock } = await testDesk({
    market: { ACME: flat(50) },
    day: "2024-03-20",
    broker: "manual",
    cash: "10000",
  });
  const { ticket } = await trade(desk, "buy", "ACME", "10", { stop: "47" });
  clock.set("2024-03-22");
  expect((await look(desk)).todo[0].command).toBe(`countersign record buy ACME 10 PRICE --ticket ${ticket.id}`);
  clock.set("2024-03-28");
  const buy = { side: "buy", symbol: "ACME", quantity: "10", price: "50" };
  await recordTrade(desk, { ...buy, date: "2024-03-21", ticket: ticket.id });
  await recordTrade(desk, { ...buy, date: "2023-06-01" });
  await recordIncome(desk, { kind: "dividend", symbol: "ACME", amount: "3", date: "2024-03-26" });
  await recordTrade(desk, buy);
  await reverse(desk, { seq: (await desk.journal.read()).seq });
  expect(lines((await look(desk)).events)).toEqual(["2024-03-21 fill ACME", "2024-03-26 dividend ACME"]);
});

test("what moved most agrees with performance, through a sale, a dividend and a deposit", async () => {
  const market = { UP: randomBars({ seed: 1 }), DOWN: randomBars({ seed: 2 }), GONE: randomBars({ seed: 3 }) };
  const { desk } = await testDesk({ market, broker: "manual", cash: "100000" });
  for (const symbol of Object.keys(market))
    await recordTrade(desk, { side: "buy", symbol, quantity: "100", price: "100", date: "2023-01-10" });
  await recordOpening(desk, { symbol: "DOWN", quantity: "7", price: "80", date: "2023-02-01" });
  for (const [side, quantity, date] of [
    ["buy", "5", "2023-03-01"],
    ["sell", "2", "2023-04-03"],
    ["sell", "40", "2023-05-01"],
    ["buy", "9", "2023-06-01"],
  ])
    for (const symbol of ["UP", "DOWN"]) await recordTrade(desk, { side, symbol, quantity, price: "100", date });
  await recordTrade(desk, { side: "sell", symbol: "GONE", quantity: "100", price: "90", date: "2024-03-20" });
  await recordIncome(desk, { kind: "dividend", symbol: "UP", amount: "30", date: "2024-03-21" });
  await deposit(desk, { amount: "5000", date: "2024-03-22" });
  const { gain, movers } = await brief(desk, { since: "2024-03-16" });
  const { profit, holdings } = await performance(desk, { from: "2024-03-16" });
  expect(Number(gain)).toBeCloseTo(Number(profit), 1);
  expect(movers).toEqual(
    holdings
      .map(({ symbol, profit, twr }) => ({ symbol, gain: profit, change: twr }))
      .sort((a, b) => Math.abs(b.gain) - Math.abs(a.gain)),
  );
});

test("what wants doing comes most urgent first, each with its command", async () => {
  const fallen = barsOf([...Array(298).fill(50), { close: 50, low: 44 }, 50]);
  const market = { BIG: flat(100), NEAR: flat(50), HIT: fallen, AGED: flat(20), NEW: flat(10) };
  const dates = { BIG: { earnings: { day: "2024-04-05" }, exDividend: { day: "2024-04-30" } } };
  const research = { company: async (symbol) => ({ earnings: null, ...dates[symbol] }) };
  const { desk, clock } = await testDesk({
    market,
    day: "2024-03-20",
    broker: "manual",
    cash: "5300",
    ports: { research },
  });
  await recordOpening(desk, { symbol: "BIG", quantity: "30", price: "60" });
  await recordOpening(desk, { symbol: "AGED", quantity: "35", price: "15", acquired: "2023-04-10" });
  for (const [symbol, stop] of [
    ["NEAR", "49"],
    ["HIT", "46"],
  ]) {
    await recordOpening(desk, { symbol, quantity: "10", price: "50" });
    await yes(desk, (await protect(desk, { symbol, stop })).ticket);
  }
  clock.set("2024-03-28");
  const { ticket } = await propose(desk, { side: "sell", symbol: "AGED", quantity: "1" });
  expect((await look(desk)).todo.map(({ text, step }) => [text, step])).toEqual([
    [expect.stringMatching(/^HIT is due to be sold.*2024-03-27.*46\.00/), "run HIT"],
    [expect.stringContaining("waits for your answer"), `approve ${ticket.id}`],
    ["BIG is 30% of equity, over its cap of 25%.", "propose sell BIG 5"],
    ["NEAR at 50.00 is 2% from its stop at 49.00.", "explain NEAR"],
    ["4,300.00 USD, 43% of equity, is idle beyond your cash buffer.", "run"],
    ["BIG reports earnings on 2024-04-05.", "explain BIG"],
    ["35 AGED, with a gain of 175.00 USD, will be long-term by 2024-04-11.", "lots AGED"],
  ]);
});

test("the cash that a plan leaves for ideas is not called idle", async () => {
  const files = { "strategies/one.md": "---\nhold: [FUND]\n---\n" };
  const { desk } = await testDesk({ market: { FUND: flat(50) }, cash: "10000", files });
  await setPlan(desk, { strategy: "one", share: "50%" });
  expect((await look(desk)).todo).toMatchObject([{ kind: "plan" }]);
  await yes(desk, { id: (await rebalance(desk, {})).tickets[0].basket });
  expect((await look(desk)).todo).toEqual([]);
});

test("holdings with no stop share one line, and a broken strategy file costs only the exits", async () => {
  const { desk } = await testDesk({ market: { ONE: flat(50), TWO: flat(50), OWN: flat(50) }, cash: "10000" });
  await trade(desk, "buy", "OWN", "10", { stop: "47", strategy: "mean-reversion" });
  for (const symbol of ["ONE", "TWO"]) await recordOpening(desk, { symbol, quantity: "10", price: "50" });
  await desk.store.replace("strategies/mean-reversion.md", "nonsense");
  const { todo, warnings } = await look(desk);
  expect(todo[0]).toMatchObject({ text: expect.stringContaining("ONE, TWO are UNPROTECTED") });
  expect(warnings).toEqual([expect.stringContaining("were not checked for exits")]);
  await unprotect(desk, { symbol: "ONE" });
  expect((await look(desk)).todo[0].command).toBe("countersign protect TWO --stop PRICE");
});

test("a long list is cut to a screen, and its command shows the rest", async () => {
  const { desk } = await testDesk({ market: { ACME: flat(50) }, broker: "manual", cash: "10000" });
  for (let count = 1; count <= 15; count++)
    await recordTrade(desk, { side: "buy", symbol: "ACME", quantity: count, price: "50" });
  const [, since] = /3 more are not shown:\ncountersign brief --since (\S+) --all/.exec((await look(desk)).text);
  expect((await look(desk, { since, all: true })).text.match(/Bought/g)).toHaveLength(15);
});
