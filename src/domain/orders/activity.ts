import type { Books } from "../ledger/books.ts";
import type { BookFact, Trade } from "../ledger/entries.ts";
import { sessionEnd } from "../market/calendar.ts";
import type { Currency } from "../money/currency.ts";
import { toCents } from "../money/currency.ts";
import { type DecimalText, dec, sum } from "../money/decimal.ts";
import type { Instant } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import { isInDoubt, type Order, type OrderState, type OrderTerms } from "./order.ts";

export interface Fill {
  /** The same every time the broker reports it. */
  id: string;
  at: Instant;
  quantity: DecimalText;
  price: DecimalText;
  fee: DecimalText;
  /** A sale of shares that were borrowed. */
  short?: boolean;
}

/** The broker's word on one order, ours or one placed elsewhere. */
export interface OrderReport extends Omit<OrderTerms, "timeInForce"> {
  brokerId: string;
  clientId: string | null;
  /** Placed by an agent. After a tap in the broker's app, its client id is the approval's and not ours. */
  byAgent?: boolean;
  currency: Currency;
  createdAt: Instant;
  state: Exclude<OrderState, "sending" | "in-doubt">;
  filled: DecimalText;
  fills: Fill[];
  /** All that has filled as one fill at its average price, for when `fills` does not add up to it. */
  total?: Omit<Fill, "quantity">;
  reason?: Text;
  /** When the broker will end it, if nothing else does. */
  endsAt?: Instant;
  /** The broker, or the owner in its app, has put this order in the place of the one that was sent. */
  replaced?: boolean;
  /** The client id of the entry that this stop came with. */
  attachedTo?: string;
}

/** A split, a merger or the like. It comes as rows of shares, whose meaning depends on what was held. */
export interface ShareAction {
  id: string;
  symbols: string[];
  /** When it may have taken effect, likeliest first. */
  moments: Instant[];
  postedAt: Instant;
  /** Null while its rows are not whole, or when they do not fit these books. */
  factsAfter(books: Books): Promise<BookFact[] | null>;
  /** What is booked if it never fits. */
  otherwise: BookFact;
}

export interface Activity {
  orders: OrderReport[];
  /** Dividends, splits and the like. Each is booked once, by its id. */
  events: { id: string; at: Instant; fact: BookFact }[];
  actions?: ShareAction[];
  /** The ids of events that the broker has taken back. */
  withdrawn?: string[];
  /** More will follow once this is booked. */
  more: boolean;
  /** What could not be found out. While there is any, an order's absence means nothing. */
  problems: Text[];
}

export const tradeOf = ({ symbol, side, currency }: OrderReport, { id, quantity, price, fee, short }: Fill): Trade => ({
  type: "trade",
  side,
  symbol,
  quantity,
  price,
  fee,
  currency,
  rate: null,
  amount: toCents(dec(quantity).times(price), currency).toString(),
  source: "broker",
  externalId: id,
  ...(short && { short }),
});

/** The broker counts fills that it does not list. */
export const lacksFills = ({ fills, filled }: OrderReport): boolean =>
  sum(fills.map(({ quantity }) => quantity)).lessThan(filled);

/** When it is known to have filled, in part or whole. */
export const fillTimes = (report: OrderReport): Instant[] =>
  [...report.fills, ...(report.total && lacksFills(report) ? [report.total] : [])].map(({ at }) => at);

const lastOfEach = <Item>(items: Item[], idOf: (item: Item) => string): Item[] =>
  items.length < 2 ? items : [...new Map(items.map((item) => [idOf(item), item])).values()];

/** An order or a fill that is listed twice would count twice toward what is working, or has filled. */
export const withoutRepeats = (reports: OrderReport[]): OrderReport[] =>
  lastOfEach(reports, ({ brokerId }) => brokerId).map((report) =>
    report.fills.length < 2 ? report : { ...report, fills: lastOfEach(report.fills, ({ id }) => id) },
  );

/** A broker's list of orders may be this far behind. */
export const LISTED_WITHIN_MS = 60_000;

export const mayNotBeListedYet = (at: Instant, now: Instant): boolean =>
  Date.parse(now) - Date.parse(at) < LISTED_WITHIN_MS;

const CLOCK_SKEW_MS = 60_000;
const SLOWEST_ARRIVAL_MS = 600_000;

/** An order is never sent, or sent again, after the first session that it could trade in. */
export const sendingEnds = ({ expiresAt, createdAt, calendar }: Order): Instant =>
  expiresAt ?? sessionEnd(createdAt, calendar);

/** One sent at the last moment may still be on its way, and would then wait for the next open. */
export const mayStillArrive = (order: Order, now: Instant): boolean =>
  Date.parse(now) < Date.parse(sendingEnds(order)) + SLOWEST_ARRIVAL_MS;

function looksLike(order: Order, report: OrderReport): boolean {
  const delay = Date.parse(report.createdAt) - Date.parse(order.createdAt);
  return (
    (report.byAgent ?? report.clientId === null) &&
    report.symbol === order.symbol &&
    report.side === order.side &&
    report.type === order.type &&
    dec(report.quantity).equals(order.quantity) &&
    delay >= -CLOCK_SKEW_MS &&
    // A sell is sent again while it is in doubt, and any of those tries may be the one that arrived.
    (order.side === "sell" ? mayStillArrive(order, report.createdAt) : delay <= SLOWEST_ARRIVAL_MS)
  );
}

/** Which of our orders each report is about: by an id, else, for one in doubt, by a likeness that nothing shares. */
export function matchReports(orders: Order[], reports: OrderReport[]): Map<OrderReport, Order> {
  const matches = new Map<OrderReport, Order>();
  for (const report of reports) {
    const order = orders.find(
      ({ id, brokerId, approvalId }) =>
        id === report.clientId ||
        brokerId === report.brokerId ||
        (approvalId !== null && approvalId === report.clientId),
    );
    if (order) matches.set(report, order);
  }
  const known = new Set(matches.values());
  const doubted = orders.filter((order) => isInDoubt(order) && !known.has(order));
  const strangers = reports.filter((report) => !matches.has(report));
  for (const order of doubted) {
    const [report, second] = strangers.filter((stranger) => looksLike(order, stranger));
    if (report && !second && doubted.filter((other) => looksLike(other, report)).length === 1)
      matches.set(report, order);
  }
  return matches;
}

/** Whether the list holds anything that could be this order. */
export const mayBeListed = (order: Order, reports: OrderReport[]): boolean =>
  reports.some((report) => looksLike(order, report));
