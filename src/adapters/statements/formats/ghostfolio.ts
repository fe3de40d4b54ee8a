import { phrase } from "../../../domain/words/phrase.ts";
import { dayOfTracker, type Layout } from "../layout.ts";

const EXPORTED: Layout = {
  format: "ghostfolio",
  needs: ["date", "action type", "datasource"],
  columns: {
    date: "date",
    action: "action type",
    symbol: "code symbol ticker",
    quantity: "quantity qty shares units",
    price: "unitprice price value",
    fee: "fee commission",
    currency: "currency ccy",
    note: "note comment",
  },
  amounts: "typed",
  kinds: [
    [/^(buy|item)$/i, "buy"],
    [/^sell$/i, "sell"],
    [/^dividend$/i, "dividend"],
    [/^interest$/i, "interest"],
    [/^fee$/i, "fee"],
    [/^liability$/i, { reason: phrase("row.loan"), harmless: true }],
  ],
  // It calls BTC-USD BTCUSD.
  derive: ({ date, symbol = "", action = "" }, cell) => ({
    date: dayOfTracker(date),
    symbol: symbol.replace(/^([A-Z]{3,5})USD$/, "$1-USD"),
    instrument: /^manual$/i.test(cell("datasource")) || /^item$/i.test(action) ? "other" : undefined,
  }),
};

/** The CSV that it takes in, which need not name a source. */
const TYPED: Layout = { ...EXPORTED, needs: ["date", "action type", "code"], common: { ignored: "account accountid" } };

export const GHOSTFOLIO = [EXPORTED, TYPED];
