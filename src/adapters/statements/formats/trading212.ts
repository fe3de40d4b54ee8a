import type { Layout, RowRecord } from "../layout.ts";
import { hasValue } from "../layout.ts";

const CHARGE =
  /^(currencyconversionfee|stampduty(reservetax)?|frenchtransactiontax|transactionfee|finrafee|ptmlevy)([a-z]{3})?$/;

export const TRADING_212: Layout = {
  format: "trading212",
  broker: "Trading 212",
  needs: ["action", "time timeutc", "noofshares currencytotal grosstotal totalgbp totaleur totalusd"],
  columns: {
    date: "time timeutc",
    action: "action",
    symbol: "ticker",
    isin: "isin",
    note: "notes",
    quantity: "noofshares",
    price: "priceshare",
    priceCurrency: "currencypriceshare",
    withholding: "withholdingtax",
    withholdingCurrency: "currencywithholdingtax",
    afterTax: "nettotal",
    id: "id",
  },
  amounts: "net",
  bareSymbols: true,
  kinds: [
    [/buy$/i, "buy"],
    [/sell$/i, "sell"],
    [/return of capital/i, "capital"],
    [/^dividend/i, "dividend"],
    [/interest/i, "interest"],
    [/^deposit/i, "deposit"],
    [/^withdraw/i, "withdrawal"],
    [/^card (debit|credit|refund)/i, "transfer"],
    [/^currency conversion/i, "exchange"],
    [/split/i, "split"],
    [/^transfer in/i, "in"],
    [/^transfer out/i, "out"],
    [/^merger/, "reorganisation"],
    [/stock dividend/i, "stockDividend"],
    [/distribution|spin|equity rights/i, "spinoff"],
    [/fee|card cost/i, "fee"],
    [/cashback|adjustment/i, "other"],
  ],
  derive({ action = "", quantity }, cell, header) {
    // Older files name the account's currency in the heading, as in "Total (GBP)".
    const total = header.find((name) => /^(gross)?total([a-z]{3})?$/.test(name)) ?? "";
    const currency = cell("currencytotal currencygrosstotal") || total.replace(/^(gross)?total/, "");
    if (/^currency conversion/i.test(action)) {
      const [, from, fromCurrency, to, toCurrency] = /(\S+) ([A-Z]{3}) -> (\S+) ([A-Z]{3})/.exec(cell("notes")) ?? [];
      return {
        amount: cell("currencyconversionfromamount") || from,
        currency: cell("currencycurrencyconversionfromamount") || fromCurrency,
        toAmount: cell("currencyconversiontoamount") || to,
        toCurrency: cell("currencycurrencyconversiontoamount") || toCurrency,
        fee: cell("currencyconversionfee"),
        feeCurrency: cell("currencycurrencyconversionfee") || currency,
      };
    }
    // The total of a split, a distribution or a transfer is the shares' value, and no cash moves.
    if (/split|^transfer|^(custom )?stock d|^spin|^equity rights/i.test(action) && quantity)
      return { currency, quantity: /close$/i.test(action) ? `-${quantity}` : quantity };
    const charges = header.filter((name) => CHARGE.test(name) && [currency, ""].includes(cell(`currency${name}`)));
    return {
      currency,
      amount: cell(total),
      fee: /(buy|sell)$/i.test(action) ? charges.map((name) => cell(name)).join("\n") : "",
    };
  },
  // It shows a merger for stock as a sale for nothing, and a distribution of the new shares.
  gather(records) {
    const dayOf = ({ fields }: RowRecord): string => fields.date?.slice(0, 10) ?? "";
    const sales = records.filter(
      ({ fields }) => /sell$/i.test(fields.action ?? "") && !hasValue(`${fields.amount}${fields.price}`),
    );
    for (const sale of sales) {
      const arrival = records.find(
        (record) => /distribution/i.test(record.fields.action ?? "") && dayOf(record) === dayOf(sale),
      );
      if (!arrival) continue;
      Object.assign(sale.fields, { action: "merger", quantity: `-${sale.fields.quantity}` });
      Object.assign(arrival.fields, { action: "merger", parent: sale.fields.symbol });
    }
    return records;
  },
};
