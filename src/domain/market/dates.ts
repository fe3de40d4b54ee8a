import { DAY_MS } from "../time.ts";

// What the exchanges' holiday rules are written in. Every date is a day number.

export const [SUNDAY, MONDAY, TUESDAY, WEDNESDAY, THURSDAY, SATURDAY] = [0, 1, 2, 3, 4, 6];

/** An exchange's year. */
export interface Holidays {
  closed: number[];
  /** Each short session, with its closing hour. */
  short?: [day: number, hour: number][];
}

export const yearOf = (day: number): number => new Date(day * DAY_MS).getUTCFullYear();

/** 0 is Sunday. */
export const weekdayOf = (day: number): number => (((day + 4) % 7) + 7) % 7;

export const isWeekday = (day: number): boolean => weekdayOf(day) % 6 !== 0;

export const date = (year: number, month: number, day: number): number => Date.UTC(year, month - 1, day) / DAY_MS;

export const onOrAfter = (weekday: number, day: number): number => day + ((weekday - weekdayOf(day) + 7) % 7);

export const nth = (count: number, weekday: number, year: number, month: number): number =>
  onOrAfter(weekday, date(year, month, 7 * count - 6));

export const last = (weekday: number, year: number, month: number): number => nth(1, weekday, year, month + 1) - 7;

/** The Sunday after the church's first full moon of spring, exact from 1900 to 2199. */
export function easter(year: number): number {
  const cycle = year % 19;
  const daysToFullMoon = (19 * cycle + 24) % 30;
  const shortened = daysToFullMoon === 29 || (daysToFullMoon === 28 && cycle > 10);
  return onOrAfter(SUNDAY, date(year, 3, 22) + daysToFullMoon - Number(shortened));
}

let moon: Intl.DateTimeFormat | undefined;

/** A date of the Chinese calendar. */
export function lunar(year: number, month: number, day: number): number {
  moon ??= new Intl.DateTimeFormat("en-u-ca-chinese", { timeZone: "UTC", month: "numeric", day: "numeric" });
  // A month starts no earlier than the 20th of its namesake, and a leap month's name is no plain number.
  for (let start = date(year, month, 18); ; start++) {
    const parts = Object.fromEntries(moon.formatToParts(start * DAY_MS).map(({ type, value }) => [type, value]));
    if (parts.month === String(month) && parts.day === "1") return start + day - 1;
    if (start > date(year, month + 2, 1)) return Number.NaN;
  }
}

/** The day on which the sun reaches a point that it reached on `then`, a day of that month of 2000 with its fraction. */
export const solar = (year: number, month: number, then: number): number =>
  Math.floor(date(2000, month, 0) + then + 365.2422 * (year - 2000));
