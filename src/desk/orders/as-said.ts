import * as z from "zod";
import { badInput, refused } from "../../domain/errors.ts";
import { currencyField, percent, positiveDecimal } from "../../domain/fields.ts";
import type { Decimal, DecimalText } from "../../domain/money/decimal.ts";
import { ceilTo, dec, floorTo, tickOf } from "../../domain/money/decimal.ts";
import type { Maybe } from "../../domain/money/unknown.ts";
import type { Instrument } from "../../domain/orders/draft-ticket.ts";
import type { Side } from "../../domain/orders/order.ts";
import type { Account } from "../../domain/rulebook/account.ts";
import { sellable } from "../../domain/rulebook/account.ts";
import type { Trail } from "../../domain/strategy/stops.ts";
import { readStop } from "../../domain/strategy/stops.ts";
import { hint } from "../../domain/words/hint.ts";
import { distinct, phrase } from "../../domain/words/phrase.ts";

export const orderPrice = positiveDecimal.refine(
  (price) => dec(price).modulo(tickOf(price)).isZero(),
  hint(phrase("order.tickHint")),
);

const shareBelow = percent.refine((share) => share !== "0" && share !== "1").transform((below) => ({ below }));

/** A price, or a share below one. */
export const stopField = z.union([orderPrice, shareBelow], hint(phrase("order.stopHint")));

/** A share rounds up to the tick, so that the stop is never deeper than was said. */
export function stopLevel(stop: z.output<typeof stopField>, symbol: string, from: Maybe | undefined): DecimalText {
  if (typeof stop === "string") return stop;
  if (!from) throw refused("NO_PRICE", phrase("plan.unpriced", { symbol }));
  const level = dec(1).minus(stop.below).times(from);
  return ceilTo(level, tickOf(level)).toString();
}

const amountIn = z.object({ amount: positiveDecimal, currency: currencyField });
const MONEY = /^\s*(?:\$(?<dollars>.+)|(?<amount>.*\d) *(?<unit>[a-z]{3}))\s*$/i;
const money = z
  .string()
  .regex(MONEY, { abort: true })
  .transform((text) => MONEY.exec(text)?.groups ?? {})
  .transform(
    ({ dollars, amount = "", unit = "USD" }): z.input<typeof amountIn> => ({
      amount: dollars ?? amount,
      currency: unit,
    }),
  )
  .pipe(amountIn);

/** Shares, a part of the holding, or an amount of money. */
export const sizeField = z.union(
  [
    positiveDecimal,
    z
      .string()
      .regex(/^all$/i)
      .transform(() => ({ part: "1" })),
    percent.transform((part) => ({ part })),
    money,
  ],
  hint(phrase("order.amountHint")),
);

/** With no currency it is in the base. */
export const amountField = z.union(
  [positiveDecimal.transform((amount) => ({ amount, currency: null })), money],
  hint(phrase("order.amountHint")),
);

type Size = z.output<typeof sizeField> | z.output<typeof amountField>;

function inOwnCurrency(
  { amount, currency: given }: z.output<typeof amountField>,
  account: Account,
  { symbol, currency, pricing }: Instrument,
): Decimal {
  if (!pricing) throw refused("NO_PRICE", phrase("plan.unpriced", { symbol }));
  const unit = given ?? account.currency;
  if (unit === currency) return dec(amount);
  if (unit === account.currency) return dec(amount).dividedBy(pricing.rate);
  throw badInput("BAD_INPUT", phrase("order.amountCurrency", { currencies: distinct([account.currency, currency]) }));
}

/** The shares that a size comes to, at `price` and in whole steps. An amount is never overspent. */
export function quantityOf(
  size: Size,
  side: Side,
  account: Account,
  instrument: Instrument,
  price: Maybe | undefined,
  step: DecimalText,
): DecimalText {
  if (typeof size === "string") return size;
  const { symbol } = instrument;
  const held = sellable(account, symbol);
  if ("part" in size && side === "buy") throw badInput("BAD_INPUT", phrase("order.shareOfSale"));
  if (side === "sell" && held.isZero()) throw refused("OVERSELL", phrase("order.nothingToSell", { symbol }));
  if ("part" in size && size.part === "1") return held.toString();

  const quantity =
    "part" in size
      ? floorTo(held.times(size.part), step)
      : floorTo(inOwnCurrency(size, account, instrument).dividedBy(price ?? Number.POSITIVE_INFINITY), step);
  if (quantity.isZero()) throw badInput("BAD_INPUT", phrase("order.underOneStep", { step, symbol }));
  return quantity.toString();
}

export const trailField = z.string().trim().min(1).max(500);

/** A typed trail, and the stop that goes with it: the one given, or the trail's own share under the price. */
export function stopAndTrail({ stop, trail: text }: { stop?: z.output<typeof stopField>; trail?: string }): {
  stop?: z.output<typeof stopField>;
  trail?: Trail;
} {
  if (!text) return { stop };
  const written = readStop("trail", text, {});
  if (!stop && "level" in written) throw badInput("BAD_INPUT", phrase("trail.needsStop"));
  return { stop: stop ?? ("below" in written ? written : undefined), trail: { text, params: {} } };
}
