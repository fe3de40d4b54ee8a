import { dayNumber } from "../time.ts";
import {
  date,
  easter,
  type Holidays,
  last,
  MONDAY,
  nth,
  SATURDAY,
  SUNDAY,
  THURSDAY,
  TUESDAY,
  WEDNESDAY,
  weekdayOf,
} from "./dates.ts";

// Days of mourning, September 11 and Hurricane Sandy.
const SPECIAL_CLOSURES = [
  "1994-04-27",
  "2001-09-11",
  "2001-09-12",
  "2001-09-13",
  "2001-09-14",
  "2004-06-11",
  "2007-01-02",
  "2012-10-29",
  "2012-10-30",
  "2018-12-05",
  "2025-01-09",
].map(dayNumber);

const SPECIAL_EARLY_CLOSES = ["1997-12-26", "1999-12-31", "2003-12-26"].map(dayNumber);

function observed(day: number): number {
  if (weekdayOf(day) === SATURDAY) return day - 1;
  return weekdayOf(day) === SUNDAY ? day + 1 : day;
}

function holidays(year: number): number[] {
  return [
    // A Saturday's New Year falls in the old year and so is not observed, as the exchange has it.
    observed(date(year, 1, 1)),
    ...(year >= 1998 ? [nth(3, MONDAY, year, 1)] : []),
    nth(3, MONDAY, year, 2),
    easter(year) - 2,
    last(MONDAY, year, 5),
    ...(year >= 2022 ? [observed(date(year, 6, 19))] : []),
    observed(date(year, 7, 4)),
    nth(1, MONDAY, year, 9),
    nth(4, THURSDAY, year, 11),
    observed(date(year, 12, 25)),
  ];
}

function shortJulyDays(year: number): number[] {
  const third = date(year, 7, 3);
  if (year < 1995) return [];
  if (weekdayOf(third) === WEDNESDAY) return [year >= 2013 ? third : third + 2];
  return [MONDAY, TUESDAY, THURSDAY].includes(weekdayOf(third)) ? [third] : [];
}

function earlyCloses(year: number): Holidays["short"] {
  const afterThanksgiving = year >= 1992 ? [nth(4, THURSDAY, year, 11) + 1] : [];
  const days = [...shortJulyDays(year), ...afterThanksgiving, date(year, 12, 24), ...SPECIAL_EARLY_CLOSES];
  return days.map((day) => [day, year >= 1993 ? 13 : 14]);
}

/** The New York Stock Exchange's year. Complete from 1990. */
export const newYork = (year: number): Holidays => ({
  closed: [...holidays(year), ...SPECIAL_CLOSURES],
  short: earlyCloses(year),
});
