import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { memoryPrices } from "../../../../test/support/memory-prices.ts";
import { sleepless } from "../../../../test/support/robinhood/desk.ts";
import { breachesOf, realTools, toolsIn } from "../../../../test/support/robinhood/real-schemas.ts";
import { dataPath, noData } from "../../../../test/support/shared-data.ts";
import { dayOf } from "../../../domain/time.ts";
import { spoken } from "../../../domain/words/phrase.ts";
import { robinhoodClient, ToolRefusal } from "./client.ts";
import { robinhoodOver } from "./connect.ts";
import { driftOf } from "./drift.ts";
import { TOOLS } from "./tools.ts";

const folder = dataPath("robinhood", "samples");
const sample = (name) => JSON.parse(readFileSync(`${folder}/${name}.json`, "utf8"));
const NOW = "2026-10-07T19:00:00.000Z";

/** The adapter over recorded replies. A tool with none refuses. */
function adapter(...names) {
  const samples = ["get_accounts", ...names].map(sample);
  async function call(name, args) {
    expect(breachesOf(name, "inputSchema", args)).toEqual([]);
    const found = samples.find(({ tool }) => tool === name);
    return found ? (found.result ?? found) : { isError: true };
  }
  const research = { company: async () => ({ fundamentals: null, earnings: null, gaps: [] }) };
  const surroundings = { settings: { broker: {} }, clock: sleepless(), research, prices: {} };
  // The samples come from a server with no approval setting.
  const drift = async () => [{ tool: "get_trade_approval_setting", missing: true }];
  return { ...robinhoodOver({ drift, call }, surroundings), call };
}

const ORDER = {
  expiresAt: "2099-01-01T00:00:00.000Z",
  id: "00000000-0000-4000-8000-000000000101",
  symbol: "OOMA",
  side: "buy",
  type: "market",
  quantity: "1",
  limit: null,
  stop: null,
  timeInForce: "day",
};

