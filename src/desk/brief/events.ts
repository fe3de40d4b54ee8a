import type { Crossing } from "../../domain/alerts/alert.ts";
import type { DeskState } from "../../domain/desk-state.ts";
import type { Entry } from "../../domain/entry.ts";
import { describeBooked } from "../../domain/ledger/describe.ts";
import type { BookEntry } from "../../domain/ledger/entries.ts";
import { dayOfEntry, OPENING_TIME } from "../../domain/ledger/entries.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { describeTerms } from "../../domain/orders/order.ts";
import { addDays, type Day, type Instant } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";
import type { Mark } from "./mark.ts";

/** Most telling first. `action` is a split, a merger or the like, and `order` is one that ended unfilled. */
export const EVENT_KINDS = ["stop-out", "alert", "order", "fill", "action", "dividend", "cash"] as const;

export interface BriefEvent {
  day: Day;
  kind: (typeof EVENT_KINDS)[number];
  symbol: string | null;
  text: Text;
}

/** Where a brief starts: where another ended, or at a day's close. */
export type Start = Mark | { after: Day };

function kindOf(entry: BookEntry): BriefEvent["kind"] | null {
  switch (entry.type) {
    case "trade":
      return entry.stopOut ? "stop-out" : "fill";
    case "income":
      return entry.kind === "dividend" ? "dividend" : "cash";
    case "reinvestment":
      return "dividend";
    case "deposit":
    case "withdrawal":
    case "fee":
      return entry.effectiveAt === OPENING_TIME ? null : "cash";
    case "split":
    case "spin-off":
    case "merger":
    case "rename":
    case "stock-dividend":
    case "cash-in-lieu":
    case "return-of-capital":
      return "action";
    default:
      return null;
  }
}

/** What a broker reports, or a ticket became, is news however late it is booked. The past that the owner fills in is not. */
const isLateNews = (entry: Entry): boolean => !("source" in entry) || entry.source === "broker" || "orderId" in entry;

/** An entry from a clock that is ahead of ours waits for the next brief, or both would tell of it. */
function isBetween(start: Start, now: Instant): (entry: Entry) => boolean {
  const first = "after" in start ? addDays(start.after, 1) : marketDay(start.at);
  const eve = addDays(first, -1);
  // Most entries are too old to need their date worked out.
  const isDatedSince = (entry: Entry): boolean => entry.effectiveAt >= eve && dayOfEntry(entry) >= first;
  if ("after" in start) return isDatedSince;
  return (entry) =>
    entry.effectiveAt <= now &&
    (entry.effectiveAt > start.at || (entry.seq > start.seq && (isLateNews(entry) || isDatedSince(entry))));
}

function endedOrder({ orders }: DeskState, entry: Entry): BriefEvent[] {
  if (entry.type !== "order-state" || (entry.state !== "expired" && entry.state !== "rejected")) return [];
  const order = orders.orders[entry.orderId];
  if (!order) return [];
  const what = phrase(`brief.${entry.state}`, { order: describeTerms(order), filled: order.filled });
  return [{ day: dayOfEntry(entry), kind: "order", symbol: order.symbol, text: sentences(what, entry.reason) }];
}

interface Known {
  state: DeskState;
  entries: Entry[];
  /** The entries of the books that count. */
  books: BookEntry[];
  /** Of alerts, where the journal does not hold them. */
  crossings: Crossing[];
}

export function eventsOf({ state, entries, books, crossings }: Known, start: Start, now: Instant): BriefEvent[] {
  const isNew = isBetween(start, now);
  const fresh = entries.filter(isNew);
  const booked = books.flatMap((entry) => {
    const kind = !entry.replaces && isNew(entry) && kindOf(entry);
    const symbol = ("symbol" in entry && entry.symbol) || null;
    return kind ? { day: dayOfEntry(entry), kind, symbol, text: describeBooked(entry) } : [];
  });
  const fired = [...fresh.flatMap((entry) => (entry.type === "alert-fired" ? entry.crossing : [])), ...crossings]
    .filter(({ alertId, day }) => day > ("after" in start ? start.after : (start.alerts[alertId] ?? "")))
    .map(({ day, symbol, text }): BriefEvent => ({ day, kind: "alert", symbol, text }));
  return [...booked, ...fresh.flatMap((entry) => endedOrder(state, entry)), ...fired].sort(
    (a, b) => Number(a.day > b.day) - Number(a.day < b.day),
  );
}
