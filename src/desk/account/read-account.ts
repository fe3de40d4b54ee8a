import type { DeskState } from "../../domain/desk-state.ts";
import type { DeskError } from "../../domain/errors.ts";
import type { Valuation } from "../../domain/ledger/valuation.ts";
import { liveOrders, waitingTickets } from "../../domain/orders/order-book.ts";
import type { Account } from "../../domain/rulebook/account.ts";
import type { Desk } from "../desk.ts";
import { withWaitingHalt } from "../journal/whole.ts";
import { readMarks } from "../market/marks.ts";
import type { Synced } from "../orders/last-sync.ts";
import { lastSyncOf } from "../orders/last-sync.ts";
import type { KeptPlan } from "../plans/kept-plan.ts";
import { loadRules, type RulesInForce } from "../setup/load-rules.ts";
import { accountOf, type Observed } from "./account-of.ts";
import { stateThen, stateToChange } from "./state-then.ts";
import { type UnbookedSplit, unbookedSplits } from "./unbooked-splits.ts";

export interface AccountView {
  state: DeskState;
  account: Account;
  valuation: Valuation;
  /** A plan's symbols stand in `targets`, at the weights that it gives them now. */
  rules: RulesInForce;
  plan: KeptPlan | null;
  observed: Observed;
  /** Why a symbol has no quote. */
  failures: Record<string, DeskError>;
  unbookedSplits: UnbookedSplit[];
  syncJobAlive: boolean;
}

/** The scheduler holds this lock for as long as it runs a sync job, or follows a broker's orders. */
export const SYNC_JOB_LOCK = "sync-job";

async function viewOf(desk: Desk, read: DeskState, symbols: string[], synced: Synced): Promise<AccountView> {
  const damage = await desk.journal.damage();
  const state = damage ? await withWaitingHalt(desk, read) : read;
  const { outside, problems, broker } = synced;
  const written = await loadRules(desk);
  const plan = written.plan ? await (await import("../plans/kept-plan.ts")).keptPlan(desk, written, state) : null;
  const ordered = [...liveOrders(state.orders), ...waitingTickets(state.orders), ...outside].map(
    ({ symbol }) => symbol,
  );
  const [{ failures, ...marks }, splits, syncJobAlive] = await Promise.all([
    readMarks(desk, state.books, [...symbols, ...ordered]),
    unbookedSplits(desk, state.books),
    desk.store.isLocked(SYNC_JOB_LOCK).catch(() => false),
  ]);
  const misvalued = splits.filter(({ isSpinOff }) => !isSpinOff).map(({ problem }) => problem);
  const observed = { marks, broker, outside, problems: [...(damage ? [damage.said] : []), ...problems, ...misvalued] };
  return {
    state,
    ...accountOf(state, desk, observed),
    rules: plan?.rules ?? written,
    plan,
    observed,
    failures,
    unbookedSplits: splits,
    syncJobAlive,
  };
}

/** The account on the desk's date, as the journal and the last sync have it. It writes nothing and sends nothing. */
export const lookAtAccount = async (
  desk: Desk,
  symbols: string[] = [],
  synced = lastSyncOf(desk),
): Promise<AccountView> => viewOf(desk, await stateThen(desk), symbols, synced);

/** The account that a change is checked against, just after a sync. */
export const accountToChange = async (desk: Desk, symbols: string[], synced: Synced): Promise<AccountView> =>
  viewOf(desk, await stateToChange(desk), symbols, synced);
