import type { Currency } from "../domain/money/currency.ts";
import { dec, type Numeric } from "../domain/money/decimal.ts";
import { formatMoney, formatPrice, formatShare, signed } from "../domain/money/format.ts";
import { venueOf } from "../domain/trading/venue.ts";
import type { Cell } from "../domain/words/document.ts";
import { toned } from "../domain/words/document.ts";
import type { Text } from "../domain/words/phrase.ts";
import { phrase } from "../domain/words/phrase.ts";

// Figures as cells. One that could not be read is "unknown" in its reader's language.

const known = (value: Numeric | null, write: (value: Numeric) => string): Text =>
  value === null ? phrase("common.unknown") : write(value);

export const money = (amount: Numeric | null, currency?: Currency): Text =>
  known(amount, (value) => formatMoney(value, currency));

export const price = (figure: Numeric | null): Text => known(figure, formatPrice);

export const share = (fraction: Numeric | null, places?: number): Text =>
  known(fraction, (value) => formatShare(value, places));

export const ratio = (figure: number | null): Text =>
  known(figure, (value) => dec(value).toDecimalPlaces(2).plus(0).toFixed(2));

export const gain = (amount: Numeric | null, currency?: Currency): Cell =>
  toned(
    "gain",
    known(amount, (value) => signed(formatMoney(value, currency))),
  );

export const change = (fraction: Numeric | null, places?: number): Cell =>
  toned(
    "gain",
    known(fraction, (value) => signed(formatShare(value, places))),
  );

export function moneyInWords(broker: string): Text {
  const { books, ...venue } = venueOf(broker);
  return phrase(venue.money === "pretend" ? "money.paper" : books === "owner" ? "money.byHand" : "money.real");
}
