import type * as z from "zod";
import { addAlert, removeAlert } from "../../desk/alerts/alerts.ts";
import { readBacktest } from "../../desk/backtests/kept.ts";
import { BOOKINGS } from "../../desk/books/bookings.ts";
import { markBriefRead } from "../../desk/brief/mark.ts";
import { candles } from "../../desk/dashboard/candles.ts";
import { overview } from "../../desk/dashboard/overview.ts";
import { log, verifyJournal } from "../../desk/journal/log.ts";
import type { Operation, OperationSpec } from "../../desk/operation.ts";
import { passkeys } from "../../desk/passkeys/passkeys.ts";
import { readRun } from "../../desk/runs/read-run.ts";
import { watchlist } from "../../desk/setup/watch.ts";
import type { Report } from "../../documents/report.ts";
import { needsArgument } from "../../documents/report.ts";
import { loadReports } from "../../documents/reports.ts";

type AnyOperation = Operation<z.ZodType, object>;

/** The operations that have a route under /api, besides the reports. A `read` is a GET, and any other a POST. */
export const ROUTES = {
  "/overview": overview,
  "/log": log,
  "/log/verify": verifyJournal,
  "/passkeys": passkeys,
  "/watchlist": watchlist,
  "/candles/:symbol": candles,
  "/runs/:runId": readRun,
  "/backtests/:backtestId": readBacktest,
  "/alerts/add": addAlert,
  "/alerts/remove": removeAlert,
  "/brief/read": markBriefRead,
  ...BOOKINGS,
} satisfies Record<string, AnyOperation>;

/** Each report, by its path under /api and under /api/documents. */
export const REPORT_PATHS = new Map<string, Report>(
  (await loadReports()).map(({ name, report }) => [
    needsArgument(report) ? `/${name}/:${report.argument}` : `/${name}`,
    report,
  ]),
);

export const OPERATIONS: [path: string, operation: AnyOperation][] = [
  ...[...REPORT_PATHS].map(([path, { operation }]): [string, AnyOperation] => [path, operation]),
  ...Object.entries(ROUTES),
];

export function methodOf({ name, access }: OperationSpec<z.ZodType>): "get" | "post" {
  if (access === "owner") throw new Error(`${name} is the owner's alone, and may have no route.`);
  return access === "read" ? "get" : "post";
}
