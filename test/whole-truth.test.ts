import { expect, test } from "vitest";
import { log } from "../src/desk/journal/log.ts";
import { halt } from "../src/desk/orders/halt.ts";
import { propose } from "../src/desk/orders/propose.ts";
import { protect } from "../src/desk/orders/protect.ts";
import { tickets } from "../src/desk/orders/tickets.ts";
import { listRuns } from "../src/desk/runs/read-run.ts";
import { runCommittee } from "../src/desk/runs/run-committee.ts";
import { runDocument } from "../src/documents/run.ts";
import { ticketCard } from "../src/documents/ticket.ts";
import { PLAIN_ENGLISH } from "../src/domain/words/phrase.ts";
import * as library from "../src/index.ts";
import { terminalText } from "../src/terminal/render.ts";
import { barsOf } from "./support/bars.ts";
import { always, calmMarket, scriptedDesk } from "./support/committee.ts";
import { testDesk, trade, yes } from "./support/desk.ts";
import { freshOrders, freshStatus } from "./support/fresh.ts";

const text = (document) => terminalText(document, PLAIN_ENGLISH, 400);
const card = (ticket) => text([ticketCard(ticket, "paper")]);
const MARCH = { start: "2024-03-01" };
const flat = (price) => barsOf(Array(20).fill(price), MARCH);

async function withTarget(desk, symbol) {
  const rules = await desk.store.read("rules.md");
  await desk.store.replace("rules.md", rules.replace("targets: []", `targets: [{ symbol: ${symbol}, weight: 30% }]`));
}

async function bondDesk(closes, strategy = "") {
  const files = strategy ? { "strategies/mine.md": `---\n${strategy}\n---\n` } : {};
  const made = await testDesk({ market: { TLT: barsOf(closes, MARCH) }, day: "2024-03-01", files });
  await withTarget(made.desk, "TLT");
  return made;
}

test("a buy whose stop covers the whole holding says so first, and counts every share", async () => {
  const { desk } = await bondDesk([87]);
  await trade(desk, "buy", "TLT", "150");
  const { ticket } = await propose(desk, { side: "buy", symbol: "TLT", quantity: "1", stop: "82" });
  expect(ticket).toMatchObject({ stopCovers: "151", atRisk: "755" });
  expect(card(ticket)).toMatch(/Order .*\n. Stop +82.00 under ALL 151 TLT.*\n. At risk +755.00 USD/);
});

test("a card whose stop has come to cover more is drawn again before it is sent", async () => {
  const { desk } = await bondDesk([87]);
  const { ticket } = await propose(desk, { side: "buy", symbol: "TLT", quantity: "1", stop: "82" });
  await trade(desk, "buy", "TLT", "150");
  expect(await yes(desk, ticket)).toMatchObject({ approved: false, orders: [], replacement: { stopCovers: "151" } });
});

test("a strategy sells only the shares that it bought, and only once", async () => {
  const { desk, clock } = await bondDesk(
    [87, 95, 96],
    "enter: close < 1\nexit: close > 90\nstop: 8%\nsize: { risk: 1% }",
  );
  await trade(desk, "buy", "TLT", "150");
  await trade(desk, "buy", "TLT", "2", { stop: "82", strategy: "mine" });
  await trade(desk, "buy", "TLT", "5");
  clock.set("2024-03-04");
  const { tickets } = await runCommittee(desk, {});
  expect(tickets).toMatchObject([{ side: "sell", quantity: "2", strategy: "mine", stopCovers: "155" }]);
  await yes(desk, tickets[0]);
  clock.set("2024-03-05");
  expect((await runCommittee(desk, {})).exits).toEqual([]);
});

test("adding to a holding keeps its stop", async () => {
  const { desk } = await testDesk({
    market: { ACME: barsOf([100, 101], MARCH) },
    day: "2024-03-01",
    settings: { "broker.slippageBps": "0" },
  });
  await trade(desk, "buy", "ACME", "10", { stop: "95" });
  expect((await trade(desk, "buy", "ACME", "5")).orders.at(-1)).toMatchObject({
    type: "stop",
    stop: "95",
    quantity: "15",
  });
});

