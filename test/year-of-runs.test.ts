import { describe, expect, test } from "vitest";
import { fileHistory } from "../src/adapters/prices/folder-prices.ts";
import { status } from "../src/desk/account/status.ts";
import { readChain, START } from "../src/desk/journal/chain.ts";
import { runCommittee } from "../src/desk/runs/run-committee.ts";
import { countThrough, sliceBars } from "../src/domain/market/bars.ts";
import { sessionOn } from "../src/domain/market/calendar.ts";
import { dec, sum } from "../src/domain/money/decimal.ts";
import { addDays, dayNumber } from "../src/domain/time.ts";
import { randomBars } from "./support/bars.ts";
import { testDesk, yes } from "./support/desk.ts";
import { dataPath, noData } from "./support/shared-data.ts";

const STOCKS = ["AAPL", "AMZN", "GOOGL", "JPM", "KO", "MSFT", "NVDA", "TSLA", "XOM", "SPY"];

/** Runs the desk at each close, approving every ticket. */
async function step(market, from, to) {
  let count = 0;
  const newId = () =>
    `${(++count).toString(16).padStart(8, "0")}-0000-4000-8000-${count.toString(16).padStart(12, "0")}`;
  const watchlist = Object.keys(market).flatMap((symbol) => (symbol.startsWith("^") ? [] : `- ${symbol}\n`));
  const { desk, clock } = await testDesk({
    market,
    day: from,
    files: { "watchlist.md": watchlist.join("") },
    ports: { newId },
  });
  const reports = [];
  for (let day = from; day <= to; day = addDays(day, 1)) {
    if (!sessionOn(day)) continue;
    clock.set(day);
    const report = await runCommittee(desk, {});
    reports.push(report);
    for (const ticket of report.tickets)
      expect(await yes(desk, ticket), `${day} ${ticket.symbol}`).toMatchObject({ approved: true });
  }
  return { desk, reports, entries: await desk.journal.entries() };
}

/** The same bars up to `day`, and wildly different ones after it. */
const alteredAfter = (market, day) =>
  Object.fromEntries(
    Object.entries(market).map(([symbol, bars]) => {
      const kept = countThrough(bars, dayNumber(day));
      const altered = (column) => column.map((value, index) => (index < kept ? value : value * (0.2 + (index % 5))));
      return [
        symbol,
        {
          days: bars.days,
          ...Object.fromEntries(["open", "high", "low", "close", "volume"].map((name) => [name, altered(bars[name])])),
        },
      ];
    }),
  );

async function expectNoLookAhead(market, from, to) {
  const [real, altered] = [await step(market, from, to), await step(alteredAfter(market, to), from, to)];
  expect(real.entries.some(({ type }) => type === "trade")).toBe(true);
  expect([altered.reports, altered.entries]).toEqual([real.reports, real.entries]);
}

test("on seeded prices, later bars change no run, ticket or entry", async () => {
  const bars = (seed) => randomBars({ seed, count: 400, drift: 0.001, end: "2024-06-28" });
  await expectNoLookAhead(
    Object.fromEntries([..."ABCDEF", "SPY"].map((symbol, seed) => [symbol, bars(seed)])),
    "2024-03-01",
    "2024-03-28",
  );
});

describe.skipIf(noData)("real prices", () => {
  /** From 2018 on: enough for every indicator and a peak, at a fifth of the time. */
  async function realMarket() {
    const read = async (symbol) => {
      const { bars } = await fileHistory(dataPath("bars", `${symbol.replace("^", "")}.csv`));
      return [symbol, sliceBars(bars, countThrough(bars, dayNumber("2018-01-01")), bars.days.length)];
    };
    return Object.fromEntries(await Promise.all([...STOCKS, "^VIX", "^TNX"].map(read)));
  }

  test("2024 gives entries, exits, a stop-out and a second rung, and the books add up", async () => {
    const { desk, entries, reports } = await step(await realMarket(), "2024-01-02", "2024-12-31");
    const { orders, tickets } = (await desk.journal.read()).orders;
    const trades = entries
      .filter(({ type }) => type === "trade")
      .map((trade) => ({
        ...trade,
        order: orders[trade.orderId],
        ticket: tickets[orders[trade.orderId].ticketId].ticket,
      }));
    const meanReversion = (side) =>
      trades.filter(
        (trade) => trade.side === side && trade.ticket.strategy === "mean-reversion" && trade.order.type !== "stop",
      );
    expect(Math.min(meanReversion("buy").length, meanReversion("sell").length)).toBeGreaterThan(10);
    expect(reports.flatMap(({ candidates }) => candidates).filter(({ verdict }) => !verdict)).toEqual([]);

    const stopOuts = trades.filter(({ order }) => order.type === "stop");
    expect(stopOuts.length).toBeGreaterThan(0);
    for (const { price, order } of stopOuts) expect(Number(price)).toBeLessThanOrEqual(Number(order.stop));

    const secondRungs = trades.filter(({ side, ticket }) => side === "buy" && ticket.rung === 1);
    expect(secondRungs.length).toBeGreaterThan(0);
    for (const { price, ticket } of secondRungs) {
      expect(Number(price)).toBeLessThanOrEqual(Number(ticket.ladder.rungs[1].price));
      expect(ticket.stop).toBe(ticket.ladder.stop);
    }

    const signedShares = ({ side, quantity }) => dec(quantity).times(side === "buy" ? 1 : -1);
    const paid = sum(trades.map((trade) => signedShares(trade).times(trade.price).toDecimalPlaces(2, 4)));
    const { cash, positions, equity } = await status(desk, {});
    expect(dec(cash.USD).toString()).toBe(dec(100_000).minus(paid).toString());
    for (const symbol of STOCKS) {
      expect(positions.find((held) => held.symbol === symbol)?.quantity ?? "0").toBe(
        sum(trades.filter((trade) => trade.symbol === symbol).map(signedShares)).toString(),
      );
    }
    expect(Number(equity)).toBeCloseTo(sum([cash.USD, ...positions.map(({ value }) => value)]).toNumber(), 2);
    expect(readChain(await desk.store.readBytes("journal.jsonl"), START).lines).toHaveLength(entries.length);
  });

  test("later bars change no run, ticket or entry", async () => {
    await expectNoLookAhead(await realMarket(), "2024-01-02", "2024-01-31");
  });
});
