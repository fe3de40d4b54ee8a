import type { Merger } from "../ledger/entries.ts";
import type { Currency } from "../money/currency.ts";
import { type DecimalText, dec } from "../money/decimal.ts";
import { crossRate, type Scene } from "./scene.ts";
import type { Move, StatedFact } from "./statement.ts";

export type Succession = Extract<StatedFact, { type: "spin-off" | "merger" }>;

/** What one of the new shares is worth in `currency`: by the feed, or else by the statement. */
export function newSharePrice(scene: Scene, symbol: string, currency: Currency, stated?: Move): number {
  const rate = stated?.currency === currency ? 1 : stated && crossRate(scene, stated.currency, currency)?.toNumber();
  return scene.prices.close(symbol, scene.day, currency) || Number(stated?.price ?? Number.NaN) * (rate ?? Number.NaN);
}

/** The part of the old shares' cost that falls to the new ones by market value. Null where a price is not known. */
export function shareByMarket(scene: Scene, fact: Succession, stated?: Move): DecimalText | null {
  if (!fact.into) return "0";
  if (fact.type === "merger" && fact.amount === "0") return "1";
  const currency = scene.holdings.of(fact.symbol)?.currency ?? (fact.type === "merger" ? fact.currency : "");
  const price = newSharePrice(scene, fact.into, currency, stated);
  const [moved, kept] =
    fact.type === "merger"
      ? [price * Number(fact.received), Number(fact.amount)]
      : [price * Number(fact.to), scene.prices.close(fact.symbol, scene.day, currency) * Number(fact.from)];
  const share = moved / (moved + kept);
  return share >= 0 && share <= 1 ? dec(share).toDecimalPlaces(10).toString() : null;
}

/** How cost in `from` becomes cost in the new shares' currency. With no rate, a new holding keeps the old currency. */
export function conversion(scene: Scene, from: Currency, { symbol, currency }: Move): Pick<Merger, "converted"> {
  const to = scene.holdings.of(symbol)?.currency ?? currency;
  const rate = to === from ? null : crossRate(scene, from, to);
  return rate ? { converted: { currency: to, rate: rate.toString() } } : {};
}