test("a part-sold holding is not called unprotected, and its stop can be changed", async () => {
  const { desk, clock } = await testDesk({ market: { MSFT: flat(400) }, day: "2024-03-01" });
  await trade(desk, "buy", "MSFT", "30", { stop: "380" });
  clock.set("2024-03-08");
  await trade(desk, "sell", "MSFT", "10", { limit: "450", gtc: true });
  expect(await freshStatus(desk)).toMatchObject({
    unprotected: [],
    positions: [{ stop: "380", protection: "protected" }],
    warnings: ["10 MSFT are in a limit sell, and have no stop while it works."],
  });
  const { ticket } = await protect(desk, { symbol: "MSFT", stop: "390" });
  expect(card(ticket)).toContain("STOP at 390.00 under 20 MSFT");
  expect((await yes(desk, ticket)).orders).toMatchObject([{ stop: "390", quantity: "20", state: "working" }]);
});

test("a past date shows no later order, ticket, run, halt or entry", async () => {
  const { desk, clock } = await testDesk({ market: { MSFT: flat(400) }, day: "2024-03-01" });
  await trade(desk, "buy", "MSFT", "30", { stop: "380" });
  const looks = async () => [
    await freshStatus(desk),
    await freshOrders(desk),
    await tickets(desk, {}),
    await listRuns(desk, {}),
    await log(desk, {}),
  ];
  clock.set("2024-03-08");
  const then = await looks();
  clock.set("2024-03-15");
  await runCommittee(desk, { symbols: ["MSFT"] });
  await trade(desk, "sell", "MSFT", "30");
  await halt(desk, {});
  clock.set("2024-03-08");
  expect(await looks()).toEqual(then);
  expect(then[0]).toMatchObject({ unprotected: [], positions: [{ stop: "380" }] });
});

test("no look writes or sends anything, though a stop has been hit", async () => {
  const { desk, clock } = await testDesk({ market: { ACME: barsOf([100, 80], MARCH) }, day: "2024-03-01" });
  await trade(desk, "buy", "ACME", "10", { stop: "95" });
  clock.set("2024-03-04");
  const refuse = () => expect.unreachable();
  const watched = {
    ...desk,
    broker: { activity: refuse, place: refuse },
    store: { ...desk.store, replace: refuse, append: refuse },
  };
  const { seq } = await desk.journal.read();
  const looks = Object.values(library).filter(
    (call) => call.spec?.access === "read" && call.spec.input.safeParse({}).success,
  );
  expect(looks.length).toBeGreaterThan(8);
  for (const look of looks) await look(watched, {});
  expect((await desk.journal.read()).seq).toBe(seq);
});

test("a run leads with the exit that fired and the veto, whatever the CIO said", async () => {
  const files = { ...always("size: { risk: 1% }\nstop: 8%\nmaxDays: 1"), "watchlist.md": "- ACME\n- BOLT\n" };
  const { desk, clock } = await scriptedDesk(undefined, {
    market: calmMarket("ACME", "BOLT"),
    day: "2024-03-27",
    files,
  });
  await trade(desk, "buy", "ACME", "5", { stop: "1", strategy: "always" });
  await halt(desk, {});
  clock.set("2024-03-28");
  const report = await runCommittee.phrased(desk, {});
  expect(report.candidates.map(({ action }) => action)).toEqual(["exit", "vetoed"]);
  const shown = text(runDocument(report, "paper"));
  expect(shown.split("\n")[1]).toBe("Waiting for your yes: SELL 5 ACME at market.");
  expect(shown).toMatch(/^ACME +SELL \(exit\).*\nBOLT +VETOED/m);
  expect(shown).not.toMatch(/HOLD|BUY/);
});

test("two strategies for the target assets are named, and neither buys where the other says sell", async () => {
  const { desk, clock } = await bondDesk([87, 95], "enter: close > 90\nexit: close < 90\nsize: target");
  const first = await runCommittee(desk, {});
  expect(first.warnings).toEqual([
    expect.stringMatching(/core-accumulation, mine all buy the target assets, so they clash/),
  ]);
  expect(first).toMatchObject({ tickets: [], candidates: [{ setups: [] }] });
  clock.set("2024-03-04");
  expect((await runCommittee(desk, {})).candidates[0].setups).toMatchObject([{ strategy: "mine" }]);
});
