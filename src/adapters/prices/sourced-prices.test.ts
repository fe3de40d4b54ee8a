import { expect, test, vi } from "vitest";
import { barsOf, randomBars } from "../../../test/support/bars.ts";
import { answering, clockAt, serveSources } from "../../../test/support/price-sources.ts";
import { sliceBars } from "../../domain/market/bars.ts";
import { isStale } from "../../domain/market/calendar.ts";
import { sourcedPrices } from "./sourced-prices.ts";

const start = "2024-03-25";
const bars = barsOf([10, 11, 12, 13], { start });
const EVENING = "2024-03-28T22:00Z";
const MONDAY = "2024-04-01T22:00Z";

/** Each call is a new process's: it shares only what is on disk. */
const quoteAt = (time, symbol = "ACME") => sourcedPrices().quote(symbol, clockAt(time));
const noted = ({ notes }) => notes.map(({ text }) => text.text).join(" ");

test("while Yahoo answers nobody else is asked, and when it refuses each symbol goes to its own source", async () => {
  const wanted = {
    ACME: "Tiingo",
    "600519.SS": "Tencent",
    "USDCNY=X": "Frankfurter",
    "USDTWD=X": "Frankfurter",
    "^VIX": "Cboe",
    "^TNX": "FRED",
  };
  const { trouble, asked, askedOf } = await serveSources(
    Object.fromEntries(Object.keys(wanted).map((symbol) => [symbol, bars])),
  );
  const quotes = (time) => Promise.all(Object.keys(wanted).map((symbol) => quoteAt(time, symbol)));
  expect((await quotes(EVENING)).map((quote) => [quote.source, noted(quote)])).toEqual(Array(6).fill(["Yahoo", ""]));
  expect(askedOf("yahoo")).toEqual(asked);
  trouble.yahoo = answering(403);
  const standIns = await quotes(MONDAY);
  expect(standIns.map(({ source }) => source)).toEqual(Object.values(wanted));
  expect(noted(standIns[0])).toMatch(
    /^Prices come from Tiingo instead\. Yahoo refuses this network.*China.*HTTPS_PROXY/,
  );
});

test("with no key Tiingo is not asked, and the error says what would help", async () => {
  const { trouble, askedOf } = await serveSources({ ACME: bars });
  vi.stubEnv("TIINGO_API_KEY", "");
  trouble.yahoo = answering(403);
  await expect(quoteAt(EVENING)).rejects.toThrow(/Yahoo refuses.*TIINGO_API_KEY/);
  expect(askedOf("tiingo")).toEqual([]);
});

test("a wrong key is named and never shown, and the right one works at once", async () => {
  const { trouble } = await serveSources({ ACME: bars });
  trouble.yahoo = answering(403);
  for (const key of ["secret-wrong", "secret\nwrong"]) {
    vi.stubEnv("TIINGO_API_KEY", key);
    const { message } = await quoteAt(EVENING).catch((error) => error);
    expect([message.includes("Tiingo refused the key"), message.includes("secret")]).toEqual([true, false]);
  }
  vi.stubEnv("TIINGO_API_KEY", " free-key\r\n");
  expect((await quoteAt(EVENING)).source).toBe("Tiingo");
});

test("a source that has fallen behind gives way to one that has not, with none of its bars mixed in", async () => {
  const { only } = await serveSources({ ACME: bars });
  only.yahoo = { ACME: barsOf([9, 20, 21, 22], { start: "2024-03-22" }) };
  expect(await sourcedPrices().history("ACME", clockAt(EVENING))).toMatchObject({ source: "Tiingo", bars });
});

test("a cache one minute old beats yesterday's close from elsewhere, and says its age", async () => {
  const { trouble, only } = await serveSources({ ACME: bars });
  only.tiingo = { ACME: sliceBars(bars, 0, 3) };
  await quoteAt("2024-03-28T15:00Z");
  trouble.yahoo = answering(429, "", { "retry-after": "60" });
  const kept = await quoteAt("2024-03-28T15:01Z");
  expect(kept).toMatchObject({ source: "Yahoo", price: "13", at: "2024-03-28T15:00:00.000Z" });
  expect(noted(kept)).toMatch(/Yahoo gave 1 minute ago\. Yahoo is limiting requests \(429\)/);
});

