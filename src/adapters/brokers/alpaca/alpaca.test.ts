import { describe, expect, test } from "vitest";
import { alpacaDesk, giveKeys } from "../../../../test/support/alpaca/desk.ts";
import { KEYS } from "../../../../test/support/alpaca/wire.ts";
import { barsOf } from "../../../../test/support/bars.ts";
import { yes } from "../../../../test/support/desk.ts";
import { loopback } from "../../../../test/support/loopback.ts";
import { flatMarket } from "../../../../test/support/owner.ts";
import { sync } from "../../../desk/orders/orders.ts";
import { brokerChecks } from "../../../doctor/broker-checks.ts";
import { spoken } from "../../../domain/words/phrase.ts";
import { webResearch } from "../../research/web-research.ts";
import { LIVE_HOST, PAPER_HOST, tradingHost } from "./keys.ts";

const ORDER = {
  id: "ours-1",
  symbol: "ACME",
  side: "buy",
  type: "limit",
  quantity: "10",
  limit: "90",
  stop: null,
  timeInForce: "day",
  expiresAt: "2099-01-01T00:00:00.000Z",
  quote: "100",
};
const SALE = { ...ORDER, side: "sell", type: "market", limit: null };

const replying =
  (status, body = {}, headers = {}) =>
  () =>
    Response.json(body, { status, headers });

describe("placing", () => {
  test.each([
    ["is lost", async (usual) => (await usual()) && null],
    ["is a 504", async (usual) => (await usual()) && new Response("", { status: 504 })],
    ["is no order", async (usual) => (await usual()) && Response.json({})],
  ])("an order whose reply %s is found by its id, and sent once", async (_, fault) => {
    const { desk, server, account } = await alpacaDesk();
    server.script("POST /v2/orders", fault);
    expect(await desk.broker.place(ORDER)).toEqual({ outcome: "accepted", brokerId: account.orders[0].id });
    expect(server.called("POST /v2/orders")).toHaveLength(1);
  });

  test.each([422, 409])(
    "a repeated id with status %i is in doubt until it is listed, and never rejected",
    async (status) => {
      const { desk, server } = await alpacaDesk();
      server.script("POST /v2/orders", replying(status, { code: 40010001, message: "client_order_id must be unique" }));
      expect((await desk.broker.place(ORDER)).outcome).toBe("in-doubt");
    },
  );

  test("a refusal keeps Alpaca's words and its request's id, and never a key", async () => {
    const { desk, server } = await alpacaDesk();
    server.script("POST /v2/orders", replying(403, { message: `no, ${KEYS.secret}` }, { "x-request-id": "r-7" }));
    expect(spoken(await desk.broker.place(ORDER))).toEqual({
      outcome: "rejected",
      reason: "Alpaca said no (403, r-7): no, ….",
    });
  });

  test.each([
    ["a buy on margin", { ...ORDER, quantity: "120" }, "on margin"],
    ["a sale of more than is held", SALE, "holds 4 ACME"],
    ["a sale of what is not held", { ...SALE, symbol: "BOLT" }, "holds 0 BOLT"],
  ])("%s is never sent", async (_, order, why) => {
    const { desk, server } = await alpacaDesk({ holdings: { ACME: ["4", "100"] } });
    expect(spoken(await desk.broker.place(order))).toEqual({
      outcome: "rejected",
      reason: expect.stringContaining(why),
    });
    expect([server.called("POST /v2/orders"), (await desk.broker.account()).buyingPower]).toEqual([[], "10000"]);
  });

  test("a fraction is a day order, and a share class has a dot", async () => {
    const { desk, account } = await alpacaDesk({ market: flatMarket({ "BRK.B": 400 }) });
    await desk.broker.place({
      ...ORDER,
      symbol: "BRK-B",
      type: "market",
      limit: null,
      quantity: "0.5",
      timeInForce: "gtc",
    });
    expect(account.orders).toMatchObject([{ symbol: "BRK.B", time_in_force: "day" }]);
    expect((await desk.custodian.statement()).holdings).toMatchObject([{ symbol: "BRK-B", quantity: "0.5" }]);
  });

  test("a blocked account is sent nothing", async () => {
    const { desk, account, ticketFor } = await alpacaDesk();
    await sync(desk, {});
    account.flags.trading_blocked = true;
    await expect(sync(desk, {})).rejects.toMatchObject({ code: "ACCOUNT_INACTIVE" });
    await expect(ticketFor("buy", "ACME", "1", { stop: "95" })).rejects.toThrow();
  });
});

