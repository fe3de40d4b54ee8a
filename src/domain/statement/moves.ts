import { averageCost, scaledLots, takeLots } from "../ledger/lots.ts";
import { type Decimal, dec, sum } from "../money/decimal.ts";
import type { Holdings } from "./holdings.ts";
import { isCusip, type Move, type StatedFact, type StatementRow } from "./statement.ts";

export type MoveRow = StatementRow & { move: Move };

export const isMove = (row: StatementRow): row is MoveRow => row.move !== undefined;

/** What some rows of one day come to together: entries, or the reason why there are none. */
export type Settled = { facts: StatedFact[]; warning?: string } | { reason: string };

const netOf = (rows: MoveRow[]): Decimal => sum(rows.map(({ move }) => move.quantity));

/** The rows of one day that describe one event: those of a symbol, or the two sides of a change of symbol. */
export function eventsOf(rows: MoveRow[]): MoveRow[][] {
  const bySymbol = new Map<string, MoveRow[]>();
  for (const row of rows) {
    const { cause, symbol } = row.move;
    const key = `${cause === "transfer"} ${symbol}`;
    bySymbol.set(key, [...(bySymbol.get(key) ?? []), row]);
  }
  const events = [...bySymbol.values()];
  const oneWay = (sign: number): MoveRow[][] =>
    events.filter((event) =>
      event.every(({ move }) => move.cause !== "transfer" && dec(move.quantity).comparedTo(0) === sign),
    );
  const [leaving, arriving] = [oneWay(-1), oneWay(1)];
  const neighbours = (a: MoveRow[], b: MoveRow[]): boolean =>
    a[0]?.move.cause === b[0]?.move.cause &&
    (leaving.length + arriving.length === 2 ||
      a.some((one) => b.some((other) => Math.abs(one.line - other.line) <= 2)));
  for (const old of leaving) {
    const partner = arriving.find((event) => event.length > 0 && neighbours(old, event));
    old.push(...(partner?.splice(0) ?? []));
  }
  return events.filter((event) => event.length > 0);
}

function lacking(holdings: Holdings, symbol: string, quantity: Decimal | null): Settled {
  holdings.lack(symbol, quantity);
  const rename = isCusip(symbol)
    ? `If they are held under a ticker, add --symbol ${symbol}=TICKER. If not, give`
    : "Give";
  return {
    reason: `It changes ${symbol} shares that the books do not hold. ${rename} the opening balance, and import again.`,
  };
}

/** A statement gives the shares that one account gained. The ratio which follows from that holds for every account. */
function split(holdings: Holdings, symbol: string, rows: MoveRow[], broker?: string): Settled {
  const held = holdings.quantityAt(broker, symbol);
  const surrendered = netOf(rows.filter(({ move }) => move.quantity.startsWith("-"))).negated();
  const after = held.plus(netOf(rows));
  if (surrendered.isZero() && rows.some(({ move }) => move.reverse))
    return {
      reason: `It has a reverse split's new shares, but not the old ones. Record it with "countersign record split ${symbol} NEW:OLD --date ${rows[0]?.day}".`,
    };
  if (surrendered.greaterThan(held)) return lacking(holdings, symbol, surrendered.minus(held));
  if (held.isZero()) return lacking(holdings, symbol, null);
  if (after.isZero()) return { facts: [{ type: "removal", symbol, quantity: held.toString() }] };
  const [to = after, from = held] = after.dividedBy(held).toFraction(1000);
  if (held.times(to).equals(after.times(from)) && (from.lessThanOrEqualTo(20) || to.lessThanOrEqualTo(20)))
    return { facts: [{ type: "split", symbol, to: to.toString(), from: from.toString() }] };
  return {
    facts: [{ type: "split", symbol, to: after.toString(), from: held.toString() }],
    warning: `${held} ${symbol} become ${after}, which is no usual split. Check that the books hold all you held before it.`,
  };
}

