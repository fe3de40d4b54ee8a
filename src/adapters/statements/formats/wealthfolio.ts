import { phrase } from "../../../domain/words/phrase.ts";
import { DRAFT, dayOfTracker, type Fields, hasValue, type Layout } from "../layout.ts";

/** Its files put a split's ratio under the amount, the quantity or the price. Where two could hold it, neither is taken. */
function splitOf({ amount, quantity = "", price = "" }: Fields): Fields {
  const [ratio = "", other] = hasValue(amount)
    ? [amount]
    : [quantity, price].filter((cell) => hasValue(cell) && Number(cell) !== 1);
  return other ? { action: "SPLIT?", note: `${quantity} / ${price}`, quantity: "" } : { ratio, amount: "" };
}

function derived(fields: Fields, cell: (names: string) => string): Fields {
  const { action = "", symbol = "", amount, withholding = "" } = fields;
  const subtype = cell("subtype");
  if (/^(true|draft|void|pending)$/i.test(cell("isdraft status"))) return { action: DRAFT };
  if (/^(drip|option.expiry)$/i.test(subtype)) return { action: subtype };
  if (/^(option|bond)$/i.test(cell("instrumenttype")) && /^(buy|sell|transfer|add|remove)/i.test(action))
    return { instrument: cell("instrumenttype") };
  if (/^split$/i.test(action)) return splitOf(fields);
  if (/^(return.of.capital|dividend.in.kind)$/i.test(subtype)) return { action: subtype };
  const isCash = symbol === "" || /^\$?CASH[-:]/i.test(symbol);
  if (/^(dividend|interest)$/i.test(action) && /[1-9]/.test(withholding) && /[1-9]/.test(amount ?? ""))
    return { symbol: isCash ? "" : symbol, afterTax: amount, amount: "", price: "" };
  if (!isCash) return {};
  return { symbol: "", action: action.replace(/^transfer.in$/i, "deposit").replace(/^transfer.out$/i, "withdrawal") };
}

const EXPORTED: Layout = {
  format: "wealthfolio",
  needs: ["date activitydate", "activitytype", "unitprice"],
  columns: {
    date: "date activitydate",
    action: "activitytype type",
    symbol: "symbol assetsymbol assetid",
    quantity: "quantity",
    price: "unitprice",
    amount: "amount",
    fee: "fee",
    withholding: "tax",
    currency: "currency",
    note: "comment notes",
  },
  amounts: "typed",
  kinds: [
    [/^buy$/i, "buy"],
    [/^sell$/i, "sell"],
    [/^dividend$/i, "dividend"],
    [/^interest$/i, "interest"],
    [/^(deposit|conversion.in)$/i, "deposit"],
    [/^(withdrawal|conversion.out)$/i, "withdrawal"],
    [/^(transfer.in|add.holding)$/i, "opening"],
    [/^(transfer.out|remove.holding)$/i, "removal"],
    [/^fee$/i, "fee"],
    [/^tax$/i, "withholding"],
    [/^credit$/i, "other"],
    [/^split$/i, "ratio"],
    [/^SPLIT\?$/, { reason: phrase("row.twoRatios") }],
    [/^(drip|dividend.in.kind)$/i, "reinvested"],
    [/^return.of.capital$/i, "capital"],
    [/^option.expiry$/i, "expiry"],
  ],
  derive: (fields, cell) => ({ date: dayOfTracker(fields.date), ...derived(fields, cell) }),
};

const TYPED: Layout = {
  ...EXPORTED,
  needs: [
    "date activitydate",
    "activitytype type",
    "activitytype instrumenttype subtype fxrate",
    "activitytype unitprice",
  ],
  common: { ignored: "instrumenttype subtype fxrate isdraft status account accountid isin id" },
};

export const WEALTHFOLIO = [EXPORTED, TYPED];
