import type { Clock } from "../../../desk/ports/clock.ts";
import type { Activity } from "../../../domain/orders/activity.ts";
import type { Instant } from "../../../domain/time.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { isOtherAsset } from "./account.ts";
import { activityReader, eventRowOf, type FillRow, fillRowOf, momentOf } from "./activity-list.ts";
import { factOfOtherFill, factOfRow } from "./cash-rows.ts";
import type { Client } from "./client.ts";
import { addMissing, readOrders } from "./order-list.ts";
import { reportsOf } from "./order-reports.ts";
import type { ListedSplit } from "./share-facts.ts";
import { causeOfRow, shareActions } from "./share-rows.ts";

/** Orders are read first, so that no fill is older news than its order's state. */
export function alpacaActivity(
  client: Client,
  clock: Clock,
  listed: ListedSplit,
): (since: Instant) => Promise<Activity> {
  const readRows = activityReader(client, clock);
  return async (since) => {
    const list = await readOrders(client, since);
    const rows = await readRows(since);
    const now = clock.now();
    const standing = rows.filter(({ status }) => status !== "canceled");
    const read = standing.filter(({ activity_type }) => activity_type === "FILL").map(fillRowOf);
    const fills = read.flatMap((fill) => fill ?? []);
    await addMissing(
      client,
      list,
      fills.flatMap(({ at, order_id }) => (at >= since ? order_id : [])),
    );
    const isOther = ({ symbol, order_id }: FillRow): boolean => isOtherAsset(symbol, list.get(order_id)?.asset_class);
    const { orders, problems } = reportsOf(
      list,
      fills.filter((fill) => !isOther(fill)),
      now,
    );
    const others = standing.filter(({ activity_type }) => activity_type !== "FILL").map((row) => eventRowOf(row, now));
    const events = [
      ...others
        .filter((row) => !causeOfRow(row))
        .map((row) => ({ id: row.id, at: momentOf(row, now), fact: factOfRow(row) })),
      ...fills.filter(isOther).map((fill) => ({ id: fill.id, at: fill.at, fact: factOfOtherFill(fill) })),
    ];
    return {
      orders,
      events: events.flatMap(({ fact, ...event }) =>
        fact ? { ...event, fact: { ...fact, externalId: event.id } } : [],
      ),
      actions: shareActions(others.filter(causeOfRow), now, listed),
      withdrawn: rows.filter(({ status }) => status === "canceled").map(({ id }) => id),
      more: false,
      problems: read.includes(null) ? [...problems, phrase("alpaca.unreadFill")] : problems,
    };
  };
}
