import { type Currency, placesOf } from "./currency.ts";
import { dec, type Numeric } from "./decimal.ts";

const UNKNOWN = "unknown";

function grouped(fixed: string): string {
  const [whole = "", fraction] = fixed.split(".");
  const digits = whole.replace(/\B(?=(\d{3})+$)/g, ",");
  return fraction === undefined ? digits : `${digits}.${fraction}`;
}

/** "1,234.50", or "1,234.50 USD" with a currency. A value that could not be read is never shown as 0. */
export function formatMoney(amount: Numeric | null, currency?: Currency): string {
  if (amount === null) return UNKNOWN;
  const places = currency ? placesOf(currency) : 2;
  const text = grouped(dec(amount).toDecimalPlaces(places).plus(0).toFixed(places));
  return currency ? `${text} ${currency}` : text;
}

export const formatCount = (count: number): string => grouped(String(count));

/** Two places, or four for a price under 1. */
export function formatPrice(price: Numeric | null): string {
  if (price === null) return UNKNOWN;
  return grouped(dec(price).toFixed(dec(price).abs().lessThan(1) ? 4 : 2));
}

/** A fraction as a percentage, without trailing zeros: 0.125 is "12.5%". */
export function formatShare(fraction: Numeric | null, places = 1): string {
  return fraction === null ? UNKNOWN : `${dec(fraction).times(100).toDecimalPlaces(places).plus(0)}%`;
}

/** Marks a gain with "+", so that meaning never rests on colour. */
export const signed = (text: string): string => (/^\d/.test(text) && /[1-9]/.test(text) ? `+${text}` : text);
