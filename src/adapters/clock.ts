import { setTimeout as sleep } from "node:timers/promises";
import type { Clock } from "../desk/ports/clock.ts";
import { badInput } from "../domain/errors.ts";
import { dayField } from "../domain/fields.ts";
import { asOfInstant, marketDay } from "../domain/market/calendar.ts";
import type { Day, Instant } from "../domain/time.ts";
import { phrase } from "../domain/words/phrase.ts";

const wall = (): Instant => new Date().toISOString();

/** UTC is what a server says when nobody has told it. */
function timeZone(): string | undefined {
  const name = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return /^(?:UTC|Etc\/)/.test(name ?? "UTC") ? undefined : name;
}

/** The machine's clock, or one pinned just before the close of `asOf`. */
export function clockAt(asOf?: Day): Clock {
  if (asOf === undefined) return { now: wall, wall, pinned: false, timeZone, sleep };
  const day = dayField.safeParse(asOf).data;
  if (!day)
    throw badInput("BAD_INPUT", phrase("input.value", { field: "--as-of", value: asOf, advice: phrase("input.day") }));
  if (day > marketDay(wall())) throw badInput("BAD_INPUT", phrase("input.futureAsOf", { day }));
  const pinned = asOfInstant(day);
  return { now: () => pinned, wall, pinned: true, sleep: async () => {} };
}
