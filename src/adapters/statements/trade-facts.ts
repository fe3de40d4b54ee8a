import { placesOf, toCents } from "../../domain/money/currency.ts";
import { type Decimal, ZERO } from "../../domain/money/decimal.ts";
import type { Side } from "../../domain/orders/order.ts";
import { isDeskId, type StatedFact } from "../../domain/statement/statement.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { nonZero, type Reading } from "./reading.ts";
import type { Security } from "./security.ts";
import { required, Unbookable } from "./unbookable.ts";

/** What the row's fee takes from its cash. A broker that signs its fees may give one back. */
export const feePaid = ({ fee, layout }: Reading): Decimal =>
  (layout.amounts === "gross" ? fee?.negated() : fee?.abs()) ?? ZERO;

/** A fee that is no part of another entry. */
export const feeFacts = (paid: Decimal, currency: string): StatedFact[] =>
  paid.isZero()
    ? []
    : paid.isNegative()
      ? [{ type: "income", kind: "other", amount: paid.negated().toString(), withholding: "0", currency, rate: null }]
      : [{ type: "fee", amount: paid.toString(), currency, rate: null }];

const isNear = (amount: Decimal, worth: Decimal, currency: string): boolean =>
  amount
    .minus(worth)
    .abs()
    .lessThanOrEqualTo(worth.dividedBy(100).plus(`1e-${placesOf(currency)}`));

/** What changed hands before the fee. `extra` is what the fee adds to the cash that moved. */
function amountOf(reading: Reading, worth: Decimal | null, extra: Decimal): Decimal {
  const { layout, amount, currency, fields } = reading;
  const stated = amount?.abs();
  if (stated && isDeskId(fields.id ?? "") && (!worth || isNear(stated, worth, currency))) return stated;
  if (!stated || (stated.isZero() && layout.amounts === "typed"))
    return toCents(required(worth, "priceOrAmount"), currency);
  if (layout.amounts === "gross") return stated;
  const beforeFee = stated.minus(extra);
  // A sale for less than its fee takes cash away.
  if (layout.amounts === "net")
    return amount?.isNegative() && worth?.plus(extra).isNegative() ? amount.minus(extra) : beforeFee;
  if (!worth) return stated;
  // People enter the total with the fee or without it.
  const nearest = beforeFee.minus(worth).abs().lessThan(stated.minus(worth).abs()) ? beforeFee : stated;
  if (isNear(nearest, worth, currency)) return nearest;
  throw new Unbookable(phrase("row.amountDisagrees", { amount: stated.toString(), worth: worth.toString() }));
}

/** The cash was in one currency and the price in another, so the broker changed money on the way. */
function throughExchange(
  reading: Reading,
  side: Side,
  worth: Decimal,
  fee: Decimal,
): { amount: Decimal; fee: Decimal; rate: string; exchange: StatedFact } {
  const { currency, priceCurrency } = reading;
  const cash = required(nonZero(reading.amount), "amount").abs();
  const sign = side === "buy" ? 1 : -1;
  const rate = cash.minus(fee.times(sign)).dividedBy(worth);
  if (!rate.greaterThan(0)) throw new Unbookable(phrase("row.feesPastTotal"));
  const amount = nonZero(toCents(worth, priceCurrency)) ?? worth;
  const ownFee = toCents(fee.dividedBy(rate), priceCurrency);
  const changed = amount.plus(ownFee.times(sign));
  if (!changed.greaterThan(0)) throw new Unbookable(phrase("row.feesPastTotal"));
  const [ours, theirs] = [cash.toString(), changed.toString()];
  const exchange: StatedFact =
    side === "buy"
      ? { type: "exchange", amount: ours, currency, toAmount: theirs, toCurrency: priceCurrency }
      : { type: "exchange", amount: theirs, currency: priceCurrency, toAmount: ours, toCurrency: currency };
  return { amount, fee: ownFee, rate: cash.dividedBy(changed).toSignificantDigits(12).toString(), exchange };
}

/** The cash is always the statement's own. The price is kept where it agrees with that, and else follows from it. */
export function tradeFacts(
  reading: Reading,
  side: Side,
  { symbol, instrument }: Security,
  short = false,
): StatedFact[] {
  const { layout, currency, priceCurrency, feeCurrency } = reading;
  const units = required(nonZero(reading.quantity), "quantity");
  if (reading.price?.isNegative() || (side === "buy" && units.isNegative() && layout.amounts === "typed"))
    throw new Unbookable(phrase("row.negative"));
  const quantity = units.abs().toString();
  const size = instrument ? units.abs().times(instrument.multiplier) : quantity;
  const worth = reading.price?.times(size) ?? null;
  // A tax that someone entered beside a trade, such as stamp duty, is one more fee.
  const paid = feePaid(reading).plus((layout.amounts === "typed" && reading.withholding?.abs()) || 0);
  const apart = feeCurrency !== currency || paid.isNegative();
  let fee = apart ? ZERO : paid;
  function trade(amount: Decimal, unit: string, rate: string | null): StatedFact {
    const agrees = worth && unit === priceCurrency && isNear(amount, worth, unit);
    const price = (agrees && reading.price) || amount.dividedBy(size).toSignificantDigits(10);
    const fact: StatedFact = {
      type: "trade",
      side,
      symbol,
      quantity,
      price: price.toString(),
      amount: amount.toString(),
      fee: fee.toString(),
      currency: unit,
      rate,
    };
    if (instrument) fact.instrument = instrument;
    if (short) fact.short = true;
    return fact;
  }
  const foreign = priceCurrency === currency ? null : nonZero(reading.worth?.abs() ?? worth);
  if (foreign) {
    const { amount, rate, exchange, ...own } = throughExchange(reading, side, foreign, fee);
    fee = own.fee;
    const booked = trade(amount, priceCurrency, rate);
    return [
      ...(side === "buy" ? [exchange, booked] : [booked, exchange]),
      ...(apart ? feeFacts(paid, feeCurrency) : []),
    ];
  }
  const sign = side === "buy" ? 1 : -1;
  if (layout.impliedFee && worth && reading.amount) {
    const implied = reading.amount.abs().minus(toCents(worth, currency)).times(sign);
    if (implied.greaterThan(0)) fee = implied;
  }
  const amount = amountOf(reading, worth, fee.times(sign));
  if (amount.isNegative()) throw new Unbookable(phrase("row.feesPastTotal"));
  return [trade(amount, currency, null), ...(apart ? feeFacts(paid, feeCurrency) : [])];
}
