import { expect, test } from "vitest";
import { readSettings } from "../settings/settings.ts";
import { readJob } from "./job.ts";
import { nextSlot } from "./slots.ts";

function slots(when, after, count) {
  const { timing } = readJob("job", `dream ${when}`, undefined);
  let at = new Date(after).toISOString();
  return Array.from({ length: count }, () => {
    at = nextSlot(timing, at);
    return at.slice(5, 16);
  });
}

test.each([
  [
    "a skipped time falls an hour later",
    "at 02:30 daily in America/New_York",
    "2024-03-09",
    ["03-09T07:30", "03-10T07:30", "03-11T06:30"],
  ],
  [
    "a repeated time counts once",
    "at 01:30 daily in America/New_York",
    "2024-11-02",
    ["11-02T05:30", "11-03T05:30", "11-04T06:30"],
  ],
  ["Sydney turns the other way", "at 09:00 daily in Australia/Sydney", "2024-04-05", ["04-05T22:00", "04-06T23:00"]],
  ["a weekday is the zone's own", "at 07:00 on Mon in Asia/Shanghai", "2024-03-01", ["03-03T23:00", "03-10T23:00"]],
  [
    "several times and days",
    "at 9:00 and 18:30 on tues, thursdays in Asia/Kolkata",
    "2024-03-05T04:00Z",
    ["03-05T13:00", "03-07T03:30"],
  ],
  [
    "a short month still has its day 31",
    "at 12:00 on day 31 in UTC",
    "2024-01-31T12:00Z",
    ["02-29T12:00", "03-31T12:00", "04-30T12:00"],
  ],
  [
    "Good Friday is no trading day",
    "at 10:00 on trading days in America/New_York",
    "2024-03-28",
    ["03-28T14:00", "04-01T14:00"],
  ],
  [
    "the close may be early",
    "30 minutes before the close",
    "2024-11-27",
    ["11-27T20:30", "11-29T17:30", "12-02T20:30"],
  ],
  [
    "market hours end with one look after the close",
    "every 5 minutes while the market is open",
    "2024-03-28T19:52Z",
    ["03-28T19:55", "03-28T20:00", "03-28T20:05", "04-01T13:35"],
  ],
  ["an interval ignores the calendar", "every 2 hours", "2024-03-29T21:00Z", ["03-29T22:00", "03-30T00:00"]],
])("%s", (_, when, after, expected) => {
  expect(slots(when, after, expected.length)).toEqual(expected);
});

const settings = (yaml) => readSettings(`---\ncurrency: USD\nbroker: { name: paper }\n${yaml}\n---\n`);

test.each([
  ["run at 09:00 daily", "Say whose clock"],
  ["run at 09:00 daily in CST", '"CST" is not known'],
  ["run at 09:00 daily in Asia/Beijing", '"Asia/Beijing" is not known'],
  ["run at 9pm daily in UTC", '"9pm" is no time of day'],
  ["run at 09:00 in UTC", "Say on which days"],
  ["run at 09:00 on firday in UTC", 'Did you mean "friday"'],
  ["snyc every 5 minutes", 'Did you mean "sync"'],
  ["sync every 0 minutes", "from 1 minute"],
  ["approve every 5 minutes", "Start with one of"],
  ["0 9 * * 1-5", "Start with one of"],
  ["deposit -5 at 09:00 daily in UTC", "above zero"],
  ["deposit 1,5 at 09:00 daily in UTC", "above zero"],
  ["deposit 5 every hour", "at most once a day"],
  ["deposit 5 at 09:00 on day 32 in UTC", "no day of the month"],
])("%s is refused with its line", (line, advice) => {
  const read = () => settings(`schedule:\n  jobs:\n    mine: ${line}`);
  expect(read).toThrow("desk.md line 6: schedule.jobs.mine");
  expect(read).toThrow(advice);
});

test("a job keeps its symbols, amount, first date and deadline", () => {
  expect(readJob("a", "Run aapl, BRK-B 1 hour after the open within 2 hours")).toMatchObject({
    symbols: ["AAPL", "BRK-B"],
    deadlineMinutes: 120,
  });
  expect(readJob("房租", "withdraw ６，８９４ cny at 09：00 on day 1 from 2024-01-01", "Asia/Shanghai")).toMatchObject({
    amount: "6894",
    currency: "CNY",
    from: "2024-01-01",
    timing: { times: [540], zone: "Asia/Shanghai" },
  });
});

test("blank sections turn nothing on, and a user is a number", () => {
  expect(settings("schedule:\nchat:\n  qq:")).toMatchObject({ schedule: { jobs: {} }, chat: { qq: { users: [] } } });
  expect(settings("chat: { telegram: { users: 12 } }").chat.telegram.users).toEqual(["12"]);
  expect(() => settings('chat: { telegram: { users: ["@me"] } }')).toThrow("numeric user ids");
});
