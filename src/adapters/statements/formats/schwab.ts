import { type Layout, SWEEP } from "../layout.ts";

export const SCHWAB: Layout = {
  format: "schwab",
  broker: "Schwab",
  needs: ["date", "action", "feescomm feesandcomm feescommissions", "amount"],
  columns: {
    date: "date",
    action: "action",
    symbol: "symbol",
    name: "description",
    note: "description",
    quantity: "quantity",
    price: "price",
    fee: "feescomm feesandcomm feescommissions",
    amount: "amount",
  },
  amounts: "net",
  signed: true,
  currency: "USD",
  dateOrder: "mdy",
  cashFunds: /^(SWGXX|SWQXX|MMDA\d*)$/,
  kinds: [
    [/^sell (short|to open)/i, "short"],
    [/^buy to (cover|close)/i, "cover"],
    [/^sell to close/i, "close"],
    [/^(buy|reinvest shares)/i, "buy"],
    [/^sell/i, "sell"],
    [/^reinvestment adj/i, "trade"],
    [/^(expired|assigned|exchange or exercise)/i, "expiry"],
    [/redemption|worthless|^cd deposit/i, "redemption"],
    [/split/i, "split"],
    [/^stock div/i, "stockDividend"],
    [/(name|symbol) change/i, "rename"],
    [/merger|conversion|reorg|liquid/i, "reorganisation"],
    [/spin-?off/i, "spinoff"],
    [/stock plan activity/i, "in"],
    [/return of cap/i, "capital"],
    [/cash in lieu/i, "fraction"],
    [/\btax\b(?![ -]exempt)|withh/i, "withholding"],
    [/\bfee|margin interest/i, "fee"],
    [/\bdiv|cap gain/i, "dividend"],
    [/interest/i, "interest"],
    [/rebate|promotional/i, "other"],
    [
      /transfer|journal|wire|moneylink|deposit|withdraw|funds (received|paid)|check|visa|\bach\b|bill ?pay|auto s1|contribution|rollover|^futures/i,
      "transfer",
    ],
  ],
  derive({ symbol = "", date = "", action = "", note = "", cancels }) {
    const isRebate = /^(misc|adjustment)/i.test(action) && /\b(fee|rebate|refund|bonus)/i.test(note);
    const isSweep =
      /^(?!futures).*sweep/i.test(action) || (/^(bank|auto) transfer/i.test(action) && /sweep/i.test(note));
    return {
      // "07/15/2024 as of 07/12/2024" took effect on the second date.
      date: date.replace(/.* as of /i, ""),
      symbol: symbol === "NO NUMBER" ? "" : symbol,
      action: isSweep ? SWEEP : isRebate ? "rebate" : action,
      // "CXL Redemption Adj" takes out a bond that was called.
      cancels: /^cxl redemption/i.test(cancels ?? "") && /called/i.test(note) ? undefined : cancels,
    };
  },
};
