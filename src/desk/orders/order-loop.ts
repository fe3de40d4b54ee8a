import type { DeskState } from "../../domain/desk-state.ts";
import { dec } from "../../domain/money/decimal.ts";
import { type Action, nextActions, symbolOf } from "../../domain/orders/next-actions.ts";
import { isLive } from "../../domain/orders/order.ts";
import { liveOrders, waitingTickets } from "../../domain/orders/order-book.ts";
import { isInThePast } from "../account/state-then.ts";
import type { Desk } from "../desk.ts";
import { requireWhole } from "../journal/whole.ts";
import { type Heard, hearBroker } from "./hear-broker.ts";
import type { Synced } from "./last-sync.ts";
import { noSync, noteSync } from "./last-sync.ts";
import { linkedAccount } from "./link-account.ts";
import { perform } from "./perform.ts";
import { isAuthorized, unsignedExits } from "./standing.ts";
import { raiseTrails } from "./trail.ts";
import { wornStops } from "./worn-stops.ts";

const POLL_MS = 1000;
const MAX_POLLS = 30;
/** A buy that has begun to fill gets this long to finish, before its rest gives way to the stop. */
const POLLS_TO_FINISH = 10;
/** Decades of dividends take one round each; this only ends a broker that never stops saying "more". */
const MAX_ROUNDS = 2000;

/** One sender at a time, under a lock apart from the journal's, so that the network never holds that one. */
export const withOrderLock = <Result>(desk: Desk, work: () => Promise<Result>): Promise<Result> =>
  desk.store.lock("orders", () => requireWhole(desk).then(work));

/** Each action is tried once a sync, so that a broker's refusal is not hammered. */
function nameOf(action: Action, { orders }: DeskState): string {
  if ("order" in action) return `${action.do} ${action.order.id}`;
  if (action.do !== "protect" && action.do !== "buy") return `${action.do} ${action.ticket.id}`;
  const own = Object.values(orders.orders).filter(({ symbol }) => symbol === action.ticket.symbol);
  // A buy is tried once to take a stop away, and once to be sent.
  if (action.do !== "protect")
    return `buy ${action.ticket.id} ${own.some((order) => order.side === "sell" && isLive(order))}`;
  // A stop that we replaced is no failed try, and the same one may be needed again.
  const replaced = own.filter((order) => order.cancelRequestedAt);
  return `protect ${action.ticket.symbol} ${action.quantity} ${action.stop} ${replaced.length}`;
}

/**
 * A broker takes a stop down for a spin-off, of which it tells the desk nothing. Had the price fallen to the stop it would
 * have filled, so one that is now above the price is at a level of the old shares, and would sell at once.
 */
async function isStopOvertaken(
  { custodian, prices, clock }: Desk,
  { orders, books }: DeskState,
  action: Action,
): Promise<boolean> {
  if (!custodian || action.do !== "protect") return false;
  const { id, symbol } = action.ticket;
  const last = Object.values(orders.orders).findLast((order) => order.symbol === symbol && order.purpose === "protect");
  if (last?.state !== "cancelled" || last.cancelRequestedAt || last.ticketId !== id) return false;
  // These ended for another reason: a split, having begun to sell, or lasting only a buy's day.
  if (books.positions[symbol]?.splits.some(({ at }) => at > last.createdAt)) return false;
  const entry = orders.orders[last.attachedTo ?? ""];
  if (last.filled !== "0" || (entry?.type === "limit" && entry.timeInForce === "day")) return false;
  const quote = await prices.quote(symbol, clock.now()).catch(() => null);
  return quote !== null && dec(quote.price).lessThanOrEqualTo(action.stop);
}

