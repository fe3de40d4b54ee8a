import fc from "fast-check";
import { expect, test } from "vitest";
import { rulesAnalysts } from "../src/adapters/analysts/rules/rules-analysts.ts";
import { backtest } from "../src/desk/backtests/backtest.ts";
import { sync } from "../src/desk/orders/orders.ts";
import { loadStrategies } from "../src/desk/runs/load-strategies.ts";
import { runCommittee } from "../src/desk/runs/run-committee.ts";
import { loadRules } from "../src/desk/setup/load-rules.ts";
import { runBacktest } from "../src/domain/backtest/backtest.ts";
import { marketDay } from "../src/domain/market/calendar.ts";
import { dayOf } from "../src/domain/time.ts";
import { deposit, status } from "../src/index.ts";
import { randomBars } from "./support/bars.ts";
import { testDesk, yes } from "./support/desk.ts";

// The stop is a level, since a percent would hang from the desk's limit price and the backtest's fill.
const SWING = `---
enter: close < close[1] and close > sma(10) * 0.97
exit: close > highest(high, 5)[1]
stop: close * 0.975
maxDays: 6
size: { risk: 0.3% }
---`;

const BREAK = `---
enter: close > highest(close, 6)[1]
exit: close < lowest(close, 4)[1]
stop: close * 0.96
size: { risk: 0.5% }
---`;

const SYMBOLS = ["FFF", "AAA", "DDD", "BBB", "EEE", "CCC"];

const marketOf = (seed) =>
  Object.fromEntries(
    SYMBOLS.map((symbol, at) => [
      symbol,
      randomBars({ seed: 10 * seed + at, count: 210, gaps: false, volatility: 0.012 }),
    ]),
  );

/** Buys whatever a strategy offers, so that only the strategy and the rulebook decide. */
const eager = {
  async answer(question) {
    const { reply } = await rulesAnalysts.answer(question);
    if (question.task.role === "risk-manager")
      return { reply: { ...reply, decision: "APPROVE", quantity: null, stop: null } };
    if (question.task.role === "technical") return { reply: { ...reply, signal: 0, strength: 5 } };
    if (question.task.role !== "cio") return { reply };
    const strategy = question.task.brief.strategies[0]?.name ?? null;
    return { reply: { ...reply, verdict: strategy ? "BUY" : "HOLD", confidence: 0.6, strategy } };
  },
};

async function deskOver(market, day) {
  const made = await testDesk({
    market,
    day,
    settings: { "broker.slippageBps": "0" },
    ports: { analysts: async () => eager },
  });
  const { store } = made.desk;
  for (const file of await store.list("strategies")) await store.remove(`strategies/${file}`);
  await store.replace("strategies/swing.md", SWING);
  await store.replace("strategies/break.md", BREAK);
  await store.replace("watchlist.md", SYMBOLS.join("\n"));
  const rules = await store.read("rules.md");
  await store.replace(
    "rules.md",
    rules
      .replace(/maxPositions: \d+/, "maxPositions: 3")
      .replace(/maxDailyOrders: \d+/, "maxDailyOrders: 2")
      .replace("perTrade: 15%", "perTrade: 10%"),
  );
  return made;
}

test.each([1, 2])("a backtest and a paper desk agree on signals, vetoes and exits (seed %i)", async (seed) => {
  const market = marketOf(seed);
  const days = Array.from(market.AAA.days.subarray(150), dayOf);
  const { desk, clock } = await deskOver(market, days[0]);

  const live = [];
  for (const day of days.slice(0, -1)) {
    clock.set(day);
    const { candidates, tickets } = await runCommittee(desk, { rounds: 1, top: 100 });
    for (const { symbol, findings } of candidates)
      for (const { code, outcome } of findings) if (outcome === "veto") live.push(`${day} ${symbol} ${code}`);
    // Buys first, since a backtest's sale makes room only from the next day.
    for (const side of ["buy", "sell"])
      for (const ticket of tickets.filter((each) => each.side === side)) await yes(desk, ticket);
  }
  await sync(desk, {});
  for (const { type, effectiveAt, symbol, side, price } of await desk.journal.entries()) {
    if (type === "trade") live.push(`${marketDay(effectiveAt)} ${symbol} ${side} ${Number(price).toFixed(0)}`);
  }

  clock.set(days.at(-1));
  const strategies = await loadStrategies(desk);
  const histories = await Promise.all(SYMBOLS.map((symbol) => desk.prices.history(symbol, clock.now())));
  const terms = { cash: "100000", slippageBps: 0, commission: "0", ...(await loadRules(desk)) };
  const { trades, vetoes, adjustments } = runBacktest({ ...terms, strategies, histories, from: days[0] }).result;
  // The desk trades at the close that gives the signal, and the backtest at the next open, which is the same price.
  const eve = (day) => days[days.indexOf(day) - 1];
  const tested = [
    ...vetoes.flatMap(({ date, symbol, codes }) => codes.map((code) => `${date} ${symbol} ${code}`)),
    ...trades.map(
      ({ symbol, entryDate, entryPrice }) => `${eve(entryDate)} ${symbol} buy ${Number(entryPrice).toFixed(0)}`,
    ),
    ...trades.flatMap(({ symbol, exitDate, exitPrice, reason }) =>
      exitDate ? `${reason === "stop" ? exitDate : eve(exitDate)} ${symbol} sell ${Number(exitPrice).toFixed(0)}` : [],
    ),
  ];
  expect(live.sort()).toEqual(tested.filter((event) => event < days.at(-1)).sort());
  expect(trades.map(({ reason }) => reason)).toEqual(expect.arrayContaining(["exit", "stop", "time"]));
  expect(new Set(trades.map((trade) => trade.strategy))).toEqual(new Set(["break", "swing"]));
  expect(new Set(vetoes.flatMap(({ codes }) => codes))).toEqual(
    new Set(["COOLDOWN", "MAX_POSITIONS", "MAX_DAILY_ORDERS"]),
  );
  expect(adjustments.shrunk).toBeGreaterThan(0);
});

