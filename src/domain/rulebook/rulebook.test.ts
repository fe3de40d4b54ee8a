import fc from "fast-check";
import { expect, test } from "vitest";
import { dec, sum } from "../money/decimal.ts";
import { DEFAULT_CAPS } from "../settings/rules.ts";
import { checkOrder, withinCaps } from "./rulebook.ts";

const held = (symbol, quantity, value, more = {}) => ({
  symbol,
  quantity,
  value,
  averageCost: "50",
  stale: false,
  ...more,
});
const working = (symbol, side, quantity, value, more = {}) => ({
  symbol,
  side,
  quantity,
  value,
  protective: false,
  inDoubt: false,
  ...more,
});

const caseOf = ({ order = {}, account = {}, quote = {}, rules = {} } = {}) => ({
  order: {
    symbol: "ACME",
    side: "buy",
    quantity: "10",
    limit: null,
    stop: "95",
    step: "1",
    strategy: "dip",
    byOwner: false,
    ladder: null,
    rung: 0,
    accountId: "a",
    ...order,
  },
  account: {
    id: "a",
    broker: "paper",
    currency: "USD",
    day: "2024-03-28",
    equity: "10000",
    cash: "10000",
    buyingPower: null,
    dayGain: "0",
    dayStartEquity: "10000",
    holdings: [],
    working: [],
    ordersToday: 0,
    lastStopOut: {},
    halted: null,
    lossHalted: false,
    inconsistencies: [],
    ...account,
  },
  quote: quote && { price: "100", ask: null, rate: "1", stale: false, ...quote },
  rules: { caps: DEFAULT_CAPS, targets: [], problem: null, ...rules },
});

const six = ["A", "B", "C", "D", "E", "F"].map((symbol) => held(symbol, "1", "100"));
const ladder = {
  stop: "81",
  rungs: [
    { price: "100", quantity: "7" },
    { price: "89", quantity: "5" },
  ],
};
const target = { rules: { targets: [{ symbol: "ACME", weight: "0.4" }] } };

test.each([
  ["exactly the per-trade cap", { order: { quantity: "15" } }],
  ["a stop exactly 8% down", { order: { stop: "92" } }],
  ["a limit exactly 5% up", { order: { limit: "105", stop: "100" } }],
  ["a loss of exactly 5%", { account: { dayGain: "-500" } }],
  ["a stop-out six sessions ago", { account: { lastStopOut: { ACME: "2024-03-20" } } }],
  ["an addition to one of six positions", { order: { symbol: "A" }, account: { holdings: six } }],
  ["the owner's buy with no strategy", { order: { strategy: null, byOwner: true } }],
  ["a ladder's deep stop", { order: { ladder, stop: "81", quantity: "7" } }],
  [
    "a ladder's second rung, below the average cost",
    {
      order: { ladder, rung: 1, stop: "81", quantity: "5" },
      quote: { price: "88" },
      account: { holdings: [held("ACME", "7", "616", { averageCost: "100" })] },
    },
  ],
  [
    "a target asset with no stop, at a loss, over 25%, as a seventh position",
    {
      ...target,
      order: { stop: null },
      account: { holdings: [...six, held("ACME", "30", "3000", { averageCost: "120" })] },
    },
  ],
  [
    "another holding's stale price on a manual desk",
    { account: { broker: "manual", holdings: [held("A", "1", "100", { stale: true })] } },
  ],
])("%s passes", (_, given) => {
  expect(checkOrder(caseOf(given)).decision).toBe("APPROVE");
});

