import type { ReactNode } from "react";
import type { Overview } from "../../data/api.ts";
import { Badge, type Tone } from "../../parts/marks.tsx";
import { Panel } from "../../parts/panel.tsx";
import { Empty } from "../../parts/states.tsx";
import { type Column, Pair, Table } from "../../parts/table.tsx";
import { deskTime, formatPrice, inWords, longDay, plural } from "../../wording.ts";

type Order = Overview["working"][number];

const TONES: Record<Order["state"], Tone> = {
  sending: "warn",
  "in-doubt": "warn",
  held: "warn",
  working: "ink",
  "partially-filled": "ink",
  filled: "good",
  rejected: "bad",
  cancelled: "plain",
  expired: "plain",
};

const termsOf = ({ type, limit, stop }: Order): string =>
  type === "market" ? "at market" : `${type} ${formatPrice(type === "stop" ? stop : limit)}`;

const COLUMNS: Column<Order>[] = [
  [
    "Order",
    (order) => (
      <>
        {inWords(order.side)} {order.quantity} <b>{order.symbol}</b>{" "}
        <span className="muted terms">{termsOf(order)}</span>
      </>
    ),
  ],
  ["Placed", ({ createdAt }) => <span className="muted">{longDay(deskTime(createdAt).day)}</span>, "roomy"],
  [
    "Fill",
    ({ fillPrice, filled, quantity }) =>
      fillPrice ? <Pair under={filled !== quantity && `${filled} so far`}>{formatPrice(fillPrice)}</Pair> : "–",
    "figure",
  ],
  ["State", ({ state }) => <Badge tone={TONES[state]}>{inWords(state)}</Badge>, "figure"],
];

export function Orders({ desk: { working, recent, syncJobAlive, venue, pinned } }: { desk: Overview }): ReactNode {
  const rows = [...working, ...recent];
  return (
    <Panel title="Orders" aside={working.length > 0 && `${plural(working.length, "order")} working`}>
      {rows.length === 0 ? (
        <Empty>No order has been placed.</Empty>
      ) : (
        <Table label="Working and recent orders" rows={rows} keyOf={({ id }) => id} columns={COLUMNS} />
      )}
      {working.length > 0 && venue.books !== "owner" && !syncJobAlive && !pinned && (
        <Empty command="sync">No sync job is running, so a fill shows here only after a command such as this.</Empty>
      )}
    </Panel>
  );
}
