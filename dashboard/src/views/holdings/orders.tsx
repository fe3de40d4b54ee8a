import type { ReactNode } from "react";
import type { Overview } from "../../data/api.ts";
import { Badge, type Tone } from "../../parts/marks.tsx";
import { Panel } from "../../parts/panel.tsx";
import { Empty } from "../../parts/states.tsx";
import { type Column, Pair, Table } from "../../parts/table.tsx";
import { linkTo } from "../../shell/address.ts";
import { deskTime, inWords, longDay, plural } from "../../wording.ts";
import { priceIn } from "./figures.tsx";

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

const termsOf = ({ type, limit, stop, currency }: Order, desk: Overview): string =>
  type === "market" ? "at market" : `${type} ${priceIn(type === "stop" ? stop : limit, currency, desk)}`;

const columnsFor = (desk: Overview): Column<Order>[] => [
  [
    "Order",
    (order) => (
      <>
        <a className="dotted" href={linkTo(["ticket", order.ticketId])}>
          {inWords(order.side)} {order.quantity} <b>{order.symbol}</b>
        </a>{" "}
        <span className="muted terms whole">{termsOf(order, desk)}</span>
      </>
    ),
  ],
  ["Placed", ({ createdAt }) => <span className="muted whole">{longDay(deskTime(createdAt).day)}</span>, "roomy"],
  [
    "Fill",
    ({ fillPrice, filled, quantity, currency }) =>
      fillPrice ? (
        <Pair under={filled !== quantity && `${filled} so far`}>{priceIn(fillPrice, currency, desk)}</Pair>
      ) : (
        "–"
      ),
    "figure",
  ],
  [
    "State",
    ({ id, state }) =>
      desk.unbooked.some(({ orderId }) => orderId === id) ? (
        <Badge tone="warn">Not booked yet</Badge>
      ) : (
        <Badge tone={TONES[state]}>{inWords(state)}</Badge>
      ),
    "figure",
  ],
];

/** Counted as `status` counts them, which is apart from the stops. */
function workingInWords({ workingOrders, working }: Overview): string {
  const stops = working.filter(({ purpose }) => purpose === "protect").length;
  return [workingOrders > 0 && `${plural(workingOrders, "order")} working`, stops > 0 && plural(stops, "stop")]
    .filter(Boolean)
    .join(" · ");
}

export function Orders({ desk }: { desk: Overview }): ReactNode {
  const { working, recent, syncJobAlive, venue, pinned } = desk;
  const rows = [...working, ...recent];
  return (
    <Panel title="Orders" aside={workingInWords(desk)}>
      {rows.length === 0 ? (
        <Empty>No order has been placed.</Empty>
      ) : (
        <Table label="Working and recent orders" rows={rows} keyOf={({ id }) => id} columns={columnsFor(desk)} />
      )}
      {working.length > 0 && venue.books === "broker" && !syncJobAlive && !pinned && (
        <Empty command="sync">No sync job is running, so a fill shows here only after a command such as this.</Empty>
      )}
    </Panel>
  );
}
