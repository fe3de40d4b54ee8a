import type { ToolResult, Wire } from "../../adapters/brokers/robinhood/client.ts";
import type { ToolName } from "../../adapters/brokers/robinhood/replies.ts";
import { instantOf } from "../../domain/time.ts";
import type { Request } from "../account.ts";
import { sumOf } from "../account.ts";
import { buyingPower } from "../exchange.ts";
import type { Sighting } from "../lag.ts";
import { averageOf, sightings, statementOf } from "../lag.ts";
import { centsOf, closeOf, comingSession, dateOf, dayAt, dollars, SECOND } from "../market.ts";
import type { World } from "../world.ts";
import type { Line } from "./line.ts";
import { deliverCancel, deliverOrder, getsThrough, takeTime } from "./line.ts";

const ACCOUNT = { account_number: "DRILL0001", agentic_allowed: true, state: "active" };

type Asked = Record<string, string | undefined>;

const reply = (data: object): ToolResult => ({ structuredContent: { data } });

const refusal = (status: number, detail: string): ToolResult => ({
  isError: true,
  content: [{ type: "text", text: `API error ${status}: {"detail": "${detail}"}` }],
});

const REFUSALS = {
  repeated: refusal(409, "An order with this ref_id exists"),
  unfunded: refusal(400, "Not enough buying power, or not enough shares"),
  opposed: refusal(400, "An opposite order is open"),
};

const STATES = { working: "confirmed", "partially-filled": "partially_filled", replaced: "cancelled" };

function orderRow({ order, state, counted, listed }: Sighting, showsClientIds: boolean): object {
  const { id, clientId, symbol, side, type, quantity, limit, stop } = order;
  const [filled, last] = [sumOf(counted, (fill) => fill.quantity), counted.at(-1)];
  return {
    id,
    ref_id: order.approvalId ?? (showsClientIds ? clientId : null),
    symbol,
    side,
    type: type === "limit" ? "limit" : "market",
    trigger: type === "stop" ? "stop" : "immediate",
    state: Object(STATES)[state] ?? state,
    quantity: `${quantity}`,
    cumulative_quantity: `${filled}`,
    price: limit && dollars(limit),
    stop_price: stop && dollars(stop),
    placed_agent: clientId ? "agentic" : "user",
    created_at: instantOf(order.createdAt),
    average_price: averageOf(counted),
    fees: dollars(sumOf(counted, ({ fee }) => fee)),
    last_transaction_at: last && instantOf(last.at),
    executions: listed.map((fill) => ({
      id: fill.id,
      price: dollars(fill.price),
      quantity: `${fill.quantity}`,
      timestamp: instantOf(fill.at),
      fees: dollars(fill.fee),
    })),
  };
}

function ordersSince(world: World, since: string): (object | null)[] {
  const { dice, faults, showsClientIds } = world;
  const rows: (object | null)[] = sightings(world)
    .filter(({ order }) => order.createdAt >= Date.parse(since))
    .map((seen) => orderRow(seen, showsClientIds));
  if (rows.length > 0 && faults.strikes("repeated order")) rows.push(dice.pick(rows) ?? null);
  if (faults.strikes("incomplete order list")) rows.splice(dice.between(0, rows.length - 1), 1, null);
  return rows;
}

function place(world: World, line: Line, asked: Asked): ToolResult {
  const { account, market, dice, faults } = world;
  const request: Request = {
    clientId: asked.ref_id ?? "",
    symbol: asked.symbol ?? "",
    side: asked.side === "buy" ? "buy" : "sell",
    type: asked.type === "stop_market" ? "stop" : asked.type === "limit" ? "limit" : "market",
    quantity: Number(asked.quantity),
    limit: centsOf(asked.limit_price ?? null),
    stop: centsOf(asked.stop_price ?? null),
    timeInForce: asked.time_in_force === "gtc" ? "gtc" : "day",
    sentAt: market.now,
  };
  if (faults.strikes("in-app approval")) {
    request.approvalId = `A-${request.clientId}`;
    line.watch(request);
    // The owner taps before the request lapses at the close, or now and then lets a buy lapse.
    const arrivesAt = Math.min(market.now + dice.between(2, 300) * SECOND, closeOf(comingSession(market.now)) - 1);
    if (request.side === "sell" || dice.chance(0.7)) account.inFlight.push({ request, arrivesAt });
    line.sent();
    return reply({ approval: { approval_id: request.approvalId } });
  }
  const answer = deliverOrder(world, line, request);
  return typeof answer === "string" ? REFUSALS[answer] : reply({ order: { id: answer.id } });
}

function read(world: World, name: ToolName, asked: Asked): object {
  const { account, faults } = world;
  switch (name) {
    case "get_accounts":
      return { accounts: [ACCOUNT] };
    case "get_portfolio": {
      const { cash, holdings } = statementOf(world);
      const power = dollars(buyingPower(world));
      const buying_power = { buying_power: power, unleveraged_buying_power: power };
      const worth = sumOf(holdings, ({ symbol, quantity }) => quantity * (world.market.prices[symbol] ?? 0));
      return { cash: dollars(cash), equity_value: dollars(Math.round(worth)), currency: "USD", buying_power };
    }
    case "get_equity_positions": {
      const positions = statementOf(world).holdings.map(({ symbol, quantity, averageCost }) => ({
        symbol,
        quantity: `${quantity}`,
        average_buy_price: averageCost,
      }));
      return { positions };
    }
    case "get_equity_orders":
      return { orders: ordersSince(world, asked.created_at_gte ?? "") };
    case "get_equity_tax_lots": {
      const tax_lots = (account.lots[asked.symbol ?? ""] ?? []).map(({ quantity, price }) => ({
        quantity: `${quantity}`,
        cost_per_share: dollars(price),
        open_date: dateOf(0),
      }));
      return { tax_lots };
    }
    case "get_equity_fundamentals": {
      const results = account.dividends.map(({ symbol, perShare, at }) => ({
        symbol,
        dividend_per_share: dollars(perShare),
        payable_date: dateOf(dayAt(at)),
      }));
      return { results: results.toReversed() };
    }
    case "get_trade_approval_setting":
      return { setting: { human_must_approve_trades: faults.has("in-app approval") } };
    case "get_equity_tradability":
      return { results: [{ tradeable: true }] };
    case "review_equity_order":
      return { order_checks: {}, customer_approval_required: faults.has("in-app approval") };
    default:
      throw new Error(`The drill has no ${name}.`);
  }
}

/** Robinhood's tools, as its server answers them. */
export const robinhoodWire = (world: World, line: Line): Wire => ({
  drift: async () => [],
  async call(name, args) {
    if (!(await getsThrough(world, line))) return refusal(429, "RATE_LIMITED");
    // Only tools that the drill answers alike for any symbols take a list.
    const asked = args as Asked;
    const result =
      name === "place_equity_order"
        ? place(world, line, asked)
        : reply(
            name === "cancel_equity_order"
              ? { accepted: deliverCancel(world, line, asked.order_id ?? "") }
              : read(world, name, asked),
          );
    takeTime(world);
    return result;
  },
});