test("after the close, a cached morning price is not passed off as the close", async () => {
  const { trouble } = await serveSources({ ACME: bars });
  await quoteAt("2024-03-28T15:00Z");
  Object.assign(trouble, { yahoo: answering(403), tiingo: answering(403) });
  const { price, day, calendar } = await quoteAt(EVENING);
  expect([price, isStale(day, calendar, clockAt(EVENING))]).toEqual(["12", true]);
});

test("the past of a share that its source has dropped is kept", async () => {
  const market = { ACME: bars };
  await serveSources(market);
  await quoteAt(EVENING);
  delete market.ACME;
  expect(await quoteAt(MONDAY)).toMatchObject({ source: "Yahoo", day: "2024-03-28" });
});

test("a symbol that nobody lists does not use up Tiingo's hour", async () => {
  const { askedOf } = await serveSources({});
  for (const time of ["15:00", "15:01", "15:59"])
    await expect(quoteAt(`2024-03-28T${time}Z`)).rejects.toThrow("Yahoo, Tiingo have no prices for ACME");
  expect(askedOf("tiingo")).toHaveLength(1);
});

test.each(["yahoo", "tiingo"])(
  "a second refresh of 50 symbols from %s moves under 2% of the first one's bytes",
  async (name) => {
    const long = randomBars({ count: 1260, end: "2024-04-01" });
    const symbols = Array.from({ length: 50 }, (_, index) => `S${index}`);
    const market = Object.fromEntries(symbols.map((symbol) => [symbol, sliceBars(long, 0, 1259)]));
    const { asked, trouble } = await serveSources(market);
    if (name !== "yahoo") trouble.yahoo = answering(403);
    async function bytesAt(time) {
      const quotes = await Promise.all(symbols.map((symbol) => quoteAt(time, symbol)));
      expect(new Set(quotes.map(({ day }) => day))).toEqual(new Set([time.slice(0, 10)]));
      return asked.splice(0).reduce((sum, { bytes }) => sum + bytes, 0);
    }
    const first = await bytesAt(EVENING);
    for (const symbol of symbols) market[symbol] = long;
    expect((await bytesAt(MONDAY)) / first).toBeLessThan(0.02);
  },
);

test.each([
  ["listed", [{ day: "2024-04-01", to: "2", from: "1" }], [10, 11, 12, 13, 7]],
  ["not yet listed", [], [5, 5.5, 6, 6.5, 7]],
])("after a split that is %s, no bar of the old basis is left", async (_, splits, closes) => {
  const market = { ACME: bars };
  await serveSources(market);
  await quoteAt(EVENING);
  market.ACME = { bars: barsOf(closes, { start }), splits };
  expect([...(await sourcedPrices().history("ACME", clockAt(MONDAY))).bars.close]).toEqual([5, 5.5, 6, 6.5, 7]);
});

test("a dividend is kept once across refreshes, and one that was listed late is found within a week", async () => {
  const long = randomBars({ count: 40, end: "2024-04-05" });
  const dividends = [{ day: "2024-03-27", amount: "0.2" }];
  const market = { ACME: { bars: sliceBars(long, 0, 35), dividends } };
  await serveSources(market);
  const paidAt = async (time) => (await sourcedPrices().history("ACME", clockAt(time))).dividends;
  await paidAt(EVENING);
  market.ACME.bars = sliceBars(long, 0, 36);
  expect(await paidAt(MONDAY)).toEqual(dividends);
  dividends.unshift({ day: "2024-03-25", amount: "0.1" });
  market.ACME.bars = long;
  expect(await paidAt("2024-04-05T22:00Z")).toEqual(dividends);
});

test("a source that answers with old prices fails its trial", async () => {
  await serveSources({ "^VIX": bars });
  const cboeAt = async (time) => {
    clockAt(time);
    return (await sourcedPrices().trySources()).find(({ source }) => source === "Cboe");
  };
  expect([await cboeAt(MONDAY), await cboeAt("2024-06-03")]).toMatchObject([
    { day: "2024-03-28" },
    { problem: { phrase: "source.behind" } },
  ]);
});
