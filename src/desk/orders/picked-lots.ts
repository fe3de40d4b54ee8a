import { groupsOf } from "../../domain/groups.ts";
import type { BookFact, PickedLot } from "../../domain/ledger/entries.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import type { DecimalText } from "../../domain/money/decimal.ts";
import { Decimal, dec, sum } from "../../domain/money/decimal.ts";
import type { Instant } from "../../domain/time.ts";
import { picksForFill } from "../books/named-lots.ts";
import type { Desk } from "../desk.ts";

/**
 * A sale takes the lots that its ticket named. An owner can also pick lots in the broker's app, and its orders do not say
 * which. What it has left of each day's lots does. Where that list is not up to date or cannot be read, the oldest go.
 */
export async function withPickedLots(
  { venue, custodian, journal }: Desk,
  fact: BookFact,
  at: Instant,
): Promise<BookFact> {
  if (fact.type !== "trade" || fact.side !== "sell") return fact;
  const { books, orders } = await journal.read();
  const named = fact.orderId && picksForFill(orders, fact.orderId, fact.quantity);
  if (named) return { ...fact, picked: named };
  if (!venue.picksLots || !custodian) return fact;
  const position = books.positions[fact.symbol];
  // The broker leaves out a lot of the same day, which has no cost yet.
  const today = marketDay(at);
  const held = groupsOf(position?.lots.filter(({ day }) => day < today) ?? [], ({ day }) => day);
  if (held.length < 2 || dec(fact.quantity).greaterThanOrEqualTo(position?.quantity ?? 0)) return fact;
  const left = await custodian.lots(fact.symbol).catch(() => []);
  const sharesIn = (lots: { quantity: DecimalText }[]): Decimal => sum(lots.map(({ quantity }) => quantity));
  const picked: PickedLot[] = [];
  for (const [day, lots] of held) {
    const gone = sharesIn(lots).minus(sharesIn(left.filter(({ acquired }) => acquired === day)));
    const quantity = Decimal.min(gone, dec(fact.quantity).minus(sharesIn(picked)));
    if (quantity.greaterThan(0)) picked.push({ day, quantity: quantity.toString() });
  }
  return left.length > 0 && sharesIn(picked).equals(fact.quantity) ? { ...fact, picked } : fact;
}
