import { expect, test, vi } from "vitest";
import { barsOf, randomBars } from "../../../test/support/bars.ts";
import { testDesk, trade } from "../../../test/support/desk.ts";
import { status } from "../account/status.ts";
import { orders } from "../orders/orders.ts";
import { propose } from "../orders/propose.ts";
import { runCommittee } from "../runs/run-committee.ts";
import { recordSplit } from "./actions.ts";
import { deposit, recordExchange, recordFee, recordIncome, withdraw } from "./cash.ts";
import { history } from "./history.ts";
import { recordOpening, recordPrice, recordTrade } from "./holdings.ts";
import { lots } from "./lots.ts";
import { performance } from "./performance.ts";
import { reverse } from "./reverse.ts";

const manual = (more = {}) => testDesk({ broker: "manual", cash: "10000", ...more });
const flat = (price, count = 5) => barsOf(Array(count).fill(price));
const record = (desk, side, quantity, price, more = {}) =>
  recordTrade(desk, { side, symbol: "ACME", quantity, price, ...more });

test("a split keeps the cost and the date, and makes no gain and no jump", async () => {
  const { desk } = await manual({
    cash: "600",
    market: { ACME: { bars: flat(60), splits: [{ day: "2024-03-27", to: "10", from: "1" }] } },
  });
  await record(desk, "buy", "1", "600", { date: "2024-03-25" });
  await recordSplit(desk, { symbol: "ACME", ratio: "10:1", date: "2024-03-27" });
  expect((await status(desk, {})).positions).toMatchObject([
    { quantity: "10", costBasis: "600", value: "600", unrealizedGain: "0" },
  ]);
  expect((await lots(desk, {})).lots).toMatchObject([{ acquired: "2024-03-25" }]);
  expect((await performance(desk, {})).series.map(({ equity }) => equity)).toEqual(["600", "600", "600", "600"]);
});

