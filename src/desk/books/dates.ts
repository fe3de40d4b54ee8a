import { badInput } from "../../domain/errors.ts";
import { asOfInstant, localDay, marketDay } from "../../domain/market/calendar.ts";
import type { Currency } from "../../domain/money/currency.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import type { Day, Instant } from "../../domain/time.ts";
import { addDays } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { rateToBase } from "../market/marks.ts";

const EARLIEST_DAY = "1970-01-03";

/** An entry's place in time. `day` is there only where the owner's date is not New York's. */
export interface When {
  effectiveAt: Instant;
  day?: Day;
}

/** The date where the owner lives. A pinned desk's date is the one that it was given. */
export function ownersToday({ clock, settings }: Desk): Day {
  const zone = clock.pinned ? undefined : (settings.timezone ?? settings.schedule.timezone ?? clock.timeZone?.());
  return zone ? localDay(clock.now(), zone) : marketDay(clock.now());
}

/** Places a date that is not after `today`. Today is now, and an earlier date is just before New York's close. */
export function whenOn(day: Day, today: Day, now: Instant): When {
  const close = asOfInstant(day);
  // Far to the east, today begins while New York is still open. Yesterday then goes before today began anywhere.
  const effectiveAt = day >= today ? now : close <= now ? close : `${day}T09:59:59.000Z`;
  return marketDay(effectiveAt) === day ? { effectiveAt } : { effectiveAt, day };
}

/** Places what the owner records on `date`, or else today. */
export function whenRecorded(desk: Desk, date: Day | undefined): When {
  const [now, today] = [desk.clock.now(), ownersToday(desk)];
  const day = date ?? today;
  // Somewhere it is tomorrow already, and the owner may be there.
  if (day > (desk.clock.pinned ? today : addDays(marketDay(now), 1)))
    throw badInput("BAD_INPUT", phrase("books.future", { day, today }));
  if (day < EARLIEST_DAY) throw badInput("BAD_INPUT", phrase("books.tooEarly", { day, earliest: EARLIEST_DAY }));
  return whenOn(day, today, now);
}

/** The moment whose prices are a date's: its close, or now if that is yet to come. */
export function pricingTime({ clock }: Desk, day: Day): Instant {
  const [close, now] = [asOfInstant(day), clock.now()];
  return close < now && day < marketDay(now) ? close : now;
}

/** The rate to the base currency for an entry of that date. */
export const rateOn = (desk: Desk, currency: Currency, day: Day): Promise<Maybe> =>
  rateToBase(desk, currency, pricingTime(desk, day));
