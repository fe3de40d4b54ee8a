import type { DeskState } from "../../domain/desk-state.ts";
import type { Entry } from "../../domain/entry.ts";
import { cashChanges } from "../../domain/ledger/cash-changes.ts";
import type { BookFact } from "../../domain/ledger/entries.ts";
import { effectiveEntries } from "../../domain/ledger/entries.ts";
import { marketDay } from "../../domain/market/calendar.ts";
import type { Decimal } from "../../domain/money/decimal.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import {
  fillTimes,
  LISTED_WITHIN_MS,
  mayNotBeListedYet,
  type OrderReport,
  withoutRepeats,
} from "../../domain/orders/activity.ts";
import type { Balances } from "../../domain/orders/balances.ts";
import { inferred, isInferred } from "../../domain/orders/balances.ts";
import { describeTerms, isLive, type Order } from "../../domain/orders/order.ts";
import { liveOrders, type OrderBook } from "../../domain/orders/order-book.ts";
import {
  type Comparison,
  cashGap,
  differingSymbols,
  reconcile,
  splitsAheadOfPrices,
  stillMatter,
} from "../../domain/orders/reconcile.ts";
import { cashAdjustments, lateRowAdjustments } from "../../domain/orders/reconcile-cash.ts";
import { DAY_MS, type Instant } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import type { Broker } from "../ports/broker.ts";
import type { Custodian } from "../ports/custodian.ts";
import { bookActions, justActedOn } from "./book-actions.ts";
import { bookActivity } from "./book-activity.ts";
import { settledBefore } from "./link-account.ts";
import { bookSplitsBehindTrades } from "./splits-behind-trades.ts";

export interface Heard {
  reports: OrderReport[];
  outside: OrderReport[];
  booked: Entry[];
  more: boolean;
  problems: Text[];
  /** Symbols whose count the books and the broker do not agree on. */
  disputed: string[];
  buyingPower: Maybe;
  /** Symbols that have just had a split or the like. */
  acted: string[];
}

const MAX_LOOKS = 4;

const ROW_COMES_WITHIN_MS = 45 * DAY_MS;

const missingFrom = (orders: OrderBook, reports: OrderReport[]): Order[] =>
  liveOrders(orders).filter(
    ({ id, brokerId }) => !reports.some((report) => report.brokerId === brokerId || report.clientId === id),
  );

/** An order that the broker accepted, and no longer lists, shows that the list is not whole. */
function unlisted({ orders }: DeskState, reports: OrderReport[], now: Instant): Text[] {
  return missingFrom(orders, reports)
    .filter(({ brokerId, createdAt }) => brokerId && Date.parse(now) - Date.parse(createdAt) > LISTED_WITHIN_MS)
    .map((order) => phrase("reconcile.unlisted", { order: describeTerms(order) }));
}

/** The owner can alter an order while approving it in the broker's app, and the caps were checked on the old one. */
function editedInApp({ orders }: DeskState, reports: OrderReport[]): Text[] {
  return liveOrders(orders).flatMap((order) => {
    const report = order.approvalId && reports.find(({ brokerId }) => brokerId === order.brokerId);
    return report && describeTerms(report).text !== describeTerms(order).text
      ? phrase("reconcile.edited", { approved: describeTerms(order), placed: describeTerms(report) })
      : [];
  });
}

/** A buy has just filled, and the list of orders is from before that. Its attached stop may be working, unseen. */
const withStopsWaking = ({ orders }: DeskState, reports: OrderReport[], now: Instant): string[] =>
  Object.values(orders.orders).flatMap(({ id, stopLoss, state, brokerId, symbol, createdAt }) => {
    if (!stopLoss || state !== "filled" || reports.some(({ attachedTo }) => attachedTo === id)) return [];
    const report = reports.find((each) => each.brokerId === brokerId);
    const isRecent = (at: Instant): boolean => mayNotBeListedYet(at, now);
    return (report ? isLive(report) || fillTimes(report).some(isRecent) : isRecent(createdAt)) ? symbol : [];
  });

async function listen(desk: Desk, broker: Broker, earlier: Entry[]): Promise<Heard> {
  const [state, now] = [await desk.journal.read(), desk.clock.now()];
  const { link } = state.orders;
  const activity = await broker.activity(link?.settledBefore ?? settledBefore(liveOrders(state.orders), now));
  const [reports, { more }] = [withoutRepeats(activity.orders), activity];
  const problems = [...activity.problems, ...(link ? unlisted(state, reports, now) : [])];
  const { booked, outside } = await bookActivity(desk, { ...activity, orders: reports, problems });
  if (link) booked.push(...(await bookActions(desk, activity, link)));
  const acted = await justActedOn(desk, activity);
  return { reports, outside, booked: [...earlier, ...booked], more, problems, disputed: [], buyingPower: null, acted };
}

