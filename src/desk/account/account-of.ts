import type { DeskState } from "../../domain/desk-state.ts";
import { isTraded } from "../../domain/ledger/lots.ts";
import type { Marks } from "../../domain/ledger/marks.ts";
import { rateIn } from "../../domain/ledger/marks.ts";
import type { ValuedPosition } from "../../domain/ledger/valuation.ts";
import { type Valuation, valueBooks } from "../../domain/ledger/valuation.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import { dec } from "../../domain/money/decimal.ts";
import { minus, times, total } from "../../domain/money/unknown.ts";
import type { OrderReport } from "../../domain/orders/activity.ts";
import { isInDoubt, isLive, type Order, unfilled } from "../../domain/orders/order.ts";
import { waitingTickets } from "../../domain/orders/order-book.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import type { Account, Holding, WorkingOrder } from "../../domain/rulebook/account.ts";
import type { Venue } from "../../domain/trading/venue.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import type { BrokerAccount } from "../ports/broker.ts";

/** What was fetched from outside the journal. With it, the account can be worked out again under the lock. */
export interface Observed {
  marks: Marks;
  /** Null on a manual desk, or when the broker did not answer. */
  broker: BrokerAccount | null;
  /** Orders placed outside the desk. */
  outside: OrderReport[];
  problems: Text[];
}

function workingOrder(
  order: Order | OrderReport | (Ticket & Pick<Order, "filled" | "state">),
  marks: Marks,
): WorkingOrder {
  const { symbol, side, currency } = order;
  const quote = marks.quotes[symbol];
  const quantity = unfilled(order).toString();
  // A buy stop from the broker's app trades at its trigger, which is above the quote.
  const price = order.limit ?? (side === "buy" ? order.stop : null) ?? quote?.ask ?? quote?.price ?? null;
  return {
    symbol,
    side,
    quantity,
    value: times(times(price, quantity), rateIn(marks, currency)),
    protective: "purpose" in order && order.purpose === "protect",
    inDoubt: isInDoubt(order),
  };
}

const holdingOf = ({ symbol, quantity, averageCost, baseValue, stale }: ValuedPosition): Holding => ({
  symbol,
  quantity,
  averageCost,
  value: baseValue,
  stale,
});

/** A real account that the desk has never read holds an unknown amount, not nothing. */
export const isUnread = ({ orders, books }: DeskState, venue: Venue): boolean =>
  venue.books === "broker" && !orders.link && Object.keys(books.cash).length === 0;

/** `apartFrom` is the basket or waiting ticket that is being checked: it counts once, and waits for nothing of its own. */
export function accountOf(
  state: DeskState,
  { settings, venue }: Pick<Desk, "settings" | "venue">,
  observed: Observed,
  apartFrom?: string | null,
): { account: Account; valuation: Valuation } {
  const { books, orders, decisions } = state;
  const { marks, broker, outside, problems } = observed;
  const day = marketDay(marks.at);
  const valuation = valueBooks(books, marks, settings.currency, settings.assets);
  const unknown = { equity: null, cash: null, dayGain: null };
  const { equity, cash, dayGain } = isUnread(state, venue) ? unknown : valuation;
  const ours = Object.values(orders.orders).filter(
    ({ createdAt }) => !(createdAt > marks.at && venue.books === "desk"),
  );
  const waiting = waitingTickets(orders).filter(({ basket, id }) => (basket ?? id) !== apartFrom);
  const unsent = waiting.map((ticket) => workingOrder({ ...ticket, stop: null, filled: "0", state: "working" }, marks));
  const working = [...[...ours, ...outside].filter(isLive).map((order) => workingOrder(order, marks)), ...unsent];
  const others = outside.filter((report) => !ours.some(({ brokerId }) => brokerId === report.brokerId));
  const counted = [...ours, ...others].filter(
    (order) => order.type !== "stop" && order.state !== "rejected" && marketDay(order.createdAt) === day,
  );
  // A basket is one of the day's orders, however many it holds.
  const placings = [
    ...counted.map((order) => ("ticketId" in order && orders.tickets[order.ticketId]?.ticket.basket) || order),
    ...waiting.map((ticket) => ticket.basket ?? ticket),
  ];
  // The broker's buying power allows only for orders that it knows to be live.
  const unknownToBroker = ours.filter((order) => order.side === "buy" && (isInDoubt(order) || order.state === "held"));
  const overdrawn = Object.entries(books.cash).filter(([, amount]) => dec(amount).lessThan(0));
  const atLastClose = minus(minus(equity, dayGain), valuation.dayFlow);
  const owned = valuation.positions.filter(({ watchOnly }) => !watchOnly);
  const account: Account = {
    id: broker?.id ?? orders.link?.accountId ?? state.opened?.id ?? "",
    broker: venue.name,
    currency: settings.currency,
    day,
    equity,
    cash,
    buyingPower: minus(
      broker?.buyingPower ?? null,
      total(unknownToBroker.map((order) => workingOrder(order, marks).value)),
    ),
    dayGain,
    // An account that was funded only today starts its day with that money.
    dayStartEquity:
      atLastClose !== null && dec(atLastClose).lessThanOrEqualTo(0) ? minus(equity, dayGain) : atLastClose,
    holdings: owned.filter(isTraded).map(holdingOf),
    untraded: owned.filter((position) => !isTraded(position)).map(holdingOf),
    working,
    ordersToday: new Set(placings.filter((placing) => placing !== apartFrom)).size,
    lastStopOut: books.lastStopOut,
    halted: decisions.halt?.reason ?? null,
    lossHalted: decisions.lossHaltDay === day,
    inconsistencies: [
      ...problems,
      ...overdrawn.map(([currency, amount]) => phrase("account.overdrawn", { amount, currency })),
    ],
  };
  return { account, valuation };
}
