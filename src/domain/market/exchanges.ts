import { dayNumber } from "../time.ts";
import type { CalendarName } from "./bars.ts";
import type { Holidays } from "./dates.ts";
import { china, euronext, hongKong, london, sydney, tokyo, toronto, xetra } from "./holidays-abroad.ts";
import { newYork } from "./holidays-us.ts";
import { NEW_YORK } from "./listing.ts";

/** Regular hours, on the local clock. */
export interface Exchange {
  timeZone: string;
  opens: number;
  closes(day: number): number;
  lunch?: [from: number, to: number];
  holidays(year: number): Holidays;
}

const TOKYO_LONGER_FROM = dayNumber("2024-11-05");

export const EXCHANGES: Record<CalendarName, Exchange> = {
  us: { timeZone: NEW_YORK, opens: 9.5, closes: () => 16, holidays: newYork },
  weekdays: { timeZone: NEW_YORK, opens: 9.5, closes: () => 16, holidays: () => ({ closed: [] }) },
  london: { timeZone: "Europe/London", opens: 8, closes: () => 16.5, holidays: london },
  xetra: { timeZone: "Europe/Berlin", opens: 9, closes: () => 17.5, holidays: xetra },
  euronext: { timeZone: "Europe/Paris", opens: 9, closes: () => 17.5, holidays: euronext },
  toronto: { timeZone: "America/Toronto", opens: 9.5, closes: () => 16, holidays: toronto },
  sydney: { timeZone: "Australia/Sydney", opens: 10, closes: () => 16, holidays: sydney },
  tokyo: {
    timeZone: "Asia/Tokyo",
    opens: 9,
    closes: (day) => (day < TOKYO_LONGER_FROM ? 15 : 15.5),
    lunch: [11.5, 12.5],
    holidays: tokyo,
  },
  "hong-kong": { timeZone: "Asia/Hong_Kong", opens: 9.5, closes: () => 16, lunch: [12, 13], holidays: hongKong },
  china: { timeZone: "Asia/Shanghai", opens: 9.5, closes: () => 15, lunch: [11.5, 13], holidays: china },
};
