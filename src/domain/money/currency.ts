import { badInput, type DeskError } from "../errors.ts";
import { phrase } from "../words/phrase.ts";
import { type Decimal, type DecimalText, dec, type Numeric } from "./decimal.ts";

/** An ISO 4217 code in capitals, never a minor unit. */
export type Currency = string;

// Case matters: GBp is pence and GBP is pounds, so this runs before any upper-casing.
const MINOR_UNITS: Record<string, Currency> = {
  GBp: "GBP",
  GBX: "GBP",
  GBx: "GBP",
  ZAc: "ZAR",
  ZAC: "ZAR",
  ILA: "ILS",
};

/** The currency behind a quoted unit, and how many of the unit make one of it. */
export function majorUnit(unit: string): { currency: Currency; divisor: number } {
  // Kuwait quotes in fils, a thousand to the dinar.
  if (unit === "KWF") return { currency: "KWD", divisor: 1000 };
  const major = MINOR_UNITS[unit] ?? (unit === "gbx" ? "GBP" : undefined);
  return major ? { currency: major, divisor: 100 } : { currency: unit.toUpperCase(), divisor: 1 };
}

const WITHOUT_CENTS = new Set(["JPY", "KRW", "VND", "CLP", "ISK"]);

export const placesOf = (currency: Currency): number => (WITHOUT_CENTS.has(currency) ? 0 : 2);

/** Rounds to the smallest coin, half up, as brokers do. */
export const toCents = (amount: Numeric, currency: Currency): Decimal =>
  dec(amount).toDecimalPlaces(placesOf(currency), 4);

/** A typed amount of cash. One finer than the smallest coin is a slip, and is not rounded away. */
export function wholeCents(amount: DecimalText, currency: Currency): DecimalText {
  if (toCents(amount, currency).equals(amount)) return amount;
  throw badInput("BAD_INPUT", phrase("books.tooFine", { amount, currency, places: placesOf(currency) }));
}

/** Whether the code is or was a currency's, and so no slip such as UDS. */
export const isCurrency = (code: string): boolean =>
  code === "USD" || new Intl.DisplayNames("en", { type: "currency", fallback: "none" }).of(code) !== undefined;

export const unknownCurrency = (code: string): DeskError =>
  badInput("UNKNOWN_CURRENCY", phrase("books.noCurrency", { code }));
