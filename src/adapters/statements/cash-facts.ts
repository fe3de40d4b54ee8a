import { toCents } from "../../domain/money/currency.ts";
import { type Decimal, dec, ZERO } from "../../domain/money/decimal.ts";
import type { StatedFact } from "../../domain/statement/statement.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { nonZero, type Reading, unitOf } from "./reading.ts";
import { feeFacts, feePaid } from "./trade-facts.ts";
import { required, Unbookable } from "./unbookable.ts";

/** A tracker may give a cash row's amount as a quantity and a price. */
function statedAmount({ amount, quantity, price, layout, currency }: Reading): Decimal | null {
  if (nonZero(amount) || layout.amounts !== "typed" || !price) return amount;
  return toCents(price.times(quantity ?? 1), currency);
}

/** A fee that the row's amount does not include. */
export const separateFee = (reading: Reading): StatedFact[] =>
  reading.layout.amounts === "net" ? [] : feeFacts(feePaid(reading), reading.feeCurrency);

type IncomeKind = "dividend" | "interest" | "other";

export function income(reading: Reading, kind: IncomeKind, amount: Decimal, withheld = ZERO): StatedFact[] {
  if (amount.isZero() && withheld.isZero()) return [];
  const { symbol, currency } = reading;
  const fact: StatedFact = {
    type: "income",
    kind,
    amount: amount.toString(),
    withholding: withheld.toString(),
    currency,
    rate: null,
  };
  if (symbol) fact.symbol = symbol;
  return [fact];
}

/** What a payment came to in the currency of the shares, where that is not the cash's. */
const foreignWorth = ({ worth, price, quantity, currency, priceCurrency }: Reading): Decimal | null =>
  currency === priceCurrency ? null : nonZero(worth ?? price?.times(quantity ?? 0) ?? null);

/**
 * Tax in the currency of the shares is converted at the rate that the payment itself was. Where the row gives no such
 * rate, the tax is booked apart, in its own currency, with the income that it was taken from.
 */
function withheldFrom(reading: Reading, kind: IncomeKind, net: Decimal): { withheld: Decimal; apart: StatedFact[] } {
  const { withholding, fields, currency, priceCurrency } = reading;
  const unit = fields.withholdingCurrency ? unitOf(fields.withholdingCurrency).currency : currency;
  if (!withholding || unit === currency) return { withheld: withholding ?? ZERO, apart: [] };
  const worth = unit === priceCurrency ? foreignWorth(reading) : null;
  const withheld = worth && nonZero(toCents(withholding.times(net).dividedBy(worth), currency));
  if (withheld) return { withheld, apart: [] };
  const tax = net.isNegative() ? withholding.abs().negated() : withholding.abs();
  return { withheld: ZERO, apart: income({ ...reading, currency: unit }, kind, tax, tax) };
}

/** The owner's own tax, which some brokers keep back from a sale or a payment. It is no part of the cost or the gain. */
export function taxKeptBack(reading: Reading): StatedFact[] {
  const { amount, afterTax, kind, layout } = reading;
  if (!amount || !afterTax || afterTax.isZero() || layout.amounts !== "net") return [];
  const less = amount.abs().minus(afterTax.abs());
  return income(reading, "other", ZERO, kind === "buy" || amount.isNegative() ? less.negated() : less);
}

export function incomeFacts(reading: Reading, kind: IncomeKind): StatedFact[] {
  const { afterTax, withholding } = reading;
  const beforeTax = afterTax?.plus(withholding?.abs() ?? 0).plus(feePaid(reading));
  const amount = required(statedAmount(reading) ?? beforeTax, "amount");
  const { withheld: stated, apart } = withheldFrom(reading, kind, amount);
  // Tax beside a payment is taken from it, whichever way it is signed. Only alone can it be a refund.
  const withheld = amount.greaterThan(0) ? stated.abs() : stated;
  const gross = reading.layout.amounts === "net" ? amount.plus(withheld) : amount;
  return [...income(reading, kind, gross, withheld), ...apart, ...separateFee(reading), ...taxKeptBack(reading)];
}

