import { toCents } from "../../domain/money/currency.ts";
import type { DecimalText } from "../../domain/money/decimal.ts";
import { Decimal, dec, sum } from "../../domain/money/decimal.ts";
import { minus } from "../../domain/money/unknown.ts";
import { describeTerms, isLive, unfilled } from "../../domain/orders/order.ts";
import { liveOrders, mandateFor, waitingTickets } from "../../domain/orders/order-book.ts";
import { basketsOf, leftOf, ticketsOfBasket } from "../../domain/orders/planning.ts";
import { beingBought, reservedIn, sellable } from "../../domain/rulebook/account.ts";
import type { Rules } from "../../domain/settings/rules.ts";
import { MIN_ORDER_DOLLARS } from "../../domain/settings/rules.ts";
import { bandOf } from "../../domain/strategy/plan.ts";
import type { Allocation } from "../../domain/trading/rebalance.ts";
import { dueMoves } from "../../domain/trading/rebalance.ts";
import { venueLists } from "../../domain/trading/venue.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { joined, phrase, sentences } from "../../domain/words/phrase.ts";
import { instrumentOf } from "../account/instrument.ts";
import type { AccountView } from "../account/read-account.ts";
import type { Desk } from "../desk.ts";
import { rateToBase } from "../market/marks.ts";

/** The account as a plan sees it, with the symbols' prices at hand. */
export interface PlanStanding {
  allocation: Allocation;
  /** The same, of only what it could sell now. */
  forSale: Allocation;
  /** The shares of each symbol that are the plan's to sell. */
  shares: Record<string, DecimalText>;
  clashes: Text[];
}

/** `minOrder`, in the base currency. With no rate, the default counts as that many of the base. */
export async function minOrderOf(desk: Desk, { minOrder }: Rules): Promise<DecimalText> {
  if (minOrder) return minOrder;
  const rate = await rateToBase(desk, "USD", desk.clock.now());
  return toCents(dec(MIN_ORDER_DOLLARS).times(rate ?? 1), desk.settings.currency).toString();
}

/** Shares under a limit or a stop that the desk cannot take down may stay for months, so they keep their weight. */
function resting({ state, observed }: AccountView, symbol: string): Decimal {
  const orders = [
    ...liveOrders(state.orders).filter(({ purpose }) => purpose !== "protect"),
    ...observed.outside.filter(isLive),
  ];
  return sum(
    orders.filter((order) => order.symbol === symbol && order.side === "sell" && order.type !== "market").map(unfilled),
  );
}

/** A plan owns its symbols, but for what another strategy bought. Of a symbol that it has dropped, it owns what a plan bought. */
function planShares({ state, plan }: AccountView, symbol: string, free: Decimal): { own: Decimal; rivals: string[] } {
  const plans = new Set([plan?.name, ...Object.values(state.orders.baskets).map(({ strategy }) => strategy)]);
  const stakes = Object.entries(state.books.positions[symbol]?.stakes ?? {});
  const [ours, theirs] = [stakes.filter(([name]) => plans.has(name)), stakes.filter(([name]) => !plans.has(name))];
  const count = (some: typeof stakes): Decimal => sum(some.map(([, { quantity }]) => quantity));
  if (!plan) return { own: free, rivals: [] };
  if (!plan.rules.targets.some((target) => target.symbol === symbol))
    return { own: Decimal.min(free, count(ours)), rivals: [] };
  // What was bought toward a target weight was bought to be kept, as the plan's own is.
  const rivals = theirs.filter(() => mandateFor(state, symbol)?.stop);
  return { own: Decimal.max(0, free.minus(count(rivals))), rivals: rivals.map(([name]) => name) };
}

