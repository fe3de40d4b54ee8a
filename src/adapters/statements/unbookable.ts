import type { Doubt } from "../../domain/statement/statement.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";

/** Why a row is not booked as it stands. It is thrown where a value is found wanting, and listed with the row's line. */
export class Unbookable implements Doubt {
  readonly reason: Text;
  readonly harmless: boolean;

  constructor(reason: Text, harmless = false) {
    this.reason = reason;
    this.harmless = harmless;
  }
}

export const quoted = (cell = ""): string => JSON.stringify(cell.slice(0, 40));

export type Needed =
  "symbol" | "quantity" | "price" | "amount" | "cost" | "priceOrAmount" | "toAmount" | "toCurrency" | "into";

export function required<Value>(value: Value | null | undefined, name: Needed): Value {
  if (value === null || value === undefined)
    throw new Unbookable(phrase("row.lacks", { what: phrase(`row.field.${name}`) }));
  return value;
}
