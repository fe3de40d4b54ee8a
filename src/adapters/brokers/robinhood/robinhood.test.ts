import { describe, expect, test } from "vitest";
import { barsOf } from "../../../../test/support/bars.ts";
import { memoryPrices } from "../../../../test/support/memory-prices.ts";
import { flatMarket, liveDesk, MORNING, sleepless } from "../../../../test/support/robinhood/desk.ts";
import { toolError, toolSuccess } from "../../../../test/support/robinhood/server.ts";
import { dayOf } from "../../../domain/time.ts";
import { spoken } from "../../../domain/words/phrase.ts";
import { loginStore } from "../../store/login-store.ts";
import { robinhoodClient } from "./client.ts";
import { robinhoodOver } from "./connect.ts";
import { driftOf, readSchemaOf } from "./drift.ts";
import { grantsFor } from "./grant.ts";
import { mcpWire } from "./mcp-wire.ts";

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXY"];
const many = flatMarket(Object.fromEntries(LETTERS.map((symbol) => [symbol, 10])));
const ORDER = {
  ...{ id: "ours", symbol: "ACME", side: "buy", type: "market", quantity: "1" },
  ...{ limit: null, stop: null, timeInForce: "day", expiresAt: "2099-01-01T00:00:00.000Z" },
};

const changed = (edit) => (run) => {
  const { data } = run().structuredContent;
  edit(data);
  return toolSuccess(data);
};

test("a tool that is not on the allowlist is never called", async () => {
  const client = robinhoodClient({ call: () => expect.unreachable() }, sleepless());
  for (const name of ["place_option_order", "constructor"])
    await expect(client.call(name)).rejects.toMatchObject({ code: "TOOL_NOT_ALLOWED" });
});

describe("the account", () => {
  const holdings = Object.fromEntries(LETTERS.slice(0, 8).map((symbol) => [symbol, ["1.5", "9"]]));

  test("every page is read, whether `next` is an address or a cursor", async () => {
    const { desk, account } = await liveDesk({ market: many, holdings });
    for (const symbol of LETTERS.slice(0, 7)) account.placeInApp("buy", symbol, "1", { limit_price: "5" });
    expect((await desk.custodian.statement()).holdings).toHaveLength(8);
    expect((await desk.broker.activity("2024-01-01")).orders).toHaveLength(7);
  });

  test.each([
    ["null", changed((data) => Object.assign(data, { positions: null, next: "" }))],
    ["empty", changed((data) => Object.assign(data, { positions: [], next: "" }))],
    ["endless", changed((data) => Object.assign(data, { next: "at=3" }))],
    ["given a null row", changed((data) => data.positions.push(null))],
    ["given a number that is none", changed((data) => Object.assign(data.positions[0], { quantity: "NaN" }))],
    ["cut short by an error", (run, { cursor }) => (cursor ? toolError("API error 400: {}") : run())],
  ])("a list of positions that is %s is an error, and no smaller account", async (_, script) => {
    const { desk, server } = await liveDesk({ market: many, holdings });
    server.script("get_equity_positions", script, 99);
    await expect(desk.custodian.statement()).rejects.toMatchObject({
      code: expect.stringMatching(/BAD_REPLY|REFUSED/),
    });
  });

  test.each([
    ["no account", [false, false]],
    ["more than one account", [true, true]],
  ])("with %s to trade, none is guessed", async (problem, allowed) => {
    const { desk, server } = await liveDesk();
    const allow = ({ accounts }) => accounts.map((row, at) => Object.assign(row, { agentic_allowed: allowed[at] }));
    server.script("get_accounts", changed(allow), 9);
    expect(spoken(await desk.broker.place(ORDER))).toEqual({
      outcome: "rejected",
      reason: expect.stringContaining(problem),
    });
    expect(server.called("place_equity_order")).toEqual([]);
  });

  test("a page of orders that is null before the last is a problem, and no shorter list", async () => {
    const { desk, server, account } = await liveDesk({ market: many });
    for (const symbol of LETTERS.slice(0, 4)) account.placeInApp("buy", symbol, "1", { limit_price: "5" });
    server.script(
      "get_equity_orders",
      changed((data) => Object.assign(data, { orders: null })),
    );
    expect((await desk.broker.activity("2024-01-01")).problems).toHaveLength(1);
  });

  test("margin is never counted as buying power", async () => {
    const { desk, server } = await liveDesk();
    server.script(
      "get_portfolio",
      changed((data) => Object.assign(data.buying_power, { buying_power: "20000" })),
    );
    expect((await desk.broker.account()).buyingPower).toBe("10000");
  });
});

