import type { BookEntry } from "../../../domain/ledger/entries.ts";
import { dayOfEntry } from "../../../domain/ledger/entries.ts";
import type { Currency } from "../../../domain/money/currency.ts";
import { asText, fromText, writeTable } from "../../tables/write-table.ts";
import type { Layout } from "../layout.ts";

const COLUMNS =
  "date,type,symbol,quantity,price,amount,fee,withholding,currency,toAmount,toCurrency,ratio,rate,rateCurrency,acquired,lots,broker,note,id";

/** Written only where some entry needs them. */
const RARE_COLUMNS = "into,received,costShare,toRate,listed,fromBroker,instrumentKind,multiplier,name,text";

export const PLAIN: Layout = {
  format: "plain",
  needs: ["date tradedate", "type action side", "amount quantity qty shares units fee ratio into"],
  common: { ignored: "" },
  columns: {
    date: "date tradedate",
    action: "type action side",
    symbol: "symbol ticker",
    quantity: "quantity qty shares units",
    price: "price unitprice",
    amount: "amount total",
    fee: "fee fees commission",
    withholding: "withholding tax",
    currency: "currency ccy",
    toAmount: "toamount",
    toCurrency: "tocurrency",
    ratio: "ratio",
    rate: "rate",
    rateCurrency: "ratecurrency",
    acquired: "acquired",
    lots: "lots",
    broker: "broker",
    note: "note notes comment description memo",
    id: "id",
    into: "into",
    received: "received",
    costShare: "costshare",
    toRate: "torate",
    listed: "listed",
    fromBroker: "frombroker",
    instrument: "instrumentkind",
    multiplier: "multiplier",
    name: "name",
    text: "text",
  },
  amounts: "typed",
  kinds: [
    [/^(buy|bought)$/i, "buy"],
    [/^(sell|sold)$/i, "sell"],
    [/^deposit$/i, "deposit"],
    [/^withdraw(al)?$/i, "withdrawal"],
    [/^dividend$/i, "dividend"],
    [/^interest$/i, "interest"],
    [/^other$/i, "other"],
    [/^fee$/i, "fee"],
    [/^split$/i, "ratio"],
    [/^exchange$/i, "exchange"],
    [/^opening$/i, "opening"],
    [/^removal$/i, "removal"],
    [/^price$/i, "price"],
    [/^(sell.)?short$/i, "short"],
    [/^cover$/i, "cover"],
    [/^return.of.capital$/i, "capital"],
    [/^reinvest(ment)?$/i, "reinvested"],
    [/^(spin.?off|merger|rename|cash.in.lieu|stock.dividend|transfer|opening.short|unexplained)$/i, "entry"],
  ],
  derive: ({ note, broker, fromBroker, name, text }) => ({
    note: fromText(note),
    broker: fromText(broker),
    fromBroker: fromText(fromBroker),
    name: fromText(name),
    text: fromText(text),
  }),
};

function typeOf(entry: BookEntry): string {
  if (entry.type === "trade") return entry.short ? "short" : entry.side;
  if (entry.type === "opening" && entry.short) return "opening-short";
  return entry.type === "income" ? entry.kind : entry.type;
}

function rowOf(entry: BookEntry, base: Currency): Record<string, unknown> {
  const foreign = "rate" in entry && entry.rate !== null && entry.currency !== base;
  const instrument = "instrument" in entry ? entry.instrument : undefined;
  const converted = "converted" in entry ? entry.converted : undefined;
  return {
    ...entry,
    date: dayOfEntry(entry),
    type: typeOf(entry),
    ...("picked" in entry &&
      entry.picked && { lots: entry.picked.map(({ quantity, day }) => `${quantity} of ${day}`).join(" + ") }),
    instrumentKind: instrument?.kind,
    multiplier: instrument?.multiplier,
    name: asText(instrument?.name),
    costShare: "costShare" in entry ? (entry.costShare ?? "unknown") : "",
    ...(converted && { toCurrency: converted.currency, toRate: converted.rate }),
    fromBroker: asText("fromBroker" in entry ? entry.fromBroker : ""),
    text: asText("text" in entry ? entry.text : ""),
    // A spreadsheet would turn 10:1 into a time of day.
    ratio: "to" in entry ? `${entry.to} for ${entry.from}` : "",
    rate: foreign ? entry.rate : "",
    rateCurrency: foreign ? base : "",
    broker: asText("broker" in entry ? entry.broker : ""),
    note: asText(entry.note),
    id: entry.externalId,
  };
}

export function writePlain(entries: BookEntry[], base: Currency): string {
  const all = entries.map((entry) => rowOf(entry, base));
  const names = [...COLUMNS.split(","), ...RARE_COLUMNS.split(",").filter((name) => all.some((row) => row[name]))];
  const rows = all.map((row) => names.map((name) => row[name]));
  return writeTable([names, ...rows]);
}
