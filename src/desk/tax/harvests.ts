import { isTraded } from "../../domain/ledger/lots.ts";
import { rateIn } from "../../domain/ledger/marks.ts";
import { dec } from "../../domain/money/decimal.ts";
import { type Harvest, harvestOf } from "../../domain/tax/harvest.ts";
import type { TaxAccount, TaxBooks } from "../../domain/tax/tax-books.ts";
import { lotMethodOf } from "../../domain/trading/venue.ts";
import type { AccountView } from "../account/read-account.ts";
import { namesLots } from "../books/named-lots.ts";
import type { Desk } from "../desk.ts";

/** Each holding's best sale at a loss, at today's price. */
export function harvestsIn(desk: Desk, view: AccountView, books: TaxBooks, account: TaxAccount): Harvest[] {
  const method = lotMethodOf(desk.venue, desk.settings.lots);
  const { day } = view.account;
  return view.valuation.positions.flatMap(({ symbol, currency, price, stale, watchOnly }) => {
    const [position, rate] = [books.positionsOf(account)[symbol], rateIn(view.observed.marks, currency)];
    if (!account.isTaxed || !position || !isTraded(position) || !price || !rate || stale || watchOnly) return [];
    const net = dec(1)
      .minus(desk.settings.assets[symbol]?.sellFee ?? 0)
      .times(price);
    return (
      harvestOf(position, net.times(rate).toNumber(), namesLots(desk) ? null : method, (sale) =>
        books.trial(account, {
          ...sale,
          symbol,
          side: "sell",
          amount: `${net.times(sale.quantity)}`,
          currency,
          rate,
          day,
        }),
      ) ?? []
    );
  });
}
