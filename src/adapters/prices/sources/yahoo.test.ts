import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { barsOf } from "../../../../test/support/bars.ts";
import { clockAt } from "../../../../test/support/price-sources.ts";
import { dataPath, noData } from "../../../../test/support/shared-data.ts";
import { chartOf, chartTime, serveCharts } from "../../../../test/support/yahoo-charts.ts";
import { asOfInstant } from "../../../domain/market/calendar.ts";
import { dayOf } from "../../../domain/time.ts";
import { userFolder } from "../../user-folders.ts";
import { sourcedPrices } from "../sourced-prices.ts";

const bars = barsOf([25, 26, 27], { start: "2024-03-26" });
const LATER = asOfInstant("2025-12-01");

describe.skipIf(noData)("recorded replies", () => {
  async function recorded(symbol, name, at = LATER) {
    await serveCharts({ [symbol]: JSON.parse(readFileSync(dataPath("wire", `yahoo-chart-${name}.json`), "utf8")) });
    return sourcedPrices().history(symbol, at);
  }

  test.each([
    ["AAPL", "AAPL-2025", "USD", 127],
    ["MSFT", "MSFT-dividends", "USD", 252],
    ["MUV2.DE", "MUV2.DE-null-bar", "EUR", 123],
    ["OCDO.L", "OCDO.L-pence", "GBP", 1],
  ])("%s has its currency and its bars, without the null ones", async (symbol, name, currency, count) => {
    const history = await recorded(symbol, name);
    expect([history.currency, history.bars.days.length]).toEqual([currency, count]);
    expect(history.bars.low.every((low) => low > 0)).toBe(true);
  });

  test.each([
    ["ALL.AX", "ALL.AX"],
    ["EURUSD=X", "EURUSD"],
  ])("no bar of %s slips onto a weekend", async (symbol, name) => {
    const weekdays = Array.from((await recorded(symbol, name)).bars.days, (day) => new Date(dayOf(day)).getUTCDay());
    expect(weekdays.length).toBeGreaterThan(1);
    expect(weekdays.filter((weekday) => weekday % 6 === 0)).toEqual([]);
  });

  test("splits and dividends carry their dates", async () => {
    expect(await recorded("AAPL", "AAPL-split-dividend")).toMatchObject({
      splits: [{ day: "2020-08-31", to: "4", from: "1" }],
      dividends: [{ day: "2020-11-06", amount: "0.205" }],
    });
  });

  test("the day before a split has the price that traded", async () => {
    const before = await recorded("NVDA", "NVDA-split", asOfInstant("2021-07-19"));
    const after = await recorded("NVDA", "NVDA-split", asOfInstant("2021-07-20"));
    expect([before.splits.length, after.splits.length]).toEqual([0, 1]);
    expect(before.bars.close.at(-1) / after.bars.close.at(-2)).toBeCloseTo(4, 10);
  });

  test("a reply with no bars or no symbol is an error", async () => {
    await expect(recorded("AAPL", "no-timestamp")).rejects.toMatchObject({ code: "NO_PRICE" });
    await expect(recorded("NOPE", "404")).rejects.toMatchObject({ code: "UNKNOWN_SYMBOL" });
  });
});

test("callers share one download, and the disk keeps it until the market next opens", async () => {
  const { requests } = await serveCharts({ ACME: chartOf(bars) });
  const prices = sourcedPrices();
  const evening = clockAt("2024-03-28T22:00:00.000Z");
  await Promise.all([prices.quote("ACME", evening), prices.history("ACME", evening)]);
  await sourcedPrices().quote("ACME", clockAt("2024-03-31T12:00:00.000Z"));
  expect(requests).toHaveLength(1);
  await sourcedPrices().quote("ACME", clockAt("2024-04-01T14:00:00.000Z"));
  await sourcedPrices().quote("ACME", clockAt("2024-04-01T14:00:10.000Z"));
  expect(requests).toHaveLength(2);
  await sourcedPrices().quote("ACME", clockAt("2024-04-01T14:01:00.000Z"));
  expect(requests).toHaveLength(3);
});

