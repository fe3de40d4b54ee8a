import type { DecimalText } from "../money/decimal.ts";
import type { CalendarName } from "./bars.ts";

/** What a symbol's spelling says of where it trades, for sources that do not say. */
export interface Listing {
  /** The unit that prices are quoted in, which may be a minor one such as `GBp`. */
  unit: string;
  timeZone: string;
  calendar: CalendarName;
}

export const NEW_YORK = "America/New_York";

export const US_LISTING: Listing = { unit: "USD", timeZone: NEW_YORK, calendar: "us" };

const SUFFIXES: [suffixes: string, unit: string, timeZone: string, calendar?: CalendarName][] = [
  ["AX", "AUD", "Australia/Sydney", "sydney"],
  ["NZ", "NZD", "Pacific/Auckland"],
  ["T", "JPY", "Asia/Tokyo", "tokyo"],
  ["KS KQ", "KRW", "Asia/Seoul"],
  ["SS SZ", "CNY", "Asia/Shanghai", "china"],
  ["HK", "HKD", "Asia/Hong_Kong", "hong-kong"],
  ["TW TWO", "TWD", "Asia/Taipei"],
  ["SI", "SGD", "Asia/Singapore"],
  ["KL", "MYR", "Asia/Kuala_Lumpur"],
  ["BK", "THB", "Asia/Bangkok"],
  ["JK", "IDR", "Asia/Jakarta"],
  ["NS BO", "INR", "Asia/Kolkata"],
  ["TA", "ILA", "Asia/Jerusalem"],
  ["IS", "TRY", "Europe/Istanbul"],
  ["JO", "ZAc", "Africa/Johannesburg"],
  ["DE", "EUR", "Europe/Berlin", "xetra"],
  ["PA AS BR", "EUR", "Europe/Paris", "euronext"],
  ["LS", "EUR", "Europe/Lisbon", "euronext"],
  ["F MI MC VI", "EUR", "Europe/Berlin"],
  ["IR", "EUR", "Europe/Dublin"],
  ["HE AT", "EUR", "Europe/Helsinki"],
  ["SW", "CHF", "Europe/Zurich"],
  ["ST", "SEK", "Europe/Stockholm"],
  ["OL", "NOK", "Europe/Oslo"],
  ["CO", "DKK", "Europe/Copenhagen"],
  ["WA", "PLN", "Europe/Warsaw"],
  ["L", "GBp", "Europe/London", "london"],
  ["TO V NE CN", "CAD", "America/Toronto", "toronto"],
  ["MX", "MXN", "America/Mexico_City"],
  ["SA", "BRL", "America/Sao_Paulo"],
];

const elsewhere = (unit: string, timeZone: string): Listing => ({ unit, timeZone, calendar: "weekdays" });

const BY_SUFFIX = new Map(
  SUFFIXES.flatMap(([suffixes, unit, timeZone, calendar = "weekdays"]) =>
    suffixes.split(" ").map((suffix) => [suffix, { unit, timeZone, calendar }] as const),
  ),
);

/** Null for an exchange suffix that we do not know. `BRK.B` is a share class, not an exchange. */
export function listingOf(symbol: string): Listing | null {
  const rateUnit = /([A-Z]{3})=X$/.exec(symbol)?.[1];
  if (rateUnit) return elsewhere(rateUnit, "Europe/London");
  const coinUnit = /-(USD|EUR|GBP|AUD|CAD|JPY|CNY)$/.exec(symbol)?.[1];
  if (coinUnit) return elsewhere(coinUnit, "UTC");
  // Futures, bond yields and the dollar index keep other holidays than shares do.
  if (/=F$|\.NYB$|^\^(TNX|IRX|FVX|TYX)$/.test(symbol)) return elsewhere("USD", NEW_YORK);
  const suffix = /\.([A-Z]+)$/.exec(symbol)?.[1] ?? "";
  return BY_SUFFIX.get(suffix) ?? (suffix.length < 2 || suffix === "US" ? US_LISTING : null);
}

/** US brokers sell fractions of a share. A buy with a stop is in whole shares all the same. */
const US_STEP = "0.0001";

/**
 * The quantities that a symbol is bought in, where the owner has not said. Each Hong Kong company and Tokyo fund sets
 * its own board lot, and this is the usual one.
 */
export function usualStep(symbol: string): DecimalText {
  const calendar = listingOf(symbol)?.calendar;
  if (calendar === "us") return US_STEP;
  // Shanghai's STAR market takes no fewer than 200.
  if (calendar === "china") return /^68[89]/.test(symbol) ? "200" : "100";
  return calendar === "tokyo" || calendar === "hong-kong" ? "100" : "1";
}
