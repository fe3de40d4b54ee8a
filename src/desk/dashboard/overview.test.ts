import { expect, test } from "vitest";
import { barsOf } from "../../../test/support/bars.ts";
import { calmMarket, scriptedDesk } from "../../../test/support/committee.ts";
import { testDesk, trade } from "../../../test/support/desk.ts";
import { runPage } from "../../documents/run-page.ts";
import { spoken } from "../../domain/words/phrase.ts";
import { recordOpening } from "../books/holdings.ts";
import { performance } from "../books/performance.ts";
import { sync } from "../orders/orders.ts";
import { propose } from "../orders/propose.ts";
import { tickets } from "../orders/tickets.ts";
import { listRuns } from "../runs/read-run.ts";
import { conductRun, resumeRun } from "../runs/run-committee.ts";
import { eventsFile } from "../runs/run-files.ts";
import { overview } from "./overview.ts";

const dipping = () => ({
  ACME: barsOf([...Array(60).fill(100), { open: 99, low: 94, close: 98 }, 100, 101], { end: "2024-03-07" }),
});

test("a stop that was hit since the last sync is told of, and looking books nothing", async () => {
  const { desk, clock } = await testDesk({ market: dipping(), day: "2024-03-04" });
  await trade(desk, "buy", "ACME", "10", { stop: "95" });
  expect((await overview(desk, {})).unbooked).toEqual([]);
  clock.set("2024-03-07");
  const { seq } = await desk.journal.read();
  const { unbooked, working } = await overview(desk, {});
  expect(unbooked).toEqual([
    { symbol: "ACME", orderId: working[0].id, text: "The stop on ACME was hit on 2024-03-05, at 94.95." },
  ]);
  expect((await desk.journal.read()).seq).toBe(seq);
  await sync(desk, {});
  expect(await overview(desk, {})).toMatchObject({ unbooked: [], positions: [] });
});

test("a ticket of another day is not hidden without a reason", async () => {
  const { desk, clock } = await testDesk({ market: dipping(), day: "2024-03-04" });
  await propose(desk, { side: "buy", symbol: "ACME", quantity: "10", stop: "95" });
  for (const [day, otherDays] of [
    ["2024-03-01", ["A ticket of 2024-03-04 (ACME) cannot be answered on this earlier date."]],
    ["2024-03-04", []],
    ["2024-03-07", ["A ticket of 2024-03-04 (ACME) expired with no answer."]],
  ]) {
    clock.set(day);
    for (const look of [overview, tickets]) expect(await look(desk, {})).toMatchObject({ otherDays });
  }
});

test("the market's version changes with a price or the day, and with nothing else", async () => {
  const market = dipping();
  const { desk, clock } = await testDesk({ market, day: "2024-03-04" });
  await recordOpening(desk, { symbol: "ACME", quantity: "1", price: "100" });
  const version = async () => (await overview(desk, {})).market;
  const first = await version();
  clock.set(new Date(Date.parse(clock.now()) + 60_000).toISOString());
  expect(await version()).toBe(first);
  market.ACME = barsOf(Array(63).fill(102), { end: "2024-03-07" });
  expect(await version()).not.toBe(first);
});

test("a holding with no price is not blamed on the benchmark", async () => {
  const { desk } = await testDesk({ market: calmMarket("ACME"), broker: "manual", cash: "1000" });
  await recordOpening(desk, { symbol: "ACME", quantity: "2", price: "50", date: "2024-01-05" });
  await recordOpening(desk, { symbol: "NOSUCH", quantity: "2", price: "50", currency: "USD", date: "2024-01-05" });
  await recordOpening(desk, { symbol: "NOSUCH.L", quantity: "2", price: "50", currency: "GBP", date: "2024-02-05" });
  for (const asked of [{}, { from: "2024-02-27" }]) {
    const { warnings, benchmark } = await performance(desk, asked);
    expect(warnings.join()).toMatch(/NOSUCH/);
    expect(warnings.join()).not.toMatch(/SPY/);
    expect(benchmark.twr).not.toBeNull();
  }
});

test("a run that could not check a holding says so, in the list and on its page", async () => {
  const { desk } = await scriptedDesk();
  await recordOpening(desk, { symbol: "NOSUCH", quantity: "1", price: "5", currency: "USD" });
  const { runId } = await conductRun(desk, {});
  expect((await listRuns(desk, {})).runs).toMatchObject([{ unchecked: ["NOSUCH"] }]);
  expect(spoken(await runPage(desk, runId)).cautions[0].items[0]).toMatch(/^NOSUCH could not be checked/);
});

test("a killed run's file changes as soon as it is resumed", async () => {
  const { desk } = await scriptedDesk();
  const { runId } = await conductRun(desk, { symbols: ["ACME"] });
  const file = eventsFile(runId);
  const killed = `${(await desk.store.read(file)).split("\n")[0]}\n`;
  await desk.store.replace(file, killed);
  expect((await listRuns(desk, {})).runs[0].status).toBe("stopped");
  let last: string;
  await resumeRun(desk, runId, { onStart: ({ events }) => (last = events.at(-1).type) });
  expect(last).toBe("resumed");
});
