import { DAY_MS, type Day, dayNumber, dayOf, type Instant, instantOf } from "../time.ts";
import type { CalendarName } from "./bars.ts";
import { isWeekday, yearOf } from "./dates.ts";
import { EXCHANGES } from "./exchanges.ts";
import { NEW_YORK } from "./listing.ts";
import { dayIn, timeIn } from "./zones.ts";

/** One day's regular hours. The market is open from `open` and closed at `close`. */
export interface Session {
  day: Day;
  open: Instant;
  close: Instant;
}

/** Outside the US a source may lag, and an exchange may close for a reason that we do not know. */
const STALE_AFTER_SESSIONS = 5;

/** What has been worked out, by year or by day number. */
const years = new Map<string, { closed: Set<number>; short: Map<number, number> }>();
const sessions = new Map<CalendarName, Map<number, Session | null>>();

function yearAt(day: number, calendar: CalendarName): { closed: Set<number>; short: Map<number, number> } {
  const key = `${calendar}${yearOf(day)}`;
  let known = years.get(key);
  if (!known) {
    const { closed, short } = EXCHANGES[calendar].holidays(yearOf(day));
    known = { closed: new Set(closed), short: new Map(short) };
    years.set(key, known);
  }
  return known;
}

export const isTradingDay = (day: number, calendar: CalendarName): boolean =>
  isWeekday(day) && !yearAt(day, calendar).closed.has(day);

/** The hours that a day has, or would have if it had a session. */
function hoursOf(day: number, calendar: CalendarName): Session {
  const { timeZone, opens, closes } = EXCHANGES[calendar];
  const short = isTradingDay(day, calendar) ? yearAt(day, calendar).short.get(day) : undefined;
  const at = (hour: number): Instant => instantOf(timeIn(day, hour, timeZone));
  return { day: dayOf(day), open: at(opens), close: at(short ?? closes(day)) };
}

function sessionAt(day: number, calendar: CalendarName): Session | null {
  const known = sessions.get(calendar) ?? new Map<number, Session | null>();
  if (!known.has(day))
    sessions.set(calendar, known.set(day, isTradingDay(day, calendar) ? hoursOf(day, calendar) : null));
  return known.get(day) ?? null;
}

export const sessionOn = (day: Day, calendar: CalendarName = "us"): Session | null =>
  sessionAt(dayNumber(day), calendar);

/** The date in New York. */
export function marketDay(at: Instant): Day {
  const day = dayIn(Date.parse(at), NEW_YORK);
  // A session's date is already written out, which is most of the cost.
  return sessionAt(day, "us")?.day ?? dayOf(day);
}

/** The date in a time zone. */
export const localDay = (at: Instant, timeZone: string): Day => dayOf(dayIn(Date.parse(at), timeZone));

const lastSecond = (day: Day, calendar: CalendarName): Instant =>
  instantOf(Date.parse((sessionOn(day, calendar) ?? hoursOf(dayNumber(day), calendar)).close) - 1000);

/** One second before the day's close, or before 16:00 in New York on a day with no session. */
export const asOfInstant = (day: Day): Instant => lastSecond(day, "us");

/** Whether a moment is that of a desk pinned to a date. */
export const isPinned = (at: Instant): boolean => at.endsWith("59:59.000Z") && at === asOfInstant(marketDay(at));

/** A pinned date stands just before its close at every exchange, though they close at different times. */
const momentAt = (at: Instant, calendar: CalendarName): Instant =>
  calendar !== "us" && isPinned(at) ? lastSecond(marketDay(at), calendar) : at;

/** The date at an exchange. */
const exchangeDay = (at: Instant, calendar: CalendarName): Day =>
  localDay(momentAt(at, calendar), EXCHANGES[calendar].timeZone);

function firstSession(at: Instant, calendar: CalendarName, step: 1 | -1): Session {
  const moment = momentAt(at, calendar);
  for (let day = dayIn(Date.parse(moment), EXCHANGES[calendar].timeZone); ; day += step) {
    const session = sessionAt(day, calendar);
    if (session && moment < session.close === (step === 1)) return session;
  }
}

/** The session in progress, or else the next to open. */
export const nextSession = (at: Instant, calendar: CalendarName = "us"): Session => firstSession(at, calendar, 1);

export const lastClosedSession = (at: Instant, calendar: CalendarName = "us"): Session =>
  firstSession(at, calendar, -1);

/** The last date whose trading has begun, if it has any. */
export function lastBegunDay(at: Instant, calendar: CalendarName): Day {
  const day = exchangeDay(at, calendar);
  return momentAt(at, calendar) < (sessionOn(day, calendar)?.open ?? "") ? dayOf(dayNumber(day) - 1) : day;
}

/** Whether a session is under way, its lunch break included. Where we do not know the hours, one always is. */
export const isInSession = (at: Instant, calendar: CalendarName): boolean =>
  calendar === "weekdays" || nextSession(at, calendar).open <= momentAt(at, calendar);

export function isOpen(at: Instant, calendar: CalendarName = "us"): boolean {
  const { lunch, timeZone } = EXCHANGES[calendar];
  if (!isInSession(at, calendar)) return false;
  if (!lunch) return true;
  const time = Date.parse(momentAt(at, calendar));
  const day = dayIn(time, timeZone);
  return time < timeIn(day, lunch[0], timeZone) || time >= timeIn(day, lunch[1], timeZone);
}

/** How many sessions fall after `from`, through `to`. */
export function sessionsBetween(from: Day, to: Day, calendar: CalendarName = "us"): number {
  let count = 0;
  for (let day = dayNumber(from) + 1, end = dayNumber(to); day <= end; day++)
    count += Number(isTradingDay(day, calendar));
  return count;
}

/** Older than the last closed session or, outside the US, than five sessions. Holidays never make a price stale. */
export function isStale(priceDay: Day, calendar: CalendarName, at: Instant): boolean {
  if (calendar === "us") return priceDay < lastClosedSession(at).day;
  // Most prices are days old, and need no calendar.
  const age = Date.parse(at) / DAY_MS - dayNumber(priceDay);
  return (
    age > STALE_AFTER_SESSIONS &&
    (age > 30 || sessionsBetween(priceDay, exchangeDay(at, calendar), calendar) > STALE_AFTER_SESSIONS)
  );
}

/** When something made at `at` for one session lapses: at the close of the first that it could trade in. */
export function sessionEnd(at: Instant, calendar: CalendarName): Instant {
  // Where we do not know the hours, it gets a day more.
  if (calendar === "weekdays") return nextSession(instantOf(Date.parse(at) + DAY_MS)).close;
  const { day, close } = nextSession(at, calendar);
  return isPinned(at) ? instantOf(Date.parse(asOfInstant(day)) + 1000) : close;
}

/** Before New York's markets open. */
export const dawnOf = (day: Day): Instant => `${day}T08:00:00.000Z`;
