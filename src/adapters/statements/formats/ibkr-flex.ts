import { phrase } from "../../../domain/words/phrase.ts";
import { type Layout, negated } from "../layout.ts";
import {
  corporateAction,
  effectOf,
  forex,
  IBKR,
  instrumentOf,
  isNotional,
  notional,
  paymentOf,
  symbolIn,
  tickerOf,
} from "./ibkr.ts";

const TRADES: Layout = {
  ...IBKR,
  needs: ["tradedate datetime", "quantity", "tradeprice price", "currencyprimary ibcommission", "buysell tradeprice"],
  columns: {
    date: "tradedate datetime",
    symbol: "symbol",
    name: "description",
    quantity: "quantity",
    price: "tradeprice price",
    fee: "ibcommission commission",
    otherFee: "taxes tax",
    feeCurrency: "ibcommissioncurrency commissioncurrency",
    currency: "currencyprimary currency",
    level: "levelofdetail",
  },
  amounts: "gross",
  levels: ["execution", "order"],
  kinds: [
    [/^unnamed/, { reason: phrase("row.noSecurity") }],
    [/^breakdown/, { reason: phrase("row.repeats"), harmless: true }],
    ...IBKR.kinds,
  ],
  derive({ symbol: ticker, quantity: given = "" }, cell, header) {
    if (header.includes("totalcommission")) return { action: "breakdown" };
    const symbol = tickerOf(ticker) || cell("isin");
    const amount = cell("proceeds") || negated(cell("trademoney"));
    const quantity = /^sell$/i.test(cell("buysell")) ? `-${given.replace(/^-/, "")}` : given;
    if (/^[A-Z]{3}\.[A-Z]{3}$/.test(symbol) && /^(|cash)$/i.test(cell("assetclass")))
      return forex(symbol, quantity, amount);
    if (isNotional(cell("assetclass"))) return notional(cell("fifopnlrealized"));
    const held = instrumentOf(cell("assetclass"));
    const codes = `${cell("buysell")} ${cell("opencloseindicator")} ${cell("notescodes code")} ${cell("transactiontype")}`;
    return {
      ...(symbol ? effectOf(quantity, codes) : { action: "unnamed" }),
      ...held,
      symbol,
      quantity,
      amount,
      multiplier: held.instrument === "option" ? cell("multiplier") : "",
    };
  },
};

const CASH: Layout = {
  ...IBKR,
  needs: ["type", "amount", "currencyprimary", "datetime settledate reportdate"],
  columns: {
    date: "datetime settledate reportdate",
    action: "type",
    symbol: "symbol",
    note: "description",
    quantity: "quantity",
    amount: "amount",
    currency: "currencyprimary",
    level: "levelofdetail",
  },
  amounts: "net",
  levels: ["detail", "summary"],
  derive: ({ action, symbol, note }, cell, header) =>
    header.includes("proceeds")
      ? {
          ...corporateAction(note),
          ...instrumentOf(cell("assetclass")),
          worth: cell("value"),
          date: cell("reportdate datetime"),
          amount: cell("proceeds"),
        }
      : { action: paymentOf(action, note), symbol: tickerOf(symbol) || symbolIn(note), quantity: "" },
};

export const IBKR_FLEX = [TRADES, CASH];