/** The new shares take over the old ones' lots, with their costs and dates. */
function convert(holdings: Holdings, old: string, given: Decimal, symbol: string, received: Decimal): Settled {
  const position = holdings.position(old);
  if (!position || given.greaterThan(position.quantity))
    return lacking(holdings, old, given.minus(holdings.quantity(old)));
  const carried = scaledLots(takeLots(position, given, "fifo"), received, given);
  const openings = carried.map(
    (lot): StatedFact => ({
      ...{ type: "opening", symbol, quantity: lot.quantity, price: averageCost(lot), currency: position.currency },
      rate:
        lot.baseCost === null || lot.cost === "0"
          ? null
          : dec(lot.baseCost).dividedBy(lot.cost).toSignificantDigits(12).toString(),
      acquired: lot.day,
      note: `In exchange for ${old}`,
    }),
  );
  return {
    facts: [{ type: "removal", symbol: old, quantity: given.toString(), note: `Became ${symbol}` }, ...openings],
  };
}

function arrive({ day, move: { symbol, price, currency } }: MoveRow, quantity: string): Settled {
  if (price === null) {
    return {
      reason: `${quantity} ${symbol} arrive with no cost. Give it with "countersign record opening ${symbol} ${quantity} COST --date ${day}".`,
    };
  }
  return {
    facts: [{ type: "opening", symbol, quantity, price, currency, rate: null }],
    warning: `${quantity} ${symbol} arrive at the statement's ${price} ${currency} each, which may not be what they cost you.`,
  };
}

function leave(rows: MoveRow[], { symbol, currency }: Move, quantity: string): Settled {
  const paid = sum(rows.flatMap(({ facts }) => facts.map((fact) => (fact.type === "income" ? fact.amount : 0))));
  if (!paid.greaterThan(0))
    return { facts: [{ type: "removal", symbol, quantity }, ...rows.flatMap(({ facts }) => facts)] };
  const [amount, price] = [paid.toString(), paid.dividedBy(quantity).toDecimalPlaces(8).toString()];
  return { facts: [{ type: "trade", side: "sell", symbol, quantity, price, amount, fee: "0", currency, rate: null }] };
}

function settleShares(holdings: Holdings, rows: MoveRow[], first: MoveRow, last: MoveRow, broker?: string): Settled {
  const [old, symbol, net] = [first.move.symbol, last.move.symbol, netOf(rows)];
  // Brokers name the old shares of a reverse split by their CUSIP.
  if (old !== symbol && !(last.move.cause === "split" && isCusip(old) && holdings.quantity(old).isZero())) {
    const given = netOf(rows.filter(({ move }) => move.symbol === old)).negated();
    return convert(holdings, old, given, symbol, net.plus(given));
  }
  if (net.isZero()) return { reason: "The same shares leave and arrive on one day, so nothing changes." };
  const swapped = last.move.cause === "reorganisation" && rows.some(({ move }) => move.quantity.startsWith("-"));
  return last.move.cause === "split" || swapped ? split(holdings, symbol, rows, broker) : arrive(last, net.toString());
}

export function settleEvent(holdings: Holdings, rows: MoveRow[], broker?: string): Settled {
  const cash = rows.flatMap(({ facts }) => facts);
  const moving = rows.filter(({ move }) => move.cause !== "payout");
  const [first, last] = [moving[0], moving.at(-1)];
  if (!first || !last)
    return {
      facts: cash,
      warning: `It pays cash for ${rows[0]?.move.symbol} but moves no shares, so it is booked as income. Check the quantity in status.`,
    };
  const net = netOf(moving);
  const onlyLeaving = moving.every(({ move }) => move.quantity.startsWith("-")) && first.move.cause !== "split";
  if (onlyLeaving || (first.move.cause === "transfer" && net.lessThan(0)))
    return leave(rows, first.move, net.negated().toString());
  const settled = settleShares(holdings, moving, first, last, broker);
  return "facts" in settled ? { ...settled, facts: [...settled.facts, ...cash] } : settled;
}
