import { basketAdvice } from "../../domain/committee/results/orders.ts";
import type { Run } from "../../domain/committee/run.ts";
import { hasLapsed } from "../../domain/committee/run.ts";
import { dec } from "../../domain/money/decimal.ts";
import type { Rules } from "../../domain/settings/rules.ts";
import { planShare } from "../../domain/settings/rules.ts";
import type { Setup } from "../../domain/strategy/setup.ts";
import type { Screened } from "../../domain/trading/screen.ts";
import { barred } from "../../domain/trading/screen.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { AccountView } from "../account/read-account.ts";
import { isInThePast } from "../account/state-then.ts";
import { syncAccount } from "../account/sync-account.ts";
import type { Desk } from "../desk.ts";
import type { Rebalancing } from "../plans/rebalance.ts";
import { accountForPlan, rebalancing } from "../plans/rebalance.ts";
import { dueOf, standingOf, underWay } from "../plans/standing.ts";

/** The committee hears only so many of a basket's orders, since a model is paid for each. */
const MOST_HEARD = 5;

export const isInPlan = ({ plan }: AccountView, symbol: string): boolean =>
  plan?.rules.targets.some((target) => target.symbol === symbol) ?? false;

export const hasRoomForIdeas = (rules: Rules): boolean =>
  !rules.plan ||
  dec(planShare(rules))
    .plus(rules.caps?.cashBuffer ?? 0)
    .lessThan(1);

/** The largest orders of a due basket, each as a signed share of equity. */
export async function plannedOrders(desk: Desk, view: AccountView): Promise<Map<string, number>> {
  const standing = view.plan && underWay(view).length === 0 ? await standingOf(desk, view) : null;
  if (!standing || "problems" in standing) return new Map();
  const largest = (dueOf(view, standing)?.moves ?? []).toSorted((a, b) => Math.abs(b.amount) - Math.abs(a.amount));
  return new Map(
    largest.slice(0, MOST_HEARD).map(({ symbol, amount }) => [symbol, amount / standing.allocation.equity]),
  );
}

/** No other strategy buys a plan's symbol. The plan's own buy is put to the committee as one that it may agree with. */
export function planScreened({ plan }: AccountView, planned = 0): Screened {
  const why = phrase("plan.owns", { strategy: plan?.name ?? "" });
  if (!plan?.strategy || planned <= 0) return barred(why);
  const setup: Setup = { strategy: plan.name, why, size: "target", stop: null, rungs: null, requires: [], params: {} };
  return { openings: [{ setup, reasoning: plan.strategy.body, next: null }], exits: [], lacking: [] };
}

/** The same basket that `rebalance` draws, with the committee's view on its card. */
export async function basketOfRun(desk: Desk, run: Run): Promise<Rebalancing | null> {
  if (!run.inputs.keepsPlan || hasLapsed(run, desk.clock.now()) || isInThePast(desk, await desk.journal.read()))
    return null;
  return rebalancing(desk, await accountForPlan(desk, syncAccount), {
    runId: run.inputs.id,
    advice: basketAdvice(run),
  });
}
