import { Decimal, type DecimalText, dec } from "../money/decimal.ts";
import { times } from "../money/unknown.ts";
import { phrase } from "../words/phrase.ts";
import type { BookEntryOf } from "./entries.ts";
import { addLot, movedLots, type Position, portion } from "./lots.ts";
import {
  checkCurrency,
  fault,
  heldFor,
  noteTraded,
  type Posting,
  positionFor,
  positionOf,
  realize,
  release,
} from "./posting.ts";
import { withPurchase } from "./stakes.ts";

/** Adds a lot. Its quantity and cost are negative where it is owed. */
function acquire(
  posting: Posting,
  entry: BookEntryOf<"trade" | "opening" | "reinvestment">,
  quantity: DecimalText,
  cost: DecimalText,
): Position {
  const position = positionFor(posting, entry, entry.currency);
  const day = (entry.type === "opening" && entry.acquired) || posting.day;
  const { seq, rate, broker } = entry;
  addLot(position, { seq, day, quantity, cost, baseCost: times(cost, rate), ...(broker && { broker }) });
  position.lastTradeDay = posting.day;
  position.broker = broker ?? position.broker;
  if (entry.type !== "reinvestment") position.instrument ??= entry.instrument ?? null;
  return position;
}

/** A trade first closes what is held the other way, and opens a lot with the rest. */
export function trade(posting: Posting, entry: BookEntryOf<"trade">): void {
  const { symbol, side, quantity, strategy } = entry;
  const isBuy = side === "buy";
  const { quantity: held = "0", instrument = null } = posting.books.positions[symbol] ?? {};
  const change = isBuy ? dec(quantity) : dec(quantity).negated();
  const paid = (isBuy ? dec(entry.amount) : dec(entry.amount).negated()).plus(entry.fee).toString();
  const against = held.startsWith("-") === isBuy ? dec(held).abs() : 0;
  const closed = !isBuy && !entry.short ? dec(quantity) : Decimal.min(quantity, against);
  checkCurrency(posting, entry, entry.currency);
  if (!entry.instrument) noteTraded(posting, symbol, change);
  if (entry.stopOut) posting.books.lastStopOut[symbol] = posting.day;
  let cost = paid;
  if (!closed.isZero()) {
    const lots = release(posting, entry, (isBuy ? closed.negated() : closed).toString());
    const proceeds = dec(portion(paid, closed, quantity))
      .negated()
      .toString();
    realize(posting, entry, { cause: isBuy ? "cover" : "sale", instrument, proceeds, lots });
    // With no feed to overtake it, an old price would stand for whatever is next held under this name.
    if (instrument && !posting.books.positions[symbol]) delete posting.books.recordedPrices[symbol];
    if (closed.equals(quantity)) return;
    cost = dec(paid).plus(proceeds).toString();
  }
  const opened = (isBuy ? change.minus(closed) : change.plus(closed)).toString();
  const position = acquire(posting, entry, opened, cost);
  if (isBuy && strategy)
    position.stakes = withPurchase(position.stakes, strategy, {
      quantity: opened,
      price: entry.price,
      since: entry.effectiveAt,
    });
}

/** Shares that come with no trade cannot be set against ones held the other way, as nothing tells the gain. */
function isOpposed(posting: Posting, entry: BookEntryOf<"opening" | "reinvestment">, short = false): boolean {
  const { symbol } = entry;
  const held = posting.books.positions[symbol]?.quantity;
  if (!held || held.startsWith("-") === short) return false;
  fault(posting, entry, "NOT_HELD", phrase("fault.bothWays", { symbol, held, day: posting.day }));
  return true;
}

export function open(posting: Posting, entry: BookEntryOf<"opening">): void {
  checkCurrency(posting, entry, entry.currency);
  if (isOpposed(posting, entry, entry.short)) return;
  const quantity = dec(entry.quantity).times(entry.short ? -1 : 1);
  const cost = quantity.times(entry.price).times(entry.instrument?.multiplier ?? 1);
  acquire(posting, entry, quantity.toString(), cost.toString());
}

export function remove(posting: Posting, entry: BookEntryOf<"removal">): void {
  const isOwed = posting.books.positions[entry.symbol]?.quantity.startsWith("-");
  release(posting, entry, isOwed ? `-${entry.quantity}` : entry.quantity);
}

/** A holding has one label, which follows it when all of it moves. */
export function transfer(posting: Posting, entry: BookEntryOf<"transfer">): void {
  const { symbol, quantity, fromBroker, broker } = entry;
  const position = heldFor(posting, entry);
  if (!position) return;
  const shortfall = dec(quantity).minus(dec(position.quantity).abs());
  if (shortfall.isZero()) position.broker = broker;
  position.lots = movedLots(position.lots, quantity, shortfall.isZero() ? undefined : fromBroker, broker);
  if (shortfall.lessThanOrEqualTo(0)) return;
  const message = phrase("fault.oversold", { quantity, symbol, day: posting.day, held: position.quantity });
  fault(posting, entry, "OVERSELL", message, shortfall.toString());
}

export function noteDividend(posting: Posting, { kind, symbol }: BookEntryOf<"income">): void {
  const position = kind === "dividend" && symbol && positionOf(posting, symbol);
  if (position) position.lastDividendDay = posting.day;
}

export function reinvest(posting: Posting, entry: BookEntryOf<"reinvestment">): void {
  checkCurrency(posting, entry, entry.currency);
  if (isOpposed(posting, entry)) return;
  noteTraded(posting, entry.symbol, entry.quantity);
  const cost = dec(entry.amount).minus(entry.withholding).toString();
  acquire(posting, entry, entry.quantity, cost).lastDividendDay = posting.day;
}

export function sellFraction(posting: Posting, entry: BookEntryOf<"cash-in-lieu">): void {
  const instrument = posting.books.positions[entry.symbol]?.instrument ?? null;
  checkCurrency(posting, entry, entry.currency);
  noteTraded(posting, entry.symbol, `-${entry.quantity}`);
  const lots = release(posting, entry, entry.quantity);
  realize(posting, entry, { cause: "cash-in-lieu", instrument, proceeds: entry.amount, lots });
}
