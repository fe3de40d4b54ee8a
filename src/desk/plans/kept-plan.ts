import type { DeskState } from "../../domain/desk-state.ts";
import { badInput, causeOf, DeskError } from "../../domain/errors.ts";
import type { CalendarName } from "../../domain/market/bars.ts";
import { isPinned, isStale, lastClosedSession, marketDay } from "../../domain/market/calendar.ts";
import { quoteOf } from "../../domain/market/history.ts";
import { listingOf } from "../../domain/market/listing.ts";
import type { DecimalText } from "../../domain/money/decimal.ts";
import { priceOf } from "../../domain/money/decimal.ts";
import type { PlanMark } from "../../domain/orders/basket.ts";
import { planShare } from "../../domain/settings/rules.ts";
import { lastPeriodEnd, leadingCalendar } from "../../domain/strategy/periods.ts";
import type { Plan } from "../../domain/strategy/plan.ts";
import { heldByPlan } from "../../domain/strategy/plan.ts";
import type { Strategy } from "../../domain/strategy/strategy.ts";
import { readStrategy, symbolsNeeded } from "../../domain/strategy/strategy.ts";
import { weightsAt } from "../../domain/strategy/weights.ts";
import type { Day } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";
import { sha256 } from "../journal/chain.ts";
import type { RulesInForce } from "../setup/load-rules.ts";

/** The desk's plan, read at the close whose signals count now. */
export interface KeptPlan {
  name: string;
  share: DecimalText;
  /** Null when its file cannot be used. */
  strategy: Strategy | null;
  /** What settling it now would note, and whether that has yet to be done. */
  settles: PlanMark;
  isPeriodEnd: boolean;
  /** Null when a price that it needs is missing or stale. The notes then say which. */
  weights: Record<string, number> | null;
  notes: Text[];
  /** The rules with its symbols as the target assets. */
  rules: RulesInForce;
}

export async function planStrategy({ store }: Desk, name: string): Promise<Strategy & { plan: Plan }> {
  const file = `strategies/${name}.md`;
  const text = (await store.list("strategies")).includes(`${name}.md`) ? await store.read(file) : null;
  if (text === null) throw badInput("UNKNOWN_STRATEGY", phrase("plan.noFile", { file }));
  const { plan, ...strategy } = readStrategy(name, file, text);
  if (!plan) throw badInput("NOT_A_PLAN", phrase("plan.notAPlan", { file }));
  return { ...strategy, plan };
}

/** Changes with what it holds and how much, and not with a comment. */
export const planKey = ({ plan, params }: Strategy, share: DecimalText): string =>
  sha256(JSON.stringify([plan, params, share])).slice(0, 16);

const calendarOf = (plan: Plan): CalendarName =>
  leadingCalendar(heldByPlan(plan).map((symbol) => listingOf(symbol)?.calendar ?? "weekdays"));

/** A pinned date stands just before its close, and counts as closed. */
export function latestClose({ clock }: Desk, plan: Plan): Day {
  const [now, calendar] = [clock.now(), calendarOf(plan)];
  return isPinned(now) ? lastPeriodEnd("day", marketDay(now), calendar) : lastClosedSession(now, calendar).day;
}

async function weightsOn(desk: Desk, strategy: Strategy, day: Day): Promise<Pick<KeptPlan, "weights" | "notes">> {
  const now = desk.clock.now();
  try {
    const histories = await Promise.all(symbolsNeeded(strategy).map((symbol) => desk.prices.history(symbol, now)));
    const stale = histories
      .map(quoteOf)
      .filter((quote) => isStale(quote.day, quote.calendar, now) || (quote.calendar === "us" && quote.day < day));
    if (stale.length > 0)
      return { weights: null, notes: stale.map(({ symbol, day }) => phrase("plan.stale", { symbol, day })) };
    return weightsAt(strategy, histories, day);
  } catch (error) {
    if (error instanceof DeskError) return { weights: null, notes: [error.said] };
    throw error;
  }
}

export async function keptPlan(desk: Desk, rules: RulesInForce, { planning }: DeskState): Promise<KeptPlan> {
  const [name, share] = [rules.plan?.strategy ?? "", planShare(rules)];
  const strategy = await planStrategy(desk, name).catch((error: unknown) => ({ problem: causeOf(error) }));
  if ("problem" in strategy) {
    const broken = { ...rules, problem: rules.problem ?? strategy.problem };
    return {
      name,
      share,
      strategy: null,
      settles: { plan: "", day: "" },
      isPeriodEnd: false,
      weights: null,
      notes: [strategy.problem],
      rules: broken,
    };
  }
  const { plan } = strategy;
  const [key, latest] = [planKey(strategy, share), latestClose(desk, plan)];
  const settled = planning.settled?.plan === key && planning.settled.day <= latest ? planning.settled.day : null;
  const ended = plan.rebalance === "never" ? "" : lastPeriodEnd(plan.rebalance, latest, calendarOf(plan));
  // A new plan starts from the latest close. After that, a late run goes by the close that it missed.
  const day = settled === null ? latest : ([ended, settled].sort()[1] ?? settled);
  const { weights, notes } = await weightsOn(desk, strategy, day);
  const targets = heldByPlan(plan).map((symbol) => ({
    symbol,
    weight: priceOf(weights?.[symbol] ?? 0)
      .times(share)
      .toString(),
  }));
  return {
    name,
    share,
    strategy,
    weights,
    notes,
    settles: { plan: key, day },
    isPeriodEnd: day !== settled,
    rules: { ...rules, targets, fingerprint: sha256(rules.fingerprint + key).slice(0, 16) },
  };
}
