import * as z from "zod";
import type { DeskState } from "../../domain/desk-state.ts";
import type { Draft } from "../../domain/entry.ts";
import { badInput, refused } from "../../domain/errors.ts";
import { positiveDecimal, yesOrNo } from "../../domain/fields.ts";
import type { DecimalText } from "../../domain/money/decimal.ts";
import { formatMoney } from "../../domain/money/format.ts";
import { openTickets } from "../../domain/orders/order-book.ts";
import { bandOf, heldByPlan } from "../../domain/strategy/plan.ts";
import type { Instant } from "../../domain/time.ts";
import { backToWeights, isOutOfBand, putToWork, raising } from "../../domain/trading/rebalance.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { distinct, phrase, sentences } from "../../domain/words/phrase.ts";
import type { AccountView } from "../account/read-account.ts";
import { syncAccount } from "../account/sync-account.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { refuseThePast } from "../orders/issue-ticket.ts";
import { loadRules } from "../setup/load-rules.ts";
import { basketShape, ticketShape } from "../shapes.ts";
import type { BasketRequest, Drafted } from "./draft-basket.ts";
import { draftBasket, exchangesFor } from "./draft-basket.ts";
import { planStrategy } from "./kept-plan.ts";
import type { PlanStanding } from "./standing.ts";
import { dueOf, standingOf, underWay } from "./standing.ts";

/** A basket, or why there is none. `entries` are what the journal is to hold of it. */
export interface Rebalancing {
  drafted: Drafted | null;
  /** Nothing could be worked out. */
  problems: Text[];
  vetoes: Text[];
  notes: Text[];
  entries(state: DeskState): Draft[];
}

interface Asked extends Partial<Pick<BasketRequest, "runId" | "advice" | "raise" | "buyOnly">> {
  /** The owner asks now, so no period's end is waited for. */
  now?: boolean;
}

const nothing = (problems: Text[], notes: Text[] = []): Rebalancing => ({
  drafted: null,
  problems,
  vetoes: [],
  notes,
  entries: () => [],
});

function movesFor(
  view: AccountView,
  standing: PlanStanding,
  { raise, buyOnly, now }: Asked,
): Pick<BasketRequest, "why" | "moves"> | null {
  const { allocation, forSale } = standing;
  if (raise) {
    const moves = raising(forSale, Number(raise));
    if (moves) return { why: "raise", moves };
    const most = forSale.sleeves.reduce((all, { value }) => all + value, forSale.cash);
    throw refused("OVERDRAWN", phrase("plan.raiseTooMuch", { most: formatMoney(most, view.account.currency) }));
  }
  if (buyOnly) return { why: "new-cash", moves: putToWork(allocation) };
  const due = dueOf(view, standing);
  const band = view.plan?.strategy ? bandOf(view.plan.strategy) : null;
  return (
    due ??
    (now && (band === null || isOutOfBand(allocation, band))
      ? { why: "weights", moves: backToWeights(allocation) }
      : null)
  );
}

/** A new basket takes the place of any that still waits for an answer. */
function basketEntries({ orders }: DeskState, { basket, tickets }: Drafted, now: Instant): Draft[] {
  const reason = phrase("order.replacedBy", { id: basket.id });
  return [
    ...openTickets(orders, now).flatMap(({ id, basket: other }): Draft[] =>
      other ? [{ type: "ticket-closed", ticketId: id, ending: "replaced", reason }] : [],
    ),
    { type: "basket", basket },
    ...tickets.map((ticket): Draft => ({ type: "ticket", ticket })),
  ];
}

/** The account, with a price for all that its plan may hold. */
export async function accountForPlan(
  desk: Desk,
  look: (desk: Desk, symbols: string[]) => Promise<AccountView>,
  symbols: string[] = [],
): Promise<AccountView> {
  const name = (await loadRules(desk)).plan?.strategy;
  const strategy = name ? await planStrategy(desk, name).catch(() => null) : null;
  return look(desk, [...symbols, ...(strategy ? heldByPlan(strategy.plan) : [])]);
}

export async function rebalancing(desk: Desk, view: AccountView, asked: Asked): Promise<Rebalancing> {
  const { plan, state } = view;
  const pending = underWay(view);
  if (pending.length > 0) return nothing([], pending);
  const standing = await standingOf(desk, view);
  if ("problems" in standing) return nothing(standing.problems);
  const wanted = movesFor(view, standing, asked);
  const { drafted = null, vetoes = [] } = wanted
    ? await draftBasket(desk, view, standing, { runId: null, advice: [], ...asked, ...wanted })
    : {};
  const isOwed = plan && (plan.isPeriodEnd || state.planning.unfinished !== null) && !asked.raise && !asked.buyOnly;
  const settled: Draft[] =
    isOwed && vetoes.length === 0 && drafted?.basket.why !== "weights"
      ? [{ type: "plan-settled", ...plan.settles }]
      : [];
  return {
    drafted,
    problems: [],
    vetoes,
    notes: drafted ? [] : [...standing.clashes, ...(plan?.notes ?? [])],
    entries: (current) => [...settled, ...(drafted ? basketEntries(current, drafted, desk.clock.now()) : [])],
  };
}

function whyNoBasket(view: AccountView, raise: DecimalText | undefined): Text {
  if (!raise) return phrase("plan.nothingToDo");
  const changes = exchangesFor(view, [], raise).map((change) => phrase("plan.changeFirst", { ...change }));
  return sentences(phrase("plan.cashIsThere"), ...changes);
}

export const rebalance = operation(
  {
    name: "rebalance",
    about:
      "Draws one basket that takes the holdings back to the plan's weights, puts cash to work (buyOnly), or frees cash to withdraw (raise). It sends nothing.",
    access: "act",
    changes: true,
    input: z.strictObject({ raise: positiveDecimal.optional(), buyOnly: yesOrNo.default(false) }),
    output: z.looseObject({
      tickets: z.array(ticketShape),
      basket: basketShape.nullable(),
      warnings: z.array(z.string()),
    }),
  },
  async (desk, { raise, buyOnly }) => {
    if (raise && buyOnly) throw badInput("USAGE", phrase("plan.raiseOrBuy"));
    const view = await accountForPlan(desk, syncAccount);
    refuseThePast(desk, view.state);
    if (view.rules.problem && !raise) throw refused("RULES_INVALID", view.rules.problem);
    if (!view.plan && !raise) throw badInput("NO_PLAN", phrase("plan.none"));
    const { drafted, problems, vetoes, notes, entries } = await rebalancing(desk, view, { raise, buyOnly, now: true });
    if (problems.length + vetoes.length > 0)
      throw refused("NO_BASKET", phrase("plan.noBasket", { why: sentences(...distinct([...problems, ...vetoes])) }));
    await desk.journal.transact(entries);
    const why = drafted || underWay(view).length > 0 ? null : whyNoBasket(view, raise);
    return { tickets: drafted?.tickets ?? [], basket: drafted?.basket ?? null, why, warnings: notes };
  },
);
