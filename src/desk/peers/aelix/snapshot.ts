import { dec } from "../../../domain/money/decimal.ts";
import { type Maybe, shareOf } from "../../../domain/money/unknown.ts";
import { fillPriceOf, isLive, type Order } from "../../../domain/orders/order.ts";
import { openTickets } from "../../../domain/orders/order-book.ts";
import type { Ticket } from "../../../domain/orders/ticket.ts";
import type { AccountView } from "../../account/read-account.ts";
import { statusOf } from "../../account/status-of.ts";
import type { Desk } from "../../desk.ts";

const LATEST_BACKTESTS = 8;
const RECENT_ORDERS = 20;

/** This one file has JSON numbers, since Aelix's dashboard reads it. What is unknown stays null. */
const number = (value: Maybe): number | null => (value === null ? null : Number(value));

const percent = (share: Maybe | number | undefined): number | null =>
  share === null || share === undefined ? null : dec(share).times(100).toDecimalPlaces(2).toNumber();

function proposedTrade(ticket: Ticket): object {
  const entry = ticket.limit ?? ticket.quote;
  const stopShare = shareOf(ticket.stop, entry);
  return {
    id: ticket.id,
    symbol: ticket.symbol,
    side: ticket.side,
    qty: number(ticket.quantity),
    orderType: ticket.type,
    limitPrice: number(ticket.limit),
    estCost: number(ticket.estimatedCost),
    weightAfterPct: percent(ticket.weightAfter),
    stop: number(ticket.stop),
    stopPct: stopShare === null ? null : percent(stopShare - 1),
    strategy: ticket.strategy,
    riskDecision: "APPROVE",
    status: "PENDING_APPROVAL",
    rationale: ticket.rationale,
  };
}

const recentOrder = (order: Order): object => ({
  time: order.createdAt,
  symbol: order.symbol,
  side: order.side,
  qty: number(order.quantity),
  price: number(fillPriceOf(order) ?? order.limit ?? order.stop),
  type: order.type,
  status: order.state === "filled" ? "filled" : isLive(order) ? "pending" : "cancelled",
});

async function latestBacktests({ store }: Desk): Promise<object[]> {
  const text = await store.read("backtests.json");
  const summaries = text === null ? [] : (await import("./backtest-summary.ts")).summariesIn(text);
  return summaries.slice(0, LATEST_BACKTESTS).map(({ digest, ...summary }) => summary);
}

/** `desk-state.json`, in Aelix's field names. */
export async function snapshotOf(desk: Desk, view: AccountView): Promise<object> {
  const { account, state, rules } = view;
  const status = statusOf(view);
  const ticket = openTickets(state.orders, status.at).at(-1);
  return {
    generatedAt: status.at,
    session: "no-run",
    account: {
      name: `Countersign (${account.broker})`,
      type: account.broker,
      connected: view.observed.problems.length === 0,
      currency: account.currency,
      equity: number(account.equity),
      cash: number(account.cash),
      buyingPower: number(account.buyingPower ?? (desk.venue.books === "broker" ? null : account.cash)),
      dayPnl: number(account.dayGain),
      dayPnlPct: percent(status.dayChange),
      openPositions: account.holdings.length,
      ordersToday: account.ordersToday,
    },
    riskCaps: {
      perTradePct: percent(rules.caps?.perTrade),
      maxConcentrationPct: percent(rules.caps?.concentration),
      maxOpenPositions: rules.caps?.maxPositions ?? null,
      maxDailyOrders: rules.caps?.maxDailyOrders ?? null,
      stopLossPct: percent(rules.caps?.stopLoss),
      dailyLossHaltPct: percent(rules.caps?.dailyLoss),
      cashBufferPct: percent(rules.caps?.cashBuffer),
    },
    positions: status.positions.map((held) => ({
      symbol: held.symbol,
      qty: number(held.quantity),
      avgCost: number(held.averageCost),
      last: number(held.price),
      value: number(held.baseValue),
      pnl: number(held.unrealizedGain),
      pnlPct: percent(shareOf(held.unrealizedGain, held.baseCost)),
      weightPct: percent(held.weight),
      stop: number(held.stop),
    })),
    candidates: [],
    proposedTrade: ticket ? proposedTrade(ticket) : null,
    recentOrders: Object.values(state.orders.orders).slice(-RECENT_ORDERS).reverse().map(recentOrder),
    injectionAlerts: [],
    ...(state.decisions.lastRunId && (await (await import("./run-snapshot.ts")).runSnapshot(desk, state.decisions))),
    backtests: await latestBacktests(desk),
    halted: status.halted,
    unprotected: status.unprotected,
    warnings: status.warnings,
  };
}