test("a damaged cache is fetched again", async () => {
  const { requests } = await serveCharts({ ACME: chartOf(bars) });
  await sourcedPrices().quote("ACME", LATER);
  for (const name of readdirSync(userFolder("cache"))) writeFileSync(join(userFolder("cache"), name), '{"value":');
  expect((await sourcedPrices().quote("ACME", LATER)).price).toBe("27");
  expect(requests).toHaveLength(2);
});

test("a page that is no chart fails, and is not remembered", async () => {
  const charts = { ACME: (response) => response.end("<html>Will be right back</html>") };
  await serveCharts(charts);
  const prices = sourcedPrices();
  await expect(prices.quote("ACME", LATER)).rejects.toMatchObject({ code: "BAD_REPLY" });
  charts.ACME = chartOf(bars);
  expect((await prices.quote("ACME", LATER)).price).toBe("27");
});

test("a chart whose last bar is still empty is not kept for the weekend", async () => {
  const charts = { ACME: chartOf({ ...bars, close: [25, 26, null] }) };
  await serveCharts(charts);
  expect((await sourcedPrices().quote("ACME", clockAt("2024-03-28T22:00:00.000Z"))).day).toBe("2024-03-27");
  charts.ACME = chartOf(bars);
  expect((await sourcedPrices().quote("ACME", clockAt("2024-03-28T22:05:00.000Z"))).day).toBe("2024-03-28");
});

test.each([
  ["empty", { ...bars, open: [25, 26, 26.5], high: [25, 26, null], low: [25, 26, null], close: [25, 26, null] }, 26.5],
  ["missing", barsOf([25, 26], { start: "2024-03-26" }), 27],
])("when the last bar is %s, the chart's heading gives its close", async (_, given, open) => {
  const heading = {
    regularMarketTime: Date.parse("2024-03-28T20:00:01Z") / 1000,
    regularMarketPrice: 27,
    regularMarketDayHigh: 27.5,
    regularMarketDayLow: 26.25,
    regularMarketVolume: 5_000_000,
  };
  await serveCharts({ ACME: chartOf(given, heading) });
  const history = await sourcedPrices().history("ACME", clockAt("2024-03-29T01:00Z"));
  expect(history.bars).toEqual(barsOf([25, 26, { open, high: 27.5, low: 26.25, close: 27 }], { start: "2024-03-26" }));
});

test("a fund's value, stamped the next morning, makes no bar for that day", async () => {
  await serveCharts({
    VFIAX: chartOf(bars, { regularMarketTime: chartTime(bars.days[2] + 4), regularMarketPrice: 27 }),
  });
  expect((await sourcedPrices().quote("VFIAX", LATER)).day).toBe("2024-03-28");
});

test.each([
  ["SHEL.L", "GBp", "GBP", "0.27"],
  ["NBK.KW", "KWF", "KWD", "0.027"],
])("%s is quoted in %s, and served in %s", async (symbol, unit, currency, price) => {
  await serveCharts({ [symbol]: chartOf(bars, { currency: unit, exchangeTimezoneName: "Europe/London" }) });
  expect(await sourcedPrices().quote(symbol, LATER)).toMatchObject({ currency, price });
});

test("a dividend in another currency is changed at its day's rate, or else left out and named", async () => {
  const paid = (amount, currency, at) => ({ date: chartTime(bars.days[at]), amount, currency });
  const events = { dividends: { a: paid(0.5, "", 0), b: paid(0.01, "USD", 1), c: paid(0.01, "EUR", 2) } };
  await serveCharts({
    "SHEL.L": chartOf(bars, { currency: "GBp", exchangeTimezoneName: "Europe/London", events }),
    "USDGBP=X": chartOf(barsOf([0.7, 0.8, 0.9], { start: "2024-03-26" }), { currency: "GBP" }),
  });
  expect(await sourcedPrices().history("SHEL.L", LATER)).toMatchObject({
    dividends: [
      { day: "2024-03-26", amount: "0.005" },
      { day: "2024-03-27", amount: "0.008" },
    ],
    notes: [{ day: "2024-03-28", text: { phrase: "source.dividendUnconverted" } }],
  });
});
