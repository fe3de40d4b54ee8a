import type * as z from "zod";
import { status } from "../../desk/account/status.ts";
import { listBacktests } from "../../desk/backtests/backtest.ts";
import { BOOKINGS } from "../../desk/books/bookings.ts";
import { history } from "../../desk/books/history.ts";
import { lots } from "../../desk/books/lots.ts";
import { performance } from "../../desk/books/performance.ts";
import { candles } from "../../desk/dashboard/candles.ts";
import { overview } from "../../desk/dashboard/overview.ts";
import { log, verifyJournal } from "../../desk/journal/log.ts";
import { facts } from "../../desk/market/facts.ts";
import type { Operation, OperationSpec } from "../../desk/operation.ts";
import { orders } from "../../desk/orders/orders.ts";
import { tickets } from "../../desk/orders/tickets.ts";
import { listRuns, readRun } from "../../desk/runs/read-run.ts";
import { scorecard } from "../../desk/scorecard/scorecard.ts";
import { watchlist } from "../../desk/setup/watch.ts";

export type AnyOperation = Operation<z.ZodType, object>;

/** Every operation that has a route under /api. A `read` is a GET, and any other a POST. */
export const ROUTES = {
  "/status": status,
  "/overview": overview,
  "/tickets": tickets,
  "/orders": orders,
  "/history": history,
  "/lots": lots,
  "/performance": performance,
  "/log": log,
  "/log/verify": verifyJournal,
  "/watchlist": watchlist,
  "/facts/:symbol": facts,
  "/candles/:symbol": candles,
  "/runs": listRuns,
  "/runs/:runId": readRun,
  "/backtests": listBacktests,
  "/scorecard": scorecard,
  ...BOOKINGS,
} satisfies Record<string, AnyOperation>;

export function methodOf({ name, access }: OperationSpec<z.ZodType>): "get" | "post" {
  if (access === "owner") throw new Error(`${name} is the owner's alone, and may have no route.`);
  return access === "read" ? "get" : "post";
}