test("a review that is silent on the app's approval goes by the account's setting", async () => {
  const { desk, server, account } = await liveDesk();
  account.needsTap = true;
  server.script(
    "review_equity_order",
    changed((data) => Object.assign(data, { customer_approval_required: null })),
  );
  expect(spoken((await desk.broker.review(ORDER)).alerts)).toEqual([expect.stringContaining("second tap")]);
});

test("a review says so when nobody knows whether the app's approval is on", async () => {
  const { desk, server } = await liveDesk();
  server.script(
    "review_equity_order",
    changed((data) => delete data.customer_approval_required),
  );
  server.script("get_trade_approval_setting", () => toolError("This tool cannot be found."));
  expect(spoken((await desk.broker.review(ORDER)).alerts)).toEqual([
    expect.stringContaining("did not say whether its own"),
  ]);
});

const SELL_ONLY = [{ account_type: "individual", account_type_tradability: "position_closing_only" }];

test.each([
  ["buy", { state: "inactive" }, ["Robinhood does not trade ACME."]],
  ["buy", { account_type_tradabilities: SELL_ONLY }, [expect.stringMatching(/no buy of ACME.*individual/)]],
  ["sell", { account_type_tradabilities: SELL_ONLY }, []],
  ["buy", { internal_halt_reason: "regulatory" }, ["Robinhood has halted ACME: regulatory."]],
  ["buy", { internal_halt_reason: "regulatory", internal_halt_sessions: ["all_day_hours"] }, []],
])("the review of a %s reads a tradability of %j", async (side, fields, alerts) => {
  const { desk, server } = await liveDesk({ holdings: { ACME: ["1", "90"] } });
  server.script(
    "get_equity_tradability",
    changed(({ results }) => Object.assign(results[0], fields)),
  );
  expect(spoken((await desk.broker.review({ ...ORDER, side })).alerts)).toEqual(alerts);
});

test.each([
  ['API error 401: {"detail":"Invalid token."}', /does not accept your login.*countersign login/],
  ['API error 400: {"detail":"Bad header: Bearer abc.def"}', /Bad header: your login\.$/],
])("a tool's refusal of the login names the cure and no token: %s", async (text, reason) => {
  const { desk, server } = await liveDesk();
  server.script("place_equity_order", () => toolError(text));
  expect(spoken(await desk.broker.place(ORDER))).toEqual({
    outcome: "rejected",
    reason: expect.stringMatching(reason),
  });
});

test("a connection that fails at first is tried again, so that no stop is given up for it", async () => {
  const { desk, server } = await liveDesk();
  const { tools } = server;
  const lists = [null, tools];
  Object.defineProperty(server, "tools", { get: () => lists.shift() });
  expect((await desk.broker.place(ORDER)).outcome).toBe("accepted");
});

describe("placing", () => {
  const throttled = () => toolError("RATE_LIMITED: too many requests");

  test.each([
    ["a tool's error", throttled],
    ["HTTP 429", () => 429],
  ])("throttling by %s is waited out, under the same id", async (_, script) => {
    const { desk, server, clock, account } = await liveDesk();
    server.script("place_equity_order", script, 2);
    expect((await desk.broker.place(ORDER)).outcome).toBe("accepted");
    expect(server.called("place_equity_order").map(({ ref_id }) => ref_id)).toEqual(["ours", "ours", "ours"]);
    expect([account.orders.length, Date.parse(clock.now()) - Date.parse(MORNING)]).toEqual([1, 10_000]);
  });

  test.each([
    ["a dropped connection", () => undefined],
    ["HTTP 502", () => 502],
    ["the API's 500", () => toolError('API error 500: {"detail":"Oops"}')],
    ["words that we do not know", () => toolError("upstream timed out", "internal")],
    ["a reply with no order", () => toolSuccess({})],
    ["a reply that is not JSON", () => ({ content: [{ type: "text", text: "OK" }] })],
  ])("%s leaves the order in doubt, and it is not sent again", async (_, script) => {
    const { desk, server } = await liveDesk();
    server.script("place_equity_order", script);
    expect((await desk.broker.place(ORDER)).outcome).toBe("in-doubt");
    expect(server.called("place_equity_order")).toHaveLength(1);
  });
});

