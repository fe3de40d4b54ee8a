import fc from "fast-check";
import { expect, test } from "vitest";
import { barsOf, seeded } from "../../../test/support/bars.ts";
import { testDesk } from "../../../test/support/desk.ts";
import { advance, EMPTY_STATE } from "../../domain/desk-state.ts";
import { cashChanges } from "../../domain/ledger/cash-changes.ts";
import { effectiveEntries } from "../../domain/ledger/entries.ts";
import { dayOf } from "../../domain/time.ts";
import { status } from "../account/status.ts";
import {
  recordCashInLieu,
  recordMerger,
  recordReinvestment,
  recordRename,
  recordReturnOfCapital,
  recordSpinOff,
  recordSplit,
  recordStockDividend,
} from "./actions.ts";
import { recordSettlement } from "./amend.ts";
import { deposit, recordExchange, recordFee, recordIncome, withdraw } from "./cash.ts";
import { recordOpening, recordPrice, recordRemoval, recordTrade, recordTransfer } from "./holdings.ts";
import { performance } from "./performance.ts";
import { reverse } from "./reverse.ts";

const round = (value, places = 2) => Number(value.toFixed(places));
const currencyOf = (symbol) => (symbol.endsWith(".DE") ? "EUR" : "USD");
const USD_OR_EUR = ["USD", "EUR"];

/** A hand-kept desk in dollars, and a market whose closes the steps make up, one session at a time. */
async function worldOf(seed, length) {
  const days = Array.from(barsOf(Array(length + 2).fill(1)).days, dayOf);
  const market = {};
  const made = await testDesk({ broker: "manual", cash: "10000000", day: days[0], market });
  const world = {
    ...made,
    days,
    at: -1,
    market,
    random: seeded(seed),
    prices: { A: 50, B: 80, "C.DE": 30, SHORT: 20, "EURUSD=X": 1.1 },
    past: {},
    splits: {},
  };
  world.between = (least, most, places) => round(least + world.random() * (most - least), places);
  world.pick = (items) => items[Math.floor(world.random() * items.length)];
  world.named = (like) => `N${world.at}${like.endsWith(".DE") ? ".DE" : ""}`;
  world.publish = () => {
    for (const [symbol, price] of Object.entries(world.prices)) {
      world.past[symbol] = { ...world.past[symbol], [world.at]: price };
      const splits = world.splits[symbol] ?? [];
      const adjusted = Object.entries(world.past[symbol]).map(([at, close]) =>
        splits.reduce((left, { day, to, from }) => (day > days[at] ? (left * from) / to : left), close),
      );
      market[symbol] = { bars: barsOf(adjusted, { end: days[world.at] }), splits };
    }
  };
  world.nextDay = (moves) => {
    made.clock.set(days[++world.at]);
    for (const symbol of moves ? Object.keys(world.prices) : [])
      world.prices[symbol] = round(world.prices[symbol] * world.between(0.97, 1.03, 4), 4);
    world.publish();
  };
  world.nextDay(true);
  world.nextDay(true);
  await recordExchange(made.desk, { amount: 1_100_000, currency: "USD", toAmount: 1_000_000, toCurrency: "EUR" });
  for (const symbol of ["A", "C.DE"])
    await recordTrade(made.desk, { side: "buy", symbol, quantity: 101, price: world.prices[symbol] });
  return world;
}

/** Changes the day's closes, as an action does before the open. */
function reprice(world, prices) {
  Object.assign(world.prices, prices);
  world.publish();
}

function resplit(world, symbol, to, from) {
  world.splits[symbol] = [
    ...(world.splits[symbol] ?? []),
    { day: world.days[world.at], to: String(to), from: String(from) },
  ];
  reprice(world, { [symbol]: (world.prices[symbol] * from) / to });
}

