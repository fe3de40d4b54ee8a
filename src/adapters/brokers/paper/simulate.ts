import type { Position } from "../../../domain/ledger/lots.ts";
import type { Bar, CalendarName } from "../../../domain/market/bars.ts";
import { barAt, countThrough, type PriceHistory, valueAt } from "../../../domain/market/bars.ts";
import {
  isInSession,
  isOpen,
  lastBegunDay,
  lastClosedSession,
  localDay,
  marketDay,
  sessionOn,
} from "../../../domain/market/calendar.ts";
import { isTradableAt } from "../../../domain/market/provenance.ts";
import { splitFactorSince } from "../../../domain/market/splits.ts";
import { Decimal, dec, priceOf } from "../../../domain/money/decimal.ts";
import { fillAtQuote, fillOnBar } from "../../../domain/orders/fill-rules.ts";
import type { Order } from "../../../domain/orders/order.ts";
import { addDays, type Day, dayNumber, dayOf, type Instant } from "../../../domain/time.ts";
import type { Text } from "../../../domain/words/phrase.ts";
import { phrase } from "../../../domain/words/phrase.ts";

export type Outcome =
  | { state: "working" }
  | { state: "filled"; day: Day; at: Instant; price: string; quantity: string; isOnBar: boolean }
  | { state: "cancelled" | "expired"; reason?: Text };

export interface Market {
  history: PriceHistory;
  position: Position | undefined;
  now: Instant;
  slippageBps: number;
}

/** When a day's trading starts. Where we do not know the hours, at noon UTC. */
const openOf = (calendar: CalendarName, day: Day): Instant =>
  (calendar !== "weekdays" && sessionOn(day, calendar)?.open) || `${day}T12:00:00.000Z`;

/** When what happened at a day's open is booked. The books date by New York, where Asia opens the evening before. */
export const bookedAt = (calendar: CalendarName, day: Day): Instant =>
  [openOf(calendar, day), `${day}T12:00:00.000Z`].sort()[1] ?? "";

function hasClosed(calendar: CalendarName, day: Day, now: Instant): boolean {
  if (calendar !== "weekdays") return lastClosedSession(now, calendar).day >= day;
  return now >= (sessionOn(day)?.close ?? `${addDays(day, 1)}T12`);
}

/** The last date whose bar had begun when the order was made. Its high and low may be from before the order. */
function placedDay({ timeZone }: PriceHistory, { createdAt, calendar }: Order): Day {
  if (calendar !== "weekdays") return lastBegunDay(createdAt, calendar);
  return [localDay(createdAt, timeZone), marketDay(createdAt)].sort()[0] ?? "";
}

const tradedAt = ({ day, low, high }: Bar, on: Day, price: number | null): boolean =>
  day === dayNumber(on) && price !== null && price >= low * 0.9999 && price <= high * 1.0001;

/** What becomes of a journaled order, given the bars so far. Prices are compared in today's shares. */
export function simulate(order: Order, { history, position, now, slippageBps }: Market): Outcome {
  const { bars, splits } = history;
  const { calendar, createdAt } = order;
  const placed = placedDay(history, order);
  const factor = splitFactorSince(splits, placed);
  const adjusted = (price: string | null): number | null => (price === null ? null : Number(price) / factor);
  const terms = { side: order.side, type: order.type, limit: adjusted(order.limit), stop: adjusted(order.stop) };

  function filled(price: number, day: Day, at: Instant, isOnBar = false): Outcome {
    const later = splitFactorSince(splits, day);
    const shares = later === factor ? dec(order.quantity) : priceOf((Number(order.quantity) * factor) / later).floor();
    const quantity = order.side === "buy" ? shares : Decimal.min(shares, position?.quantity ?? 0);
    if (quantity.isZero()) return { state: "cancelled", reason: phrase("market.paperNotHeld") };
    const [, within = at] = [order.createdAt, at, now].sort();
    return {
      state: "filled",
      day,
      at: within,
      price: priceOf(price * later).toString(),
      quantity: quantity.toString(),
      isOnBar,
    };
  }

  // A stop that came with its buy meets the rest of that bar: the price passed the buy's limit on its way down.
  const first = countThrough(bars, dayNumber(placed) - (order.attachedTo ? 1 : 0));
  const sent = isOpen(createdAt, calendar) ? adjusted(order.quote) : null;
  // Abroad, a quote may be days old and not stale, as on a closure that our calendar lacks.
  const quote =
    calendar === "us" || calendar === "weekdays" || tradedAt(barAt(bars, first - 1), placed, sent) ? sent : null;
  const atOnce = quote === null ? null : fillAtQuote(terms, quote, slippageBps);
  if (atOnce !== null) return filled(atOnce, placed, order.createdAt);

  for (let index = first; index < bars.days.length; index++) {
    const day = dayOf(valueAt(bars.days, index));
    if (order.cancelRequestedAt && openOf(calendar, day) > order.cancelRequestedAt) break;
    if (order.timeInForce === "day" && index > first) return { state: "expired" };
    // Brokers cancel orders at a split. Only a stop carries over, as it is what the owner relies on.
    if (order.type !== "stop" && splitFactorSince(splits, day) !== factor)
      return { state: "cancelled", reason: phrase("market.paperSplit") };
    const price = fillOnBar(terms, barAt(bars, index), slippageBps);
    if (price !== null) return filled(price, day, bookedAt(calendar, day), true);
    if (order.timeInForce === "day" && hasClosed(calendar, day, now)) return { state: "expired" };
  }
  if (order.cancelRequestedAt) return { state: "cancelled" };

  // Later on its own day, only the quote is known to have come after the order.
  const sameDay = valueAt(bars.days, bars.days.length - 1) === dayNumber(placed) && isInSession(createdAt, calendar);
  const price =
    sameDay && isOpen(now, calendar) && isTradableAt(history, now)
      ? fillAtQuote(terms, valueAt(bars.close, bars.days.length - 1), slippageBps)
      : null;
  return price === null ? { state: "working" } : filled(price, placed, now);
}
