import { badInput } from "../errors.ts";
import { didYouMean } from "../text.ts";
import type { Text } from "../words/phrase.ts";
import { phrase, sentences } from "../words/phrase.ts";

/** Which dates a job falls on. Weekdays count from Monday as 1. */
export type Days = { each: "day" | "session" } | { each: "week" | "month"; on: number[] };

/** `times` are minutes after midnight in `zone`. A `bell` is New York's, early closes included. */
export type Timing =
  | { by: "clock"; times: number[]; days: Days; zone: string }
  | { by: "interval"; minutes: number; marketHours: boolean }
  | { by: "bell"; bell: "open" | "close"; minutesAfter: number };

const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const LONGEST_MONTH = 31;

const NAMED_DAYS = new Map<string, Days>([
  ["daily", { each: "day" }],
  ["every day", { each: "day" }],
  ["on trading days", { each: "session" }],
  ["on weekdays", { each: "week", on: [1, 2, 3, 4, 5] }],
  ["on the last day", { each: "month", on: [LONGEST_MONTH] }],
]);

export const badJob = (message: Text): Error => badInput("BAD_JOB", message);

const items = (list: string): string[] => list.split(/ ?, ?(?:and )?| and /);

const ascending = (numbers: number[]): number[] => [...new Set(numbers)].sort((a, b) => a - b);

export function isZone(name: string): boolean {
  // A short name such as CST means different places to different people.
  if (!/^(?:UTC|[A-Za-z]+(?:\/[\w-]+){1,2})$/.test(name)) return false;
  // The list is quick to read, where making a formatter would slow every command. It lacks only newer spellings.
  if (name === "UTC" || Intl.supportedValuesOf("timeZone").includes(name)) return true;
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}

function minuteOfDay(text: string): number {
  const [, hour, minute] = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(text) ?? [];
  if (!hour) throw badJob(phrase("job.time", { text }));
  return Number(hour) * 60 + Number(minute);
}

function weekday(text: string): number {
  const number = WEEKDAYS.findIndex((name) => text.length >= 3 && `${name}s`.startsWith(text)) + 1;
  if (number === 0) throw badJob(sentences(phrase("job.weekday", { text }), didYouMean(text, WEEKDAYS)));
  return number;
}

function dayOfMonth(text: string): number {
  if (/^\d\d?$/.test(text) && Number(text) >= 1 && Number(text) <= LONGEST_MONTH) return Number(text);
  throw badJob(phrase("job.dayOfMonth", { text }));
}

function readDays(text: string): Days {
  const named = NAMED_DAYS.get(text);
  if (named) return named;
  const [, monthly, list] = /^on (days? )?(.+)$/.exec(text) ?? [];
  if (!list) throw badJob(phrase("job.days"));
  return { each: monthly ? "month" : "week", on: ascending(items(list).map(monthly ? dayOfMonth : weekday)) };
}

export function minutesIn(count: string, unit: string): number {
  const minutes = Number(count) * (unit.startsWith("hour") ? 60 : 1);
  if (minutes >= 1 && minutes <= 12 * 60) return minutes;
  throw badJob(phrase("job.span"));
}

/** Reads the part of a job's line that says when, in lower case. */
export function readTiming(text: string, zone: string | undefined): Timing {
  const [, count = "1", unit, marketHours] =
    /^every (?:(\d+) )?(minute|hour)s?( while the market is open)?$/.exec(text) ?? [];
  if (unit) return { by: "interval", minutes: minutesIn(count, unit), marketHours: Boolean(marketHours) };

  const [, gap, gapUnit = "", side, bell] =
    /^(?:at|(\d+) (minute|hour)s? (before|after)) the (open|close)$/.exec(text) ?? [];
  if (bell === "open" || bell === "close")
    return { by: "bell", bell, minutesAfter: gap ? minutesIn(gap, gapUnit) * (side === "before" ? -1 : 1) : 0 };

  const [, times, days = ""] = /^at (.+?)(?: ((?:on|daily|every)\b.*))?$/.exec(text) ?? [];
  if (!times) throw badJob(phrase("job.when"));
  const timing = { by: "clock", times: ascending(items(times).map(minuteOfDay)), days: readDays(days) } as const;
  if (!zone) throw badJob(phrase("job.whoseClock"));
  if (!isZone(zone)) throw badJob(sentences(phrase("job.unknownZone", { zone }), phrase("job.zone")));
  return { ...timing, zone };
}
