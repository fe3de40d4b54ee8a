import { type Fields, hasValue, type Layout, MOVES_NOTHING } from "../layout.ts";

function splitOf(cell: (names: string) => string): Fields {
  const [from, to] = ["from", "to"].map((side) => cell(`stocksplitrateofshareoutturn${side}`));
  return hasValue(from) && hasValue(to) ? { action: "ratio", ratio: `${to}:${from}` } : {};
}

/** Its amounts have no sign, so that of a row of unknown kind cannot be booked. */
const KINDS: Layout["kinds"] = [
  [/^buy$/i, "buy"],
  [/^sell$/i, "sell"],
  [/^freeshare/i, "award"],
  [/statement|certificate/i, MOVES_NOTHING],
  [/^(top.up|tax.relief)$/i, "deposit"],
  [/^withdrawal$/i, "withdrawal"],
  [/^(capital|return.of.capital)$/i, "capital"],
  [/^((special.)?dividend|property)$/i, "dividend"],
  [/^interest|lending/i, "interest"],
  [/^ratio$/, "ratio"],
  [/^(reverse.)?stock.split$/i, "split"],
  [/^spin.?off$/i, "spinoff"],
  [/maturity|redemption/i, "redemption"],
];

export const FREETRADE: Layout = {
  format: "freetrade",
  broker: "Freetrade",
  needs: ["type", "timestamp", "accountcurrency", "totalamount totalamountinaccountcurrency", "buysell"],
  columns: {
    date: "timestamp",
    action: "type",
    symbol: "ticker",
    isin: "isin",
    name: "title",
    quantity: "quantity",
    price: "pricepershare",
    priceCurrency: "instrumentcurrency",
    worth: "totalsharesamount totalamountininstrumentcurrency",
    amount: "totalamount totalamountinaccountcurrency",
    currency: "accountcurrency",
    fee: "stampduty",
    otherFee: "fxfeeamount",
    withholding: "dividendwithheldtaxamount",
    withholdingCurrency: "instrumentcurrency",
    id: "orderid",
  },
  amounts: "net",
  bareSymbols: true,
  corrects: true,
  kinds: KINDS,
  derive({ action = "", symbol, amount, name }, cell) {
    const fields = { symbol: symbol || cell("isin") };
    if (/^order$/i.test(action)) return { ...fields, action: cell("buysell") };
    if (/split/i.test(action)) return { ...fields, ...splitOf(cell) };
    if (!KINDS.some(([pattern]) => pattern.test(action)))
      return { ...fields, amount: "", note: `${name} ${amount}`, name: "" };
    return /^freeshare/i.test(action) ? fields : { ...fields, worth: cell("dividendnetdistributionamount") };
  },
};
