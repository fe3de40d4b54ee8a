import type { Position } from "../../../domain/ledger/lots.ts";
import { barAt, countThrough, type PriceHistory, valueAt } from "../../../domain/market/bars.ts";
import { isOpen, marketDay, sessionOn } from "../../../domain/market/calendar.ts";
import { localDay } from "../../../domain/market/history.ts";
import { splitFactorSince } from "../../../domain/market/splits.ts";
import { Decimal, dec, priceOf } from "../../../domain/money/decimal.ts";
import { fillAtQuote, fillOnBar } from "../../../domain/orders/fill-rules.ts";
import type { Order } from "../../../domain/orders/order.ts";
import { addDays, type Day, dayNumber, dayOf, type Instant } from "../../../domain/time.ts";

export type Outcome =
  | { state: "working" }
  | { state: "filled"; day: Day; at: Instant; price: string; quantity: string }
  | { state: "cancelled" | "expired"; reason?: string };

export interface Market {
  history: PriceHistory;
  position: Position | undefined;
  now: Instant;
  slippageBps: number;
}

/** When a day's trading starts. Where we do not know the hours, noon UTC is that date in New York too. */
export const openOf = ({ calendar }: PriceHistory, day: Day): Instant =>
  (calendar === "us" && sessionOn(day)?.open) || `${day}T12:00:00.000Z`;

const isTrading = ({ calendar }: Order, at: Instant): boolean => calendar !== "us" || isOpen(at);

/** The last date whose bar had begun when the order was made. Its high and low may be from before the order. */
function placedDay(history: PriceHistory, { createdAt, calendar }: Order): Day {
  if (calendar !== "us") return [localDay(createdAt, history.timeZone), marketDay(createdAt)].sort()[0] ?? "";
  const day = marketDay(createdAt);
  return createdAt < (sessionOn(day)?.open ?? "") ? addDays(day, -1) : day;
}

/** What becomes of a journaled order, given the bars so far. Prices are compared in today's shares. */
export function simulate(order: Order, { history, position, now, slippageBps }: Market): Outcome {
  const { bars, splits } = history;
  const placed = placedDay(history, order);
  const factor = splitFactorSince(splits, placed);
  const adjusted = (price: string | null): number | null => (price === null ? null : Number(price) / factor);
  const terms = { side: order.side, type: order.type, limit: adjusted(order.limit), stop: adjusted(order.stop) };

  function filled(price: number, day: Day, at: Instant): Outcome {
    const later = splitFactorSince(splits, day);
    const shares = later === factor ? dec(order.quantity) : priceOf((Number(order.quantity) * factor) / later).floor();
    const quantity = order.side === "buy" ? shares : Decimal.min(shares, position?.quantity ?? 0);
    if (quantity.isZero()) return { state: "cancelled", reason: "The shares are no longer held." };
    const [, within = at] = [order.createdAt, at, now].sort();
    return {
      state: "filled",
      day,
      at: within,
      price: priceOf(price * later).toString(),
      quantity: quantity.toString(),
    };
  }

  const quote = isTrading(order, order.createdAt) ? adjusted(order.quote) : null;
  const atOnce = quote === null ? null : fillAtQuote(terms, quote, slippageBps);
  if (atOnce !== null) return filled(atOnce, placed, order.createdAt);

  const first = countThrough(bars, dayNumber(placed));
  for (let index = first; index < bars.days.length; index++) {
    const day = dayOf(valueAt(bars.days, index));
    if (order.cancelRequestedAt && openOf(history, day) > order.cancelRequestedAt) break;
    if (order.timeInForce === "day" && index > first) return { state: "expired" };
    // Brokers cancel orders at a split. Only a stop carries over, as it is what the owner relies on.
    if (order.type !== "stop" && splitFactorSince(splits, day) !== factor)
      return { state: "cancelled", reason: "The shares were split." };
    const price = fillOnBar(terms, barAt(bars, index), slippageBps);
    if (price !== null) return filled(price, day, openOf(history, day));
    if (order.timeInForce === "day" && now >= (sessionOn(day)?.close ?? `${addDays(day, 1)}T12`))
      return { state: "expired" };
  }
  if (order.cancelRequestedAt) return { state: "cancelled" };

  // Later on its own day, only the quote is known to have come after the order.
  const sameDay = valueAt(bars.days, bars.days.length - 1) === dayNumber(placed) && isTrading(order, order.createdAt);
  const price =
    sameDay && isTrading(order, now)
      ? fillAtQuote(terms, valueAt(bars.close, bars.days.length - 1), slippageBps)
      : null;
  return price === null ? { state: "working" } : filled(price, placed, now);
}