describe("a change in the tools", () => {
  const edited = (tools, name, edit) => {
    const tool = tools.find((listed) => listed.name === name);
    tool.outputSchema ??= readSchemaOf(name);
    edit(tool, tool.outputSchema.properties.data.properties);
  };

  test.each([
    ["place_equity_order", "is gone", (tool) => Object.assign(tool, { name: "place_order" })],
    ["place_equity_order", "no longer takes ref_id", (tool) => delete tool.inputSchema.properties.ref_id],
    ["place_equity_order", "now needs review_id", (tool) => tool.inputSchema.required.push("review_id")],
    ["get_portfolio", "gives another kind of cash", (_, data) => Object.assign(data, { cash: { type: "number" } })],
    ["get_equity_orders", "no longer gives next", (_, data) => delete data.next],
  ])("stops trading when %s %s", async (name, words, edit) => {
    const { desk, server } = await liveDesk();
    edited(server.tools, name, edit);
    const reason = expect.stringContaining(`${name} ${words}`);
    expect(spoken([await desk.broker.place(ORDER), server.calls])).toEqual([{ outcome: "rejected", reason }, []]);
  });

  test("is none when a tool or a field is added, and costs only data when a list goes", async () => {
    const { desk, server } = await liveDesk();
    server.tools.push({ name: "wire_money", inputSchema: {} });
    edited(server.tools, "get_portfolio", (_, data) => Object.assign(data, { day_gain: { type: "string" } }));
    expect(driftOf(server.tools)).toEqual([]);
    server.tools = server.tools.filter(({ name }) => !["run_scan", "get_trade_approval_setting"].includes(name));
    expect(spoken(await desk.custodian.inspect())).toMatchObject({
      checks: [{ status: "warning", detail: expect.stringContaining("run_scan is gone") }, {}, { status: "ok" }],
    });
    expect((await desk.broker.place(ORDER)).outcome).toBe("accepted");
  });
});