async function cashExplainer(
  desk: Desk,
  custodian: Custodian,
  compared: Comparison,
): Promise<(gap: Decimal) => BookFact[]> {
  const [{ books }, now] = [compared, desk.clock.now()];
  const linkedAt = (await desk.journal.read()).orders.link?.at ?? now;
  if (desk.venue.listsCash) {
    const recent = effectiveEntries(await desk.journal.entries()).filter(
      (entry) => cashChanges(entry).length > 0 && Date.parse(now) - Date.parse(entry.effectiveAt) < ROW_COMES_WITHIN_MS,
    );
    const early = recent.filter(
      (entry) => entry.effectiveAt === linkedAt && entry.type !== "trade" && !isInferred(entry),
    );
    return (gap) => lateRowAdjustments(gap, recent.filter(isInferred), early);
  }
  const symbols = cashGap(compared).greaterThan(0) ? Object.keys(books.positions) : [];
  const declared = (await custodian.dividends?.(symbols).catch(() => null)) ?? [];
  return (gap) => cashAdjustments(gap, books, declared, marketDay(now), marketDay(linkedAt));
}

async function adjust(desk: Desk, custodian: Custodian, heard: Heard, compared: Comparison): Promise<Heard> {
  const explainCash = await cashExplainer(desk, custodian, compared);
  const { adjustments, disputed, problems } = reconcile(compared, explainCash, desk.clock.now());
  // Books that changed meanwhile are compared again by the next sync.
  const { entries } = await desk.journal.transact(
    ({ books, seq }) =>
      books === compared.books ? adjustments.map((fact, index) => inferred(fact, `${seq + index + 1}`)) : [],
    { reported: true },
  );
  return { ...heard, booked: [...heard.booked, ...entries], disputed, problems };
}

/** A difference counts only if the broker lists the same fills before its statement and after it. */
async function reconciled(
  desk: Desk,
  broker: Broker,
  custodian: Custodian,
  first: Heard,
  opening: Balances,
): Promise<Heard> {
  let heard = first;
  for (let look = 1; ; look++) {
    const statement = look === 1 ? opening : await custodian.statement();
    const { buyingPower } = statement;
    heard.booked.push(...(await bookSplitsBehindTrades(desk, statement)));
    const { books } = await desk.journal.read();
    const compared = { books, statement, reports: heard.reports };
    const disputed = differingSymbols(compared);
    if (disputed.length === 0 && cashGap(compared).isZero()) return { ...heard, buyingPower };
    if (heard.problems.length > 0) return { ...heard, buyingPower, disputed };
    heard = { ...(await listen(desk, broker, heard.booked)), buyingPower };
    const after = await desk.journal.read();
    const listed = { reports: heard.reports, unlisted: missingFrom(after.orders, heard.reports), acted: heard.acted };
    if (heard.problems.length === 0 && after.books === books)
      return adjust(desk, custodian, heard, { ...compared, ...listed });
    if (look === MAX_LOOKS) return { ...heard, disputed, problems: [phrase("reconcile.tooFast")] };
  }
}

/** Journals, at most once a day, how far back the broker's orders no longer matter. */
async function noteSettled(desk: Desk, { reports, problems }: Heard): Promise<void> {
  const { orders } = await desk.journal.read();
  const now = desk.clock.now();
  const before = settledBefore([...liveOrders(orders), ...stillMatter(reports, now)], now);
  const gained = Date.parse(before) - Date.parse(orders.link?.settledBefore ?? before);
  if (problems.length === 0 && gained >= DAY_MS)
    await desk.journal.transact(() => [{ type: "orders-settled", before }]);
}

/** Books what the broker reports. A real broker then has the last word on cash and holdings. */
export async function hearBroker(desk: Desk, broker: Broker): Promise<Heard> {
  const listed = await listen(desk, broker, []);
  if (!desk.custodian) return listed;
  const statement = await desk.custodian.statement();
  const heard = await reconciled(desk, broker, desk.custodian, listed, statement);
  await noteSettled(desk, heard);
  const noPower = heard.buyingPower === null ? [phrase("reconcile.noPower")] : [];
  const state = await desk.journal.read();
  const cautions = [
    ...(statement.problems ?? []),
    ...editedInApp(state, heard.reports),
    ...splitsAheadOfPrices(state.books, desk.clock.now()),
  ];
  const disputed = [...heard.disputed, ...withStopsWaking(state, heard.reports, desk.clock.now())];
  return { ...heard, disputed, problems: [...heard.problems, ...noPower, ...cautions] };
}
