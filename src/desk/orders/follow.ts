import { causeOf } from "../../domain/errors.ts";
import { isOpen } from "../../domain/market/calendar.ts";
import { exposureOf, isUnderWay } from "../../domain/orders/exposure.ts";
import type { Instant } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase, textOf } from "../../domain/words/phrase.ts";
import { accountToChange, SYNC_JOB_LOCK } from "../account/read-account.ts";
import type { Desk } from "../desk.ts";
import type { Approval } from "./approve.ts";
import { progressOf } from "./approve.ts";
import { lastSyncOf } from "./last-sync.ts";
import { syncOrders } from "./order-loop.ts";

export const LOOK_EVERY_MS = 10_000;
/** Nothing fills while the market is closed, but a cancel may come through. */
const WHILE_CLOSED_MS = 300_000;

/** Gives a function to call often. It syncs a desk at a broker while an order is under way, and otherwise asks nothing. */
export function orderFollower(): (desk: Desk) => Promise<void> {
  let last: Instant | undefined;
  return async (desk) => {
    const now = desk.clock.now();
    const wait = last && !isOpen(now) && !isOpen(last) ? WHILE_CLOSED_MS : LOOK_EVERY_MS;
    if (desk.venue.books !== "broker" || (last && Math.abs(Date.parse(now) - Date.parse(last)) < wait)) return;
    const { orders, seq } = await desk.journal.read();
    if (!isUnderWay(orders)) return;
    last = now;
    await syncOrders(desk);
    if ((await desk.journal.read()).seq !== seq) await desk.afterChange();
  };
}

/**
 * Stays with approved tickets until their shares have a lasting stop or they have ended, unless a `serve` is there to.
 * Without `isPatient` it stays only while shares are, or would be, bare. Gives the approvals as they then stand.
 */
export async function follow(desk: Desk, approvals: Approval[], isPatient: boolean): Promise<Approval[]> {
  const tickets = approvals.flatMap(({ approved, tickets }) => (approved ? tickets : []));
  const [look, said] = [orderFollower(), new Set<string>()];
  function sayOnce(message: Text): void {
    if (!said.has(textOf(message))) desk.notify(message);
    said.add(textOf(message));
  }
  for (;;) {
    const exposure = exposureOf(await desk.journal.read(), desk.venue, tickets);
    if (!exposure || desk.clock.pinned) break;
    if (await desk.store.isLocked(SYNC_JOB_LOCK)) {
      desk.notify(phrase("follow.served"));
      break;
    }
    if (exposure === "later" && !isPatient) break;
    sayOnce(phrase("follow.following"));
    await desk.clock.sleep(LOOK_EVERY_MS);
    await look(desk).catch((error: unknown) => sayOnce(phrase("follow.failing", { cause: causeOf(error) })));
  }
  if (said.size === 0) return approvals;
  const view = await accountToChange(desk, [], lastSyncOf(desk));
  return Promise.all(
    approvals.map(async (approval) => ({
      ...approval,
      ...(await progressOf(desk, view, approval.tickets, approval.approved)),
    })),
  );
}
