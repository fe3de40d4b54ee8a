import { vetoReasons } from "../../domain/committee/buys.ts";
import { takeLots } from "../../domain/ledger/lots.ts";
import { rateIn } from "../../domain/ledger/marks.ts";
import { isOpen } from "../../domain/market/calendar.ts";
import { type CashChange, changesToCover } from "../../domain/money/cash-change.ts";
import type { Currency } from "../../domain/money/currency.ts";
import { toCents } from "../../domain/money/currency.ts";
import type { DecimalText, Numeric } from "../../domain/money/decimal.ts";
import { ceilTo, Decimal, dec, floorTo, priceOf, tickOf } from "../../domain/money/decimal.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import { minus, times, total } from "../../domain/money/unknown.ts";
import type { Basket, BasketReason } from "../../domain/orders/basket.ts";
import type { Instrument } from "../../domain/orders/draft-ticket.ts";
import { draftTicket } from "../../domain/orders/draft-ticket.ts";
import type { Ticket } from "../../domain/orders/ticket.ts";
import type { Proposal } from "../../domain/rulebook/finding.ts";
import { proposalOf } from "../../domain/rulebook/finding.ts";
import { checkOrder } from "../../domain/rulebook/rulebook.ts";
import { estimateTax } from "../../domain/tax/tax-year.ts";
import type { Allocation, Move } from "../../domain/trading/rebalance.ts";
import { putToWork, weightNow } from "../../domain/trading/rebalance.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { instrumentOf } from "../account/instrument.ts";
import type { AccountView } from "../account/read-account.ts";
import type { Desk } from "../desk.ts";
import { afterOrder, atWorst, isOutOfRoom, slippageAt } from "../orders/basket-check.ts";
import { completed, newTicketId, ticketStamp } from "../orders/issue-ticket.ts";
import { impactOf } from "../risk/impact.ts";
import type { PlanStanding } from "./standing.ts";

/** Out of hours a buy gets a limit this far above the last price, since the open is not known. */
const OVERNIGHT_ALLOWANCE = "0.01";

export interface Drafted {
  basket: Basket;
  tickets: Ticket[];
}

export interface BasketRequest {
  why: BasketReason;
  moves: Move[];
  runId: string | null;
  advice: Text[];
  raise?: DecimalText;
  buyOnly?: boolean;
}

function orderFor(
  desk: Desk,
  view: AccountView,
  { shares }: PlanStanding,
  { symbol, amount, all }: Move,
  instrument: Instrument,
  why: BasketReason,
): Pick<Proposal, "side" | "quantity" | "limit"> {
  const { pricing, step, sellFee, calendar } = instrument;
  const [price, rate] = [dec(pricing?.price ?? 0), pricing?.rate ?? 1];
  if (amount < 0) {
    const held = floorTo(shares[symbol] ?? 0, dec(10).pow(-desk.venue.quantityPlaces));
    // Cash that is asked for must be there after slippage and fees.
    const net = price.times(dec(1).minus(slippageAt(desk)).minus(sellFee));
    const wanted =
      why === "raise"
        ? ceilTo(dec(-amount).plus("0.01").dividedBy(net.times(rate)), step)
        : floorTo(priceOf(-amount).dividedBy(price.times(rate)), step);
    return { side: "sell", quantity: (all ? held : Decimal.min(held, wanted)).toString(), limit: null };
  }
  const takesLimit =
    desk.venue.books !== "owner" &&
    !isOpen(desk.clock.now(), calendar) &&
    (desk.venue.limitOnFraction || dec(step).isInteger());
  const allowance = Decimal.min(OVERNIGHT_ALLOWANCE, view.rules.caps?.priceBand ?? 0);
  const limit = takesLimit ? floorTo(price.times(allowance.plus(1)), tickOf(price)).toString() : null;
  const cost = dec(limit ?? atWorst(desk, pricing)?.ask ?? 1).times(rate);
  return { side: "buy", quantity: floorTo(priceOf(amount).dividedBy(cost), step).toString(), limit };
}

/** What each lot of a sale gains in the base currency, in which its cost keeps the rate of its own day. */
function lotGains(
  { state, observed }: AccountView,
  { symbol, currency, quantity, sale }: Ticket,
): { isLong: boolean; gain: Maybe }[] {
  const position = state.books.positions[symbol];
  if (!position || !sale) return [{ isLong: false, gain: null }];
  const taken = takeLots({ ...position, lots: [...position.lots] }, quantity, { method: sale.method });
  return sale.lots.map(({ gain, cost, daysToLongTerm }, index) => ({
    isLong: daysToLongTerm === 0,
    gain: minus(times(dec(gain).plus(cost), rateIn(observed.marks, currency)), taken[index]?.baseCost ?? null),
  }));
}

function taxOf({ settings }: Desk, view: AccountView, tickets: Ticket[]): Pick<Basket, "gains" | "tax"> {
  const sales = tickets.filter(({ side }) => side === "sell").flatMap((ticket) => lotGains(view, ticket));
  const gained = (isLong: boolean): Maybe => total(sales.flatMap((lot) => (lot.isLong === isLong ? [lot.gain] : [])));
  const [short, long] = [gained(false), gained(true)];
  if (sales.length === 0 || short === null || long === null) return { gains: null, tax: null };
  const cents = (amount: Numeric): DecimalText => toCents(amount, settings.currency).toString();
  const gains = { shortTerm: cents(short), longTerm: cents(long) };
  return { gains, tax: estimateTax(settings, short, long) };
}

function after(allocation: Allocation, changes: { symbol: string; amount: number }[]): Allocation {
  const changeOf = (symbol: string): number => changes.find((change) => change.symbol === symbol)?.amount ?? 0;
  return {
    ...allocation,
    sleeves: allocation.sleeves.map((sleeve) => ({
      ...sleeve,
      value: Math.max(0, sleeve.value + changeOf(sleeve.symbol)),
    })),
  };
}