/** It lowers the shares' cost, so it is booked in their currency, with the exchange that the broker made of it. */
export function capitalFacts(reading: Reading, symbol: string): StatedFact[] {
  const { currency, priceCurrency } = reading;
  const [paid, ...others] = incomeFacts(reading, "dividend");
  if (paid?.type !== "income") return [];
  const tax = income(reading, "dividend", ZERO, dec(paid.withholding));
  const worth = foreignWorth(reading);
  const net = dec(paid.amount).minus(paid.withholding);
  const own = worth && net.greaterThan(0) && nonZero(toCents(worth.times(paid.amount).dividedBy(net), priceCurrency));
  const capital = { type: "return-of-capital", symbol, rate: null } as const;
  if (!own) return [{ ...capital, amount: paid.amount, currency }, ...tax, ...others];
  const given = { amount: own.toString(), currency: priceCurrency };
  const exchange: StatedFact = { type: "exchange", ...given, toAmount: paid.amount, toCurrency: currency };
  return [{ ...capital, ...given }, exchange, ...tax, ...others];
}

/** A dividend that bought shares, in one row. A broker's amount is what was left after tax. */
export function reinvestmentFacts(reading: Reading, symbol: string): StatedFact[] {
  const { layout, currency } = reading;
  const quantity = required(nonZero(reading.quantity), "quantity");
  const [paid, tax] = [required(nonZero(statedAmount(reading)), "amount").abs(), reading.withholding?.abs() ?? ZERO];
  const amount = layout.amounts === "typed" ? paid : paid.plus(tax);
  if (quantity.isNegative() || tax.greaterThan(amount)) throw new Unbookable(phrase("row.negative"));
  const figures = { quantity: quantity.toString(), amount: amount.toString(), withholding: tax.toString() };
  return [{ type: "reinvestment", symbol, ...figures, currency, rate: null }, ...separateFee(reading)];
}

/** What a fee or a tax took. A broker signs it, and shows a refund as money coming in. */
const taken = (reading: Reading, amount: Decimal): Decimal =>
  reading.layout.amounts === "typed" ? amount.abs() : amount.negated();

export function withholdingFacts(reading: Reading): StatedFact[] {
  const amount = required(nonZero(statedAmount(reading)) ?? nonZero(reading.withholding) ?? reading.fee, "amount");
  return income(reading, reading.symbol ? "dividend" : "interest", ZERO, taken(reading, amount));
}

export function chargeFacts(reading: Reading): StatedFact[] {
  const amount = required(nonZero(statedAmount(reading)) ?? reading.fee, "amount");
  const { symbol, currency } = reading;
  return feeFacts(taken(reading, amount), currency).map((fact) => (symbol ? { ...fact, symbol } : fact));
}

export function movementFacts(reading: Reading): StatedFact[] {
  const { kind, layout, currency } = reading;
  const amount = required(statedAmount(reading), "amount");
  if (kind === "deposit" && amount.isNegative() && layout.amounts === "typed")
    throw new Unbookable(phrase("row.negativeDeposit"));
  const isTakenBack = Boolean(reading.fields.cancels) && kind !== "transfer";
  const leaves = isTakenBack ? kind === "deposit" : kind === "withdrawal" || amount.isNegative();
  const type = leaves ? "withdrawal" : "deposit";
  return amount.isZero()
    ? []
    : [{ type, amount: amount.abs().toString(), currency, rate: null }, ...separateFee(reading)];
}

export function exchangeFacts(reading: Reading): StatedFact[] {
  const { currency, fields, feeCurrency } = reading;
  const amount = required(nonZero(reading.amount), "amount").abs().toString();
  const toAmount = required(nonZero(reading.toAmount), "toAmount").abs().toString();
  const toCurrency = unitOf(required(fields.toCurrency || null, "toCurrency")).currency;
  if (toCurrency === currency) throw new Unbookable(phrase("row.sameCurrency", { currency }));
  return [{ type: "exchange", amount, currency, toAmount, toCurrency }, ...feeFacts(feePaid(reading), feeCurrency)];
}
