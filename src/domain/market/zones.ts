import { DAY_MS } from "../time.ts";
import { last, nth, SUNDAY, yearOf } from "./dates.ts";
import { NEW_YORK } from "./listing.ts";

const HOUR_MS = 3_600_000;

const clocks = new Map<string, Intl.DateTimeFormat>();

/** Worked out here because loading the time-zone database slows every short command. A test holds it to that database. */
function newYorkOffset(time: number): number {
  const year = yearOf(time / DAY_MS);
  const from = year >= 2007 ? nth(2, SUNDAY, year, 3) : nth(1, SUNDAY, year, 4);
  const to = year >= 2007 ? nth(1, SUNDAY, year, 11) : last(SUNDAY, year, 10);
  return (time >= from * DAY_MS + 7 * HOUR_MS && time < to * DAY_MS + 6 * HOUR_MS ? -4 : -5) * HOUR_MS;
}

/** How far a zone's clocks are ahead of UTC at a moment. Both are in milliseconds. */
function offsetAt(time: number, timeZone: string): number {
  if (timeZone === NEW_YORK) return newYorkOffset(time);
  // Swedish dates and times are ISO's.
  const clock =
    clocks.get(timeZone) ?? new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "medium" });
  clocks.set(timeZone, clock);
  return Date.parse(`${clock.format(time).replace(" ", "T")}Z`) - Math.floor(time / 1000) * 1000;
}

/** The day number in a zone, at epoch milliseconds. */
export const dayIn = (time: number, timeZone: string): number => Math.floor((time + offsetAt(time, timeZone)) / DAY_MS);

/** An hour of the working day in a zone, in epoch milliseconds. Clocks change at night. */
export function timeIn(day: number, hour: number, timeZone: string): number {
  const written = day * DAY_MS + Math.round(hour * HOUR_MS);
  return written - offsetAt(written - offsetAt(written, timeZone), timeZone);
}
