import type { Instant } from "../../../domain/time.ts";
import { allPages, type Client, isRefusal, type Query, stampOf } from "./client.ts";
import * as replies from "./replies.ts";

export type ListedOrder = replies.OrderRow & { parentId?: string };

const PAGE = 500;

/** Alpaca opened in 2018, and need not take a date from before then. */
export const afterOf = (since: Instant): string | undefined => (since < "2015" ? undefined : stampOf(since));

type Nested = ReturnType<typeof replies.order.parse>;

const withLegs = ({ legs, ...row }: Nested): ListedOrder[] => [
  row,
  ...legs.map((leg) => ({ ...leg, parentId: row.id })),
];

async function listed(client: Client, status: string, first: Query): Promise<ListedOrder[]> {
  const query = { status, limit: `${PAGE}`, direction: "asc", nested: "true" };
  const pages = await allPages(
    "/v2/orders",
    (after_order_id) =>
      client.get("/v2/orders", replies.orders, { ...query, ...(after_order_id ? { after_order_id } : first) }),
    // Legs may count toward a page's size.
    (page) => (page.flatMap(withLegs).length < PAGE ? null : page.at(-1)?.id),
  );
  return pages.flat().flatMap(withLegs);
}

const noneIfUnknown = (error: unknown): null => {
  if (isRefusal(error, 404)) return null;
  throw error;
};

export const orderWithClientId = (client: Client, client_order_id: string): Promise<replies.OrderRow | null> =>
  client.get("/v2/orders:by_client_order_id", replies.order, { client_order_id }).catch(noneIfUnknown);

/** Orders by their ids. Of two sightings the later is the newer, but only one may show whose leg it is. */
export class OrderList extends Map<string, ListedOrder> {
  add(rows: ListedOrder[]): this {
    for (const row of rows) this.set(row.id, { ...this.get(row.id), ...row });
    return this;
  }
}

/** Every order made since, and every one that is open, however old. */
export async function readOrders(client: Client, since: Instant): Promise<OrderList> {
  const open = await listed(client, "open", {});
  return new OrderList().add([...open, ...(await listed(client, "all", { after: afterOf(since) }))]);
}

/** Adds the orders that `ids` or a replaced order point to, which were made after the list was read. */
export async function addMissing(client: Client, list: OrderList, ids: string[]): Promise<void> {
  const wanted = new Set([...ids, ...[...list.values()].flatMap(({ replaced_by }) => replaced_by ?? [])]);
  for (const id of wanted) {
    if (list.has(id)) continue;
    const path = `/v2/orders/${encodeURIComponent(id)}`;
    const found = await client.get(path, replies.order, { nested: "true" }).catch(noneIfUnknown);
    if (found) list.add(withLegs(found));
    if (found?.replaced_by) wanted.add(found.replaced_by);
  }
}