describe.skipIf(noData)("Robinhood's own schemas and replies", () => {
  test("every tool on the allowlist is real, and only two of them change anything", () => {
    const writes = Object.keys(TOOLS).filter((name) => !/^(get|review|run)_/.test(name));
    expect(writes).toEqual(["place_equity_order", "cancel_equity_order"]);
    expect(driftOf([...realTools.values()])).toEqual([]);
  });

  test("the oldest server differs only in having no approval setting", () => {
    expect(driftOf(toolsIn("tools.json"))).toMatchObject([{ tool: "get_trade_approval_setting", missing: true }]);
  });

  test("the check against the schemas can fail", () => {
    expect(breachesOf("get_portfolio", "inputSchema", { account: "1" })).toHaveLength(1);
    expect(breachesOf("cancel_equity_order", "outputSchema", { data: { accepted: "yes" }, guide: "" })).toHaveLength(1);
  });

  test("every sample is read, from its structured content and from its text alike", async () => {
    const samples = readdirSync(folder).map((file) => sample(file.replace(/\.json$/, "")));
    expect(samples.length).toBeGreaterThanOrEqual(19);
    for (const { tool, result, structuredContent } of samples) {
      const read = (reply) => robinhoodClient({ call: async () => reply }, sleepless()).call(tool);
      if (result) await expect(read(result)).rejects.toBeInstanceOf(ToolRefusal);
      else {
        const asText = { content: [{ type: "text", text: JSON.stringify(structuredContent) }] };
        expect(await read({ structuredContent })).toEqual(await read(asText));
      }
    }
  });

  test("the account is the Agentic one, and its empty row is no holding", async () => {
    const { custodian } = adapter("get_equity_positions", "get_portfolio");
    expect(await custodian.accountId()).toBe("900000003");
    expect(await custodian.statement()).toEqual({
      cash: "20000",
      buyingPower: "20000",
      holdings: [
        { symbol: "MSFT", quantity: "1", averageCost: "505" },
        { symbol: "OOMA", quantity: "0.252705", averageCost: "19.79" },
      ],
    });
  });

  test("orders unfold into a limit, a stop and a market order with no limit", async () => {
    expect(await adapter("get_equity_orders.filled").broker.activity(NOW)).toMatchObject({
      problems: [],
      orders: [
        {
          type: "limit",
          limit: "13.48",
          filled: "7",
          fills: [{ quantity: "1" }, { quantity: "2" }, { quantity: "4" }],
        },
        { type: "stop", stop: "56.75", state: "filled", fills: [{ price: "54.56" }] },
        { type: "market", limit: null, fills: [{ price: "152.04" }] },
      ],
    });
    expect((await adapter("get_equity_orders.resting_stop").broker.activity(NOW)).orders).toMatchObject([
      { type: "stop", stop: "104.29", state: "working", createdAt: "2026-10-04T17:53:07.419Z" },
    ]);
  });

  test.each([
    ["dollar_market", { outcome: "accepted", brokerId: "00000000-0000-4000-8000-000000000001" }],
    ["error_duplicate_ref_id", { outcome: "in-doubt", reason: expect.stringContaining("earlier try") }],
    ["error_fractional_extended", { outcome: "rejected", reason: expect.stringContaining("only allowed") }],
    ["error_oversell", { outcome: "rejected", reason: expect.stringContaining("Not enough shares to sell.") }],
  ])("placing: %s", async (name, placement) => {
    expect(spoken(await adapter(`place_equity_order.${name}`).broker.place(ORDER))).toEqual(placement);
  });

  test("a refused cancel is an error", async () => {
    const cancel = (name) => adapter(`cancel_equity_order.${name}`).broker.cancel({ brokerId: "6" });
    await expect(cancel("accepted")).resolves.toBeUndefined();
    await expect(cancel("error_filled")).rejects.toThrow("cannot be cancelled");
  });

  test.each([
    ["clean", []],
    ["alert", [expect.stringMatching(/^EQUITY_MAX_SELL_SHARES_EXCEEDED: shares can sell 0, .*shares pending sell 1/)]],
  ])("a review that is %s keeps its disclosure to the letter", async (kind, alerts) => {
    const name = `review_equity_order.${kind}`;
    const disclosure = sample(name).structuredContent.data.market_data_disclosure;
    expect(spoken(await adapter(name, "get_equity_tradability").broker.review(ORDER))).toEqual({ alerts, disclosure });
  });

  test("a weekend's quote is Friday's last trade, with no ask", async () => {
    expect(await adapter("get_equity_quotes.weekend").prices.quote("SPY", "2026-09-26T15:00:00.000Z")).toMatchObject({
      price: "771.3",
      day: "2026-09-25",
      ask: null,
      previousClose: "767.18",
    });
    const { prices } = adapter("get_equity_quotes.error_unknown_symbol");
    await expect(prices.quote("NOTREA", NOW)).rejects.toMatchObject({ code: "UNKNOWN_SYMBOL" });
  });

  test("a bar stamped at midnight in UTC keeps its date, and an index's time its offset", async () => {
    const recorded = adapter("get_equity_historicals.week", "get_equity_quotes.weekend", "get_index_quotes");
    const call = async (...asked) =>
      JSON.parse(JSON.stringify(await recorded.call(...asked)).replaceAll("SPY", "OOMA"));
    const { prices } = robinhoodOver({ call }, { settings: {}, clock: sleepless(), prices: memoryPrices({}) });
    const { bars } = await prices.history("OOMA", NOW);
    expect([dayOf(bars.days[0]), bars.close[0], bars.volume[0]]).toEqual(["2026-08-31", 23.2, 2531161]);
    const { quotes } = await robinhoodClient({ call }).call("get_index_quotes", { instrument_ids: ["1"] });
    expect(quotes[0]).toEqual({ value: "7775.56", venue_timestamp: "2026-10-05T17:58:44.054Z" });
  });

  test("the next earnings date is the first that has not passed", async () => {
    expect((await adapter("get_earnings_results").research.company("LYFT", NOW)).earnings.day).toBe("2026-11-04");
  });
});
