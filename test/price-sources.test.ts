import { expect, test } from "vitest";
import { sourcedPrices } from "../src/adapters/prices/sourced-prices.ts";
import { status } from "../src/desk/account/status.ts";
import { sync } from "../src/desk/orders/orders.ts";
import { propose } from "../src/desk/orders/propose.ts";
import { sliceBars } from "../src/domain/market/bars.ts";
import { marketDay } from "../src/domain/market/calendar.ts";
import { barsOf, randomBars } from "./support/bars.ts";
import { cli, tempDir } from "./support/cli.ts";
import { testDesk, yes } from "./support/desk.ts";
import { answering, clockAt, serveSources } from "./support/price-sources.ts";

const end = marketDay(new Date().toISOString());
const market = () =>
  Object.fromEntries(
    Object.entries({
      ACME: 100,
      AAPL: 200,
      SPY: 500,
      "600519.SS": 1400,
      "CNYUSD=X": 0.14,
      "EURUSD=X": 1.1,
      "^VIX": 15,
      "^TNX": 4,
    }).map(([symbol, price], seed) => [symbol, randomBars({ seed, price, volatility: 0.002, count: 300, end })]),
  );

test.each([
  ["429", answering(429, "Too Many Requests"), "limiting requests", 3],
  ["403", answering(403, "<html>Not in China</html>"), "mainland China", 1],
  ["nothing", () => {}, "did not answer in time", 1],
])("with Yahoo answering %s, status and run work and name their sources", async (_, fault, cause, requests) => {
  const { trouble, env, askedOf } = await serveSources(market());
  trouble.yahoo = fault;
  const cwd = tempDir();
  const run = (words) => cli(words.split(" "), { cwd, env });
  await run("init . --broker manual --cash 100000");
  expect((await run(`record buy ACME 10 100 --date ${end}`)).status).toBe(0);
  expect((await run(`record opening 600519.SS 10 1400 --date ${end}`)).status).toBe(0);

  const { json } = await run("status --json");
  expect(json.positions.map(({ source }) => source).sort()).toEqual(["Tencent", "Tiingo"]);
  expect([json.equity === null, json.warnings.join().includes(cause)]).toEqual([false, true]);
  expect(json.sources).toContainEqual({ source: "Frankfurter", symbols: ["CNYUSD=X"] });

  const ran = await run("run ACME --json");
  expect([ran.status, ran.json.status]).toEqual([0, "finished"]);
  expect(ran.json.sources.map(({ source }) => source).sort()).toEqual([
    "Cboe",
    "FRED",
    "Frankfurter",
    "Tencent",
    "Tiingo",
  ]);
  expect((await run("status")).stdout).toContain("Prices from Frankfurter, Tencent (600519.SS), Tiingo (ACME).");
  expect((await run("run ACME")).stdout).toMatch(/Prices from .*Tiingo/);
  // Every one of those processes kept to the first one's back-off.
  expect(askedOf("yahoo")).toHaveLength(requests);
});

test("doctor tries each source, and ends the back-off from one that works again", async () => {
  const { trouble, env } = await serveSources(market());
  Object.assign(trouble, { yahoo: answering(403), fred: answering(403) });
  const cwd = tempDir();
  const run = (words) => cli(words.split(" "), { cwd, env });
  await run("init .");
  await run("facts ACME");
  delete trouble.yahoo;
  const { checks } = (await run("doctor --json")).json;
  expect(Object.fromEntries(checks.map(({ name, status, detail }) => [name, `${status}: ${detail}`]))).toMatchObject({
    ...Object.fromEntries(
      ["yahoo", "tiingo", "tencent", "frankfurter", "cboe"].map((name) => [name, expect.stringMatching(/^ok/)]),
    ),
    fred: expect.stringMatching(/^warning: FRED answered 403/),
    prices: expect.stringMatching(/^ok.*by Yahoo/),
  });
});

test.each([
  ["yesterday's close from Tiingo", null],
  ["this morning's price from the cache", "2024-03-28T14:00Z"],
])("a paper order does not fill at %s", async (_, cachedAt) => {
  const bars = barsOf([100, 100, 100]);
  const { trouble, only } = await serveSources({ ACME: bars });
  only.tiingo = { ACME: sliceBars(bars, 0, 2) };
  if (cachedAt) await sourcedPrices().quote("ACME", clockAt(cachedAt));
  trouble.yahoo = answering(403);
  clockAt("2024-03-28T18:00Z");
  const now = () => new Date().toISOString();
  const clock = { now, wall: now, pinned: false, sleep: async () => {} };
  const { desk } = await testDesk({ ports: { clock, prices: sourcedPrices() } });
  const { ticket } = await propose(desk, { side: "buy", symbol: "ACME", quantity: "10", limit: "101", stop: "95" });
  await yes(desk, ticket);
  expect((await status(desk, {})).positions).toEqual([]);

  delete trouble.yahoo;
  only.yahoo = { ACME: barsOf([100, 100, 99]) };
  clockAt("2024-03-28T18:05Z");
  await sync(desk, {});
  expect(Math.round((await status(desk, {})).positions[0].averageCost)).toBe(99);
});