/** Each is at fair prices: what the owner has afterwards is worth what they had. */
const ACTIONS = {
  split(world, { symbol }) {
    const [to, from] = world.pick([
      [2, 1],
      [1, 4],
      [5, 4],
    ]);
    resplit(world, symbol, to, from);
    return recordSplit(world.desk, { symbol, ratio: `${to}:${from}` });
  },
  stockDividend(world, { symbol, quantity }) {
    const more = round(quantity / 4, 6);
    resplit(world, symbol, quantity + more, quantity);
    return recordStockDividend(world.desk, { symbol, quantity: more });
  },
  spinOff(world, { symbol, price }) {
    const into = world.named(symbol);
    reprice(world, { [symbol]: price * 0.8, [into]: price * 0.4 });
    return recordSpinOff(world.desk, { symbol, into, ratio: "1:2", costShare: world.pick([undefined, "35%"]) });
  },
  merger(world, { symbol, quantity, price }) {
    const cash = world.pick([0, round((quantity * price) / 3)]);
    const into = world.pick([world.named(symbol), world.named(world.pick(["", ".DE"]))]);
    const rate = (name) => (currencyOf(name) === "EUR" ? world.prices["EURUSD=X"] : 1);
    reprice(world, { [into]: ((price - cash / quantity) * 2 * rate(symbol)) / rate(into) });
    return recordMerger(world.desk, { symbol, into, ratio: "1:2", cash });
  },
  buyout: (world, { symbol, quantity, price }) => recordMerger(world.desk, { symbol, cash: round(quantity * price) }),
  rename(world, { symbol }) {
    const into = world.named(symbol);
    [world.past[into], world.splits[into]] = [world.past[symbol], world.splits[symbol]];
    reprice(world, { [into]: world.prices[symbol] });
    return recordRename(world.desk, { symbol, into });
  },
  cashInLieu: (world, { symbol, price }) =>
    recordCashInLieu(world.desk, { symbol, quantity: "0.25", amount: round(price / 4) }),
  returnOfCapital(world, { symbol, quantity, price }) {
    const amount = round(quantity * price * world.pick([0.05, 0.45]));
    reprice(world, { [symbol]: price - amount / quantity });
    return recordReturnOfCapital(world.desk, { symbol, amount });
  },
  reinvestment(world, { symbol, quantity, price }) {
    const more = round(quantity / 50, 6);
    reprice(world, { [symbol]: (price * quantity) / (quantity + more) });
    return recordReinvestment(world.desk, { symbol, quantity: more, amount: round(more * world.prices[symbol]) });
  },
  transfer: (world, { symbol }) => recordTransfer(world.desk, { symbol, broker: "Other" }),
};

const cashTerms = (world) => ({ amount: world.between(1, 900), currency: world.pick(USD_OR_EUR) });
const trading = (world, side, symbol, more) =>
  recordTrade(world.desk, {
    side,
    symbol,
    quantity: world.between(1, 60, 3),
    price: round(world.prices[symbol] ?? world.between(90, 99), 4),
    fee: world.pick([0, 1.5]),
    ...more,
  });
const earlier = (world) => ({ date: world.days[world.pick([1, world.at - 1, world.at])] });

const OTHERS = {
  buy: (world) => trading(world, "buy", world.pick(["A", "B", "C.DE"])),
  sell: (world, { symbol, quantity }) =>
    trading(world, "sell", symbol, { quantity: round(quantity * world.between(0.1, 0.9), 4) }),
  short: (world) => trading(world, "sell", "SHORT", { short: true }),
  cover: (world) => trading(world, "buy", "SHORT"),
  bond: (world) => trading(world, "buy", "BOND", { kind: "bond", quantity: 5000, currency: "EUR" }),
  bondSale: (world) => trading(world, "sell", "BOND", { kind: "bond", quantity: 2000, currency: "EUR", short: true }),
  option: (world) =>
    trading(
      world,
      ...world.pick([
        ["sell", "PUT", { short: true, kind: "option", quantity: 2 }],
        ["buy", "PUT", { kind: "option", quantity: 1 }],
      ]),
    ),
  price: (world) => recordPrice(world.desk, { symbol: "BOND", price: world.between(90, 99), currency: "EUR" }),
  opening: (world) => recordOpening(world.desk, { symbol: "B", quantity: 7, price: round(world.prices.B, 4) }),
  removal: (world, { symbol }) => recordRemoval(world.desk, { symbol, quantity: "0.5" }),
  deposit: (world) => deposit(world.desk, { ...cashTerms(world), ...earlier(world) }),
  withdrawal: (world) => withdraw(world.desk, cashTerms(world)),
  dividend: (world, { symbol }) => recordIncome(world.desk, { kind: "dividend", symbol, amount: 40, withholding: 6 }),
  interest: (world) => recordIncome(world.desk, { kind: "interest", ...cashTerms(world), ...earlier(world) }),
  fee: (world) => recordFee(world.desk, cashTerms(world)),
  exchange: (world) => recordExchange(world.desk, { amount: 100, currency: "EUR", toAmount: 108, toCurrency: "USD" }),
  async unexplained(world) {
    const row = {
      type: "unexplained",
      source: "plain",
      text: "Adjustment",
      amount: String(world.between(-90, 90)),
      currency: "USD",
      rate: "1",
    };
    const { entries } = await world.desk.journal.transact(() => [row]);
    if (world.random() < 0.5) await recordSettlement(world.desk, { seq: entries[0].seq, as: "income" });
  },
  mistake: async (world, { symbol }) => reverse(world.desk, { seq: (await trading(world, "buy", symbol)).entry.seq }),
};

