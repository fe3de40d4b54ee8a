/** The library entry: open a desk, call its operations, and bring your own ports. */

export { fileStore } from "./adapters/store/file-store.ts";
export { memoryStore } from "./adapters/store/memory-store.ts";
export { backup, restore } from "./back-up.ts";
export { createDesk } from "./create-desk.ts";
export { checkUp } from "./desk/account/check-up.ts";
export { status } from "./desk/account/status.ts";
export type { Status } from "./desk/account/status-of.ts";
export { addAlert, alerts, removeAlert } from "./desk/alerts/alerts.ts";
export { backtest } from "./desk/backtests/backtest.ts";
export {
  recordCashInLieu,
  recordMerger,
  recordReinvestment,
  recordRename,
  recordReturnOfCapital,
  recordSpinOff,
  recordSplit,
  recordStockDividend,
} from "./desk/books/actions.ts";
export { recordCurrency, recordSettlement } from "./desk/books/amend.ts";
export { deposit, recordExchange, recordFee, recordIncome, withdraw } from "./desk/books/cash.ts";
export { history } from "./desk/books/history.ts";
export { recordOpening, recordPrice, recordRemoval, recordTrade, recordTransfer } from "./desk/books/holdings.ts";
export { lots } from "./desk/books/lots.ts";
export { performance } from "./desk/books/performance.ts";
export { reverse } from "./desk/books/reverse.ts";
export { type Brief, brief } from "./desk/brief/brief.ts";
export { markBriefRead } from "./desk/brief/mark.ts";
export type { Desk } from "./desk/desk.ts";
export { exportBooks } from "./desk/import/export.ts";
export { type Imported, importStatement } from "./desk/import/import.ts";
export { listImports, undoImport } from "./desk/import/undo.ts";
export { log, verifyJournal } from "./desk/journal/log.ts";
export type { Access, Operation } from "./desk/operation.ts";
export { approve } from "./desk/orders/approve.ts";
export { cancel, cancelBuy } from "./desk/orders/cancel.ts";
export { signTicket } from "./desk/orders/consent.ts";
export { halt, resume } from "./desk/orders/halt.ts";
export { orders, sync } from "./desk/orders/orders.ts";
export { propose } from "./desk/orders/propose.ts";
export { protect, unprotect } from "./desk/orders/protect.ts";
export { resolve } from "./desk/orders/resolve.ts";
export { reject, tickets } from "./desk/orders/tickets.ts";
export { plan } from "./desk/plans/plan.ts";
export { rebalance } from "./desk/plans/rebalance.ts";
export { setPlan } from "./desk/plans/set-plan.ts";
export type { Analysts, Question } from "./desk/ports/analysts.ts";
export type { Broker, BrokerAccount, Placement } from "./desk/ports/broker.ts";
export type { Clock } from "./desk/ports/clock.ts";
export type { Custodian } from "./desk/ports/custodian.ts";
export type { Prices } from "./desk/ports/prices.ts";
export type { Research } from "./desk/ports/research.ts";
export type { Store } from "./desk/ports/store.ts";
export { repair } from "./desk/repair/repair.ts";
export { risk } from "./desk/risk/risk.ts";
export { listRuns, readRun } from "./desk/runs/read-run.ts";
export { replayRun } from "./desk/runs/replay-run.ts";
export { runCommittee } from "./desk/runs/run-committee.ts";
export { dream } from "./desk/scorecard/dream.ts";
export { scorecard } from "./desk/scorecard/scorecard.ts";
export { watch, watchlist } from "./desk/setup/watch.ts";
export { createOwnerKey, type Signer, unlockOwnerKey } from "./desk/signing/owner-key.ts";
export { reviewRules, signRules } from "./desk/signing/sign-rules.ts";
export { tax } from "./desk/tax/tax.ts";
export { setThesis, thesis } from "./desk/thesis/thesis.ts";
export { DeskError } from "./domain/errors.ts";
export type { PriceHistory, Quote } from "./domain/market/bars.ts";
export type { CompanyResearch } from "./domain/market/research.ts";
export type { Activity, Fill, OrderReport } from "./domain/orders/activity.ts";
export type { Order, OrderTerms } from "./domain/orders/order.ts";
export type { Review, Ticket } from "./domain/orders/ticket.ts";
export { type Venue, venueOf } from "./domain/trading/venue.ts";
export { deskSource, type OpenOptions, openDesk } from "./open-desk.ts";
