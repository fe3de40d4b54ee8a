import { status } from "../../desk/account/status.ts";
import { backtest } from "../../desk/backtests/backtest.ts";
import { history } from "../../desk/books/history.ts";
import { lots } from "../../desk/books/lots.ts";
import { performance } from "../../desk/books/performance.ts";
import { facts } from "../../desk/market/facts.ts";
import { cancelBuy } from "../../desk/orders/cancel.ts";
import { halt } from "../../desk/orders/halt.ts";
import { orders, sync } from "../../desk/orders/orders.ts";
import { protect } from "../../desk/orders/protect.ts";
import { reject, tickets } from "../../desk/orders/tickets.ts";
import { dream } from "../../desk/scorecard/dream.ts";
import { scorecard } from "../../desk/scorecard/scorecard.ts";
import { watch, watchlist } from "../../desk/setup/watch.ts";
import { BOOKS_TOOLS } from "./books-tools.ts";
import { HOST_TOOLS } from "./host-tools.ts";
import { placeOrder } from "./order-tool.ts";
import { RUN_TOOLS } from "./run-tools.ts";
import { termsView, ticketView, ticketViews } from "./ticket-view.ts";
import { type Tool, toolOf } from "./tool.ts";

const destructive = (tool: Tool): Tool => ({ ...tool, destructive: true });

/** What a client with one conversation and no sub-agents should hold. */
export const DESK_TOOLS: Tool[] = [
  toolOf(status),
  toolOf(facts),
  toolOf(watchlist),
  destructive(toolOf(watch)),
  ...RUN_TOOLS,
  toolOf(backtest),
  toolOf(scorecard),
  toolOf(dream),
  toolOf(tickets, async (result, desk) => ({ tickets: await ticketViews(result.tickets, desk) })),
  toolOf(protect, async ({ ticket }, desk) => ({ ticket: await ticketView(ticket, desk) })),
  destructive(toolOf(reject, ({ ticket }) => ({ ticket: termsView(ticket) }))),
  placeOrder,
  toolOf(orders, (result) => ({ ...result, waitingExits: result.waitingExits.map(termsView) })),
  toolOf(sync),
  destructive(toolOf(cancelBuy)),
  destructive(toolOf(halt)),
  toolOf(history),
  toolOf(lots),
  toolOf(performance),
  ...BOOKS_TOOLS,
];

export const TOOLS: Tool[] = [...DESK_TOOLS, ...HOST_TOOLS];
