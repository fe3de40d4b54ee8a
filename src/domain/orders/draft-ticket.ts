import type { LotMethod } from "../ledger/entries.ts";
import type { Position } from "../ledger/lots.ts";
import { previewSale, washSaleOnBuy, washSaleOnSell } from "../ledger/sale-preview.ts";
import type { CalendarName } from "../market/bars.ts";
import { isOpen } from "../market/calendar.ts";
import { type Currency, placesOf, toCents } from "../money/currency.ts";
import { Decimal, type DecimalText, dec } from "../money/decimal.ts";
import { type Maybe, minus, plus, shareOf, times } from "../money/unknown.ts";
import type { Account } from "../rulebook/account.ts";
import type { Pricing, Proposal } from "../rulebook/finding.ts";
import type { Ruling } from "../rulebook/rulebook.ts";
import type { Day, Instant } from "../time.ts";
import { venueOf } from "../trading/venue.ts";
import { expiryOf, type Ticket } from "./ticket.ts";

/** All that a ticket needs to know of one symbol. Plain JSON, so that a run can freeze it. */
export interface Instrument {
  symbol: string;
  currency: Currency;
  calendar: CalendarName;
  /** What the rulebook takes as its `quote`. */
  pricing: Pricing | null;
  step: DecimalText;
  sellFee: DecimalText;
  position: Position | null;
  lots: LotMethod;
  lastLoss: Day | null;
  /** Cash in this symbol's currency. */
  cash: DecimalText;
}

export interface TicketRequest extends Pick<Ticket, "id" | "runId" | "rationale" | "dissent" | "warnings"> {
  at: Instant;
  account: Account;
  /** The fingerprint of the rules. */
  rules: string;
  instrument: Instrument;
  order: Proposal;
  /** The ticket takes its quantity, stop and warnings from this. */
  ruling: Ruling;
  /** Whether a scheduled sync is alive to place a stop after a later fill. */
  syncJobAlive: boolean;
  timeInForce?: Ticket["timeInForce"];
}

function exchangeFor(
  { account, instrument: { currency, cash, pricing } }: TicketRequest,
  cost: Maybe,
): Ticket["exchange"] {
  const short = dec(cost ?? 0).minus(Decimal.max(0, cash));
  if (currency === account.currency || !pricing || short.lessThanOrEqualTo(0)) return null;
  const amount = short.times(pricing.rate).toDecimalPlaces(placesOf(account.currency), Decimal.ROUND_CEIL);
  return { amount: amount.toString(), currency: account.currency, toAmount: short.toString(), rate: pricing.rate };
}

function timingWarnings({ at, account, instrument, order, ruling, syncJobAlive }: TicketRequest): string[] {
  const closed = instrument.calendar === "us" && !isOpen(at);
  const resting = order.limit !== null && dec(order.limit).lessThan(instrument.pricing?.price ?? 0);
  const needsStop = order.side === "buy" && ruling.stop !== null;
  const hasStop = account.working.some(({ symbol, protective }) => protective && symbol === order.symbol);
  const cases: [boolean, string][] = [
    [
      closed,
      `The market is closed, so this waits for the next open${order.limit ? "" : ", at whatever price that brings"}.`,
    ],
    [needsStop && venueOf(account.broker).books === "owner", "The stop is yours to place at your broker."],
    [
      needsStop && venueOf(account.broker).books !== "owner" && (closed || resting) && !syncJobAlive,
      'If it fills later, nothing will place its stop until you run "countersign sync".',
    ],
    [hasStop && order.side === "buy" && !needsStop, `Your stop on ${order.symbol} will cover these shares too.`],
    [
      hasStop && order.side === "sell" && order.limit !== null,
      "These shares have no stop while this limit order works.",
    ],
  ];
  return cases.flatMap(([applies, warning]) => (applies ? warning : []));
}

/** The preview card for an order that the rulebook did not veto. */
export function draftTicket(request: TicketRequest): Ticket {
  const { id, at, account, instrument, order, ruling, runId, rationale, dissent } = request;
  const { symbol, currency, calendar, pricing, position } = instrument;
  const { quantity, stop } = ruling;
  const buying = order.side === "buy";
  const price = order.limit ?? (buying ? pricing?.ask : null) ?? pricing?.price ?? null;
  const netPrice = buying ? price : times(price, dec(1).minus(instrument.sellFee));
  const inCents = (amount: Maybe): Maybe => amount && toCents(amount, currency).toString();
  const estimatedCost = inCents(times(netPrice, quantity));
  const holding = account.holdings.find((held) => held.symbol === symbol);
  const moved = times(times(buying ? price : (pricing?.price ?? null), quantity), pricing?.rate ?? null);
  const sale =
    !buying && position && netPrice ? previewSale(position, quantity, netPrice, instrument.lots, account.day) : null;
  const washSale = buying
    ? washSaleOnBuy(symbol, instrument.lastLoss ?? undefined, account.day)
    : position && sale && washSaleOnSell(position, sale, account.day);
  return {
    id,
    symbol,
    side: order.side,
    type: order.limit === null ? "market" : "limit",
    quantity,
    limit: order.limit,
    stop: buying ? stop : null,
    timeInForce: request.timeInForce ?? "day",
    strategy: order.strategy,
    ladder: order.ladder,
    rung: order.rung,
    currency,
    calendar,
    quote: pricing?.price ?? null,
    estimatedCost,
    weightAfter: shareOf((buying ? plus : minus)(holding ? holding.value : 0, moved), account.equity),
    atRisk: buying && stop !== null ? inCents(times(minus(price, stop), quantity)) : null,
    exchange: buying ? exchangeFor(request, estimatedCost) : null,
    sale,
    rationale,
    dissent,
    warnings: [
      ...request.warnings,
      ...ruling.findings.map(({ message }) => message),
      ...timingWarnings(request),
      ...((currency === "USD" && washSale) || []),
    ],
    review: null,
    runId,
    accountId: account.id,
    rules: request.rules,
    createdAt: at,
    expiresAt: expiryOf(at, calendar),
  };
}
