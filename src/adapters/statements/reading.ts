import { type Currency, majorUnit } from "../../domain/money/currency.ts";
import type { Decimal } from "../../domain/money/decimal.ts";
import { dec } from "../../domain/money/decimal.ts";
import { isNumbered } from "../../domain/statement/securities.ts";
import type { Doubt } from "../../domain/statement/statement.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { type MarksOf, numberIn } from "./figures.ts";
import { type Fields, type Kind, type Layout, type NumberField, type RowRecord, SHARED_KINDS } from "./layout.ts";
import { quoted, Unbookable } from "./unbookable.ts";

/** A row with its values read. Money is in major units, and signs are as the file has them. */
export interface Reading extends Record<Exclude<NumberField, "otherFee">, Decimal | null> {
  layout: Layout;
  fields: Fields;
  kind: Kind | null;
  /** Null where the row has none, or has something that is no symbol. */
  symbol: string | null;
  currency: Currency;
  priceCurrency: Currency;
  feeCurrency: Currency;
  /** Neither the row nor its format names a currency. */
  isAssumed: boolean;
}

export interface Conventions {
  marks: MarksOf;
  currency: Currency;
  /** The account's own currency, where the file names it. */
  baseCurrency?: string;
}

const SUFFIXES: Record<Currency, string> = {
  GBP: ".L",
  AUD: ".AX",
  CAD: ".TO",
  CHF: ".SW",
  SEK: ".ST",
  NOK: ".OL",
  DKK: ".CO",
  JPY: ".T",
  HKD: ".HK",
  SGD: ".SI",
  NZD: ".NZ",
  PLN: ".WA",
};

/** The signs that stand for one currency only. */
const SIGNS: Record<string, Currency> = {
  "€": "EUR",
  "£": "GBP",
  US$: "USD",
  HK$: "HKD",
  NZ$: "NZD",
  A$: "AUD",
  C$: "CAD",
  "₹": "INR",
};

/** As Yahoo spells it: BRK.B, BRK/B and "BRK B" are BRK-B. `listedIn` is given where the file leaves out the exchange. */
export function symbolOf(cell: string, layout: Layout, listedIn: Currency | null = null): string | null {
  const given = cell.normalize("NFKC").toUpperCase();
  const symbol =
    layout.amounts !== "typed" ? given.replace(/^([A-Z]{1,5})[ ./]([A-C])$/, "$1-$2").replace(/\.$/, "") : given;
  if (!/^\^?[A-Z0-9][A-Z0-9.=&_-]{0,23}$/.test(symbol)) return null;
  const suffix =
    layout.bareSymbols && listedIn && !symbol.includes(".") && !isNumbered(symbol) ? SUFFIXES[listedIn] : undefined;
  return suffix ? `${suffix === ".HK" ? symbol.padStart(4, "0") : symbol}${suffix}` : symbol;
}

export function unitOf(cell: string): { currency: Currency; divisor: number } {
  const [, code] = /^([A-Za-z]{3})\.?$/.exec(cell.normalize("NFKC")) ?? [];
  if (code) return majorUnit(/^rmb$/i.test(code) ? "CNY" : code);
  throw new Unbookable(phrase("row.notACurrency", { cell: quoted(cell) }));
}

export function kindOf({ kinds }: Layout, fields: Fields): Kind | Doubt | undefined {
  const action = (fields.action ?? "").normalize("NFKC").replace(/\s+/g, " ").replace(/\.$/, "");
  return (action.startsWith("#") ? SHARED_KINDS : kinds).find(([pattern]) => pattern.test(action))?.[1];
}

export function readingOf(
  { layout, fields, doubt }: RowRecord,
  { marks, baseCurrency, currency: usual }: Conventions,
): Reading {
  const kind = doubt ?? kindOf(layout, fields) ?? null;
  if (kind && typeof kind === "object") throw new Unbookable(kind.reason, kind.harmless);
  const named = (cell = ""): string => (cell === "base" ? (baseCurrency ?? usual) : /^-*$/.test(cell) ? "" : cell);
  const stated =
    named(fields.currency) ||
    layout.currency ||
    SIGNS[/[€£₹]|(?:US|HK|NZ|A|C)\$/.exec(`${fields.amount} ${fields.price}`)?.[0] ?? ""];
  const unit = unitOf(stated ?? usual);
  const unitIn = (cell?: string): typeof unit => (named(cell) ? unitOf(named(cell)) : unit);
  const [priceUnit, feeUnit] = [unitIn(fields.priceCurrency), unitIn(fields.feeCurrency)];
  const read = (field: NumberField, divisor = 1, cell = fields[field]): Decimal | null => {
    const number = cell ? numberIn(cell, field, marks(field)) : null;
    return number && divisor > 1 ? number.dividedBy(divisor) : number;
  };
  const fees = `${fields.fee ?? ""}\n${fields.otherFee ?? ""}`
    .split("\n")
    .flatMap((cell) => read("fee", feeUnit.divisor, cell) ?? []);
  // Where every amount is in the account's currency, only the price's own currency tells the exchange.
  const isUntold = fields.instrument || (fields.currency === "base" && !named(fields.priceCurrency));
  const listedIn = isUntold ? null : fields.listedIn ? unitOf(fields.listedIn).currency : priceUnit.currency;
  return {
    layout,
    fields,
    kind,
    symbol: symbolOf(fields.symbol ?? "", layout, listedIn),
    currency: unit.currency,
    priceCurrency: priceUnit.currency,
    feeCurrency: feeUnit.currency,
    isAssumed: stated === undefined,
    quantity: read("quantity"),
    price: read("price", priceUnit.divisor),
    amount: read("amount", unit.divisor),
    afterTax: read("afterTax", unit.divisor),
    worth: read("worth", priceUnit.divisor),
    fee: fees.length > 0 ? fees.reduce((total, fee) => total.plus(fee)) : null,
    withholding: read("withholding", unitIn(fields.withholdingCurrency).divisor),
    toAmount: read("toAmount", unitIn(fields.toCurrency).divisor),
    rate: read("rate"),
    cost: read("cost", priceUnit.divisor),
    unitCost: read("unitCost", priceUnit.divisor),
  };
}

export const nonZero = (number: Decimal | null): Decimal | null => (number && !number.isZero() ? number : null);

const plainly = (cell = ""): string => (/^-?\d+e-\d\d?$/.test(cell) ? dec(cell).toString() : cell);

/** A row in its own words, for the owner to know it by. */
export function wordsOf(
  { cancels, action = "", quantity, symbol, name, note, amount }: Fields,
  withAmount = true,
): string {
  const figures = [quantity, withAmount ? amount : ""].map((cell) =>
    /^[^1-9]*$/.test(cell ?? "") ? "" : plainly(cell),
  );
  const parts = [cancels ?? action.replace(/^#.*/, ""), figures[0], symbol, name, note, figures[1]];
  return [...new Set(parts.filter(Boolean))].join(" ").replace(/\s+/g, " ").slice(0, 200);
}
