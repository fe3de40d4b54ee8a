import type { Entry } from "../../domain/entry.ts";
import { effectiveEntries } from "../../domain/ledger/entries.ts";
import { splitQuantity } from "../../domain/ledger/lots.ts";
import { dawnOf } from "../../domain/market/calendar.ts";
import { dec, sum } from "../../domain/money/decimal.ts";
import { type Balances, inferred } from "../../domain/orders/balances.ts";
import { splitOf } from "../../domain/orders/reconcile-shares.ts";
import type { Desk } from "../desk.ts";

/**
 * A trade between a split and the sync that would have found it spoils the ratio of the two counts. The prices give the
 * split's day, and it is booked there if that brings the holding to exactly the broker's count.
 */
export async function bookSplitsBehindTrades(
  { journal, prices, clock }: Desk,
  { holdings }: Balances,
): Promise<Entry[]> {
  const booked: Entry[] = [];
  for (const { symbol, quantity } of holdings) {
    const { books, orders } = await journal.read();
    const position = books.positions[symbol];
    if (!position || position.quantity === quantity) continue;
    const split = (await prices.history(symbol, clock.now()).catch(() => null))?.splits.at(-1);
    if (!split) continue;
    const effectiveAt = dawnOf(split.day);
    if (effectiveAt <= (orders.link?.at ?? "") || position.splits.some(({ at }) => at >= effectiveAt)) continue;
    const since = effectiveEntries(await journal.entries()).flatMap((entry) =>
      entry.type === "trade" && entry.symbol === symbol && entry.effectiveAt > effectiveAt
        ? dec(entry.quantity).times(entry.side === "buy" ? 1 : -1)
        : [],
    );
    const before = dec(position.quantity).minus(sum(since));
    if (since.length === 0 || !sum([splitQuantity(before, split.to, split.from), ...since]).equals(quantity)) continue;
    const { entries } = await journal.transact(
      (state) =>
        state.books === books ? [{ ...inferred(splitOf(symbol, split), `${state.seq + 1}`), effectiveAt }] : [],
      { reported: true },
    );
    booked.push(...entries);
  }
  return booked;
}
