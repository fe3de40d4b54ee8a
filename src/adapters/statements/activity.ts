import { type Currency, majorUnit } from "../../domain/money/currency.ts";
import type { Decimal } from "../../domain/money/decimal.ts";
import { type MarksOf, numberIn } from "./figures.ts";
import { type Fields, type Kind, type Layout, type NumberField, SHARED_KINDS } from "./layout.ts";
import type { RowRecord } from "./row-reader.ts";
import { quoted, Unbookable } from "./unbookable.ts";

/** A row with its values read. Money is in major units, and signs are as the file has them. */
export interface Activity extends Record<Exclude<NumberField, "otherFee">, Decimal | null> {
  layout: Layout;
  fields: Fields;
  kind: Exclude<Kind, object> | null;
  /** Null where the row has none, or has something that is no symbol. */
  symbol: string | null;
  currency: Currency;
  priceCurrency: Currency;
  feeCurrency: Currency;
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

const isIsin = (symbol: string): boolean => /^[A-Z]{2}[0-9A-Z]{9}\d$/.test(symbol);

/** As Yahoo spells it: BRK.B, BRK/B and "BRK B" are BRK-B. `listedIn` is given where the file leaves out the exchange. */
function symbolOf(cell: string, layout: Layout, listedIn: Currency | null): string | null {
  const given = cell.normalize("NFKC").toUpperCase();
  const symbol = layout.broker ? given.replace(/^([A-Z]{1,5})[ ./]([A-C])$/, "$1-$2").replace(/\.$/, "") : given;
  if (!/^\^?[A-Z0-9][A-Z0-9.=&_-]{0,23}$/.test(symbol)) return null;
  const suffix =
    layout.bareSymbols && listedIn && !symbol.includes(".") && !isIsin(symbol) ? SUFFIXES[listedIn] : undefined;
  return suffix ? `${suffix === ".HK" ? symbol.padStart(4, "0") : symbol}${suffix}` : symbol;
}

export function unitOf(cell: string): { currency: Currency; divisor: number } {
  const [, code] = /^([A-Za-z]{3})\.?$/.exec(cell.normalize("NFKC")) ?? [];
  if (code) return majorUnit(code);
  throw new Unbookable(`${quoted(cell)} is not a three-letter currency. Its cells may be under the wrong headings.`);
}

function kindOf({ kinds }: Layout, action: string): Activity["kind"] {
  const [, kind = null] =
    (action.startsWith("#") ? SHARED_KINDS : kinds).find(([pattern]) => pattern.test(action)) ?? [];
  if (kind && typeof kind === "object") throw new Unbookable(kind.skip);
  return kind;
}

export function activityOf(
  { layout, fields }: RowRecord,
  { marks, baseCurrency, currency: usual }: Conventions,
): Activity {
  const kind = kindOf(layout, (fields.action ?? "").normalize("NFKC").replace(/\s+/g, " ").replace(/\.$/, ""));
  const named = (cell = ""): string => (cell === "base" ? (baseCurrency ?? usual) : /^-*$/.test(cell) ? "" : cell);
  const unit = unitOf(named(fields.currency) || layout.currency || usual);
  const unitIn = (cell?: string): typeof unit => (named(cell) ? unitOf(named(cell)) : unit);
  const [priceUnit, feeUnit] = [unitIn(fields.priceCurrency), unitIn(fields.feeCurrency)];
  const read = (field: NumberField, divisor = 1, cell = fields[field]): Decimal | null => {
    const number = numberIn(cell, field, marks(field));
    return number && divisor > 1 ? number.dividedBy(divisor) : number;
  };
  const fees = `${fields.fee ?? ""}\n${fields.otherFee ?? ""}`
    .split("\n")
    .flatMap((cell) => read("fee", feeUnit.divisor, cell) ?? []);
  // Where every amount is in the account's currency, only the price's own currency tells the exchange.
  const listedIn = fields.currency === "base" && !named(fields.priceCurrency) ? null : priceUnit.currency;
  return {
    layout,
    fields,
    kind,
    symbol: symbolOf(fields.symbol ?? "", layout, listedIn),
    currency: unit.currency,
    priceCurrency: priceUnit.currency,
    feeCurrency: feeUnit.currency,
    quantity: read("quantity"),
    price: read("price", priceUnit.divisor),
    amount: read("amount", unit.divisor),
    afterTax: read("afterTax", unit.divisor),
    fee: fees.length > 0 ? fees.reduce((total, fee) => total.plus(fee)) : null,
    withholding: read("withholding", unitIn(fields.withholdingCurrency).divisor),
    toAmount: read("toAmount", unitIn(fields.toCurrency).divisor),
    rate: read("rate"),
  };
}

export const nonZero = (number: Decimal | null): Decimal | null => (number && !number.isZero() ? number : null);
