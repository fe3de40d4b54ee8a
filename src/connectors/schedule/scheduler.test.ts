import { expect, onTestFinished, test, vi } from "vitest";
import { always, calmMarket, researchWith } from "../../../test/support/committee.ts";
import { testDesk } from "../../../test/support/desk.ts";
import { lookAtAccount } from "../../desk/account/read-account.ts";
import { deposit } from "../../desk/books/cash.ts";
import { history } from "../../desk/books/history.ts";
import { standingsOf } from "../../desk/jobs/standing.ts";
import { listRuns } from "../../desk/runs/read-run.ts";
import { jobChecks } from "../../doctor/job-checks.ts";
import { minutesLater } from "../../domain/schedule/slots.ts";
import { jobsOf } from "../../domain/settings/schedule.ts";
import { spoken } from "../../domain/words/phrase.ts";
import { runJob } from "./run-job.ts";
import { scheduler } from "./scheduler.ts";

const utc = (text) => new Date(`${text}Z`).toISOString();

/** `until` lives through the time step by step, and gives when each job started. `jump` is downtime. */
async function scheduled(start, jobs, options = {}) {
  const lines = Object.entries(jobs).map(([name, line]) => [`schedule.jobs.${name}`, line]);
  const { desk, clock } = await testDesk({
    day: utc(start),
    market: calmMarket("ACME"),
    files: always(),
    ports: { research: researchWith() },
    ...options,
    settings: { "schedule.timezone": "America/New_York", ...Object.fromEntries(lines) },
  });
  const warnings = [];
  const running = scheduler((message) => warnings.push(spoken(message)));
  onTestFinished(running.stop);
  async function jump(to) {
    clock.set(utc(to));
    await running.tick(desk);
  }
  async function until(end, stepMinutes = 15) {
    const starts = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
    while (clock.now() < utc(end)) {
      await jump(minutesLater(clock.now(), stepMinutes).slice(0, -1));
      for (const { name, last } of await standingsOf(desk))
        if (last?.startedAt === clock.now()) starts[name].push(clock.now().slice(5, 16));
    }
    return starts;
  }
  await jump(start);
  const cash = async () => (await desk.journal.read()).books.cash.USD;
  const notes = async () => (await history(desk, {})).entries.slice(1).map(({ date, note }) => `${date} ${note}`);
  return { desk, clock, running, jump, until, cash, notes, warnings };
}

test("across both clock changes, a job keeps its local time and a deduction is booked once a day", async () => {
  const spring = await scheduled("2024-03-09T06:00", { fee: "withdraw 1 at 02:30 daily", look: "sync at 09:00 daily" });
  expect(await spring.until("2024-03-11T15:00", 30)).toEqual({
    fee: ["03-09T07:30", "03-10T07:30", "03-11T06:30"],
    look: ["03-09T14:00", "03-10T13:00", "03-11T13:00"],
  });
  const autumn = await scheduled("2024-11-02T04:00", { fee: "withdraw 1 at 01:30 daily" });
  expect(await autumn.until("2024-11-04T08:00", 30)).toEqual({ fee: ["11-02T05:30", "11-03T05:30", "11-04T06:30"] });
  expect([await spring.cash(), await autumn.cash()]).toEqual(["99997", "99997"]);
});

test("a run rests over Good Friday and the weekend, and stops at its ticket", async () => {
  const { desk, until, warnings } = await scheduled("2024-03-28T00:00", {
    research: "run ACME 30 minutes before the close",
  });
  expect(await until("2024-04-02T00:00")).toEqual({ research: ["03-28T19:30", "04-01T19:30"] });
  const { orders } = await desk.journal.read();
  expect(Object.keys(orders.tickets).length).toBeGreaterThan(0);
  expect([orders.orders, warnings]).toEqual([{}, []]);
});

