import { addAlert, removeAlert } from "../../desk/alerts/alerts.ts";
import { backtest } from "../../desk/backtests/backtest.ts";
import { markBriefRead } from "../../desk/brief/mark.ts";
import { cancelBuy } from "../../desk/orders/cancel.ts";
import { halt } from "../../desk/orders/halt.ts";
import { orders, sync } from "../../desk/orders/orders.ts";
import { protect } from "../../desk/orders/protect.ts";
import { reject, tickets } from "../../desk/orders/tickets.ts";
import { rebalance } from "../../desk/plans/rebalance.ts";
import { dream } from "../../desk/scorecard/dream.ts";
import { watch, watchlist } from "../../desk/setup/watch.ts";
import { tax } from "../../desk/tax/tax.ts";
import { loadReports } from "../../documents/reports.ts";
import { abridged } from "../../domain/backtest/digest.ts";
import { BOOKS_TOOLS } from "./books-tools.ts";
import { HOST_TOOLS } from "./host-tools.ts";
import { placeOrder } from "./order-tool.ts";
import { RUN_TOOLS } from "./run-tools.ts";
import { termsView, ticketView, ticketViews } from "./ticket-view.ts";
import { type Tool, toolOf } from "./tool.ts";

const destructive = (tool: Tool): Tool => ({ ...tool, destructive: true });

const OWN_TOOLS: Tool[] = [
  toolOf(watchlist),
  destructive(toolOf(watch)),
  toolOf(markBriefRead),
  toolOf(addAlert),
  destructive(toolOf(removeAlert)),
  ...RUN_TOOLS,
  // Decades of baskets and weights would fill a model's context.
  toolOf(backtest, (result) => ({ ...abridged(result), trades: result.trades, vetoes: result.vetoes })),
  toolOf(dream),
  // A busy year has more rows than a model can be sent.
  toolOf(tax, (year) => ({
    ...year,
    salesInAll: year.sales.length,
    sales: year.sales.slice(-50),
    adjusted: year.adjusted.slice(0, 50),
  })),
  toolOf(tickets, (result, desk) => ticketViews(result.tickets, result.baskets, desk)),
  toolOf(rebalance, async (result, desk) => ({
    ...result,
    ...(await ticketViews(result.tickets, [result.basket], desk)),
  })),
  toolOf(protect, async ({ ticket }, desk) => ({ ticket: await ticketView(ticket, desk) })),
  destructive(toolOf(reject, ({ ticket }) => ({ ticket: termsView(ticket) }))),
  placeOrder,
  toolOf(orders, (result) => ({
    ...result,
    waitingExits: result.waitingExits.map(termsView),
    waitingBuys: result.waitingBuys.map(termsView),
  })),
  toolOf(sync),
  destructive(toolOf(cancelBuy)),
  destructive(toolOf(halt)),
  ...BOOKS_TOOLS,
];

/** A model gets a report's whole result. One that could quote a headline needs a tool above, which cuts that out. */
const reportTools = (await loadReports())
  .map(({ report }) => toolOf(report.operation))
  .filter(({ name }) => !OWN_TOOLS.some((own) => own.name === name));

/** What a client with one conversation and no sub-agents should hold. */
export const DESK_TOOLS: Tool[] = [...reportTools, ...OWN_TOOLS];

export const TOOLS: Tool[] = [...DESK_TOOLS, ...HOST_TOOLS];
