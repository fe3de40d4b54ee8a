import { isQuoteStale, priceIn, rateIn } from "../../domain/ledger/marks.ts";
import { listingOf, usualStep } from "../../domain/market/listing.ts";
import type { Instrument } from "../../domain/orders/draft-ticket.ts";
import { mandateFor } from "../../domain/orders/order-book.ts";
import type { Settings } from "../../domain/settings/settings.ts";
import { lotMethodOf, venueOf } from "../../domain/trading/venue.ts";
import type { AccountView } from "./read-account.ts";

/** What the rulebook and a ticket need of one symbol, which the view must have been read with. */
export function instrumentOf(
  settings: Settings,
  { state, observed: { marks } }: Pick<AccountView, "state" | "observed">,
  symbol: string,
): Instrument {
  const { books } = state;
  const [quote, position, asset] = [marks.quotes[symbol], books.positions[symbol], settings.assets[symbol]];
  const currency = position?.currency ?? quote?.currency ?? settings.currency;
  const calendar = asset?.proxy ? "weekdays" : (listingOf(symbol)?.calendar ?? "weekdays");
  const [price, rate] = [quote && priceIn(marks, quote, currency), rateIn(marks, currency)];
  return {
    symbol,
    currency,
    calendar,
    pricing:
      quote && price && rate
        ? { price, ask: quote.currency === currency ? quote.ask : null, rate, stale: isQuoteStale(marks, quote) }
        : null,
    step: asset?.step ?? (asset?.proxy ? "1" : usualStep(symbol)),
    sellFee: asset?.sellFee ?? "0",
    position: position ?? null,
    mandate: mandateFor(state, symbol),
    lots: lotMethodOf(venueOf(settings.broker.name), settings.lots),
    cash: books.cash[currency] ?? "0",
  };
}
