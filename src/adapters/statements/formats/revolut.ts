import { IS_INTERNAL, type Layout } from "../layout.ts";

/** Newer files write "USD -5.42" where older ones write "-$5.42". */
const bare = (cell = ""): string => cell.replace(/^(-?)[A-Z]{3}\s*|\s*[A-Z]{3}$/, "$1");

/** The account statement of its Invest account. */
export const REVOLUT: Layout = {
  format: "revolut",
  broker: "Revolut",
  needs: ["date", "ticker", "type", "pricepershare", "totalamount", "fxrate"],
  columns: {
    date: "date",
    action: "type",
    symbol: "ticker",
    quantity: "quantity",
    price: "pricepershare",
    amount: "totalamount",
    currency: "currency",
  },
  amounts: "net",
  bareSymbols: true,
  impliedFee: true,
  kinds: [
    [/^buy/i, "buy"],
    [/^sell/i, "sell"],
    [/^transfer from revolut .* to revolut/i, IS_INTERNAL],
    [/^cash withdrawal/i, "withdrawal"],
    [/^cash (top-?up|transfer)/i, "transfer"],
    [/tax/i, "withholding"],
    [/return of capital/i, "capital"],
    [/^stock dividend/i, "stockDividend"],
    [/^dividend/i, "dividend"],
    [/coupon|interest/i, "interest"],
    [/fee/i, "fee"],
    [/^reward/i, "other"],
    [/split/i, "split"],
    [/^spin-? ?off/i, "spinoff"],
    [/^merger - cash|redemption|^position closure/i, "redemption"],
    [/^merger/i, "reorganisation"],
    [/(ticker|symbol|name) change/i, "rename"],
  ],
  derive: ({ price, amount }) => ({ price: bare(price), amount: bare(amount) }),
};
