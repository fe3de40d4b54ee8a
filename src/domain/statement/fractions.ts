import { dayOfEntry } from "../ledger/entries.ts";
import { splitQuantity } from "../ledger/lots.ts";
import { ratioNear } from "../market/splits.ts";
import type { Currency } from "../money/currency.ts";
import { type Decimal, dec, ZERO } from "../money/decimal.ts";
import { phrase } from "../words/phrase.ts";
import { type Amendment, type Earlier, inHeldCurrency, lastAction, type Scene, type Settled } from "./scene.ts";
import { ratioOf } from "./splits.ts";
import type { Dated, Move, StatedFact } from "./statement.ts";

/** Cash in lieu may come weeks after its action, and at a price this far from the action's close. */
const [PAID_WITHIN_DAYS, PRICE_DRIFT] = [45, 0.2];

type Action = Extract<Dated, { type: "split" | "spin-off" | "merger" | "stock-dividend" }>;

const isAction = (entry: Dated): entry is Action =>
  entry.type === "split" || entry.type === "spin-off" || entry.type === "merger" || entry.type === "stock-dividend";

const yieldOf = (action: Action): string => ("into" in action && action.into) || action.symbol;

/** The action that may have left a fraction of `symbol`. */
export const actionBefore = (scene: Scene, symbol: string): Earlier | undefined =>
  lastAction(
    scene,
    PAID_WITHIN_DAYS,
    (entry) => isAction(entry) && dayOfEntry(entry) <= scene.day && [entry.symbol, yieldOf(entry)].includes(symbol),
  );

/** The shares that the statement's account brought to an action, and those that it got. */
function sidesOf(action: Action, held: Decimal): [before: Decimal, after: Decimal] {
  if (action.type === "merger") return [dec(action.quantity), dec(action.received)];
  if (action.type === "stock-dividend") return [held, dec(action.quantity)];
  return [held, dec(splitQuantity(held, action.to, action.from))];
}

/** The fraction that the feed's ratio leaves, or else the simplest ratio that the cash allows, or else the estimate. */
function fractionLeft(scene: Scene, action: Action, held: Decimal, estimate: number): Decimal | null {
  const [before, after] = sidesOf(action, held);
  const listed = action.type === "split" ? scene.prices.splitNear(action.symbol, dayOfEntry(action)) : undefined;
  const whole = after.toNumber() + estimate;
  const simplest = estimate > 0 ? ratioNear(whole / before.toNumber(), (estimate * PRICE_DRIFT) / whole, 20) : null;
  const fractions = [listed, simplest].flatMap((ratio) =>
    ratio ? dec(splitQuantity(before, ratio.to, ratio.from)).minus(after) : [],
  );
  if (estimate > 0) fractions.push(dec(estimate).toDecimalPlaces(6));
  return fractions.find((fraction) => fraction.greaterThan(0) && fraction.lessThan(1)) ?? null;
}

/** The action as it would stand had the broker shown the fraction before it sold it. */
function withFraction(scene: Scene, of: Earlier, action: Action, held: Decimal, fraction: Decimal): Amendment {
  const [before, after] = sidesOf(action, held);
  const whole = after.plus(fraction);
  const symbol = yieldOf(action);
  if (action.type === "merger")
    return { of, fact: { ...action, received: whole.toString() }, shares: [[symbol, fraction]] };
  if (action.type === "stock-dividend")
    return { of, fact: { ...action, quantity: whole.toString() }, shares: [[symbol, fraction]] };
  const listed = [
    scene.prices.splitNear(symbol, dayOfEntry(action)),
    ratioNear(whole.dividedBy(before).toNumber(), 1e-9, 1000),
  ];
  const ratio =
    listed.find((each) => each && whole.equals(splitQuantity(before, each.to, each.from))) ?? ratioOf(whole, before);
  const fact: StatedFact = { ...action, to: ratio.to, from: ratio.from };
  // The fraction is worth as much a share as the rest, so it takes its part of the parent's cost.
  if (fact.type === "spin-off" && fact.costShare !== null && after.greaterThan(0)) {
    const moved = whole.dividedBy(after).times(fact.costShare);
    fact.costShare = moved.dividedBy(moved.plus(1).minus(fact.costShare)).toDecimalPlaces(10).toString();
  }
  return { of, fact, shares: [[symbol, fraction]] };
}

/** Cash that cannot be set against shares lowers their cost, so that the whole gain stays right. */
export function asCapital(scene: Scene, symbol: string, cash: Decimal, currency: Currency): Settled {
  const held = scene.holdings.of(symbol)?.currency ?? currency;
  const paid = inHeldCurrency(scene, held, cash, currency);
  if ("reason" in paid) return paid;
  return {
    facts: [{ type: "return-of-capital", symbol, amount: paid.amount, currency: held, rate: null }, ...paid.exchange],
  };
}

/** Cash in lieu sells a fraction. Most statements show only the whole shares, so the cash and the price tell it. */
export function settleFraction(scene: Scene, move: Move, cash: Decimal, paidIn: Currency): Settled {
  const { holdings, account, prices, day } = scene;
  const of = actionBefore(scene, move.symbol);
  const action = of && isAction(of.entry) ? of.entry : undefined;
  const symbol = action ? yieldOf(action) : move.symbol;
  const currency = holdings.of(symbol)?.currency;
  if (!currency && !action) return { reason: phrase("import.fractionOfNothing", { symbol }) };
  const paid = inHeldCurrency(scene, currency ?? paidIn, cash, paidIn);
  if ("reason" in paid) return paid;
  const stated = dec(move.quantity).abs();
  const price = Number(move.price) || prices.close(symbol, action ? dayOfEntry(action) : day, paidIn);
  const estimate = stated.toNumber() || cash.toNumber() / price;
  const spare = holdings.quantityAt(account, symbol).modulo(1);
  const isSpare =
    spare.greaterThan(0) &&
    (Number.isNaN(estimate)
      ? action && of?.held && sidesOf(action, of.held)[1].modulo(1).equals(spare)
      : Math.abs(estimate / spare.toNumber() - 1) <= PRICE_DRIFT);
  const left = !isSpare && action && of?.held?.greaterThan(0) && fractionLeft(scene, action, of.held, estimate);
  const fraction = isSpare ? spare : left || ZERO;
  if (!currency || fraction.isZero() || !cash.greaterThan(0))
    return { ...asCapital(scene, symbol, cash, paidIn), warning: phrase("import.fractionUnknown", { symbol }) };
  return {
    facts: [
      { type: "cash-in-lieu", symbol, quantity: fraction.toString(), amount: paid.amount, currency, rate: null },
      ...paid.exchange,
    ],
    amends: left && action && of?.held ? withFraction(scene, of, action, of.held, left) : undefined,
  };
}
