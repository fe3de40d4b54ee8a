import { describe, expect, test } from "vitest";
import { barsOf, randomBars } from "../../../test/support/bars.ts";
import { testDesk, trade, yes } from "../../../test/support/desk.ts";
import { dataPath, noData } from "../../../test/support/shared-data.ts";
import { scaleBars, sliceBars } from "../../domain/market/bars.ts";
import { openPrices } from "../../open-desk.ts";
import { recordOpening } from "../books/holdings.ts";
import { propose } from "../orders/propose.ts";
import { protect } from "../orders/protect.ts";
import { risk } from "./risk.ts";

const near = (figure) => expect.closeTo(figure, 5);
const keyed = (rows, key, field) => Object.fromEntries(rows.map((row) => [row[key], row[field]]));

async function holding(held, options) {
  const { desk } = await testDesk({ broker: "manual", cash: "10000", ...options });
  for (const [symbol, quantity] of Object.entries(held))
    await recordOpening(desk, { symbol, quantity, price: "1", currency: "USD" });
  return desk;
}

/** Bars that end at 100. */
const at100 = (options) => {
  const bars = randomBars({ count: 300, ...options });
  return scaleBars(bars, () => 100 / bars.close.at(-1));
};
const SPY = at100({ seed: 1 });

describe.skipIf(noData)("on real bars, against empyrical 0.5.5 and numpy", () => {
  const real = async (currency, day) => {
    const options = { currency, cash: "25000", day, ports: { prices: openPrices(dataPath("bars")) } };
    return risk(await holding({ AAPL: 100, KO: 200, TLT: 150, TSLA: 40, GLD: 30 }, options), {});
  };

  test("in dollars", async () => {
    const result = await real("USD", "2024-12-20");
    expect(result).toMatchObject({
      beta: near(0.679684),
      volatility: near(0.14199),
      correlations: { AAPL: { TLT: near(0.110438), AAPL: 1 }, TSLA: { KO: near(-0.134508) } },
      scenarios: [
        { name: "2008", return: near(-0.288215), estimated: ["TSLA"] },
        { name: "2020", return: near(-0.197668), estimated: [] },
        { name: "2022", return: near(-0.186641), estimated: [] },
      ],
    });
    expect(keyed(result.holdings, "symbol", "riskShare")).toEqual({
      TSLA: near(0.665165),
      AAPL: near(0.275502),
      TLT: near(0.033712),
      GLD: near(0.01606),
      KO: near(0.00956),
    });
  });

  test("in yuan, where the dollar's moves count too", async () => {
    expect(await real("CNY", "2024-11-29")).toMatchObject({
      beta: near(0.860064),
      volatility: near(0.17665),
      scenarios: [{ return: near(-0.388221) }, { return: near(-0.226624) }, { return: near(-0.137138) }],
    });
  });
});

test("half in the benchmark is a beta of a half, and a replay with no prices is unknown", async () => {
  expect(await risk(await holding({ SPY: 100 }, { market: { SPY } }), {})).toMatchObject({
    beta: near(0.5),
    lossIfMarketFalls: "2000",
    days: 252,
    lossToStops: "0",
    withoutStop: "10000",
    scenarios: [{ return: null }, { return: null }, { return: null }],
  });
});

test("the day that a dividend is paid is no loss", async () => {
  const bars = barsOf([...Array(30).fill(100), 90]);
  const market = { SPY, ACME: { bars, dividends: [{ day: "2024-03-28", amount: "10" }] } };
  expect((await risk(await holding({ ACME: 100 }, { market }), {})).volatility).toEqual(near(0));
});

test("a young holding is marked, and is no calmer for being young", async () => {
  const market = { SPY, NEW: sliceBars(at100({ seed: 2, volatility: 0.04 }), 240, 300) };
  const { volatility, holdings, warnings } = await risk(await holding({ NEW: 100 }, { market }), {});
  expect(volatility / (holdings[0].volatility / 2)).toBeCloseTo(1, 1);
  expect([holdings[0].days, warnings]).toEqual([59, [expect.stringContaining("NEW are missing")]]);
});