async function dueActions(
  desk: Desk,
  state: DeskState,
  { reports, outside, disputed, problems }: Heard,
): Promise<Action[]> {
  // These go first, or a forged exit would still take its holding's stop away.
  const forged = await unsignedExits(desk, state);
  if (forged.length > 0) return forged;
  const [{ books, orders }, halted] = [state, state.decisions.halt !== null];
  const [{ venue, clock }, worn] = [desk, await wornStops(desk, state, reports)];
  const actions = nextActions({
    books,
    orders,
    halted,
    outside: outside.filter(isLive),
    worn,
    venue,
    now: clock.now(),
  });
  const due: Action[] = [];
  for (const action of actions) {
    const asked = action.do === "cancel" && (action.order.side === "buy" || action.order.cancelRequestedAt !== null);
    if (action.do === "buy" && problems.length > 0) continue;
    if (await isStopOvertaken(desk, state, action)) continue;
    if ((asked || !disputed.includes(symbolOf(action))) && (await isAuthorized(desk, state, action))) due.push(action);
  }
  return due;
}

/** A stop must follow the cancel of what was in its place or its way, and a fill that the broker's holdings do not show yet. */
function isStopPending({ venue }: Desk, { orders }: DeskState, { booked }: Synced, { disputed }: Heard): boolean {
  return (
    liveOrders(orders).some(
      (order) => order.cancelRequestedAt && order.brokerId && (order.purpose === "protect" || venue.oneSideAtATime),
    ) || booked.some((entry) => entry.type === "trade" && entry.orderId && disputed.includes(entry.symbol))
  );
}

/** A real broker can reject an order a moment after accepting it, and a stop must not be called working too soon. */
const isStopFresh = ({ custodian, clock }: Desk, { orders }: DeskState): boolean =>
  custodian !== null &&
  liveOrders(orders).some(
    ({ purpose, createdAt }) =>
      purpose === "protect" && Math.abs(Date.parse(clock.now()) - Date.parse(createdAt)) < POLL_MS,
  );

/**
 * Books what the broker reports and acts on it, until nothing is left to do. It waits a while for a stop that is
 * pending, and for whatever `awaited` names. The caller holds the order lock.
 */
export async function runOrderLoop(desk: Desk, awaited: (state: DeskState) => boolean = () => false): Promise<Synced> {
  const { broker, custodian, clock } = desk;
  const synced = noSync();
  if (!broker || isInThePast(desk, await desk.journal.read())) return synced;
  const id = custodian && (await linkedAccount(desk, broker, custodian));
  const tried = new Set<string>();
  let hasTrailed = false;
  for (let round = 0, polls = 0; round < MAX_ROUNDS; round++) {
    const wasFresh = isStopFresh(desk, await desk.journal.read());
    const heard = await hearBroker(desk, broker);
    const { booked, outside, problems, buyingPower } = heard;
    Object.assign(synced, { outside, problems, broker: id ? { id, buyingPower } : null }).booked.push(...booked);
    if (heard.more && booked.length > 0) continue;
    if (!hasTrailed && problems.length === 0) await raiseTrails(desk, heard.disputed);
    hasTrailed = true;
    const state = await desk.journal.read();
    const due = (await dueActions(desk, state, heard)).filter((action) => !tried.has(nameOf(action, state)));
    const actions = due.filter(
      (action) => action.do !== "clear" || action.order.filled === "0" || polls >= POLLS_TO_FINISH,
    );
    for (const action of actions) {
      tried.add(nameOf(action, state));
      await perform(desk, broker, action, synced);
      // The next buy must meet the buying power that this one leaves.
      if (action.do === "buy") {
        polls = 0;
        break;
      }
    }
    if (actions.length > 0) continue;
    const isAwaited = wasFresh || due.length > 0 || isStopPending(desk, state, synced, heard) || awaited(state);
    if (clock.pinned || polls++ >= MAX_POLLS || !isAwaited) break;
    await clock.sleep(POLL_MS);
  }
  synced.broker ??= await broker.account();
  noteSync(desk, synced);
  return synced;
}

/** Brings in fills and keeps the stops right. */
export async function syncOrders(desk: Desk): Promise<Synced> {
  const before = await desk.journal.read();
  const { books, orders } = before;
  const idle = Object.keys(books.positions).length + liveOrders(orders).length + waitingTickets(orders).length === 0;
  if (!desk.broker && !isInThePast(desk, before)) await raiseTrails(desk);
  // With no broker, or an empty paper account, there is nothing to send and so nothing to lock.
  if (!desk.broker || (idle && desk.venue.books === "desk")) return noteSync(desk, noSync());
  return withOrderLock(desk, () => runOrderLoop(desk));
}
