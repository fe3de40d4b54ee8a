import { DateTime } from "luxon";
import { localDay, nextSession, sessionOn } from "../market/calendar.ts";
import { addDays, type Day, type Instant, instantOf } from "../time.ts";
import type { Days, Timing } from "./timing.ts";

export const MINUTE_MS = 60_000;

export const minutesLater = (at: Instant, minutes: number): Instant => instantOf(Date.parse(at) + minutes * MINUTE_MS);

export const zoneOf = (timing: Timing): string => (timing.by === "clock" ? timing.zone : "America/New_York");

export const localTime = (at: Instant, zone: string): string =>
  DateTime.fromISO(at, { zone, locale: "en-US" }).toFormat("yyyy-MM-dd HH:mm");

/** A time that the clocks skip falls an hour later, and one that they repeat counts the first time. */
export function instantAt(day: Day, minuteOfDay: number, zone: string): Instant {
  const wall = minutesLater(day, minuteOfDay).slice(0, 16);
  const readings = DateTime.fromISO(wall, { zone, locale: "en-US" }).getPossibleOffsets();
  return instantOf(Math.min(...readings.map((reading) => reading.toMillis())));
}

const weekdayOf = (day: Day): number => new Date(day).getUTCDay() || 7;

function fallsOn(days: Days, day: Day): boolean {
  if (days.each === "week") return days.on.includes(weekdayOf(day));
  if (days.each !== "month") return days.each === "day" || sessionOn(day) !== null;
  const date = Number(day.slice(8));
  // Day 31 of a shorter month is its last day.
  return days.on.some((wanted) => wanted === date || (wanted > date && addDays(day, 1).endsWith("-01")));
}

function nextInterval(minutes: number, marketHours: boolean, after: Instant): Instant {
  const step = minutes * MINUTE_MS;
  const nextFrom = (at: Instant): Instant => instantOf((Math.floor(Date.parse(at) / step) + 1) * step);
  if (!marketHours) return nextFrom(after);
  // The first slot after the close counts too: it brings in the day's last fills.
  const { open } = nextSession(instantOf(Date.parse(nextFrom(after)) - step - 1));
  return nextFrom(open > after ? open : after);
}

/** The first moment after `after` at which a job is due. */
export function nextSlot(timing: Timing, after: Instant): Instant {
  if (timing.by === "interval") return nextInterval(timing.minutes, timing.marketHours, after);
  const slotsOn = (day: Day): Instant[] => {
    if (timing.by === "clock")
      return fallsOn(timing.days, day) ? timing.times.map((time) => instantAt(day, time, timing.zone)).sort() : [];
    const session = sessionOn(day);
    return session ? [minutesLater(session[timing.bell], timing.minutesAfter)] : [];
  };
  for (let day = addDays(after.slice(0, 10), -2); ; day = addDays(day, 1)) {
    const slot = slotsOn(day).find((at) => at > after);
    if (slot) return slot;
  }
}

/** The span that holds one payment. */
export const rhythmOf = (timing: Timing): "day" | "week" | "month" =>
  timing.by === "clock" && "on" in timing.days && timing.days.on.length === 1 ? timing.days.each : "day";

export function periodStart(timing: Timing, slot: Instant): Day {
  const day = localDay(slot, zoneOf(timing));
  return { day, week: addDays(day, 1 - weekdayOf(day)), month: `${day.slice(0, 8)}01` }[rhythmOf(timing)];
}

/** What a payment is for. A month or a week is one period, so moving its day never books it twice. */
export function periodOf(timing: Timing, slot: Instant): string {
  const day = localDay(slot, zoneOf(timing));
  if (rhythmOf(timing) === "day") return day;
  return rhythmOf(timing) === "month"
    ? day.slice(0, 7)
    : DateTime.fromISO(day, { zone: "UTC", locale: "en-US" }).toFormat("kkkk-'W'WW");
}
