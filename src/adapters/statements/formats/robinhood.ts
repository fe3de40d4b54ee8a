import { type Fields, fromSentence, type Layout } from "../layout.ts";
import { optionIn } from "../options.ts";

/** "CIL on 0.5 @ $450.00 - ACME" gives the fraction and its price. */
function fractionIn(note: string): Fields {
  const [, quantity = "", price = ""] = /on (0?\.\d+) @ \$?([\d,.]*\d)/i.exec(note) ?? [];
  return { quantity: fromSentence(quantity), price: fromSentence(price) };
}

export const ROBINHOOD: Layout = {
  format: "robinhood",
  broker: "Robinhood",
  needs: ["activitydate", "transcode", "amount"],
  columns: {
    date: "activitydate",
    action: "transcode",
    symbol: "instrument",
    note: "description",
    quantity: "quantity",
    price: "price",
    amount: "amount",
  },
  amounts: "net",
  signed: true,
  currency: "USD",
  dateOrder: "mdy",
  kinds: [
    [/^(buy|bto)$/i, "buy"],
    [/^sell$/i, "sell"],
    [/^(sto|ss)$/i, "short"],
    [/^(btc|bc)$/i, "cover"],
    [/^stc$/i, "close"],
    [/^(oexp|oasgn|oexcs|occ)$/i, "expiry"],
    [/^(cdiv|mdiv|qdiv|lcap|scap)$/i, "dividend"],
    [/^roc$/i, "capital"],
    [/^cil$/i, "fraction"],
    [/^(int|slip)$/i, "interest"],
    [/^(dtax|nrat)$/i, "withholding"],
    [/^(gold|mint|afee|dfee|fee)$/i, "fee"],
    [/^(ach|rtp|dcf|wire|xent\w*|itrf|acati|acato|cfir|pfir|drfro|futswp)$/i, "transfer"],
    [/^(gdbp|gmpc|mtch)$/i, "other"],
    [/^(spl|spr)$/i, "split"],
    [/^sdiv$/i, "stockDividend"],
    [/^sxch$/i, "rename"],
    [/^(mrgs|mrgc|conv|liq|oca)$/i, "reorganisation"],
    [/^wrls$/i, "redemption"],
    [/^soff$/i, "spinoff"],
    [/^rec$/i, "in"],
  ],
  derive({ action = "", quantity = "", note = "", symbol }) {
    if (/^(rtp|ach|dcf|wire)$/i.test(action) && /\bfee\b/i.test(note)) return { action: "FEE" };
    if (/^cil$/i.test(action)) return fractionIn(note);
    // An S marks shares that are given up. A forward split only ever adds.
    const leaves = (/s$/i.test(quantity) && !/^(spl|buy|bcxl)$/i.test(action)) || /^acato$/i.test(action);
    const option = /^(buy|sell)$/i.test(action) ? null : optionIn(note);
    return {
      quantity: quantity && `${leaves ? "-" : ""}${quantity.replace(/^-|s$/gi, "")}`,
      symbol: option ?? symbol,
      ...(/^[bs]cxl$/i.test(action) && { action: /^b/i.test(action) ? "Buy" : "Sell", cancels: action }),
    };
  },
};
