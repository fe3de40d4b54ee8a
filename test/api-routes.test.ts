import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { methodOf } from "../src/connectors/http/routes.ts";
import { backtest } from "../src/desk/backtests/backtest.ts";
import { propose } from "../src/desk/orders/propose.ts";
import { runCommittee } from "../src/desk/runs/run-committee.ts";
import * as library from "../src/index.ts";
import { barsOf } from "./support/bars.ts";
import { scriptedDesk } from "./support/committee.ts";
import { testDesk, trade } from "./support/desk.ts";
import { serverHere } from "./support/served.ts";

const FLAT = { ACME: barsOf(Array(60).fill(50)) };

const books = async () => serverHere((await testDesk({ broker: "manual", market: FLAT, day: "2024-03-01" })).desk);

test("the same Idempotency-Key books once, however the requests race", async () => {
  const { send } = await books();
  const deposit = (key, body) => send("/api/deposit", { body, headers: key && { "idempotency-key": key } });
  const replies = await Promise.all(Array.from({ length: 8 }, () => deposit("salary", { amount: "100.10" })));
  expect(replies.map(({ status }) => status)).toEqual(Array(8).fill(200));
  expect(replies.filter(({ body }) => !body.repeated)).toHaveLength(1);
  expect(await deposit("salary", { amount: "999" })).toMatchObject({
    status: 409,
    body: { error: { code: "KEY_REUSED" } },
  });
  expect((await deposit("salary", { amount: "1", key: "another" })).status).toBe(400);
  await deposit(undefined, { amount: "1" });
  await deposit(undefined, { amount: "1" });
  expect((await send("/api/status")).body.cash).toEqual({ USD: "102.1" });
});

test("every route that keeps the books takes a key, and they add up", async () => {
  const { send } = await books();
  const records = {
    deposit: { amount: "1000" },
    withdraw: { amount: "100" },
    "record/opening": { symbol: "ACME", quantity: "2", price: "40" },
    "record/trade": { side: "buy", symbol: "ACME", quantity: "3", price: "50", fee: "1" },
    "record/income": { kind: "dividend", symbol: "ACME", amount: "7" },
    "record/fee": { amount: "2" },
    "record/exchange": { amount: "110", currency: "USD", toAmount: "100", toCurrency: "EUR" },
    "record/split": { symbol: "ACME", ratio: "2:1" },
    "record/price": { symbol: "ACME", price: "25" },
  };
  for (const [path, body] of Object.entries(records)) {
    for (const repeated of [false, true]) {
      const reply = await send(`/api/${path}`, { body, headers: { "idempotency-key": path } });
      expect(reply.body, path).toMatchObject({ repeated });
    }
  }
  expect((await send("/api/status")).body).toMatchObject({
    cash: { USD: "644", EUR: "100" },
    positions: [{ symbol: "ACME", quantity: "10", costBasis: "231" }],
  });
});

test("a corporate action is booked over HTTP", async () => {
  const { send } = await books();
  await send("/api/record/opening", { body: { symbol: "OLD", quantity: "10", price: "20" } });
  const { body } = await send("/api/record/rename", { body: { symbol: "OLD", into: "ACME" } });
  expect(body.summary).toBe("OLD renamed ACME");
  expect((await send("/api/lots")).body.lots).toMatchObject([{ symbol: "ACME", cost: "200" }]);
});

test.each([
  ["/api/deposit", "amount=5", 400, /not JSON/],
  ["/api/deposit", "[5]", 400, /JSON object/],
  ["/api/deposit", { amount: "-5" }, 400, /amount/],
  ["/api/deposit", { amount: "5", curency: "EUR" }, 400, /curency/],
  ["/api/withdraw", { amount: "5" }, 409, /USD/],
  ["/api/committee/run", { max_debate_rounds: 99 }, 400, /max_debate_rounds/],
  ["/api/history?limit=many", undefined, 400, /limit/],
  ["/api/runs/0123456789ab", undefined, 404, /no run/],
  ["/api/committee/nothing", undefined, 404, /no run/],
])("%s with %j answers %i, and says why", async (path, body, status, why) => {
  const { send } = await books();
  const reply = await send(path, { body });
  expect([reply.status, reply.body.detail, reply.body.error.message]).toEqual([
    status,
    expect.stringMatching(why),
    reply.body.detail,
  ]);
  expect((await send("/api/history")).body.total).toBe(0);
});