test("after a week of downtime each job catches up once, and each period of cash is booked on its own date", async () => {
  const { desk, clock, jump, until, notes } = await scheduled(
    "2024-03-18T00:00",
    {
      research: "run ACME at 10:00 on trading days",
      rent: "withdraw 700 at 09:00 on wed",
      pay: "deposit 400 at 08:00 on weekdays",
      score: "scorecard at 18:00 daily",
      night: "dream at 03:00 daily",
    },
    { cash: "1" },
  );
  clock.set(utc("2024-03-25T00:00"));
  expect((await jobChecks(desk)).map(({ status }) => status)).toEqual(Array(5).fill("problem"));
  expect(spoken(await jobChecks(desk))[0].detail).toContain(
    "Not run yet, next 2024-03-18 08:00 (America/New_York). It was due at",
  );

  await jump("2024-03-25T00:00");
  expect(Object.values(await until("2024-03-25T02:00")).flat()).toEqual([]);
  expect((await listRuns(desk, {})).runs).toHaveLength(1);
  expect(await notes()).toEqual([
    ...[18, 19, 20].map((day) => `2024-03-${day} pay, 2024-03-${day}`),
    "2024-03-20 rent, 2024-W12",
    ...[21, 22].map((day) => `2024-03-${day} pay, 2024-03-${day}`),
  ]);
  expect(JSON.parse(await desk.store.read("scorecard.json")).verdicts.pending).toBe(1);
  expect(spoken(await jobChecks(desk))).toMatchObject(
    Array(5).fill({ status: "ok", detail: expect.stringContaining("Last 2024-03-24 20:00") }),
  );
});

test("a period is not booked again after a crash, a clock set back, a forced run or a change of day and amount", async () => {
  const { desk, jump, notes } = await scheduled("2024-01-01T00:00", { rent: "withdraw 10 at 09:00 on day 1" });
  const before = await desk.store.read(".countersign/jobs/rent.json");
  await jump("2024-02-02T00:00");
  await desk.store.replace(".countersign/jobs/rent.json", before);
  for (const to of ["2024-02-03T00:00", "2024-01-20T00:00", "2024-02-04T00:00"]) await jump(to);
  expect(spoken(await runJob(desk, jobsOf(desk.settings.schedule)[0], { force: true }))).toMatchObject({
    message: "No period is owed.",
  });
  desk.settings.schedule.jobs.rent = "withdraw 12 at 09:00 on day 15";
  for (const to of ["2024-02-05T00:00", "2024-02-16T00:00", "2024-03-16T00:00"]) await jump(to);
  expect(await notes()).toEqual(["2024-01-01 rent, 2024-01", "2024-02-01 rent, 2024-02", "2024-03-15 rent, 2024-03"]);
});

test("a payment that is moved to an earlier day, or moved while it is owed, skips no period", async () => {
  const jobs = { rent: "withdraw 10 at 09:00 on day 25", dues: "withdraw 1 at 09:00 on fri from 2024-02-01" };
  const { desk, jump, notes } = await scheduled("2024-01-01T00:00", jobs);
  await jump("2024-02-03T00:00");
  desk.settings.schedule.jobs.rent = "withdraw 10 at 09:00 on day 5";
  desk.settings.schedule.jobs.dues = "withdraw 1 at 09:00 on mon from 2024-02-01";
  await jump("2024-02-14T00:00");
  expect((await notes()).sort()).toEqual([
    "2024-01-25 rent, 2024-01",
    "2024-02-02 dues, 2024-W05",
    "2024-02-05 dues, 2024-W06",
    "2024-02-05 rent, 2024-02",
    "2024-02-12 dues, 2024-W07",
  ]);
});

test("a job whose notes are damaged is shown as failed, and the others go on", async () => {
  const { desk, jump } = await scheduled("2024-03-28T00:00", { a: "sync every hour", b: "sync every hour" });
  await desk.store.replace(".countersign/jobs/a.json", "{");
  await jump("2024-03-28T01:00");
  expect(spoken(await standingsOf(desk))).toMatchObject([
    { state: "failed", problem: expect.stringContaining("Delete it") },
    { state: "ok", last: { startedAt: utc("2024-03-28T01:00") } },
  ]);
});

