import { readFileSync } from "node:fs";
import { DateTime } from "luxon";
import { expect, test } from "vitest";
import { dataPath, noData } from "../../../test/support/shared-data.ts";
import { addDays } from "../time.ts";
import {
  asOfInstant,
  isOpen,
  isStale,
  lastClosedSession,
  marketDay,
  nextSession,
  sessionOn,
  sessionsBetween,
} from "./calendar.ts";

function daysFrom(first, last) {
  const days = [];
  for (let day = first; day <= last; day = addDays(day, 1)) days.push(day);
  return days;
}

test("a year has the exchange's published number of sessions", () => {
  const counts = [2001, 2012, 2021, 2022, 2023, 2024, 2025].map((year) =>
    sessionsBetween(`${year - 1}-12-31`, `${year}-12-31`),
  );
  expect(counts).toEqual([248, 250, 252, 251, 250, 252, 250]);
});

test("holidays move off a weekend, except a Saturday's New Year", () => {
  for (const day of ["2021-12-24", "2022-06-20", "2026-07-03", "2024-03-29", "2038-04-23", "2025-01-09"]) {
    expect(sessionOn(day), day).toBeNull();
  }
  expect(sessionOn("2021-12-31")).not.toBeNull();
});

test("short sessions close at 13:00", () => {
  const closes = ["2024-07-03", "2024-11-29", "2024-12-24", "2002-07-05", "2002-07-03"].map((day) =>
    sessionOn(day).close.slice(11, 16),
  );
  expect(closes).toEqual(["17:00", "18:00", "18:00", "17:00", "20:00"]);
});

test("midnight and the open agree with the time-zone database around every change of the clocks", () => {
  for (let year = 1990; year <= 2035; year++) {
    const sundays = [...daysFrom(`${year}-03-07`, `${year}-04-08`), ...daysFrom(`${year}-10-24`, `${year}-11-08`)];
    for (const day of sundays.filter((each) => new Date(each).getUTCDay() <= 1)) {
      const midnight = DateTime.fromISO(day, { zone: "America/New_York" });
      expect(marketDay(midnight.toUTC().toISO())).toBe(day);
      expect(marketDay(midnight.minus(1).toUTC().toISO())).toBe(addDays(day, -1));
      const session = sessionOn(day);
      if (session) expect(session.open).toBe(midnight.set({ hour: 9, minute: 30 }).toUTC().toISO());
    }
  }
});

test("the market is open from the opening bell, and closed at the closing one", () => {
  const times = ["13:29:59", "13:30:00", "19:59:59", "20:00:00"];
  expect(times.map((time) => isOpen(`2024-03-28T${time}.000Z`))).toEqual([false, true, true, false]);
  expect(nextSession("2024-03-28T20:00:00.000Z").day).toBe("2024-04-01");
  expect(lastClosedSession("2024-03-28T20:00:00.000Z").day).toBe("2024-03-28");
  expect(lastClosedSession("2024-04-01T19:59:59.000Z").day).toBe("2024-03-28");
});

test("a pinned date is one second before its close", () => {
  expect(asOfInstant("2024-11-29")).toBe("2024-11-29T17:59:59.000Z");
  expect(asOfInstant("2024-03-30")).toBe("2024-03-30T19:59:59.000Z");
});

test("a price is stale once a later session has closed, or after five weekdays elsewhere", () => {
  expect(isStale("2024-03-28", "us", "2024-04-01T19:00:00.000Z")).toBe(false);
  expect(isStale("2024-03-28", "us", "2024-04-01T20:00:00.000Z")).toBe(true);
  expect(isStale("2024-03-28", "weekdays", "2024-04-04T20:00:00.000Z")).toBe(false);
  expect(isStale("2024-03-28", "weekdays", "2024-04-05T20:00:00.000Z")).toBe(true);
});

test.each([
  ["london", "2024-03-28", "2024-03-28T08:00", "2024-03-28T16:30", 254],
  ["xetra", "2024-04-02", "2024-04-02T07:00", "2024-04-02T15:30", 254],
  ["euronext", "2024-12-24", "2024-12-24T08:00", "2024-12-24T13:05", 256],
  ["toronto", "2024-07-04", "2024-07-04T13:30", "2024-07-04T20:00", 252],
  ["sydney", "2024-04-08", "2024-04-08T00:00", "2024-04-08T06:00", 254],
  ["tokyo", "2024-11-05", "2024-11-05T00:00", "2024-11-05T06:30", 245],
  ["hong-kong", "2024-02-09", "2024-02-09T01:30", "2024-02-09T04:00", 247],
  ["china", "2024-10-08", "2024-10-08T01:30", "2024-10-08T07:00", 244],
])("%s has its own hours and holidays", (calendar, day, open, close, sessions) => {
  expect(sessionOn(day, calendar)).toEqual({ day, open: `${open}:00.000Z`, close: `${close}:00.000Z` });
  expect(sessionsBetween("2023-12-31", "2024-12-31", calendar)).toBe(sessions);
});

test("Tokyo is closed for lunch, and a pinned date is inside its session", () => {
  const times = ["02:29:00", "02:30:00", "03:30:00", "06:00:00", "19:59:59"];
  expect(times.map((time) => isOpen(`2024-03-28T${time}.000Z`, "tokyo"))).toEqual([true, false, true, false, true]);
  expect(isOpen(asOfInstant("2024-03-20"), "tokyo")).toBe(false);
});

test.each([
  ["china", "2024-02-08", "2024-02-19"],
  ["china", "2025-09-30", "2025-10-09"],
  ["china", "2026-02-13", "2026-02-24"],
  ["tokyo", "2019-04-26", "2019-05-07"],
])("%s's holidays after %s do not make a price stale", (calendar, lastDay, reopening) => {
  expect(isStale(lastDay, calendar, asOfInstant(reopening))).toBe(false);
  expect(isStale(lastDay, calendar, asOfInstant(addDays(reopening, 8)))).toBe(true);
});

test.skipIf(noData)("the sessions since 1990 are exactly the days on which Coca-Cola traded", () => {
  const traded = readFileSync(dataPath("bars", "KO.csv"), "utf8").match(/^\d{4}-\d\d-\d\d/gm);
  expect(daysFrom(traded[0], traded.at(-1)).filter((day) => sessionOn(day))).toEqual(traded);
});