describe("market data", () => {
  test("symbols go in batches within the server's limits", async () => {
    const { desk, server } = await liveDesk({ market: many });
    await Promise.all(LETTERS.map((symbol) => desk.prices.history(symbol, MORNING)));
    const sizes = (name) =>
      server
        .called(name)
        .map(({ symbols }) => symbols.length)
        .sort((a, b) => b - a);
    expect(["quotes", "historicals", "fundamentals"].map((name) => sizes(`get_equity_${name}`))).toEqual([
      [20, 5],
      [10, 10, 5],
      [10, 10, 5],
    ]);
  });

  test("after a burst, calls keep to four a second", async () => {
    const { desk, clock } = await liveDesk();
    for (let count = 0; count < 68; count++) await desk.prices.quote("ACME", MORNING);
    expect(Date.parse(clock.now()) - Date.parse(MORNING)).toBe(2000);
  });

  test("a symbol that fails its whole batch costs no other its quote", async () => {
    const { desk, server } = await liveDesk();
    server.script("get_equity_quotes", () => toolError('API error 404: {"missing_instruments":["GONE"]}'));
    const quotes = await Promise.allSettled(["ACME", "GONE"].map((symbol) => desk.prices.quote(symbol, MORNING)));
    expect(quotes).toMatchObject([{ value: { price: "100" } }, { reason: { code: "UNKNOWN_SYMBOL" } }]);
  });

  test("a quote that cannot be read costs no other symbol its own", async () => {
    const { desk, server } = await liveDesk();
    const neverTraded = ({ results }) => {
      for (const { quote } of results)
        if (quote.symbol === "BOLT") Object.assign(quote, { has_traded: false, last_trade_price: "" });
    };
    server.script("get_equity_quotes", changed(neverTraded), 9);
    const quotes = await Promise.allSettled(["ACME", "BOLT"].map((symbol) => desk.prices.quote(symbol, MORNING)));
    expect(quotes).toMatchObject([{ value: { price: "100" } }, { reason: { code: "BAD_REPLY" } }]);
  });

  test("bars that are too many for one call are fetched a symbol at a time", async () => {
    const { desk, server } = await liveDesk();
    server.script(
      "get_equity_historicals",
      (run, { symbols }) => (symbols.length > 1 ? toolError("too many bars") : run()),
      9,
    );
    const histories = await Promise.all(["ACME", "BOLT"].map((symbol) => desk.prices.history(symbol, MORNING)));
    expect(histories.map(({ bars }) => bars.close[0])).toEqual([100, 50]);
  });

  test("today's bar is made from the quote, filler bars are left out, and a share class keeps our spelling", async () => {
    const market = { "BRK.B": barsOf([401, 402, 403, 404]), "^VIX": barsOf([14, 15, 16]) };
    const { desk, server } = await liveDesk({ market, fundamentals: { "BRK.B": { high: "409.000000" } } });
    const filler = ({ results }) => Object.assign(results[0].bars[1], { interpolated: true });
    server.script("get_equity_historicals", changed(filler));
    const { symbol, bars } = await desk.prices.history("BRK-B", MORNING);
    expect([symbol, [...bars.close], bars.high[2], dayOf(bars.days[2])]).toEqual([
      "BRK-B",
      [401, 403, 404],
      409,
      "2024-03-28",
    ]);
    expect([...(await desk.prices.history("^VIX", MORNING)).bars.close]).toEqual([14, 15, 16]);
  });

  test("what Robinhood lacks comes from the wider source: yields, VIX if withheld, and dividends that fit its bars", async () => {
    const { desk, server, clock } = await liveDesk({ market: flatMarket({ SPY: 500, GE: 100 }) });
    const dividends = [{ day: "2024-03-26", amount: "1.6" }];
    const prices = memoryPrices({
      ...flatMarket({ "^TNX": 4, "^VIX": 13 }),
      SPY: { bars: barsOf([501, 501, 501]), dividends },
      GE: { bars: barsOf([80, 100, 100]), dividends },
    });
    const own = robinhoodOver(mcpWire(grantsFor(loginStore(desk.config), server.url), clock), {
      ...desk,
      prices,
    }).prices;
    const [tnx, vix, spy] = await Promise.all(["^TNX", "^VIX", "SPY"].map((symbol) => own.history(symbol, MORNING)));
    expect([tnx.source, vix.source, spy.bars.close[0], spy.dividends]).toEqual(["memory", "memory", 500, dividends]);
    expect(await own.history("GE", MORNING)).toMatchObject({
      dividends: [],
      notes: [{ text: { phrase: "source.noDividends" } }],
    });
  });

  test("a fund is known by its industry", async () => {
    const { desk, server } = await liveDesk({
      fundamentals: { ACME: { industry: "Investment Trusts Or Mutual Funds" } },
    });
    server.script("get_earnings_results", () => toolSuccess({ results: [] }));
    expect(await desk.research.company("ACME", MORNING)).toMatchObject({ company: { isFund: true }, earnings: null });
  });

  test("valuation and the earnings date are there when no other source answers", async () => {
    const { desk } = await liveDesk({
      fundamentals: { ACME: { dividend_yield: "2.500000", ex_dividend_date: "2024-04-10" } },
    });
    expect(await desk.research.company("ACME", MORNING)).toMatchObject({
      fundamentals: { source: "Robinhood", values: { peRatio: 16.2, dividendYield: 0.025 } },
      earnings: { day: "2024-05-07" },
      exDividend: { day: "2024-04-10" },
    });
  });
});
