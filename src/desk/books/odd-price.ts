import { badInput } from "../../domain/errors.ts";
import { dayOfEntry } from "../../domain/ledger/entries.ts";
import { isStale } from "../../domain/market/calendar.ts";
import { formatPrice } from "../../domain/money/format.ts";
import { shareOf, times } from "../../domain/money/unknown.ts";
import { phrase, sentences, type Text } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import type { Booked } from "./book.ts";
import { pricingTime, rateOn } from "./dates.ts";
import type { Slot } from "./slot.ts";
import type { TypedPrice } from "./typed-price.ts";

/** An opening cost may be years old, so it is given more room than a price of the day. */
const ODD_FACTORS = { trade: 2, price: 2, opening: 4 };

export interface OddPrice {
  said: Text;
  /** The market's price is current, so it cannot simply have moved since. */
  fresh: boolean;
}

/** A typed price so far from the market's that the symbol, unit or currency may be the wrong one. It refuses to guess then. */
export async function oddPrice(
  desk: Desk,
  type: keyof typeof ODD_FACTORS,
  symbol: string,
  { price, currency, instrument, guessed }: TypedPrice,
  slot: Slot,
): Promise<OddPrice | null> {
  const day = dayOfEntry(slot);
  const at = pricingTime(desk, day);
  const quote = instrument ? null : await desk.prices.quote(symbol, at).catch(() => null);
  if (!quote) return null;
  const ratio =
    quote.currency === currency
      ? shareOf(price, quote.price)
      : shareOf(
          times(price, await rateOn(desk, currency, day)),
          times(quote.price, await rateOn(desk, quote.currency, day)),
        );
  if (!ratio || Math.max(ratio, 1 / ratio) <= ODD_FACTORS[type]) return null;
  const said = phrase("books.oddPrice", {
    symbol,
    day: quote.day,
    price: `${formatPrice(quote.price)} ${quote.currency}`,
  });
  if (guessed)
    throw badInput(
      "CURRENCY_NEEDED",
      sentences(said, phrase("books.whichThing", { currency }), phrase("books.describeFirst")),
    );
  return { said, fresh: !isStale(quote.day, quote.calendar, at) };
}

export const warnedOf = (booked: Booked, odd: OddPrice | null): Booked =>
  odd
    ? {
        ...booked,
        warnings: [
          ...booked.warnings,
          sentences(
            odd.said,
            phrase("books.ifWrong", { seq: booked.entry.seq }),
            booked.entry.type === "opening" && phrase("books.describeFirst"),
          ),
        ],
      }
    : booked;