test("no operation of the owner's has a route, or can be given one", async () => {
  const { send } = await books();
  const { paths } = (await send("/api/openapi.json")).body;
  const routed = Object.values(paths).flatMap((item) => Object.values(item).map(({ operationId }) => operationId));
  const owners = Object.values(library).flatMap(({ spec }) => (spec?.access === "owner" ? spec : []));
  expect(owners.map(({ name }) => name)).toEqual(expect.arrayContaining(["approve", "resume"]));
  for (const spec of owners) {
    expect(routed).not.toContain(spec.name);
    expect(() => methodOf(spec)).toThrow("owner's alone");
    expect((await send(`/api/${spec.name}`, { body: {} })).status).toBe(404);
  }
});

test("each read answers as the OpenAPI document says, to either token", async () => {
  const { desk } = await scriptedDesk();
  const { ticket } = await trade(desk, "buy", "BOLT", "10", { stop: "70" });
  const named = { symbol: "ACME", report: "lots", id: ticket.id };
  await backtest(desk, { strategy: "always", symbols: ["ACME"] });
  await runCommittee(desk, { symbols: ["ACME"] });
  const server = await serverHere(desk);
  const { openapi, paths } = (await server.send("/api/openapi.json")).body;
  expect(openapi).toBe("3.1.0");
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const reads = Object.entries(paths).flatMap(([path, { get }]) => {
    const schema = get?.responses[200].content["application/json"]?.schema;
    return schema ? [[path, ajv.compile(schema), get.parameters ?? []]] : [];
  });
  expect(reads.length).toBeGreaterThan(15);
  for (const [path, fits, parameters] of reads) {
    const inPath = parameters.filter((parameter) => parameter.in === "path").map(({ name }) => `{${name}}`);
    expect(inPath).toEqual(path.match(/\{\w+\}/g) ?? []);
    for (const { send } of [server, server.viewer]) {
      const { status, body } = await send(path.replace(/\{(\w+)\}/, (_, name) => named[name] ?? "last"));
      expect([status, fits(body) || fits.errors], path).toEqual([200, true]);
    }
  }
  const manual = readFileSync("docs/api.md", "utf8");
  expect(Object.keys(paths).filter((path) => !manual.includes(`${path.slice("/api".length)}\``))).toEqual([]);
});

test("the dashboard's reads bring in no fill, where the full token's do", async () => {
  const market = { ACME: barsOf([...Array(60).fill(50), 40], { end: "2024-03-28" }) };
  const { desk, clock } = await testDesk({ market, day: "2024-03-27" });
  await trade(desk, "buy", "ACME", "10", { stop: "47" });
  clock.set("2024-03-28");
  const { send, viewer } = await serverHere(desk);
  const before = await desk.journal.entries();
  for (const path of ["overview", "status", "orders", "tickets", "history", "lots", "performance", "scorecard"])
    expect((await viewer.send(`/api/${path}`)).status, path).toBe(200);
  expect(await desk.journal.entries()).toEqual(before);
  expect((await send("/api/status")).body.positions).toEqual([]);
});

test("the overview's meters count as the rulebook does", async () => {
  const flat = barsOf(Array(60).fill(50), { end: "2024-03-28" });
  const { desk } = await testDesk({ market: { ACME: flat, BOLT: flat, CORE: flat } });
  await trade(desk, "buy", "ACME", "200", { stop: "47" });
  await trade(desk, "buy", "BOLT", "100", { limit: "49", stop: "46" });
  const { ticket } = await propose(desk, { side: "buy", symbol: "CORE", quantity: "10", stop: "47" });
  const { meters, tickets, working } = (await (await serverHere(desk)).viewer.send("/api/overview")).body;
  const near = (share) => expect.closeTo(share, 2);
  expect(Object.fromEntries(meters.map(({ code, used, symbol }) => [code, [used, symbol]]))).toEqual({
    CONCENTRATION: [near(0.1), "ACME"],
    CASH_BUFFER: [near(0.149), null],
    PER_TRADE_CAP: [near(0.049), "BOLT"],
    STOP_TOO_DEEP: [near(0.06), "ACME"],
    DAILY_LOSS_HALT: [near(0), null],
    MAX_POSITIONS: [2, null],
    MAX_DAILY_ORDERS: [2, null],
  });
  expect(tickets.map(({ id }) => id)).toEqual([ticket.id]);
  expect(working.map(({ symbol, type }) => `${symbol} ${type}`)).toEqual(["BOLT limit", "ACME stop"]);
});