test("a job owes nothing from before it was seen or while it was removed, unless `from` says so", async () => {
  const line = "deposit 1 at 09:00 on day 1";
  const { desk, jump, notes } = await scheduled("2024-01-15T00:00", { fresh: line, old: `${line} from 2023-12-01` });
  delete desk.settings.schedule.jobs.fresh;
  await jump("2024-01-16T00:00");
  desk.settings.schedule.jobs.fresh = line;
  await jump("2024-02-15T00:00");
  expect(await notes()).toEqual(["2023-12-01 old, 2023-12", "2024-01-01 old, 2024-01", "2024-02-01 old, 2024-02"]);
});

test("a deduction that would overdraw stays owed, and is booked when the cash arrives", async () => {
  const { desk, jump, notes, warnings } = await scheduled(
    "2024-03-01T00:00",
    { rent: "withdraw 700 at 09:00 on day 1" },
    { cash: "100" },
  );
  for (const day of [2, 3, 4, 5]) await jump(`2024-03-0${day}T15:00`);
  expect(warnings).toHaveLength(4);
  expect(spoken(await jobChecks(desk))).toMatchObject([{ status: "problem", detail: expect.stringContaining("600") }]);
  await deposit(desk, { amount: 600, note: "top-up" });
  await jump("2024-03-05T15:10");
  expect(await notes()).toEqual(["2024-03-05 top-up", "2024-03-05 rent, 2024-03"]);
});

test("other work that fails is tried three times, and then waits for its next slot", async () => {
  const { until } = await scheduled("2024-03-27T00:00", { research: "run NOPE at 10:00 daily" });
  expect((await until("2024-03-28T14:00")).research).toEqual([
    "03-27T14:00",
    "03-27T14:15",
    "03-27T14:30",
    "03-28T14:00",
  ]);
});

test("a job that hangs fails at its deadline, is never run on top of itself, and holds up no sync", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  let [calls, wake] = [0, null];
  const hung = new Promise((done) => (wake = done));
  const research = {
    company: (...asked) => (calls++ ? Promise.resolve() : hung).then(() => researchWith().company(...asked)),
  };
  const jobs = {
    research: "run ACME every hour within 2 minutes",
    night: "dream every hour",
    stops: "sync every 5 minutes",
  };
  const { desk, jump, warnings } = await scheduled("2024-03-28T13:59", jobs, { ports: { research } });
  const states = async () =>
    Object.fromEntries(
      (await standingsOf(desk)).map(({ name, state, last }) => [name, `${state} ${last?.startedAt.slice(11, 16)}`]),
    );

  const first = jump("2024-03-28T14:00");
  await vi.waitFor(async () => expect([calls, (await states()).stops]).toEqual([1, "ok 14:00"]));
  await jump("2024-03-28T14:05");
  expect(await states()).toEqual({ research: "stuck 14:00", night: "ok undefined", stops: "ok 14:05" });
  await vi.advanceTimersByTimeAsync(120_000);
  await first;
  expect(warnings).toEqual(['The job "research" failed. It did not finish within 2 minutes.']);
  await jump("2024-03-28T15:00");
  expect([calls, await states()]).toEqual([1, { research: "stuck 14:00", night: "ok 15:00", stops: "ok 15:00" }]);
  wake();
  await vi.waitFor(async () => expect(await desk.store.isLocked("job-research")).toBe(false), { timeout: 20_000 });
  await jump("2024-03-28T15:01");
  expect((await states()).research).toBe("ok 15:01");
});

test("tickets can count on a sync exactly while one is scheduled and the scheduler lives", async () => {
  const { desk, jump, running } = await scheduled("2024-03-28T00:00", { night: "dream at 03:00 daily" });
  const alive = async () => (await lookAtAccount(desk)).syncJobAlive;
  expect(await alive()).toBe(false);
  desk.settings.schedule.jobs.stops = "sync every 5 minutes";
  await jump("2024-03-28T00:01");
  expect(await alive()).toBe(true);
  await running.stop();
  expect(await alive()).toBe(false);
});