const signedCost = (ticket: Ticket): Decimal => dec(ticket.estimatedCost ?? 0).times(ticket.side === "buy" ? 1 : -1);

/** The changes of currency that leave no balance short, once these tickets have traded and `leaving` is withdrawn. */
export function exchangesFor(
  { state, account, observed }: AccountView,
  tickets: Ticket[],
  leaving: Numeric = 0,
): CashChange[] {
  const balances: Record<Currency, Numeric> = { ...state.books.cash };
  balances[account.currency] = dec(balances[account.currency] ?? 0).minus(leaving);
  for (const ticket of tickets)
    balances[ticket.currency] = dec(balances[ticket.currency] ?? 0).minus(signedCost(ticket));
  const rates = Object.fromEntries(Object.keys(balances).map((unit) => [unit, rateIn(observed.marks, unit)]));
  return changesToCover(balances, rates, account.currency);
}

function cardOf(
  desk: Desk,
  view: AccountView,
  { allocation }: PlanStanding,
  tickets: Ticket[],
  { why, raise, buyOnly }: BasketRequest,
): Omit<Basket, "id" | "why" | "advice" | "warnings"> {
  const { currency } = desk.settings;
  const changes = tickets.map((ticket) => ({
    symbol: ticket.symbol,
    amount: signedCost(ticket)
      .times(rateIn(view.observed.marks, ticket.currency) ?? 0)
      .toNumber(),
  }));
  const cents = (amount: number): DecimalText => toCents(amount, currency).toString();
  const totalOf = (some: { amount: number }[], sign: number): number =>
    some.reduce((all, { amount }) => all + Math.max(0, sign * amount), 0);
  const [bought, sold] = [totalOf(changes, 1), totalOf(changes, -1)];
  const alternative = why === "weights" && sold > 0 ? putToWork(allocation) : null;
  const drifted = after(allocation, alternative ?? []);
  // Cash that is raised is about to leave, so it is no part of the weights.
  const result = after({ ...allocation, equity: Math.max(allocation.equity - Number(raise ?? 0), 0.01) }, changes);
  return {
    strategy: view.plan?.name ?? null,
    ...(buyOnly && { spendsAll: true }),
    settles: why === "weights" ? (view.plan?.settles ?? null) : null,
    ticketIds: tickets.map(({ id }) => id),
    currency,
    weights: allocation.sleeves.map((sleeve, index) => ({
      symbol: sleeve.symbol,
      target: sleeve.weight,
      before: weightNow(allocation, sleeve),
      after: weightNow(result, result.sleeves[index] ?? sleeve),
    })),
    bought: cents(bought),
    sold: cents(sold),
    cashAfter: cents(Number(view.account.cash) + sold - bought),
    turnover: Math.min(bought, sold) / allocation.equity,
    ...taxOf(desk, view, tickets),
    buyOnly: alternative && {
      bought: cents(totalOf(alternative, 1)),
      drift: Math.max(...drifted.sleeves.map((sleeve) => Math.abs(weightNow(drifted, sleeve) - sleeve.weight))),
    },
    exchanges: exchangesFor(view, tickets, raise),
  };
}

/** Moves as tickets, each checked as if those before it had filled. `vetoes` say why there is no basket at all. */
export async function draftBasket(
  desk: Desk,
  view: AccountView,
  standing: PlanStanding,
  request: BasketRequest,
): Promise<{ drafted: Drafted | null; vetoes: Text[] }> {
  const { why, moves, runId, advice } = request;
  const id = newTicketId(desk);
  const strategy = view.plan?.name ?? null;
  const tickets: Ticket[] = [];
  const skipped: Text[] = [];
  let { account } = view;
  for (const move of moves) {
    const instrument = instrumentOf(desk.settings, view, move.symbol);
    const { symbol, step, pricing } = instrument;
    const asked = proposalOf(account, {
      symbol,
      step,
      strategy,
      basket: id,
      ...orderFor(desk, view, standing, move, instrument, why),
    });
    if (asked.quantity === "0") continue;
    const ruling = checkOrder({ order: asked, account, quote: atWorst(desk, pricing), rules: view.rules });
    if (!isOutOfRoom(ruling)) return { drafted: null, vetoes: vetoReasons(ruling.findings) };
    if (ruling.decision === "VETO") {
      skipped.push(...vetoReasons(ruling.findings));
      continue;
    }
    const order = { ...asked, quantity: ruling.quantity };
    const worth = dec(order.quantity)
      .times(pricing?.price ?? 0)
      .times(pricing?.rate ?? 0);
    // Rounding down to a step may leave a little less than the move was.
    if (why !== "raise" && worth.lessThan(0.98 * standing.allocation.minOrder)) continue;
    const findings = ruling.findings.filter(({ outcome }) => outcome === "warn");
    const rationale = phrase(`basket.for.${why}`, { strategy: strategy ?? "" });
    const ticket = draftTicket({
      ...ticketStamp(desk, view),
      runId,
      rationale,
      instrument,
      order,
      ruling: { ...ruling, findings },
    });
    tickets.push(await completed(desk, view, { ...ticket, exchange: null }));
    account = afterOrder(desk, account, order, instrument);
  }
  if (tickets.length === 0) return { drafted: null, vetoes: skipped };
  const warnings = [...skipped, ...standing.clashes, ...(view.plan?.notes ?? [])];
  const impact = await impactOf(desk, view, tickets);
  return {
    drafted: {
      basket: { id, why, advice, warnings, impact, ...cardOf(desk, view, standing, tickets, request) },
      tickets,
    },
    vetoes: [],
  };
}