test("a split that hand-kept books lack is named, and stops buying until it is recorded", async () => {
  const splits = ["2024-03-01", "2024-03-12", "2024-03-27"].map((day) => ({ day, to: "2", from: "1" }));
  const { desk } = await manual({ market: { ACME: { bars: flat(60, 30), splits }, B: flat(10) } });
  const named = async () => (await status(desk, {})).warnings.flatMap((text) => /--date (\S+)"/.exec(text)?.[1] ?? []);
  const buy = async () => (await propose(desk, { side: "buy", symbol: "B", quantity: "1", stop: "9.5" })).risk;
  await record(desk, "buy", "1", "240", { date: "2024-03-01" });
  expect(await named()).toEqual(["2024-03-27", "2024-03-12"]);
  await recordSplit(desk, { symbol: "ACME", ratio: "2:1", date: "2024-03-26" });
  expect([await named(), (await buy()).findings]).toMatchObject([["2024-03-12"], [{ code: "INCONSISTENT_DATA" }]]);
  await recordSplit(desk, { symbol: "ACME", ratio: "1:1", date: "2024-03-12" });
  expect([await named(), (await buy()).decision]).toEqual([[], "APPROVE"]);
});

test("pence are not pounds, and a price that could be either is refused", async () => {
  const { desk } = await manual({ currency: "GBP" });
  await expect(record(desk, "buy", "1000", "250", { symbol: "VOD.L" })).rejects.toThrow(
    "--currency GBp or --currency GBP",
  );
  const { cash } = await record(desk, "buy", "1000", "250", { symbol: "VOD.L", currency: "GBp" });
  expect(cash).toEqual({ GBP: "7500" });
});

test("cost is at the trade date's rate, and the currency gain is shown apart", async () => {
  const market = { ACME: flat(100), "USDEUR=X": barsOf([0.85, 0.85, 0.9, 0.95, 0.95]) };
  const { desk } = await manual({ currency: "EUR", cash: "850", market });
  await recordExchange(desk, {
    amount: "850",
    currency: "EUR",
    toAmount: "1000",
    toCurrency: "USD",
    date: "2024-03-25",
  });
  await record(desk, "buy", "10", "100", { date: "2024-03-25" });
  expect(await status(desk, {})).toMatchObject({
    equity: "950",
    positions: [{ baseCost: "850", baseValue: "950", currencyGain: "100" }],
  });
  await record(desk, "sell", "10", "110");
  expect(await status(desk, {})).toMatchObject({ realizedGain: "195", realizedCurrencyGain: "100" });
});

test("a missing price or rate is null with a warning, stops buying, and can be recorded", async () => {
  const { desk } = await manual({ market: { B: flat(10) } });
  const booked = await recordOpening(desk, { symbol: "BHP.AX", quantity: "10", price: "40" });
  expect(booked.warnings[0]).toMatch(/no AUDUSD=X rate/);
  const blind = await status(desk, {});
  expect(blind).toMatchObject({
    equity: null,
    positions: [{ price: null, value: null, weight: null, baseCost: null }],
  });
  expect(blind.warnings.join()).toMatch(/BHP.AX has no price.*no rate from AUD to USD/);
  expect((await propose(desk, { side: "buy", symbol: "B", quantity: 1, stop: "9.5" })).risk.findings).toMatchObject([
    { code: "NO_PRICE" },
  ]);
  await recordPrice(desk, { symbol: "BHP.AX", price: "45" });
  await recordPrice(desk, { symbol: "AUDUSD=X", price: "0.6" });
  expect((await status(desk, {})).equity).toBe("10270");
});

test("returns are shown together: time-weighted +4.5%, XIRR −7.4% and a loss of 455", async () => {
  const { desk } = await manual({ cash: "0", day: "2026-01-01" });
  await deposit(desk, { amount: "1000", date: "2025-01-01" });
  await record(desk, "buy", "10", "100", { date: "2025-01-01" });
  await recordPrice(desk, { symbol: "ACME", price: "110", date: "2025-07-02" });
  await deposit(desk, { amount: "10000", date: "2025-07-02" });
  await record(desk, "buy", "90.909090909", "110", { date: "2025-07-02" });
  await recordPrice(desk, { symbol: "ACME", price: "104.5" });
  expect(await performance(desk, {})).toMatchObject({
    twr: expect.closeTo(0.045, 6),
    xirr: expect.closeTo(-0.074, 3),
    profit: "-455",
    maxDrawdown: expect.closeTo(-0.05, 6),
  });
});

test("a large deposit invested the same day does not distort a small account, and the benchmark gets the same flows", async () => {
  const { desk } = await manual({ cash: "0", market: { ACME: flat(99), SPY: barsOf([50, 50, 50, 100, 110]) } });
  await deposit(desk, { amount: "100", date: "2024-03-25" });
  await deposit(desk, { amount: "99900", date: "2024-03-27" });
  await record(desk, "buy", "1000", "100", { date: "2024-03-27" });
  expect(await performance(desk, {})).toMatchObject({
    twr: expect.closeTo(-0.01, 9),
    benchmark: { equity: "110110", profit: "10110" },
  });
});

test.each([
  ["fifo", "600", "1500"],
  ["highest", "100", "1000"],
  ["average", "350", "1250"],
])("by %s lots the gain is %s, and the ticket shows it before approval", async (method, gain, costBasis) => {
  const { desk } = await manual({ market: { ACME: flat(160) }, settings: { lots: method } });
  await record(desk, "buy", "10", "100", { date: "2023-04-03" });
  await record(desk, "buy", "10", "150", { date: "2023-05-01" });
  const { ticket } = await trade(desk, "sell", "ACME", "10");
  expect(ticket.sale).toMatchObject({ method, gain, lots: [{ daysToLongTerm: method === "highest" ? 35 : 7 }] });
  expect((await orders(desk, {})).orders).toMatchObject([{ state: "working" }]);
  await record(desk, "sell", "10", "160", { ticket: ticket.id });
  expect((await orders(desk, {})).orders).toMatchObject([{ state: "filled", fillPrice: "160" }]);
  expect(await status(desk, {})).toMatchObject({ realizedGain: gain, positions: [{ costBasis }] });
});

test("overselling and overdrawing are refused, on any date and through a reversal, and change nothing", async () => {
  const { desk } = await manual({ cash: "1000" });
  const { entry } = await record(desk, "buy", "5", "100", { date: "2024-03-01" });
  await record(desk, "sell", "4", "100", { date: "2024-03-20" });
  const before = await desk.store.read("journal.jsonl");
  for (const [refusal, code] of [
    [() => record(desk, "sell", "2", "100"), "OVERSELL"],
    [() => record(desk, "sell", "2", "100", { date: "2024-03-10" }), "OVERSELL"],
    [() => reverse(desk, { seq: entry.seq }), "OVERSELL"],
    [() => withdraw(desk, { amount: "900.01" }), "OVERDRAWN"],
    [() => withdraw(desk, { amount: "1", currency: "EUR" }), "OVERDRAWN"],
    [() => record(desk, "buy", "9", "100", { fee: "0.01" }), "OVERDRAWN"],
    [() => recordSplit(desk, { symbol: "B", ratio: "2:1" }), "NOT_HELD"],
    [() => deposit(desk, { amount: "1", date: "2024-03-29" }), "BAD_INPUT"],
    [() => deposit(desk, { amount: "0.001" }), "BAD_INPUT"],
  ]) {
    await expect(refusal()).rejects.toMatchObject({ code });
  }
  expect(await desk.store.read("journal.jsonl")).toBe(before);
});

test("income, withholding and fees move cash, and a reversal undoes one once", async () => {
  const { desk } = await manual({ cash: "0" });
  await recordIncome(desk, { kind: "dividend", symbol: "ACME", amount: "24", withholding: "3.60" });
  await recordIncome(desk, { kind: "interest", amount: "0.10" });
  const { entry, cash } = await recordFee(desk, { amount: "7.50" });
  expect(cash.USD).toBe("13");
  expect((await reverse(desk, { seq: entry.seq })).cash.USD).toBe("20.5");
  await expect(reverse(desk, { seq: entry.seq })).rejects.toThrow("reversed already");
  expect((await history(desk, {})).total).toBe(2);
});

test("a yuan desk with an Australian fund and gold in grams has a right status, and a run tops up a target", async () => {
  const ending = (seed, close) => {
    const bars = randomBars({ seed, volatility: 0.005, drift: 0.0004 });
    const scale = close / bars.close.at(-1);
    for (const name of ["open", "high", "low", "close"]) bars[name] = bars[name].map((price) => price * scale);
    return bars;
  };
  const market = {
    "NDQ.AX": ending(1, 40),
    "GC=F": ending(2, 2177.245),
    "USDCNY=X": flat(7.2, 600),
    "AUDUSD=X": flat(0.65, 600),
    TSLA: flat(170),
  };
  const settings = {
    "assets.GOLD": "{ proxy: GC=F, unit: g, currency: CNY, premium: 1%, sellFee: 0.4%, step: 0.01, broker: ICBC }",
    "assets.TSLA.watchOnly": "true",
  };
  const { desk } = await manual({ currency: "CNY", cash: "100000", market, settings });
  const targets = "targets: [{ symbol: NDQ.AX, weight: 50%, maxOrder: 10000 }, { symbol: GOLD, weight: 5% }]";
  await desk.store.replace("rules.md", (await desk.store.read("rules.md")).replace("targets: []", targets));
  await recordOpening(desk, { symbol: "NDQ.AX", quantity: "100", price: "35", rate: "4.5" });
  await recordOpening(desk, { symbol: "GOLD", quantity: "20", price: "480" });
  await recordOpening(desk, { symbol: "TSLA", quantity: "3", price: "200" });

  // A gram is 2177.245 / 31.1035 = 70 USD, or 509.04 CNY with the premium. An Australian dollar is 4.68 CNY.
  expect(await status(desk, {})).toMatchObject({
    equity: "128900.8",
    positions: [
      { symbol: "GOLD", price: "509.04", value: "10180.8", valueAfterFee: "10140.08", broker: "ICBC" },
      { symbol: "NDQ.AX", value: "4000", baseValue: "18720", baseCost: "15750", currencyGain: "630" },
      { symbol: "TSLA", watchOnly: true, weight: null },
    ],
    targets: [{ symbol: "NDQ.AX", drift: expect.closeTo(18720 / 128900.8 - 0.5, 9) }, { symbol: "GOLD" }],
    warnings: [],
  });
  await desk.store.replace("watchlist.md", "");
  const asked = vi.spyOn(desk.research, "company");
  const ticket = (await runCommittee(desk, {})).tickets.find(({ side }) => side === "buy");
  expect(ticket).toMatchObject({
    symbol: "NDQ.AX",
    strategy: "core-accumulation",
    stop: null,
    currency: "AUD",
    exchange: { currency: "CNY", rate: "4.68" },
  });
  expect(Number(ticket.exchange.amount)).toBeLessThanOrEqual(10000);
  // GOLD is also a company's symbol, whose news and accounts say nothing of the metal.
  expect(asked.mock.calls.map(([symbol]) => symbol).sort()).toEqual(["GC=F", "NDQ.AX"]);
});

test("a price far from the market's is booked with a warning, and a reversal says what it undid", async () => {
  const market = { ACME: flat(50), GOLD: flat(33), "USDCNY=X": flat(7) };
  const { desk } = await manual({ currency: "CNY", cash: "100000", market });
  const opening = async (symbol, price, more) =>
    (await recordOpening(desk, { symbol, quantity: "10", price, ...more })).warnings.join();
  expect(await opening("ACME", "20", { rate: "6.5" })).toBe("");
  expect(await opening("ACME", "20")).toContain("--acquired DATE or --rate");
  expect(await opening("GOLD", "1000", { currency: "CNY" })).toMatch(/was 33\.00 USD, far from yours.*"assets"/);
  await expect(record(desk, "buy", "1", "50")).rejects.toThrow("book that change of currency first");
  expect((await record(desk, "sell", "1", "55")).warnings).toEqual([]);
  const { entry, warnings } = await record(desk, "sell", "1", "5500");
  expect(warnings).toEqual([expect.stringContaining(`"countersign record reversal ${entry.seq}"`)]);
  expect((await reverse(desk, { seq: entry.seq })).summary).toContain(": Sold 1 ACME at 5,500.00 USD");
});

test("a benchmark whose prices have ended says so", async () => {
  const { desk, clock } = await manual({ market: { SPY: flat(50) } });
  expect((await performance(desk, {})).warnings).toEqual([]);
  clock.set("2024-04-15");
  expect((await performance(desk, {})).warnings).toEqual([expect.stringContaining("SPY end on 2024-03-28")]);
});