test("what has no prices is never counted as riskless", async () => {
  const desk = await holding({ SPY: 100 }, { market: { SPY, BILL: SPY } });
  await recordOpening(desk, { symbol: "BILL", quantity: 50, price: 100, kind: "fund" });
  expect(await risk(desk, {})).toMatchObject({
    beta: null,
    volatility: null,
    unmeasured: ["BILL"],
    measured: { value: "20000", beta: near(0.5) },
  });
});

test("with no benchmark there is a volatility and no beta", async () => {
  const result = await risk(await holding({ ACME: 100 }, { market: { ACME: SPY } }), {});
  expect(result).toMatchObject({ beta: null, lossIfMarketFalls: null, volatility: expect.closeTo(0.125, 1) });
  expect(result.warnings).toEqual([expect.stringContaining("The benchmark, SPY")]);
});

test.each(["paper", "manual"])("on a %s desk the loss to stops is from today's price", async (broker) => {
  const { desk } = await testDesk({ broker, cash: "100000", market: { SPY, ACME: at100({ seed: 3 }) } });
  if (broker === "paper") await trade(desk, "buy", "ACME", 30, { stop: 94 });
  else {
    await recordOpening(desk, { symbol: "ACME", quantity: 30, price: 50 });
    const { ticket } = await protect(desk, { symbol: "ACME", stop: 94 });
    await yes(desk, ticket);
  }
  expect(await risk(desk, {})).toMatchObject({ lossToStops: "180", withoutStop: "0" });
});

test("sectors, currencies and companies are seen through a fund", async () => {
  const holdings = [
    { symbol: "ACME", weight: 0.1 },
    { symbol: "ROO.AX", weight: 0.2 },
  ];
  const known = {
    ACME: { company: { sector: "Technology" } },
    SPY: { composition: { sectors: { Technology: 0.3, Energy: 0.6 }, holdings } },
  };
  const ports = { research: { company: async (symbol) => known[symbol] } };
  const result = await risk(await holding({ SPY: 80, ACME: 20 }, { market: { SPY, ACME: SPY }, ports }), {});
  expect(keyed(result.sectors, "name", "value")).toEqual({ Energy: "4800", Technology: "4400", null: "800" });
  expect(keyed(result.currencies, "name", "weight")).toEqual({ USD: near(0.92), AUD: near(0.08) });
  expect(result.overlaps).toMatchObject([{ name: "ACME", value: "2800", through: ["ACME", "SPY"] }]);
});

test("each card says what its order does to beta and to the loss to stops, and the fill bears it out", async () => {
  const { desk } = await testDesk({
    cash: "100000",
    market: { SPY, ACME: SPY },
    settings: { "broker.slippageBps": "0" },
  });
  for (const [make, beta, loss] of [
    [() => propose(desk, { side: "buy", symbol: "ACME", quantity: 50, stop: 94 }), 0.05, "300"],
    [() => propose(desk, { side: "buy", symbol: "ACME", quantity: 20, stop: 95, limit: 101 }), 0.07, "370"],
    [() => protect(desk, { symbol: "ACME", stop: 98 }), 0.07, "140"],
    [() => propose(desk, { side: "sell", symbol: "ACME", quantity: 30 }), 0.04, "80"],
  ]) {
    const [before, { ticket }] = [await risk(desk, {}), await make()];
    expect(ticket.impact).toMatchObject({
      beta: { before: expect.closeTo(before.beta, 3), after: expect.closeTo(beta, 3) },
      lossToStops: { before: before.lossToStops, after: loss },
    });
    await yes(desk, ticket);
    expect((await risk(desk, {})).beta).toBeCloseTo(beta, 3);
  }
});
