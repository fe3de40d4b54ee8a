import type { CalendarName } from "../market/bars.ts";
import { isTradingDay } from "../market/calendar.ts";
import { DAY_MS, type Day, dayNumber, dayOf } from "../time.ts";

export const PERIODS = ["day", "week", "month", "quarter", "year"] as const;
export type Period = (typeof PERIODS)[number];

const MONTHS_IN = { month: 1, quarter: 3, year: 12 };

/** The day number on which the next period starts. A week starts on Monday. */
export function nextPeriodStart(period: Period, day: number): number {
  if (period === "day") return day + 1;
  if (period === "week") return 7 * Math.floor((day + 3) / 7) + 4;
  const [date, months] = [new Date(day * DAY_MS), MONTHS_IN[period]];
  return Date.UTC(date.getUTCFullYear(), months * (Math.floor(date.getUTCMonth() / months) + 1)) / DAY_MS;
}

/** Symbols of which any is American keep New York's calendar, whose close is the day's last. */
export const leadingCalendar = (calendars: CalendarName[]): CalendarName =>
  calendars.includes("us") ? "us" : (calendars[0] ?? "us");

/** The last session before a day number. */
export function sessionBefore(day: number, calendar: CalendarName): number {
  let session = day - 1;
  while (!isTradingDay(session, calendar)) session--;
  return session;
}

/** The latest session on or before `through` that is its period's last. */
export function lastPeriodEnd(period: Period, through: Day, calendar: CalendarName): Day {
  const after = dayNumber(through) + 1;
  let session = sessionBefore(after, calendar);
  while (sessionBefore(nextPeriodStart(period, session), calendar) !== session)
    session = sessionBefore(session, calendar);
  return dayOf(session);
}
