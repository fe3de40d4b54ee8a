import {
  date,
  easter,
  type Holidays,
  isWeekday,
  last,
  lunar,
  MONDAY,
  nth,
  onOrAfter,
  SUNDAY,
  solar,
  weekdayOf,
} from "./dates.ts";

// Today's rules. A closure by decree or for weather is not here: the day then has no bar, and nothing fills on it.

/** Each holiday that falls on a day off, or on another holiday, moves to the next free day. */
function madeUp(days: number[], isOff = (day: number): boolean => !isWeekday(day)): number[] {
  const taken = new Set(days.filter((day) => !isOff(day)));
  for (const given of days.filter((day, index) => isOff(day) || days.indexOf(day) < index)) {
    let day = given;
    while (isOff(day) || taken.has(day)) day++;
    taken.add(day);
  }
  return [...taken];
}

const isSunday = (day: number): boolean => weekdayOf(day) === SUNDAY;

const run = (first: number, count: number): number[] => Array.from({ length: count }, (_, index) => first + index);

const weekdayBy = (day: number): number => (isWeekday(day) ? day : weekdayBy(day - 1));

const eastertide = (year: number): number[] => [easter(year) - 2, easter(year) + 1];

const yearEnds = (year: number): number[] => [date(year, 1, 1), date(year, 12, 25), date(year, 12, 26)];

const eves = (year: number): number[] => [date(year, 12, 24), date(year, 12, 31)];

const closingAt = (hour: number, days: number[]): Holidays["short"] => days.map((day) => [day, hour]);

const qingming = (year: number): number => solar(year, 4, 4.81);

export const london = (year: number): Holidays => ({
  closed: [
    ...madeUp(yearEnds(year)),
    ...eastertide(year),
    nth(1, MONDAY, year, 5),
    last(MONDAY, year, 5),
    last(MONDAY, year, 8),
  ],
  short: closingAt(12.5, eves(year).map(weekdayBy)),
});

export const xetra = (year: number): Holidays => ({
  closed: [...yearEnds(year), ...eastertide(year), date(year, 5, 1), ...eves(year)],
  short: closingAt(14, [weekdayBy(date(year, 12, 30))]),
});

export const euronext = (year: number): Holidays => ({
  closed: [...yearEnds(year), ...eastertide(year), date(year, 5, 1)],
  short: closingAt(14 + 5 / 60, eves(year)),
});

export const toronto = (year: number): Holidays => ({
  closed: [
    ...madeUp([...yearEnds(year), date(year, 7, 1)]),
    nth(3, MONDAY, year, 2),
    easter(year) - 2,
    onOrAfter(MONDAY, date(year, 5, 18)),
    nth(1, MONDAY, year, 8),
    nth(1, MONDAY, year, 9),
    nth(2, MONDAY, year, 10),
  ],
  short: closingAt(13, [date(year, 12, 24)]),
});

export const sydney = (year: number): Holidays => ({
  closed: [
    ...madeUp([...yearEnds(year), date(year, 1, 26)]),
    ...eastertide(year),
    date(year, 4, 25),
    nth(2, MONDAY, year, 6),
  ],
  short: closingAt(14 + 10 / 60, eves(year)),
});

export function tokyo(year: number): Holidays {
  const [elders, autumn] = [nth(3, MONDAY, year, 9), solar(year, 9, 23.09)];
  const fixed = [
    date(year, 2, 11),
    year >= 2020 ? date(year, 2, 23) : date(year, 12, 23),
    date(year, 4, 29),
    ...run(date(year, 5, 3), 3),
    date(year, 8, 11),
    date(year, 11, 3),
    date(year, 11, 23),
  ];
  return {
    closed: [
      ...run(date(year, 1, 1), 3),
      ...madeUp([...fixed, solar(year, 3, 20.69), autumn], isSunday),
      nth(2, MONDAY, year, 1),
      nth(3, MONDAY, year, 7),
      // A day between two holidays is one too.
      ...run(elders, autumn - elders === 2 ? 2 : 1),
      nth(2, MONDAY, year, 10),
      date(year, 12, 31),
    ],
  };
}

export function hongKong(year: number): Holidays {
  const newYear = lunar(year, 1, 1);
  const festivals = [
    ...run(newYear, 3),
    qingming(year),
    lunar(year, 4, 8),
    lunar(year, 5, 5),
    lunar(year, 8, 16),
    lunar(year, 9, 9),
  ];
  const fixed = [...yearEnds(year), date(year, 5, 1), date(year, 7, 1), date(year, 10, 1)];
  return {
    closed: madeUp([...fixed, ...eastertide(year), ...festivals], isSunday),
    short: closingAt(12, [newYear - 1, ...eves(year)]),
  };
}

/** Shanghai and Shenzhen. Each year's decree may add a day or two that bridge to a weekend. */
export function china(year: number): Holidays {
  const [newYear, midAutumn, october] = [lunar(year, 1, 1), lunar(year, 8, 15), date(year, 10, 1)];
  const isJoined = midAutumn >= october && midAutumn < october + 8;
  return {
    closed: [
      ...madeUp([date(year, 1, 1), qingming(year), lunar(year, 5, 5), ...(isJoined ? [] : [midAutumn])]),
      ...run(newYear - 1, year >= 2024 ? 8 : 7),
      ...run(date(year, 5, 1), year >= 2024 ? 5 : year >= 2019 ? 3 : 1),
      ...run(october, isJoined ? 8 : 7 - Number(midAutumn === october - 2)),
    ],
  };
}
