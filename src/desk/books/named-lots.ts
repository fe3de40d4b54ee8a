import * as z from "zod";
import { badInput, refused } from "../../domain/errors.ts";
import { dayField } from "../../domain/fields.ts";
import { groupsOf } from "../../domain/groups.ts";
import { aFew } from "../../domain/ledger/cautions.ts";
import type { PickedLot } from "../../domain/ledger/entries.ts";
import type { Position } from "../../domain/ledger/lots.ts";
import { picksOf } from "../../domain/ledger/sale-preview.ts";
import { Decimal, type DecimalText, dec, sum } from "../../domain/money/decimal.ts";
import type { OrderBook } from "../../domain/orders/order-book.ts";
import type { Day } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";

/** Purchase dates, in the order that their shares are to go. */
export const lotsField = z.preprocess(
  (days) =>
    typeof days === "string"
      ? days
          .normalize("NFKC")
          .split(/[\s,]+/)
          .filter(Boolean)
      : days,
  z.array(dayField).min(1).max(1000),
);

/** The desk cannot tell a broker which lots to sell, and at an average cost all lots are alike. */
export const namesLots = ({ venue, settings }: Desk): boolean =>
  venue.books !== "broker" && settings.lots !== "average";

/** The shares that a sale takes from each date that it names. */
export function pickLots(
  desk: Desk,
  { side, symbol, quantity }: { side: "buy" | "sell"; symbol: string; quantity: DecimalText },
  position: Position | null | undefined,
  days: Day[],
): PickedLot[] {
  if (side === "buy") throw badInput("BAD_INPUT", phrase("lots.onlySales"));
  if (desk.venue.books === "broker")
    throw refused("CANNOT_NAME_LOTS", phrase("lots.brokerPicks", { broker: desk.venue.title }));
  if (!namesLots(desk)) throw refused("CANNOT_NAME_LOTS", phrase("lots.averaged"));
  if (!position || position.quantity.startsWith("-")) throw badInput("NOT_HELD", phrase("order.notHeld", { symbol }));
  const held = new Map(groupsOf(position.lots, ({ day }) => day));
  let left = dec(quantity);
  const picked = [...new Set(days)].flatMap((day) => {
    const lots = held.get(day);
    if (!lots) throw badInput("NO_SUCH_LOT", phrase("lots.noSuchLot", { symbol, day, days: aFew([...held.keys()]) }));
    const taken = Decimal.min(left, sum(lots.map((lot) => lot.quantity)));
    left = left.minus(taken);
    return taken.isZero() ? [] : { day, quantity: taken.toString() };
  });
  if (left.isZero()) return picked;
  throw refused("OVERSELL", phrase("lots.tooFew", { quantity, held: dec(quantity).minus(left).toString() }));
}

/** The lots that an order's ticket named, for its next fill. */
export function picksForFill(
  { orders, tickets }: OrderBook,
  orderId: string,
  quantity: DecimalText,
): PickedLot[] | undefined {
  const order = orders[orderId];
  if (!order || order.type === "stop") return undefined;
  return picksOf(tickets[order.ticketId]?.ticket.sale ?? null, order.filled, quantity);
}
