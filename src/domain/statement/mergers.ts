import { dayOfEntry, type Instrument } from "../ledger/entries.ts";
import type { Currency } from "../money/currency.ts";
import { type Decimal, type DecimalText, dec } from "../money/decimal.ts";
import { shellWord } from "../text.ts";
import { phrase } from "../words/phrase.ts";
import { EVENT_DAYS, inHeldCurrency, lacking, lastAction, type Scene, type Settled } from "./scene.ts";
import type { Move, StatedFact } from "./statement.ts";
import { conversion, shareByMarket } from "./successors.ts";

type StatedMerger = Extract<StatedFact, { type: "merger" }>;

/** What an event pays: cash, new shares, or both. */
export interface Terms {
  cash: Decimal;
  currency: Currency;
  arrival?: { move: Move; received: Decimal };
}

/** A trade at whatever price its cash comes to. */
export const tradeFor = (
  side: "buy" | "sell",
  { symbol, instrument }: { symbol: string; instrument?: Instrument },
  quantity: Decimal,
  amount: DecimalText,
  currency: Currency,
): StatedFact => ({
  type: "trade",
  side,
  symbol,
  quantity: quantity.toString(),
  price: dec(amount)
    .dividedBy(quantity.times(instrument?.multiplier ?? 1))
    .toSignificantDigits(10)
    .toString(),
  amount,
  fee: "0",
  currency,
  rate: null,
  ...(instrument && { instrument }),
});

/** The merger with what it pays added, and the exchange that its cash may need. */
function withTerms(scene: Scene, merger: StatedMerger, { cash, currency, arrival }: Terms): Settled {
  const paid = inHeldCurrency(scene, merger.currency, cash, currency);
  if ("reason" in paid) return paid;
  const fact: StatedMerger = { ...merger, amount: dec(merger.amount).plus(paid.amount).toString() };
  if (arrival) {
    const { move, received } = arrival;
    Object.assign(fact, { into: move.symbol, received: received.toString() }, conversion(scene, fact.currency, move));
    if (!move.instrument && scene.holdings.of(fact.symbol)?.instrument) fact.listed = true;
  }
  fact.costShare = shareByMarket(scene, fact, arrival?.move);
  return { facts: [fact, ...paid.exchange] };
}

/** Shares are given up. A bond that is redeemed is sold, and so the books can take it before its opening balance. */
export function settleMerger(scene: Scene, old: Move, given: Decimal, terms: Terms): Settled {
  const { symbol } = old;
  const { cash, arrival } = terms;
  const holding = scene.holdings.of(symbol);
  const instrument = holding?.instrument ?? old.instrument;
  const currency = holding?.currency ?? old.currency;
  const isRedeemed = instrument && instrument.kind !== "other" && !arrival && cash.greaterThan(0);
  if (isRedeemed && currency === terms.currency)
    return { facts: [tradeFor("sell", { symbol, instrument }, given, cash.toString(), currency)] };
  const held = scene.holdings.quantity(symbol);
  if (given.greaterThan(held)) return lacking(scene, symbol, given.minus(held));
  const isRename = old.called === "rename" && cash.isZero() && arrival?.received.equals(given) && given.equals(held);
  const listed = (holding?.instrument && !arrival?.move.instrument) || undefined;
  if (arrival && isRename) return { facts: [{ type: "rename", symbol, into: arrival.move.symbol, listed }] };
  const quantity = given.toString();
  const settled = withTerms(
    scene,
    { type: "merger", symbol, quantity, received: "0", amount: "0", costShare: "0", currency, rate: null },
    terms,
  );
  return cash.isZero() && !arrival
    ? { ...settled, warning: phrase("import.worthless", { quantity, symbol }) }
    : settled;
}

/** The cash or the new shares of a merger whose old shares left in another row, some days before. */
export function settleLaterHalf(scene: Scene, move: Move, terms: Terms): Settled | undefined {
  const { arrival } = terms;
  const of = lastAction(scene, EVENT_DAYS, (entry) => {
    if (entry.type !== "merger") return false;
    if (!arrival) return entry.amount === "0" && [entry.symbol, entry.into].includes(move.symbol);
    return !entry.into && (move.parent ? move.parent === entry.symbol : entry.amount === "0");
  });
  if (of?.entry.type !== "merger" || !of.held) return undefined;
  const settled = withTerms({ ...scene, day: dayOfEntry(of.entry) }, of.entry, terms);
  if ("reason" in settled) return settled;
  const [fact = of.entry, ...facts] = settled.facts;
  return { facts, amends: { of, fact, shares: arrival ? [[move.symbol, arrival.received]] : [] } };
}

/** New shares with no old ones: bought, if cash went for them. */
export function settleArrival(scene: Scene, move: Move, received: Decimal, { cash, currency }: Terms): Settled {
  if (cash.isNegative()) return { facts: [tradeFor("buy", move, received, cash.negated().toString(), currency)] };
  const { symbol } = move;
  const about = { quantity: received.toString(), symbol, word: shellWord(symbol), day: scene.day };
  return (
    settleLaterHalf(scene, move, { cash, currency, arrival: { move, received } }) ?? {
      reason: phrase("import.noOldShares", about),
    }
  );
}
