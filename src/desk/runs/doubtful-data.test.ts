import { expect, test } from "vitest";
import { barsOf } from "../../../test/support/bars.ts";
import { scriptedDesk } from "../../../test/support/committee.ts";
import { testDesk, trade, yes } from "../../../test/support/desk.ts";
import { taskText } from "../../domain/committee/briefs/task-text.ts";
import { deliberate } from "../../domain/committee/machine.ts";
import { recordSplit } from "../books/actions.ts";
import { recordTrade } from "../books/holdings.ts";
import { protect } from "../orders/protect.ts";
import { runCommittee } from "./run-committee.ts";
import { loadRun } from "./run-files.ts";

/** It ends on 2024-03-28. */
const flat = (close) =>
  barsOf(Array(200).fill({ close, high: close * 1.01, low: close * 0.99 }), { start: "2023-06-13" });

async function briefOf(desk, runId, taskId) {
  return taskText(deliberate(await loadRun(desk, runId)).steps.find(({ task }) => task.id === taskId).task);
}

test("a split that the books lack sells neither that holding nor the one that then looks too large", async () => {
  const market = { ACME: { bars: flat(10), splits: [{ day: "2024-03-27", to: "10", from: "1" }] }, BOLT: flat(100) };
  const { desk, clock } = await testDesk({ market, broker: "manual", cash: "10000", day: "2024-03-25" });
  await recordTrade(desk, { side: "buy", symbol: "ACME", quantity: "50", price: "100" });
  await recordTrade(desk, { side: "buy", symbol: "BOLT", quantity: "20", price: "100" });
  await yes(desk, (await protect(desk, { symbol: "ACME", stop: "93" })).ticket);
  clock.set("2024-03-28");
  const { tickets, exits, passedOver, candidates } = await runCommittee(desk, {});
  expect([tickets, exits]).toEqual([[], []]);
  expect(passedOver.filter(({ failed }) => failed)).toEqual([
    { symbol: "ACME", failed: true, why: expect.stringContaining("record split ACME 10:1") },
  ]);
  expect(candidates[0].steps.find(({ role }) => role === "risk-officer").reply.concentration).toBeNull();
  await recordSplit(desk, { symbol: "ACME", ratio: "10:1", date: "2024-03-27" });
  expect(await runCommittee(desk, { symbols: ["ACME"] })).toMatchObject({ exits: [], passedOver: [] });
});

test("a holding whose prices cannot be read fails a run on another symbol too", async () => {
  const market = { ACME: flat(100), BOLT: flat(100) };
  const { desk } = await testDesk({ market });
  await trade(desk, "buy", "ACME", 10, { stop: "93" });
  delete market.ACME;
  expect((await runCommittee(desk, { symbols: ["BOLT"] })).passedOver).toMatchObject([
    { symbol: "ACME", failed: true },
  ]);
});

test("a stale price is called so in the briefs, and on a ticket to sell", async () => {
  const selling = ({ role }) => (role === "cio" ? { verdict: "SELL" } : undefined);
  const { desk, clock } = await scriptedDesk(selling, { market: { ACME: flat(100) } });
  await trade(desk, "buy", "ACME", 10, { stop: "93" });
  clock.set("2024-04-10");
  const { runId, tickets } = await runCommittee(desk, {});
  expect(await briefOf(desk, runId, "technical:ACME:1")).toContain("Missing: Every price since 2024-03-28");
  expect(await briefOf(desk, runId, "risk-officer:ACME:1")).toContain("out of date");
  expect(tickets[0].warnings).toContain("This rests on a price of ACME that is out of date.");
});

test.each([
  ["2024-03-28T15:00:00.000Z", true],
  ["2024-03-28", false],
])("at %s, that the session is unfinished is told: %s", async (day, isTold) => {
  const { desk } = await scriptedDesk(undefined, { market: { ACME: flat(100) }, day });
  const { runId } = await runCommittee(desk, { symbols: ["ACME"] });
  expect((await briefOf(desk, runId, "technical:ACME:1")).includes("rest of today's session")).toBe(isTold);
});

test("a buy with no limit still takes its cash from the next one", async () => {
  const { desk } = await scriptedDesk(undefined, { market: { ACME: flat(100), BOLT: flat(100) } });
  const targets = "targets: [{ symbol: ACME, weight: 4% }, { symbol: BOLT, weight: 4% }]";
  await desk.store.replace("rules.md", (await desk.store.read("rules.md")).replace("targets: []", targets));
  const { inputs, events } = await loadRun(desk, (await runCommittee(desk, { top: 2 })).runId);
  const account = { ...inputs.account, broker: "robinhood", buyingPower: "5000" };
  const orders = deliberate({ events, inputs: { ...inputs, account } }).conclusions.map(({ order }) => order);
  expect(orders.map(({ limit }) => limit)).toEqual([null, null]);
  expect(100 * (Number(orders[0].quantity) + Number(orders[1].quantity))).toBeLessThanOrEqual(5000);
});