/** These change equity by what is no gain of the day. */
const NOT_OF_THE_DAY = new Set(["price", "opening", "removal", "deposit", "withdrawal", "interest", "unexplained"]);

const histories = fc.record({
  seed: fc.nat(),
  steps: fc.array(fc.constantFrom(...Object.keys({ ...ACTIONS, ...OTHERS })), { minLength: 12, maxLength: 22 }),
});

async function play({ seed, steps }, afterStep = async () => {}) {
  const world = await worldOf(seed, steps.length);
  const removed = [];
  for (const step of steps) {
    const before = await status(world.desk, {});
    world.nextDay(!(step in ACTIONS));
    const held = world.pick(before.positions.filter(({ instrument, quantity }) => !instrument && quantity > 1));
    if (!held) break;
    const { symbol } = held;
    const lots = (await world.desk.journal.read()).books.positions[symbol];
    const result = await { ...ACTIONS, ...OTHERS }[step](world, {
      symbol,
      quantity: Number(held.quantity),
      price: world.prices[symbol],
    });
    const after = await status(world.desk, {});
    if (step === "removal") {
      const cost = lots.baseCost - (await world.desk.journal.read()).books.positions[symbol].baseCost;
      removed.push(0.5 * world.prices[symbol] * (currencyOf(symbol) === "EUR" ? world.prices["EURUSD=X"] : 1) - cost);
    }
    await afterStep({ world, step, before, after, result });
  }
  return { ...world, gainRemoved: removed.reduce((all, gain) => all + gain, 0) };
}

const CENTS = 0.06;
const expectNear = (found, wanted, within = CENTS) =>
  expect(Math.abs(Number(found ?? Number.NaN) - Number(wanted ?? Number.NaN))).toBeLessThan(within);

test("an action at fair prices moves neither equity, money paid in nor the return, and each day's gain is equity's", async () => {
  const property = fc.asyncProperty(histories, async (history) => {
    let last = null;
    const { desk, days, at } = await play(history, async ({ world, step, before, after }) => {
      const returns = await performance(world.desk, {});
      if (!NOT_OF_THE_DAY.has(step)) expectNear(after.dayGain, after.equity - before.equity);
      // Yesterday's close, as the past is worked out, is what `status` said then.
      if (step !== "deposit" && step !== "interest") expectNear(returns.series.at(-2).equity, before.equity);
      if (last && step in ACTIONS) {
        expectNear(after.equity, before.equity);
        expect(returns.netDeposits).toBe(last.netDeposits);
        expectNear(returns.twr, last.twr, 1e-8);
      }
      last = returns;
    });
    const halfway = await performance(desk, { from: days[Math.floor(at / 2)] });
    expectNear(
      halfway.profit,
      halfway.years.reduce((all, { profit }) => all + Number(profit), 0),
    );
  });
  await fc.assert(property, { seed: 11, numRuns: 40, endOnFailure: true });
});

test("profit is realized and unrealized gains, and income less fees, with currency counted", async () => {
  const property = fc.asyncProperty(histories, async (history) => {
    const { desk, prices, gainRemoved } = await play(history);
    const entries = effectiveEntries(await desk.journal.entries());
    const sumOf = (amountOf) => entries.reduce((all, entry) => all + amountOf(entry), 0);
    const earned = ({ type, amount, withholding, rate }) =>
      ({ income: amount - withholding, reinvestment: amount - withholding, fee: -amount })[type] * rate || 0;
    // Euros came and went at each entry's rate, and what is left stands at today's.
    const onCash = sumOf((entry) =>
      cashChanges(entry).reduce(
        (all, [currency, change]) => all + change * ((currency === "EUR" ? prices["EURUSD=X"] : 1) - (entry.rate ?? 0)),
        0,
      ),
    );
    const [now, returns] = [await status(desk, {}), await performance(desk, {})];
    expectNear(
      returns.profit,
      Number(now.realizedGain) + Number(now.unrealizedGain) + gainRemoved + sumOf(earned) + onCash,
    );
    expectNear(returns.cashProfit, onCash + sumOf((entry) => (entry.symbol ? 0 : earned(entry))), 0.2);
    // Holdings that a correction could not reach were kept, not folded again.
    const { books } = await desk.journal.read();
    expect(JSON.parse(JSON.stringify({ ...books, unsettled: books.unsettled.length }))).toEqual(
      (({ books: whole }) => ({ ...whole, unsettled: whole.unsettled.length }))(
        advance(EMPTY_STATE, await desk.journal.entries(), null).state,
      ),
    );
  });
  await fc.assert(property, { seed: 12, numRuns: 40, endOnFailure: true });
});
