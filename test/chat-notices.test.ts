import { expect, test } from "vitest";
import { addAlert } from "../src/desk/alerts/alerts.ts";
import { recordOpening } from "../src/desk/books/holdings.ts";
import { halt } from "../src/desk/orders/halt.ts";
import { propose } from "../src/desk/orders/propose.ts";
import { listRuns } from "../src/desk/runs/read-run.ts";
import { barsOf } from "./support/bars.ts";
import { background, chatDesk, eventually, OWNER } from "./support/chat.ts";
import { always, calmMarket, researchWith } from "./support/committee.ts";
import { yes } from "./support/desk.ts";

const falling = { ACME: barsOf([...Array(30).fill(50), { open: 49, low: 44, close: 45 }], { end: "2024-04-01" }) };

test("the owner hears once each of a ticket, its fill, the stop-out that a scheduled sync finds, and a halt", async () => {
  const settings = { "schedule.jobs.stops": "sync every 5 minutes while the market is open" };
  const { server, desk, clock } = await chatDesk("telegram", { market: falling, cash: "100000", settings });
  const { ticket } = await propose(desk, { side: "buy", symbol: "ACME", quantity: 10, limit: "50.5", stop: "47" });
  await server.told(
    new RegExp(`new ticket[\\s\\S]*BUY 10 ACME at limit 50.50.*\nStop: 47.00[\\s\\S]*countersign approve ${ticket.id}`),
  );
  await yes(desk, ticket);
  await server.told(/^Filled: 2024-03-28 Bought 10 ACME at 50/);
  clock.set("2024-04-01T20:05:00.000Z");
  await server.told(/^Stop triggered: 2024-04-01 Stopped out of 10 ACME at 46\.9/);
  await halt(desk, { reason: "on holiday" });
  await server.told(/halted: on holiday/);
  await server.ask("/tickets");
  expect(server.sent).toHaveLength(5);
});

test("an unprotected holding and a failing job are each told of once, not at every look", async () => {
  const settings = { "schedule.jobs.rent": "withdraw 5000 at 20:00 daily in UTC" };
  const { server, desk, clock } = await chatDesk("qq", { market: falling, settings });
  await recordOpening(desk, { symbol: "ACME", quantity: 3, price: 40 });
  await server.told(/^ACME is UNPROTECTED/);
  for (const time of ["20:00", "20:20", "20:40"]) {
    clock.set(`2024-03-28T${time}:00.000Z`);
    await eventually(async () =>
      expect(await desk.store.read(".countersign/jobs/rent.json")).toContain(`"endedAt":"${clock.now()}`),
    );
    await server.told(/^The job "rent" failed\. .*4,000/);
  }
  await server.ask("/tickets");
  expect(server.sent).toHaveLength(3);
});

test("a halt from chat is answered once, and the other users are told", async () => {
  const { server } = await chatDesk("qq", { settings: { "chat.qq.users": `${OWNER}, 777` } });
  server.say(OWNER, "/halt");
  await eventually(() => expect(server.sent.map(({ user }) => user)).toContain(777));
  server.say(OWNER, "/tickets");
  await server.told(/No ticket/);
  expect(server.sent.map(({ user }) => user).sort()).toEqual([OWNER, OWNER, 777]);
});

test("a notice that could not be delivered outlasts a restart, as does news made while serve was off", async () => {
  const { server, desk, stop } = await chatDesk("telegram", { market: falling, cash: "100000" });
  server.refuses = () => true;
  await propose(desk, { side: "buy", symbol: "ACME", quantity: 10, limit: "50.5", stop: "47" });
  await eventually(() => expect(server.tries).not.toEqual([]));
  await stop();
  await halt(desk, {});
  server.refuses = null;
  background(desk);
  await server.told(/halted/);
  await server.told(/new ticket/);
  expect(server.sent).toHaveLength(2);
});

test("a mistake in desk.md is told of, and gives up the sync job's lock until it is mended", async () => {
  const { server, desk } = await chatDesk("qq", { settings: { "schedule.jobs.stops": "sync every 5 minutes" } });
  const good = await desk.store.read("desk.md");
  await eventually(async () => expect(await desk.store.isLocked("sync-job")).toBe(true));
  await desk.store.replace("desk.md", good.replace("every 5", "evry 5"));
  await server.told(/no job will run[\s\S]*desk.md line \d+: schedule.jobs.stops/);
  expect(await server.ask("/deposit 5")).toMatch(/^✗ desk.md line/);
  expect(await desk.store.isLocked("sync-job")).toBe(false);
  await desk.store.replace("desk.md", good);
  await eventually(async () => expect(await desk.store.isLocked("sync-job")).toBe(true));
});

test("/run answers at once, one run at a time, and its result and ticket follow with nothing sent to the broker", async () => {
  let open = null;
  const gate = new Promise((done) => (open = done));
  const research = { company: (...asked) => gate.then(() => researchWith().company(...asked)) };
  const { server, desk } = await chatDesk("telegram", {
    market: calmMarket("ACME"),
    files: always(),
    cash: "100000",
    ports: { research },
  });
  expect(await server.ask("/run acme")).toContain("at work");
  expect(await server.ask("/run")).toContain("still going");
  open();
  await server.told(/^Waiting for your yes: BUY \d+ ACME/);
  await server.told(/new ticket/);
  expect((await desk.journal.read()).orders.orders).toEqual({});
  expect(await server.ask("/explain acme")).toMatch(/\[Debate\][\s\S]*\[Verdict\]/);
  server.say(OWNER, "/run NOPE");
  await server.told(/^✗ .*NOPE/);
});

test("an alert that is set from chat is told once and starts one run, and each weekly brief tells what is new", async () => {
  const settings = { "schedule.jobs.weekly": "brief at 22:00 on monday in UTC" };
  const { server, desk, clock } = await chatDesk("telegram", { market: falling, cash: "100000", settings });
  expect(await server.ask('/alert ACME "close < 46"')).toMatch(/is set on ACME: close < 46 \(close is 50\)/);
  await addAlert(desk, { symbol: "ACME", condition: "close < 46", run: true });
  clock.set("2024-04-01T20:05:00.000Z");
  await server.told(/^2024-04-01 Alert on ACME: close < 46 \(close is 45\)$/);
  await eventually(async () => expect((await listRuns(desk, {})).runs).toMatchObject([{ status: "finished" }]));
  clock.set("2024-04-01T22:00:00.000Z");
  await server.told(/What happened\]\n2024-04-01: Alert on ACME/);
  clock.set("2024-04-08T22:00:00.000Z");
  await server.told(/^2024-04-08[\s\S]*No fill, dividend or alert/);
  // A message that was sent is not a look.
  expect(await server.ask("/brief")).toContain("Alert on ACME");
  expect(await server.ask("/brief")).not.toContain("Alert on ACME");
  expect([server.sent.length, (await listRuns(desk, {})).runs.length]).toEqual([6, 1]);
});
