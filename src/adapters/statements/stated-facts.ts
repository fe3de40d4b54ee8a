import { type Decimal, dec, ZERO } from "../../domain/money/decimal.ts";
import { type StatedFact, unexplained } from "../../domain/statement/statement.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { separateFee } from "./cash-facts.ts";
import { numberIn } from "./figures.ts";
import { nonZero, type Reading, symbolOf, unitOf } from "./reading.ts";
import { securityOf } from "./security.ts";
import { quoted, required, Unbookable } from "./unbookable.ts";

export function ratioIn(cell = ""): { to: string; from: string } {
  const [, more = "0", fewer = "1"] =
    /^(\d{1,15}(?:[.,]\d+)?)(?:\s*(?::|-?for-?|\/)\s*(\d{1,15}(?:[.,]\d+)?))?$/i.exec(
      cell.replace(/,(?=\d{3}\b)/g, "?"),
    ) ?? [];
  const [to = "0", from = "0"] = [more, fewer].map((part) => dec(part.replace(",", ".")).toString());
  if (to === "0" || from === "0") throw new Unbookable(phrase("row.notARatio", { cell: quoted(cell) }));
  return { to, from };
}

function positive(number: Decimal | null, name: "quantity" | "amount"): string {
  const value = required(nonZero(number), name);
  if (value.isNegative()) throw new Unbookable(phrase("row.negative"));
  return value.toString();
}

export function openingFacts(reading: Reading, short = false): StatedFact[] {
  const { quantity, amount, priceCurrency: currency } = reading;
  const security = securityOf(reading);
  const units = positive(quantity, "quantity");
  const size = dec(units).times(security.instrument?.multiplier ?? 1);
  const cost = required(reading.price ?? amount?.dividedBy(size).toDecimalPlaces(12), "cost");
  if (cost.isNegative()) throw new Unbookable(phrase("row.negative"));
  return [
    {
      type: "opening",
      ...security,
      quantity: units,
      price: cost.toString(),
      currency,
      rate: null,
      ...(short && { short }),
    },
    ...separateFee(reading),
  ];
}

/** These columns are seldom used, and so have too few numbers to show a decimal mark. Either is taken. */
const figureIn = (cell: string | undefined): Decimal | null =>
  numberIn(cell, "quantity", cell?.includes(".") ? ["."] : [".", ","]);

/** "20%" or 0.2. Null stands for an export's "unknown", and for none. */
function costShareIn(cell = ""): string | null {
  if (/^(unknown)?$/i.test(cell)) return null;
  const share = figureIn(cell.replace(/\s*%$/, ""))?.dividedBy(cell.endsWith("%") ? 100 : 1);
  if (share?.clamp(0, 1).equals(share)) return share.toString();
  throw new Unbookable(phrase("row.notAShare", { cell: quoted(cell) }));
}

function successorOf({ fields, layout }: Reading, symbol: string): string {
  const into = required(symbolOf(fields.into ?? "", layout), "into");
  if (into === symbol) throw new Unbookable(phrase("row.intoItself", { symbol }));
  return into;
}

/** The plain CSV's rows for entries that no broker states whole. */
export function entryFacts(reading: Reading): StatedFact[] {
  const { fields, quantity, amount, currency } = reading;
  const type = (fields.action ?? "").toLowerCase().replace(/[^a-z]/g, "");
  if (type === "unexplained")
    return [
      unexplained(fields.text || fields.note || "", (amount ?? ZERO).toString(), currency, reading.symbol ?? undefined),
    ];
  if (type === "openingshort") return openingFacts(reading, true);
  const { symbol } = securityOf(reading);
  const rate = nonZero(figureIn(fields.toRate))?.abs().toString();
  const listed = /^(true|yes|1)$/i.test(fields.listed ?? "") || undefined;
  const successor = {
    costShare: costShareIn(fields.costShare),
    ...(rate && { converted: { currency: unitOf(required(fields.toCurrency || null, "toCurrency")).currency, rate } }),
  };
  switch (type) {
    case "spinoff":
      return [{ type: "spin-off", symbol, into: successorOf(reading, symbol), ...ratioIn(fields.ratio), ...successor }];
    case "rename":
      return [{ type: "rename", symbol, into: successorOf(reading, symbol), listed }];
    case "merger": {
      const into = fields.into ? successorOf(reading, symbol) : undefined;
      const received = into ? positive(figureIn(fields.received), "quantity") : "0";
      const cash = nonZero(amount) ? positive(amount, "amount") : "0";
      const terms = { quantity: positive(quantity, "quantity"), into, received, amount: cash };
      return [
        { type: "merger", symbol, ...terms, ...successor, listed, currency, rate: null },
        ...separateFee(reading),
      ];
    }
    case "cashinlieu": {
      const figures = { quantity: positive(quantity, "quantity"), amount: positive(amount, "amount") };
      return [{ type: "cash-in-lieu", symbol, ...figures, currency, rate: null }, ...separateFee(reading)];
    }
    case "stockdividend":
      return [{ type: "stock-dividend", symbol, quantity: positive(quantity, "quantity") }];
    default: {
      if (!fields.broker) throw new Unbookable(phrase("row.noAccount"));
      const accounts = { fromBroker: fields.fromBroker?.slice(0, 60) || undefined, broker: fields.broker.slice(0, 60) };
      return [{ type: "transfer", symbol, quantity: positive(quantity, "quantity"), ...accounts }];
    }
  }
}

/** A line of a list of positions. With no cost it opens at its price, and what has no ticker keeps that price. */
export function holdingFacts(reading: Reading): { facts: StatedFact[]; trait?: "atMarket" } {
  const { quantity, cost, worth: value, priceCurrency: currency } = reading;
  const units = required(nonZero(quantity), "quantity");
  const security = securityOf({ ...reading, amount: null });
  const size = units.times(security.instrument?.multiplier ?? 1);
  const each = (total: Decimal | null): Decimal | undefined => total?.dividedBy(size).abs().toDecimalPlaces(12);
  const market = nonZero(each(value) ?? reading.price);
  // A price may be in pence beside a value in pounds.
  const scale = Number(nonZero(reading.price) ?? Number.NaN) / Number(market);
  if ([1, 100].every((unit) => Math.abs(Math.log(scale / unit)) > Math.LN2))
    throw new Unbookable(phrase("row.valueDisagrees"));
  const paid = each(cost) ?? reading.unitCost?.abs();
  const price = required(paid ?? market, "price").toString();
  const short = units.isNegative() && { short: true };
  const facts: StatedFact[] = [
    { type: "opening", ...security, quantity: units.abs().toString(), price, currency, rate: null, ...short },
  ];
  if (security.instrument && market)
    facts.push({ type: "price", symbol: security.symbol, price: market.toString(), currency });
  return { facts, trait: paid ? undefined : "atMarket" };
}
