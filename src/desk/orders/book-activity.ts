import type { DeskState } from "../../domain/desk-state.ts";
import type { Draft, Entry } from "../../domain/entry.ts";
import type { BookFact, Trade } from "../../domain/ledger/entries.ts";
import { changesToCover } from "../../domain/money/cash-change.ts";
import type { Currency } from "../../domain/money/currency.ts";
import { dec } from "../../domain/money/decimal.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import {
  type Activity,
  lacksFills,
  mayBeListed,
  mayStillArrive,
  type OrderReport,
} from "../../domain/orders/activity.ts";
import { canMove, isInDoubt, isLive, type Order } from "../../domain/orders/order.ts";
import type { Instant } from "../../domain/time.ts";
import { phrase, textOf } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { rateToBase } from "../market/marks.ts";
import { eventKey } from "./book-actions.ts";
import { fillKey, tradeFor, unbookedFills } from "./book-fills.ts";
import { claimReports } from "./claim-reports.ts";
import { withPickedLots } from "./picked-lots.ts";

/** On paper, a buy changes the currency that it lacks, as its card showed. */
function paperExchanges(
  { settings }: Desk,
  { books }: DeskState,
  buy: Trade,
  rates: Record<Currency, Maybe>,
): BookFact[] {
  const balances = {
    ...books.cash,
    [buy.currency]: dec(books.cash[buy.currency] ?? 0)
      .minus(buy.amount)
      .minus(buy.fee),
  };
  return changesToCover(balances, { ...rates, [buy.currency]: buy.rate }, settings.currency).map((change) => ({
    type: "exchange",
    source: "broker",
    ...change,
  }));
}

async function cashRates(desk: Desk, at: Instant): Promise<Record<Currency, Maybe>> {
  const currencies = Object.keys((await desk.journal.read()).books.cash);
  return Object.fromEntries(
    await Promise.all(currencies.map(async (currency) => [currency, await rateToBase(desk, currency, at)])),
  );
}

/** The entry and its key commit together, so a fill that is reported again is booked once. */
async function bookOnce(desk: Desk, key: string, at: Instant, given: BookFact): Promise<Entry[]> {
  const fact = "rate" in given ? { ...given, rate: given.rate ?? (await rateToBase(desk, given.currency, at)) } : given;
  const buy = desk.venue.books === "desk" && fact.type === "trade" && fact.side === "buy" && fact;
  const rates = buy ? await cashRates(desk, at) : {};
  const { entries, repeated } = await desk.journal.transact(
    (state) =>
      [...(buy ? paperExchanges(desk, state, buy, rates) : []), fact].map((draft) => ({ ...draft, effectiveAt: at })),
    { key, reported: true },
  );
  return repeated ? [] : entries;
}

function stateChange(order: Order, report: OrderReport): Draft[] {
  if (!isLive(order)) return [];
  // An order is not closed while the broker counts fills that it has not yet listed.
  const isBooked = !lacksFills(report) || dec(order.filled).greaterThanOrEqualTo(report.filled);
  const reported = isBooked ? report.state : "working";
  const state = canMove(order.state, reported) ? reported : order.state;
  const { brokerId, reason } = report;
  return state === order.state && brokerId === order.brokerId && textOf(reason ?? "") === textOf(order.reason ?? "")
    ? []
    : [{ type: "order-state", orderId: order.id, state, brokerId, reason }];
}

/** Absence settles nothing until the order would have expired. */
function neverArrived(order: Order, strangers: OrderReport[], now: Instant): Draft[] {
  if (!isInDoubt(order) && order.state !== "held") return [];
  if (mayStillArrive(order, now) || mayBeListed(order, strangers.filter(isLive))) return [];
  const reason = order.state === "held" ? phrase("order.notTapped") : phrase("order.neverListed");
  return [{ type: "order-state", orderId: order.id, state: "expired", reason }];
}

/**
 * An order that we gave up on, or that was enlarged in the broker's app, still counts while it works. One whose end
 * the broker has told us does not: that report is stale, and a stop that is gone must not pass for protection.
 */
const outlivesOurs = (report: OrderReport, order: Order): boolean =>
  isLive(report) &&
  !isLive(order) &&
  (order.brokerId === null || (order.state === "filled" && dec(report.quantity).greaterThan(order.quantity)));

/** Journals what the broker reports. Gives the new entries, and the orders that are not the desk's. */
export async function bookActivity(
  desk: Desk,
  activity: Activity,
): Promise<{ booked: Entry[]; outside: OrderReport[] }> {
  const { link } = (await desk.journal.read()).orders;
  const { matches, entries: booked } = await claimReports(desk, activity.orders);
  const strangers = activity.orders.filter((report) => !matches.has(report));

  const news: { key: string; at: Instant; fact: BookFact }[] = [];
  for (const { id, at, fact } of activity.events)
    if (!link?.included?.includes(id) && !(await desk.journal.has(eventKey(id))))
      news.push({ key: eventKey(id), at, fact });
  for (const report of activity.orders) {
    const order = matches.get(report);
    for (const fill of await unbookedFills(desk, report, order, link))
      news.push({ key: fillKey(fill), at: fill.at, fact: tradeFor(desk, report, fill, order) });
  }
  // Our clock may be ahead of the broker's, and nothing may come before the opening balance.
  for (const { key, at, fact } of news.sort((a, b) => Date.parse(a.at) - Date.parse(b.at)))
    booked.push(
      ...(await bookOnce(desk, key, link && at < link.at ? link.at : at, await withPickedLots(desk, fact, at))),
    );

  const reports = new Map([...matches].map(([report, { id }]) => [id, report]));
  const changes = ({ orders }: DeskState): Draft[] =>
    Object.values(orders.orders).flatMap((order) => {
      const report = reports.get(order.id);
      if (report) return stateChange(order, report);
      return activity.problems.length > 0 ? [] : neverArrived(order, strangers, desk.clock.now());
    });
  if (changes(await desk.journal.read()).length > 0) booked.push(...(await desk.journal.transact(changes)).entries);
  const { orders: after } = (await desk.journal.read()).orders;
  const revived = [...matches].filter(([report, order]) => outlivesOurs(report, after[order.id] ?? order));
  return { booked, outside: [...strangers, ...revived.map(([report]) => report)] };
}