test("the order of the symbols changes no backtest and no run", async () => {
  const shuffled = fc.shuffledSubarray(SYMBOLS, { minLength: SYMBOLS.length });
  const property = fc.asyncProperty(fc.integer({ min: 1, max: 99 }), shuffled, async (seed, order) => {
    const market = marketOf(seed);
    async function resultsOf(symbols) {
      const { desk } = await deskOver(market, dayOf(market.AAA.days.at(-1)));
      const { candidates, tickets } = await runCommittee(desk, { symbols, rounds: 1, top: 1 });
      return [
        await backtest(desk, { strategy: "swing", symbols }),
        candidates.map(({ order, ...heard }) => heard),
        tickets.map(({ symbol, quantity }) => [symbol, quantity]),
      ];
    }
    expect(await resultsOf(order)).toEqual(await resultsOf(SYMBOLS));
  });
  await fc.assert(property, { seed: 3, numRuns: 6 });
});

test.each([
  ["banded", "hold: { AAA: 60%, BBB: 40% }\nrebalance: quarter\nband: 3%"],
  [
    "rotating",
    "hold: [AAA, BBB]\ntop: 1\nrank: monthly(change(total, 3))\nwhile: monthly(total > sma(total, 4))\notherwise: CCC\nrebalance: month",
  ],
])(
  "a paper desk that approves every %s basket for three years, with deposits, agrees with its backtest",
  async (plan, rule) => {
    const market = Object.fromEntries(
      ["AAA", "BBB", "CCC"].map((symbol, at) => {
        const bars = randomBars({ seed: 20 + at, count: 880, gaps: false, volatility: 0.008 });
        const paid = Array.from(bars.days, dayOf).filter((day) => new RegExp(`-(03|06|09|12)-1${at}`).test(day));
        return [symbol, { bars, dividends: paid.map((day) => ({ day, amount: "0.9" })) }];
      }),
    );
    const days = Array.from(market.AAA.bars.days.subarray(120), dayOf);
    const files = { [`strategies/${plan}.md`]: `---\n${rule}\n---\n` };
    const { desk, clock } = await testDesk({ market, day: days[0], plan, files });
    const { desk: later } = await testDesk({ market, plan, files });
    const tested = await backtest(later, { from: days[0], deposit: "500/month" });
    const baskets = [];
    for (const [at, day] of days.entries()) {
      const isEnd = !days[at + 1]?.startsWith(day.slice(0, 7));
      // A run on each of the other days would take a minute.
      if (!isEnd && !tested.baskets.some(({ date }) => date === days[at + 1])) continue;
      clock.set(day);
      if (isEnd) await deposit(desk, { amount: "500" });
      if (at === days.length - 1) break;
      const { tickets } = await runCommittee(desk, { rounds: 1 });
      if (tickets.length === 0) continue;
      await yes(desk, { id: tickets[0].basket });
      baskets.push([days[at + 1], ...tickets.map(({ side, symbol }) => `${side} ${symbol}`)]);
    }
    await sync(desk, {});
    const { equity } = await status(desk, {});
    expect(
      tested.baskets.map(({ date, orders }) => [date, ...orders.map(({ side, symbol }) => `${side} ${symbol}`)]),
    ).toEqual(baskets);
    expect(baskets.flat().filter((order) => order.startsWith("sell")).length).toBeGreaterThan(1);
    expect(tested.paidIn).toBe("118500");
    expect(Math.abs(tested.finalEquity / equity - 1)).toBeLessThan(0.0001);
  },
);
