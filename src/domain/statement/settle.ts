import { Decimal, dec, sum } from "../money/decimal.ts";
import { phrase } from "../words/phrase.ts";
import { actionBefore, asCapital, settleFraction } from "./fractions.ts";
import { sharesMoved } from "./holdings.ts";
import { settleArrival, settleLaterHalf, settleMerger, type Terms, tradeFor } from "./mergers.ts";
import { cashOf, type MoveRow, netOf, type Scene, type Settled } from "./scene.ts";
import { isNumbered } from "./securities.ts";
import { isSpunOff, settleSpinOff } from "./spin-offs.ts";
import { settleSplit } from "./splits.ts";
import type { Move, StatedFact, StatementRow } from "./statement.ts";
import { shareByMarket } from "./successors.ts";
import { ownTransfer, settleTransfer } from "./transfers.ts";

/** An option that expires, or is assigned or exercised, is closed whichever way it was held. */
function settleExpiry({ holdings }: Scene, symbol: string, quantity: Decimal, { cash, currency }: Terms): Settled {
  const holding = holdings.of(symbol);
  if (!holding) return { reason: phrase("import.optionNotHeld", { symbol }), harmless: cash.isZero() };
  const side = holding.quantity.isNegative() ? "buy" : "sell";
  const paid = side === "buy" ? cash.negated() : cash;
  const held = holding.quantity.abs();
  const closed = quantity.isZero() ? held : Decimal.min(held, quantity);
  const unit = cash.isZero() ? (holding.currency ?? currency) : currency;
  const trade = tradeFor(
    side,
    { symbol, instrument: holding.instrument },
    closed,
    Decimal.max(paid, 0).toString(),
    unit,
  );
  if (!paid.lessThan(0)) return { facts: [trade] };
  return side === "sell" && trade.type === "trade"
    ? { facts: [{ ...trade, fee: paid.negated().toString() }] }
    : { reason: phrase("import.sharesAndCash") };
}

function settlePayout(scene: Scene, move: Move, terms: Terms): Settled {
  const { symbol } = move;
  if (!terms.cash.greaterThan(0)) return { reason: phrase("import.sharesAndCash") };
  const merged = settleLaterHalf(scene, move, terms);
  if (merged) return merged;
  const { cash, currency } = terms;
  // Less than one share's worth, soon after an action, is for the fraction that it left.
  if (actionBefore(scene, symbol) && cash.toNumber() < scene.prices.close(symbol, scene.day, currency))
    return settleFraction(scene, move, cash, currency);
  return { ...asCapital(scene, symbol, cash, currency), warning: phrase("import.payoutAlone", { symbol }) };
}

/** Rows that change what is held of one symbol, or make of it another. Cash is dealt with only where it is the price. */
function settleShares(scene: Scene, rows: MoveRow[], first: Move, last: Move, terms: Terms): [Settled, paid: boolean] {
  const { holdings, account } = scene;
  const net = netOf(rows);
  const isHeld = (symbol: string): boolean => holdings.of(symbol) !== undefined;
  // Brokers name the old shares of a reverse split by their number.
  const isRenumbered = last.cause === "split" && isNumbered(first.symbol) && !isHeld(first.symbol);
  if (first.symbol !== last.symbol && !isRenumbered) {
    const given = netOf(rows.filter(({ move }) => move.symbol === first.symbol)).negated();
    return [settleMerger(scene, first, given, { ...terms, arrival: { move: last, received: net.plus(given) } }), true];
  }
  if (net.isZero()) return [{ reason: phrase("import.noChange"), harmless: true }, false];
  const leaving = rows.filter(({ move }) => move.quantity.startsWith("-")).length;
  const isAllGone = net.negated().equals(holdings.quantityAt(account, last.symbol));
  if (leaving === rows.length && (last.cause !== "split" || isAllGone))
    return [settleMerger(scene, last, net.negated(), terms), true];
  if (isSpunOff(scene, last, rows)) return [settleSpinOff(scene, last, rows), false];
  if (last.cause === "split" || leaving > 0) return [settleSplit(scene, last.symbol, rows), false];
  return [settleArrival(scene, last, net, terms), true];
}

/** What the rows of one event come to. `rest` is cash that came with it, which can be booked only once it is. */
export function settleEvent(scene: Scene, rows: MoveRow[]): { settled: Settled; rest?: () => Settled } {
  const moving = rows.filter(({ move }) => move.cause !== "payout");
  const [first = rows[0]?.move, last = first] = [moving[0]?.move, moving.at(-1)?.move];
  const terms = cashOf(rows);
  if (!first || !last || !terms) return { settled: { reason: phrase("import.sharesAndCash") } };
  const { cash, currency } = terms;
  switch (first.cause) {
    case "payout":
      return { settled: settlePayout(scene, first, terms) };
    case "fraction":
      return { settled: settleFraction(scene, first, cash, currency) };
    case "expiry":
      return {
        settled: settleExpiry(scene, first.symbol, sum(rows.map(({ move }) => dec(move.quantity).abs())), terms),
      };
    case "transfer":
      return { settled: settleTransfer(scene, last, netOf(moving)) };
  }
  const isCharged = cash.isNegative() && moving.some(({ move }) => move.quantity.startsWith("-"));
  const [settled, paid] = settleShares(scene, moving, first, last, isCharged ? { cash: dec(0), currency } : terms);
  if (cash.isZero() || (paid && !isCharged)) return { settled };
  const rest = (): Settled =>
    cash.isNegative()
      ? { facts: [{ type: "fee", symbol: last.symbol, amount: cash.negated().toString(), currency, rate: null }] }
      : settleFraction(scene, { ...last, quantity: "0", price: null }, cash, currency);
  return { settled: "reason" in settled && settled.harmless ? { facts: [] } : settled, rest };
}

/** A tracker's reinvestment gives either the shares bought and their price, or the shares held and what each paid. */
function settleReinvestment(scene: Scene, fact: Extract<StatedFact, { type: "reinvestment" }>): Settled {
  const { symbol, amount, withholding, currency, rate, note } = fact;
  const known = scene.prices.close(symbol, scene.day, currency) || Number(scene.holdings.of(symbol)?.lastPrice);
  if (Number(amount) / Number(fact.quantity) > known / 4) return { facts: [fact] };
  return {
    facts: [{ type: "income", kind: "dividend", symbol, amount, withholding, currency, rate, note }],
    warning: phrase("import.perShare", { symbol }),
  };
}

/** A row that states its own entries may still lack what only the books or the market can tell. */
export function settleRow(scene: Scene, { facts, trait, doubt }: StatementRow): Settled {
  const [fact, ...others] = facts;
  if (doubt) return { reason: doubt };
  if (
    fact?.type === "return-of-capital" &&
    (scene.holdings.of(fact.symbol)?.currency ?? fact.currency) !== fact.currency
  ) {
    const settled = asCapital(scene, fact.symbol, dec(fact.amount), fact.currency);
    return "reason" in settled ? settled : { facts: [...settled.facts, ...others] };
  }
  if (trait === "perShare" && fact?.type === "reinvestment") return settleReinvestment(scene, fact);
  if (trait === "byMarket" && (fact?.type === "spin-off" || fact?.type === "merger"))
    return { facts: [{ ...fact, costShare: shareByMarket(scene, fact) }, ...others] };
  const own = trait === "transfers" && fact && "quantity" in fact && ownTransfer(scene, fact.symbol, sharesMoved(fact));
  return own ? { ...own, facts: others } : { facts };
}