/** With no plan, every holding stands at its present weight, so that cash can still be raised. */
export async function standingOf(desk: Desk, view: AccountView): Promise<PlanStanding | { problems: Text[] }> {
  const { account, plan, rules, failures } = view;
  if (plan && !plan.weights) return { problems: plan.notes };
  const symbols = [
    ...new Set([...Object.keys(plan?.weights ?? {}), ...account.holdings.map(({ symbol }) => symbol)]),
  ].sort();
  const parts = symbols
    .map((symbol) => ({
      symbol,
      ...planShares(view, symbol, sellable(account, symbol).plus(resting(view, symbol))),
      free: planShares(view, symbol, sellable(account, symbol)).own,
      pricing: instrumentOf(desk.settings, view, symbol).pricing,
    }))
    .filter(({ symbol, own }) => own.greaterThan(0) || plan?.weights?.[symbol]);
  const problems = parts.flatMap(({ symbol, pricing }) => {
    if (!venueLists(desk.venue, symbol)) return phrase("order.notListed", { broker: desk.venue.title, symbol });
    if (desk.settings.assets[symbol]?.watchOnly) return phrase("order.watchOnly", { symbol });
    if (!pricing) return sentences(phrase("plan.unpriced", { symbol }), failures[symbol]?.said);
    return pricing.stale ? phrase("plan.stale", { symbol, day: view.observed.marks.quotes[symbol]?.day ?? null }) : [];
  });
  const cash = minus(account.cash, reservedIn(account));
  if (account.equity === null || cash === null) problems.push(phrase("plan.unvalued"));
  if (problems.length > 0 || account.inconsistencies.length > 0)
    return { problems: [...problems, ...account.inconsistencies] };
  const equity = Number(account.equity);
  const minOrder = Number(await minOrderOf(desk, rules));
  const allocationOf = (sharesOf: (part: (typeof parts)[number]) => Decimal): Allocation => ({
    sleeves: parts.map((part) => {
      const { symbol, pricing } = part;
      const value = sharesOf(part)
        .times(pricing?.price ?? 0)
        .times(pricing?.rate ?? 0)
        .toNumber();
      return { symbol, value, weight: plan ? (plan.weights?.[symbol] ?? 0) : value / equity };
    }),
    equity,
    share: Number(plan?.share ?? 1),
    cash: Number(cash),
    cashBuffer: Number(rules.caps?.cashBuffer ?? 0),
    minOrder,
  });
  return {
    allocation: allocationOf(({ symbol, own }) => own.plus(beingBought(account, symbol))),
    forSale: allocationOf(({ free }) => free),
    shares: Object.fromEntries(parts.map(({ symbol, free }) => [symbol, free.toString()])),
    clashes: parts.flatMap(({ symbol, rivals }) =>
      rivals.length > 0 ? phrase("plan.clash", { symbol, strategies: rivals }) : [],
    ),
  };
}

/** What the plan calls for now. What is left of a basket that stopped part-way is due whatever the band says. */
export function dueOf(
  { state: { planning, orders }, plan }: AccountView,
  { allocation }: PlanStanding,
): ReturnType<typeof dueMoves> {
  if (!plan?.strategy) return null;
  const last = orders.baskets[planning.unfinished ?? ""];
  const isUnfinished =
    last !== undefined &&
    last.settles?.plan === plan.settles.plan &&
    leftOf(orders, ticketsOfBasket(orders, last)).length > 0;
  const isPeriodEnd = isUnfinished || (plan.isPeriodEnd && plan.strategy.plan?.rebalance !== "never");
  return dueMoves(allocation, { ...planning, isPeriodEnd, band: isUnfinished ? null : bandOf(plan.strategy) });
}

/** The orders of an approved basket that may still trade. Another basket beside them would do the same twice. */
export function underWay({ state: { orders } }: AccountView): Text[] {
  const tickets = [
    ...waitingTickets(orders),
    ...liveOrders(orders).flatMap(({ ticketId }) => orders.tickets[ticketId]?.ticket ?? []),
  ];
  return basketsOf(orders, tickets).map(({ id }) =>
    phrase("plan.underWay", {
      id,
      orders: joined("clauses", tickets.filter(({ basket }) => basket === id).map(describeTerms)),
    }),
  );
}
