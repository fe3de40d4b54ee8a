import { listingOf } from "../../domain/market/listing.ts";
import type { TaxAccount } from "../../domain/tax/tax-books.ts";
import { hasUsRules } from "../../domain/tax/tax-year.ts";
import { booksSoFar } from "../books/history.ts";
import type { Desk } from "../desk.ts";

/** A desk's books as `reader` is taxed on them. Those in another base currency can wash a loss, but report none. */
export async function taxAccountOf(desk: Desk, reader: Desk): Promise<TaxAccount> {
  const { currency, tax, assets } = desk.settings;
  const washes = hasUsRules(reader.settings);
  return {
    name: desk.name,
    entries: await booksSoFar(desk),
    isTaxed: !tax.sheltered && currency === reader.settings.currency,
    isSheltered: tax.sheltered === true,
    // Coins trade by no exchange's clock.
    isSecurity: (symbol) =>
      washes && !assets[symbol]?.proxy && !/=[XF]$/.test(symbol) && listingOf(symbol)?.timeZone !== "UTC",
  };
}
