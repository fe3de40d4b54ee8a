import { effectiveEntries, type Trade } from "../../domain/ledger/entries.ts";
import { Decimal, dec, sum } from "../../domain/money/decimal.ts";
import { type Fill, lacksFills, type OrderReport, tradeOf } from "../../domain/orders/activity.ts";
import type { Link } from "../../domain/orders/balances.ts";
import type { Order } from "../../domain/orders/order.ts";
import { lotMethodOf } from "../../domain/trading/venue.ts";
import type { Desk } from "../desk.ts";

export const fillKey = ({ id }: Fill): string => `fill:${id}`;

export const tradeFor = (desk: Desk, report: OrderReport, fill: Fill, order?: Order): Trade => ({
  ...tradeOf(report, fill),
  ...(report.side === "sell" && { lots: lotMethodOf(desk.venue, desk.settings.lots) }),
  ...(report.side === "sell" && report.type === "stop" && { stopOut: true }),
  orderId: order?.id,
  ...(!order && { note: "Placed outside the desk" }),
});

/** The part of an order's total that `counted` does not cover, as one fill. */
function restOf({ filled }: OrderReport, total: Omit<Fill, "quantity">, counted: Omit<Fill, "id" | "at">[]): Fill[] {
  const quantity = dec(filled).minus(sum(counted.map((part) => part.quantity)));
  if (!quantity.greaterThan(0)) return [];
  const value = dec(filled)
    .times(total.price)
    .minus(sum(counted.map((part) => dec(part.quantity).times(part.price))));
  return [
    {
      id: `${total.id}+${filled}`,
      at: total.at,
      quantity: quantity.toString(),
      price: value.greaterThan(0) ? value.dividedBy(quantity).toDecimalPlaces(9).toString() : total.price,
      fee: Decimal.max(0, dec(total.fee).minus(sum(counted.map(({ fee }) => fee)))).toString(),
    },
  ];
}

/**
 * An order's fills that the books lack. Where the broker gives a total and not the fills behind it, the total is booked,
 * since the shares need their stop now. That order is then kept by its totals, or its fills would count again on coming.
 */
export async function unbookedFills(
  { journal }: Desk,
  report: OrderReport,
  order?: Order,
  link?: Link,
): Promise<Fill[]> {
  const opening = report.fills.filter(({ at }) => at <= (link?.fillsThrough ?? ""));
  const listed: Fill[] = [];
  for (const fill of report.fills)
    if (!opening.includes(fill) && !(await journal.has(fillKey(fill)))) listed.push(fill);
  const { total } = report;
  if (!total || (listed.length === 0 && !lacksFills(report))) return listed;
  if (order && dec(order.filled).greaterThanOrEqualTo(report.filled)) return [];
  if (!order && link && lacksFills(report) && (total.at <= link.at || total.at <= link.fillsThrough)) return listed;
  const ids = new Set<string | undefined>(report.fills.map(({ id }) => id));
  const trades = effectiveEntries(await journal.entries()).filter((entry) => entry.type === "trade");
  const summed = trades.filter(({ externalId }) => externalId?.startsWith(`${total.id}+`));
  if (summed.length === 0 && !lacksFills(report)) return listed;
  // A list that has fallen behind may leave out fills that it gave before.
  const isOwn = (trade: (typeof trades)[number]): boolean =>
    summed.includes(trade) || ids.has(trade.externalId) || (order !== undefined && trade.orderId === order.id);
  return restOf(report, total, [...opening, ...trades.filter(isOwn)]);
}