test.each([
  ["PER_TRADE_CAP", { order: { quantity: "16" } }, { quantity: "15" }],
  ["PER_TRADE_CAP", { order: { quantity: "15", limit: "104", stop: "99" } }, { quantity: "14" }],
  ["PER_TRADE_CAP", { order: { quantity: "15" }, quote: { ask: "100.01" } }, { quantity: "14" }],
  ["PER_TRADE_CAP", { quote: { rate: "2" } }, { quantity: "7" }],
  [
    "PER_TRADE_CAP",
    { order: { stop: null, step: "0.01" }, rules: { targets: [{ symbol: "ACME", weight: "0.4", maxOrder: "255" }] } },
    { quantity: "2.55" },
  ],
  [
    "CONCENTRATION",
    { account: { holdings: [held("ACME", "12", "1200")], working: [working("ACME", "buy", "8", "800")] } },
    { quantity: "5" },
  ],
  ["CASH_BUFFER", { account: { cash: "2000", working: [working("B", "buy", "7", "700")] } }, { quantity: "3" }],
  ["CASH_BUFFER", { account: { buyingPower: "450" } }, { quantity: "4" }],
  ["QUANTITY_STEP", { order: { quantity: "2.5", step: "0.0001" } }, { quantity: "2" }],
  ["STOP_TOO_DEEP", { order: { stop: "80" } }, { stop: "92", quantity: "10" }],
])("%s changes the order: %j", (code, given, changed) => {
  expect(checkOrder(caseOf(given))).toMatchObject({
    decision: "APPROVE_WITH_CHANGES",
    findings: [{ code }],
    ...changed,
  });
});

test.each([
  ["PER_TRADE_CAP", { order: { stop: "1900" }, quote: { price: "2000" } }],
  ["MISSING_STOP", { order: { stop: null } }],
  ["MISSING_STOP", { order: { stop: "100" } }],
  ["MAX_POSITIONS", { account: { holdings: six.slice(1), working: [working("Z", "buy", "1", "10")] } }],
  ["MAX_DAILY_ORDERS", { account: { ordersToday: 4 } }],
  ["DAILY_LOSS_HALT", { account: { dayGain: "-500.01" } }],
  ["DAILY_LOSS_HALT", { account: { lossHalted: true } }],
  ["AVERAGING_DOWN", { account: { holdings: [held("ACME", "1", "100", { averageCost: "100.01" })] } }],
  ["COOLDOWN", { account: { lastStopOut: { ACME: "2024-03-21" } } }],
  ["PRICE_BAND", { order: { limit: "105.01", stop: "100" } }],
  ["LADDER_RISK", { order: { ladder: { ...ladder, stop: "70" }, stop: "70", quantity: "7" } }],
  ["LADDER_RISK", { order: { ladder, rung: 1, stop: "81", quantity: "5" }, quote: { price: "90" } }],
  ["NO_PRICE", { quote: null }],
  ["NO_PRICE", { account: { equity: null, holdings: [held("A", "1", null)] } }],
  ["NO_PRICE", { account: { dayGain: null } }],
  ["STALE_PRICE", { quote: { stale: true } }],
  ["STALE_PRICE", { account: { holdings: [held("A", "1", "100", { stale: true })] } }],
  ["NO_STRATEGY", { order: { strategy: null } }],
  ["UNFUNDED", { account: { equity: "0", cash: "0" } }],
  ["HALTED", { account: { halted: "on holiday" } }],
  ["ORDER_IN_DOUBT", { account: { working: [working("ACME", "buy", "1", "100", { inDoubt: true })] } }],
  ["WRONG_ACCOUNT", { order: { accountId: "b" } }],
  ["INCONSISTENT_DATA", { account: { inconsistencies: ["The books differ."] } }],
  ["RULES_INVALID", { rules: { caps: null, problem: "caps.perTrade is blank" } }],
  [
    "OVERSELL",
    {
      order: { side: "sell" },
      account: {
        holdings: [held("ACME", "12", "1200")],
        working: [working("ACME", "sell", "3", null, { inDoubt: true })],
      },
    },
  ],
])("%s vetoes: %j", (code, given) => {
  const { decision, findings } = checkOrder(caseOf(given));
  expect(decision).toBe("VETO");
  expect(findings.filter(({ outcome }) => outcome === "veto").map((finding) => finding.code)).toContain(code);
});

test("a run sizes to 98% of the binding cap, and a size of zero names it", () => {
  expect(withinCaps(caseOf({ order: { quantity: "99" } }))).toMatchObject({
    quantity: "14",
    binding: { code: "PER_TRADE_CAP" },
  });
  expect(withinCaps(caseOf({ account: { cash: "1050" } }))).toMatchObject({
    quantity: "0",
    binding: { code: "CASH_BUFFER" },
  });
  expect(withinCaps(caseOf())).toEqual({ quantity: "10", binding: null });
});

