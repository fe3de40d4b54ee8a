import type { Fetch } from "../../adapters/brokers/alpaca/client.ts";
import { instantOf } from "../../domain/time.ts";
import type { BrokerOrder, Request } from "../account.ts";
import { sumOf } from "../account.ts";
import { buyingPower } from "../exchange.ts";
import type { Sighting } from "../lag.ts";
import { averageOf, sightings, statementOf } from "../lag.ts";
import { centsOf, dateOf, dayAt, dollars, HOUR, SPLIT } from "../market.ts";
import type { World } from "../world.ts";
import type { Line } from "./line.ts";
import { deliverCancel, deliverOrder, getsThrough, takeTime } from "./line.ts";

type Answer = [status: number, body?: unknown];

const no = (status: number, message: string): Answer => [status, { message }];

const REFUSALS = {
  repeated: no(422, "client_order_id must be unique"),
  unfunded: no(403, "insufficient qty available for order"),
  opposed: no(403, "potential wash trade detected. use complex orders"),
};

const STATUSES = { working: "new", "partially-filled": "partially_filled", cancelled: "canceled" };

function orderRow({ order, state, counted }: Sighting, all: Sighting[]): object {
  const { id, clientId, symbol, side, type, quantity, limit, stop, timeInForce, replacedBy } = order;
  const last = counted.at(-1);
  return {
    id,
    client_order_id: order.parent || order.replaces || !clientId ? `theirs-${id}` : clientId,
    symbol,
    side,
    type,
    asset_class: "us_equity",
    time_in_force: timeInForce,
    status: Object(STATUSES)[state] ?? state,
    qty: `${quantity}`,
    filled_qty: `${sumOf(counted, (fill) => fill.quantity)}`,
    filled_avg_price: averageOf(counted),
    limit_price: limit && dollars(limit),
    stop_price: stop && dollars(stop),
    created_at: instantOf(order.createdAt),
    filled_at: last && instantOf(last.at),
    replaced_by: state === "replaced" ? replacedBy : null,
    legs: all.filter((leg) => leg.order.parent === id).map((leg) => orderRow(leg, all)),
  };
}

function orderList(world: World, query: URLSearchParams): object[] {
  const all = sightings(world);
  const after = Date.parse(query.get("after") ?? "2000");
  const isOpen = ({ state }: Sighting): boolean => state === "working" || state === "partially-filled";
  const isWanted = (seen: Sighting): boolean =>
    query.get("status") === "open"
      ? isOpen(seen) || all.some((leg) => leg.order.parent === seen.order.id && isOpen(leg))
      : seen.order.createdAt > after;
  return all.filter((seen) => !seen.order.parent && isWanted(seen)).map((seen) => orderRow(seen, all));
}

function oneOrder(world: World, is: (order: BrokerOrder) => boolean): Answer {
  const all = sightings(world);
  const seen = all.find(({ order }) => is(order));
  return seen ? [200, orderRow(seen, all)] : no(404, "order not found");
}

/** Rows other than fills can be posted late, and a split comes as two. */
function activities(world: World): object[] {
  const { account, market, dice, faults } = world;
  const fills = sightings(world).flatMap(({ order: { id: order_id, symbol, side }, listed }) =>
    listed.map(({ id, quantity, price, at }) => ({
      id,
      activity_type: "FILL",
      order_id,
      symbol,
      side,
      qty: `${quantity}`,
      price: dollars(price),
      transaction_time: instantOf(at),
    })),
  );
  const row = (id: string, at: number, activity_type: string, cents: number, more = {}): object[] =>
    market.now - at < HOUR && faults.strikes("late row")
      ? []
      : [
          {
            id,
            activity_type,
            date: dateOf(dayAt(at)),
            created_at: instantOf(at),
            net_amount: dollars(cents),
            ...more,
          },
        ];
  const rows = [
    ...fills,
    ...account.transfers.flatMap(({ at, amount }, index) => row(`T${index}`, at, amount > 0 ? "CSD" : "CSW", amount)),
    ...account.dividends.flatMap(({ at, amount, symbol }, index) => row(`D${index}`, at, "DIV", amount, { symbol })),
    ...market.splits.flatMap(({ at, symbol, held }, index) =>
      held === 0
        ? []
        : [
            ...row(`S${index}-`, at, "SPLIT", 0, { symbol, qty: `${-held}`, description: "REMOVE" }),
            ...row(`S${index}+`, at, "SPLIT", 0, { symbol, qty: `${held * SPLIT}`, description: "ADD" }),
          ],
    ),
  ];
  return dice.chance(0.5) ? rows : rows.reverse();
}

interface Body extends Record<"client_order_id" | "symbol" | "qty", string>, Pick<Request, "side" | "type"> {
  time_in_force: Request["timeInForce"];
  limit_price?: string;
  stop_price?: string;
  stop_loss?: { stop_price: string };
}

function place(world: World, line: Line, body: Body): Answer {
  const answer = deliverOrder(world, line, {
    clientId: body.client_order_id,
    symbol: body.symbol,
    side: body.side,
    type: body.type,
    quantity: Number(body.qty),
    limit: centsOf(body.limit_price ?? null),
    stop: centsOf(body.stop_price ?? null),
    attachedStop: centsOf(body.stop_loss?.stop_price ?? null),
    timeInForce: body.time_in_force,
    sentAt: world.market.now,
  });
  if (typeof answer === "string") return REFUSALS[answer];
  return [200, orderRow({ order: answer, state: "working", counted: [], listed: [] }, [])];
}

function answer(world: World, line: Line, { pathname, searchParams }: URL, { method, body }: RequestInit): Answer {
  const [, , route = "", id] = pathname.split("/");
  if (method === "POST") return place(world, line, JSON.parse(`${body}`));
  if (method === "DELETE") return deliverCancel(world, line, id ?? "") ? [204] : no(422, "order is not cancelable");
  switch (id && route !== "account" ? `${route}/id` : route + (id ?? "")) {
    case "account": {
      const [cash, power] = [dollars(statementOf(world).cash), buyingPower(world)];
      // It would lend as much again.
      const powers = { buying_power: dollars(2 * power), non_marginable_buying_power: dollars(power) };
      return [200, { id: "drill", account_number: "DRILL0001", status: "ACTIVE", cash, ...powers }];
    }
    case "positions":
      return [
        200,
        statementOf(world).holdings.map(({ symbol, quantity, averageCost }) => ({
          symbol,
          qty: `${quantity}`,
          side: "long",
          asset_class: "us_equity",
          avg_entry_price: averageCost,
        })),
      ];
    case "orders":
      return [200, orderList(world, searchParams)];
    case "orders/id":
      return oneOrder(world, (order) => order.id === id);
    case "orders:by_client_order_id":
      return oneOrder(world, ({ clientId }) => clientId === searchParams.get("client_order_id"));
    case "accountactivities":
      return [200, activities(world)];
    case "assets/id":
      return [200, { class: "us_equity", tradable: true, fractionable: true, status: "active" }];
    default:
      return no(404, `The drill has no ${pathname}`);
  }
}

const NO_HEADERS = new Headers();

/** Alpaca's trading API, as its server answers. */
export const alpacaWire =
  (world: World, line: Line): Fetch =>
  async (address, init) => {
    const [status, body] = (await getsThrough(world, line))
      ? answer(world, line, new URL(address), init)
      : no(429, "too many requests");
    takeTime(world);
    // A real Response streams its body, which would take most of a story's time.
    return { ok: status < 300, status, headers: NO_HEADERS, text: async () => JSON.stringify(body) ?? "" } as Response;
  };