describe("the line", () => {
  test("calls in a row never meet the limit, and a 429 is waited out", async () => {
    const { desk, server, clock } = await alpacaDesk();
    for (let call = 0; call < 260; call++) await desk.custodian.accountId();
    expect(server.calls.filter(({ status }) => status !== 200)).toEqual([]);
    const before = Date.parse(clock.now());
    server.script("POST /v2/orders", replying(429, { code: "42910000" }, { "retry-after": "40" }));
    expect((await desk.broker.place(ORDER)).outcome).toBe("accepted");
    expect(Date.parse(clock.now()) - before).toBeGreaterThanOrEqual(40_000);
  });

  test("the keys follow no redirect", async () => {
    const [{ desk, server }, elsewhere] = [await alpacaDesk(), await loopback((_, response) => response.end())];
    server.script("GET /v2/account", () => Response.redirect(elsewhere.url, 307));
    await expect(desk.custodian.accountId()).rejects.toMatchObject({ code: "BROKER_REFUSED" });
    expect(elsewhere.requests).toEqual([]);
  });

  test("a price is the last trade, and never IEX's ask", async () => {
    const { desk, account, clock } = await alpacaDesk({ ownPrices: true, at: "2024-04-01T15:00:00.000Z" });
    account.prices.ACME = "101.5";
    expect(await desk.prices.quote("ACME", clock.now())).toMatchObject({ price: "101.5", ask: null, source: "Alpaca" });
  });

  test("a past date gets the headlines known by then, with an edited story known from its edit", async () => {
    const news = [
      { headline: "Known", created_at: "2024-03-20T12:00:00Z" },
      { headline: "Edited", created_at: "2024-03-21T12:00:00Z", updated_at: "2024-03-27T12:00:00Z" },
      { headline: "Later", created_at: "2024-03-26T12:00:00Z" },
    ];
    await alpacaDesk({ market: { ACME: { bars: barsOf([100]), news } } });
    const { headlines } = await webResearch.company("ACME", "2024-03-25T20:00:00.000Z");
    expect(headlines.map(({ title }) => title)).toEqual(["Known"]);
  });
});

describe("paper and live", () => {
  test("neither can be pointed at the other's host", () => {
    expect([tradingHost(false), tradingHost(true, `${LIVE_HOST}/v2/`)]).toEqual([PAPER_HOST, LIVE_HOST]);
    expect(() => tradingHost(false, LIVE_HOST)).toThrow("pretend money");
    expect(() => tradingHost(true, PAPER_HOST)).toThrow("real money");
  });

  test("a paper desk sends a live account's keys nowhere", async () => {
    const { desk, server } = await alpacaDesk();
    giveKeys({ ...KEYS, id: "AKSTANDIN00000000001" });
    await expect(sync(desk, {})).rejects.toMatchObject({ code: "WRONG_KEYS" });
    expect(server.calls).toEqual([]);
  });

  test("real money takes a signature, keeps to its account, and its doctor only reads", async () => {
    const { desk, server, account, ticketFor } = await alpacaDesk({ live: true });
    const ticket = await ticketFor("buy", "ACME", "1", { stop: "95" });
    await expect(yes(desk, ticket)).rejects.toMatchObject({ code: "SIGNATURE_NEEDED" });
    const checks = spoken(await brokerChecks(desk));
    expect(checks.map(({ detail }) => detail).join()).toMatch(/LIVE account ••••T042.*can borrow.*can sell short/);
    expect(server.calls.filter(({ route }) => !route.startsWith("GET"))).toEqual([]);
    account.id = account.id.replace("1", "2");
    await expect(sync(desk, {})).rejects.toMatchObject({ code: "WRONG_ACCOUNT" });
  });

  test("a login keeps only keys that work, and they come before the environment's", async () => {
    const { desk } = await alpacaDesk();
    const { login } = desk.custodian;
    const typing = (...answers) => ({ say() {}, ask: async () => answers.shift() });
    giveKeys({ ...KEYS, secret: "wrong" });
    await expect(login.begin(typing(KEYS.id, "also-wrong"))).rejects.toMatchObject({ code: "LOGIN_NEEDED" });
    await login.begin(typing(` ${KEYS.id}`, KEYS.secret));
    expect((await sync(desk, {})).problems).toEqual([]);
    expect((await login.end()).loggedOut).toBe(true);
    await expect(sync(desk, {})).rejects.toMatchObject({ code: "LOGIN_NEEDED" });
  });
});
