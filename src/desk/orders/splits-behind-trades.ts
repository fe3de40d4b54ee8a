import type { Entry } from "../../domain/entry.ts";
import { effectiveEntries } from "../../domain/ledger/entries.ts";
import { splitFactorAfter } from "../../domain/ledger/lots.ts";
import { dawnOf } from "../../domain/market/calendar.ts";
import { dec, sum } from "../../domain/money/decimal.ts";
import { type Balances, inferred } from "../../domain/orders/balances.ts";
import { splitOf } from "../../domain/orders/reconcile-shares.ts";
import type { Desk } from "../desk.ts";

/**
 * A trade between a split and the sync that would have found it spoils the ratio of the two counts. The prices give each
 * split's day, and they are booked there if that brings the holding to exactly the broker's count.
 */
export async function bookSplitsBehindTrades(
  { journal, prices, clock }: Desk,
  { holdings }: Balances,
): Promise<Entry[]> {
  const booked: Entry[] = [];
  const { positions } = (await journal.read()).books;
  for (const { symbol, quantity } of holdings.filter((held) => positions[held.symbol]?.quantity !== held.quantity)) {
    const { books, orders } = await journal.read();
    const position = books.positions[symbol];
    if (!position || position.quantity === quantity) continue;
    const listed = (await prices.history(symbol, clock.now()).catch(() => null))?.splits ?? [];
    const splits = listed
      .map(({ day, to, from }) => ({ at: dawnOf(day), to, from }))
      .filter(({ at }) => at > (orders.link?.at ?? "") && at > (position.splits.at(-1)?.at ?? position.openedAt));
    const [first] = splits;
    if (!first) continue;
    const trades = effectiveEntries(await journal.entries()).flatMap((entry) =>
      entry.type === "trade" && entry.symbol === symbol && entry.effectiveAt > first.at
        ? { at: entry.effectiveAt, shares: dec(entry.quantity).times(entry.side === "buy" ? 1 : -1) }
        : [],
    );
    const before = { at: "", shares: dec(position.quantity).minus(sum(trades.map(({ shares }) => shares))) };
    const today = sum([before, ...trades].map(({ at, shares }) => shares.times(splitFactorAfter({ splits }, at))));
    if (trades.length === 0 || !today.equals(quantity)) continue;
    const { entries } = await journal.transact(
      (state) =>
        (state.books === books ? splits : []).map((split, index) => ({
          ...inferred(splitOf(symbol, split), `${state.seq + index + 1}`),
          effectiveAt: split.at,
        })),
      { reported: true },
    );
    booked.push(...entries);
  }
  return booked;
}
