import { fromSentence, type Layout, negated } from "../layout.ts";

const BROKER = {
  format: "commsec",
  broker: "CommSec",
  amounts: "net",

  currency: "AUD",
  dateOrder: "dmy",
  bareSymbols: true,
  kinds: [
    [/^b(uy)?$/i, "buy"],
    [/^s(ell)?$/i, "sell"],
    // The payee's name follows, and may have any word in it.
    [/^direct transfer/i, "transfer"],
    [/dividend|\bdiv\b|\bdst\b/i, "dividend"],
    [/\binterest\b/i, "interest"],
    [/\bfee\b/i, "fee"],
    [/transfer|tsfer|direct (credit|debit)|deposit|withdraw|bpay/i, "transfer"],
  ],
} satisfies Partial<Layout>;

const TRANSACTIONS: Layout = {
  ...BROKER,
  needs: ["date", "reference", "details", "debit", "credit"],
  columns: { date: "date", action: "details", note: "details", id: "reference" },
  common: { ignored: "debit credit balance" },
  signed: true,
  impliedFee: true,
  derive({ action = "" }, cell) {
    const amount = /[1-9]/.test(cell("debit")) ? negated(cell("debit").replace(/^-/, "")) : cell("credit");
    const [, side, quantity, symbol, price] =
      /^(B|S|BUY|SELL)\s+([\d,]+)\s+(\w+)\s+@\s+\$?([\d.]+)/i.exec(action) ?? [];
    return quantity && price
      ? { action: side, quantity: fromSentence(quantity), symbol, price: fromSentence(price), amount, note: "" }
      : { amount };
  },
};

/** The transaction summary, and the list of confirmations. */
const TRADES: Layout = {
  ...BROKER,
  needs: ["code security", "brokeragegst brokerageincgst"],
  columns: {
    date: "date tradedate",
    action: "type buysell",
    symbol: "code security",
    quantity: "quantity units",
    price: "unitprice averageprice",
    fee: "brokeragegst brokerageincgst",
    amount: "totalvalue netproceeds",
  },
  derive: (_, cell) => ({
    // The other table writes a contract note's number after a C.
    id: cell("contractnote confirmationnumber").replace(/^(?=\d)/, "C"),
    // The summary signs what was bought, not the cash.
    amount: negated(cell("totalvalue")) || cell("netproceeds"),
  }),
};

export const COMMSEC = [TRANSACTIONS, TRADES];