const cents = (most) => fc.integer({ min: 1, max: most * 100 }).map((count) => dec(count).dividedBy(100).toString());
const symbols = fc.constantFrom("ACME", "A", "B", "C", "D", "E", "F", "G");
const anyCase = fc
  .record({
    cash: cents(90_000),
    price: cents(400),
    quantity: fc.integer({ min: 1, max: 400 }).map(String),
    limit: fc.option(fc.integer({ min: 90, max: 108 })),
    stop: fc.integer({ min: 80, max: 101 }),
    rate: fc.constantFrom("1", "0.6543", "7.21"),
    holdings: fc.uniqueArray(fc.tuple(symbols, cents(9000), cents(300)), {
      selector: ([symbol]) => symbol,
      maxLength: 7,
    }),
    buys: fc.array(fc.tuple(symbols, cents(5000)), { maxLength: 2 }),
    ordersToday: fc.nat(5),
    dayGain: fc.integer({ min: -3000, max: 3000 }).map(String),
  })
  .map(({ cash, price, quantity, limit, stop, rate, holdings, buys, ...account }) => {
    const percentOfPrice = (share) => dec(price).times(share).dividedBy(100).toDecimalPlaces(2, 2).toString();
    const equity = sum([cash, ...holdings.map(([, value]) => value)]).toString();
    return caseOf({
      order: { quantity, limit: limit && percentOfPrice(limit), stop: percentOfPrice(stop) },
      quote: { price, rate },
      account: {
        ...account,
        cash,
        equity,
        dayStartEquity: equity,
        holdings: holdings.map(([symbol, value, averageCost]) => held(symbol, "400", value, { averageCost })),
        working: buys.map(([symbol, value]) => working(symbol, "buy", "1", value)),
      },
    });
  });

test("no buy that passes breaks any cap", () => {
  let passed = 0;
  const property = fc.property(anyCase, (given) => {
    const { decision, quantity, stop } = checkOrder(given);
    if (decision === "VETO") return;
    passed++;
    const { order, account, quote } = given;
    const entry = dec(order.limit ?? quote.price);
    const [cost, equity] = [entry.times(quantity).times(quote.rate), dec(account.equity)];
    const all = [...account.holdings, ...account.working];
    const valueIn = (items) => sum(items.map(({ value }) => value));
    const own = account.holdings.find(({ symbol }) => symbol === "ACME");
    const names = new Set(all.map(({ symbol }) => symbol));
    expect({
      perTrade: cost.lte(equity.times("0.15")),
      concentration: cost.plus(valueIn(all.filter(({ symbol }) => symbol === "ACME"))).lte(equity.times("0.25")),
      cashBuffer: dec(account.cash).minus(cost).minus(valueIn(account.working)).gte(equity.times("0.1")),
      stop: entry.gt(stop) && entry.times("0.92").lte(stop),
      positions: names.has("ACME") || names.size < 6,
      orders: account.ordersToday < 4,
      loss: equity.times("-0.05").lte(account.dayGain),
      averaging: !own || dec(quote.price).gte(own.averageCost),
      band: entry.lte(dec(quote.price).times("1.05")),
      size: dec(quantity).gt(0) && dec(quantity).lte(order.quantity),
      again: checkOrder({ ...given, order: { ...order, quantity, stop } }).decision === "APPROVE",
    }).toSatisfy((kept) => Object.values(kept).every(Boolean));
  });
  fc.assert(property, { seed: 2, numRuns: 3000 });
  expect(passed).toBeGreaterThan(500);
});

test("no cap, halt or missing figure blocks a sell", () => {
  const troubles = fc.subarray([
    { halted: "yes" },
    { lossHalted: true },
    { equity: null, cash: null },
    { inconsistencies: ["x"] },
    { ordersToday: 99 },
    { lastStopOut: { ACME: "2024-03-28" } },
    { working: [working("ACME", "sell", "400", null, { protective: true })] },
  ]);
  const property = fc.property(anyCase, troubles, fc.boolean(), (given, trouble, blind) => {
    const account = Object.assign(
      { ...given.account, holdings: [held("ACME", "400", null, { stale: true })] },
      ...trouble,
    );
    const sell = { ...given, account, order: { ...given.order, side: "sell", strategy: null } };
    const ruling = checkOrder(
      blind ? { ...sell, quote: null, rules: { caps: null, targets: [], problem: "blank" } } : sell,
    );
    expect(ruling).toMatchObject({ decision: "APPROVE", quantity: given.order.quantity });
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});
