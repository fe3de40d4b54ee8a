import type { LotMethod, PickedLot } from "../ledger/entries.ts";
import type { Position } from "../ledger/lots.ts";
import { previewSale } from "../ledger/sale-preview.ts";
import type { CalendarName } from "../market/bars.ts";
import { isOpen, sessionEnd } from "../market/calendar.ts";
import { type Currency, placesOf, toCents } from "../money/currency.ts";
import { Decimal, type DecimalText, dec, ZERO } from "../money/decimal.ts";
import { type Maybe, minus, plus, shareOf, times } from "../money/unknown.ts";
import type { Account } from "../rulebook/account.ts";
import { beingBought, sellable } from "../rulebook/account.ts";
import type { Pricing, Proposal } from "../rulebook/finding.ts";
import type { Ruling } from "../rulebook/rulebook.ts";
import type { Instant } from "../time.ts";
import { venueOf } from "../trading/venue.ts";
import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import type { Mandate } from "./mandate.ts";
import type { Ticket } from "./ticket.ts";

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
  mandate: Mandate | null;
  lots: LotMethod;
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
  /** The lots that a sale names. */
  picked?: PickedLot[];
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

/** When shares will be without their stop at a broker, and for how long. */
function stopCautions(
  { account, instrument, order, ruling, syncJobAlive, timeInForce }: TicketRequest,
  mayRest: boolean,
): (Text | false)[] {
  const { title: broker, books, attachesStops, oneSideAtATime } = venueOf(account.broker);
  const { symbol, side, limit } = order;
  if (side === "sell")
    return [
      oneSideAtATime && beingBought(account, symbol).greaterThan(0) && phrase("follow.cancelsBuy", { broker, symbol }),
    ];
  const count = instrument.mandate?.stop ? sellable(account, symbol).floor() : ZERO;
  const isDayLimit = limit !== null && timeInForce !== "gtc";
  if (oneSideAtATime && count.greaterThan(0)) {
    const howLong = phrase(
      limit === null ? "follow.seconds" : isDayLimit ? "follow.untilClose" : "follow.untilCancelled",
    );
    return [phrase("follow.stopComesOff", { broker, symbol, count: count.toString(), howLong })];
  }
  if (!ruling.stop || !mayRest || books !== "broker") return [];
  return [
    !syncJobAlive && !attachesStops && phrase("ticket.stopWaits"),
    !syncJobAlive && attachesStops && isDayLimit && phrase("follow.stopForTheDay"),
    oneSideAtATime && limit !== null && phrase("follow.partFill"),
  ];
}

function cautions(request: TicketRequest): Text[] {
  const { at, account, instrument, order, ruling } = request;
  const { symbol, side, limit, strategy } = order;
  const { calendar, pricing, position } = instrument;
  const closed = !isOpen(at, calendar);
  const resting = limit !== null && dec(limit).lessThan(pricing?.price ?? 0);
  const stop = side === "buy" ? ruling.stop : null;
  const isByHand = venueOf(account.broker).books === "owner";
  const others = dec(position?.quantity ?? 0).minus(position?.stakes[strategy ?? ""]?.quantity ?? 0);
  const cases = [
    closed && phrase(limit ? "ticket.closed" : "ticket.closedAtMarket"),
    stop && isByHand && phrase("ticket.stopIsYours"),
    ...(isByHand ? [] : stopCautions(request, closed || resting)),
    stop && pricing && dec(stop).greaterThanOrEqualTo(pricing.price) && phrase("ticket.stopAtQuote"),
    side === "sell" &&
      !order.basket &&
      strategy &&
      others.greaterThan(0) &&
      phrase("ticket.othersStay", { symbol, strategy, count: others.toString() }),
  ];
  return cases.flatMap((warning) => warning || []);
}

/** The shares that a holding's stop will stand under once an order has filled. A broker's takes only whole ones. */
export function sharesUnderStop(
  account: Account,
  { symbol, side, quantity }: Pick<Proposal, "symbol" | "side" | "quantity">,
): Decimal {
  const kept = sellable(account, symbol);
  const shares = side === "buy" ? kept.plus(beingBought(account, symbol)).plus(quantity) : kept.minus(quantity);
  return venueOf(account.broker).books === "owner" ? shares : shares.floor();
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
    !buying && position && netPrice
      ? previewSale(position, quantity, netPrice, instrument.lots, account.day, request.picked)
      : null;
  const stopBefore = instrument.mandate?.stop ?? null;
  const level = (buying ? stop : null) ?? stopBefore;
  const trail = buying && level ? (order.trail ?? instrument.mandate?.trail) : undefined;
  const covered = sharesUnderStop(account, { ...order, quantity });
  // The new shares can fall from what they cost, and the rest from where they stand.
  const fresh = Decimal.min(covered, quantity);
  const fall = (from: Maybe, shares: Decimal): Maybe =>
    times(from && level && Decimal.max(0, dec(from).minus(level)), shares);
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
    atRisk: buying ? inCents(plus(fall(price, fresh), fall(pricing?.price ?? price, covered.minus(fresh)))) : null,
    stopCovers: level && covered.toString(),
    stopBefore,
    ...(trail && { trail }),
    basket: order.basket ?? null,
    exchange: buying ? exchangeFor(request, estimatedCost) : null,
    sale,
    rationale,
    dissent,
    warnings: [
      ...request.warnings,
      ...ruling.findings.flatMap(({ outcome, message }) => (outcome === "redraw" ? [] : message)),
      ...cautions(request),
    ],
    review: null,
    runId,
    accountId: account.id,
    rules: request.rules,
    createdAt: at,
    expiresAt: sessionEnd(at, calendar),
  };
}
