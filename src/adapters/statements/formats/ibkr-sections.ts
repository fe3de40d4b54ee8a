import type { Layout } from "../layout.ts";
import { optionIn } from "../options.ts";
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
import { actionInEnglish, inEnglish } from "./ibkr-words.ts";
import { POSITION_ROWS } from "./positions.ts";

const TRADES: Layout = {
  ...IBKR,
  needs: ["datetime", "symbol", "quantity", "currency", "assetcategory"],
  columns: {
    date: "datetime",
    symbol: "symbol",
    quantity: "quantity",
    price: "tprice",
    amount: "proceeds",
    fee: "commfee",
    currency: "currency",
    level: "datadiscriminator",
  },
  amounts: "gross",
  levels: ["order", "trade"],
  derive({ symbol = "", quantity = "", amount = "", fee, ...fields }, cell, header) {
    const [category, level] = [cell("assetcategory"), inEnglish(fields.level ?? "")];
    // A commission in the account's base currency has that in its heading.
    const inBase = header.find((name) => /^commin[a-z]{3}$/.test(name)) ?? "";
    if (!inBase && fee === undefined) return { action: "unknown commission", level };
    const charged = { level, fee: fee || cell(inBase), feeCurrency: inBase.slice(6) };
    if (inEnglish(category).startsWith("forex"))
      return { ...forex(symbol, quantity, amount), ...charged, feeCurrency: charged.feeCurrency || "base" };
    if (isNotional(category)) return { ...charged, ...notional(cell("realizedpl")) };
    return { ...effectOf(quantity, cell("code")), ...instrumentOf(category), symbol: tickerOf(symbol), ...charged };
  },
};

const cash = (action: string): Layout => ({
  ...IBKR,
  needs: ["date settledate", "amount", "currency"],
  columns: { date: "date settledate", note: "description", amount: "amount", currency: "currency" },
  amounts: "net",
  derive: ({ note }) => ({ action: paymentOf(action, note), symbol: symbolIn(note) }),
});

const CORPORATE_ACTIONS: Layout = {
  ...IBKR,
  needs: ["datetime reportdate", "description", "quantity", "currency"],
  columns: {
    // Its own time is the evening before, when the shares still traded as they were.
    date: "reportdate datetime",
    note: "description",
    quantity: "quantity",
    amount: "proceeds",
    worth: "value",
    currency: "currency",
  },
  amounts: "net",
  derive: ({ note }, cell) => ({ ...corporateAction(note), ...instrumentOf(cell("assetcategory")) }),
};

const TRANSFERS: Layout = {
  ...IBKR,
  needs: ["date", "qty quantity", "currency"],
  columns: {
    date: "date",
    symbol: "symbol",
    quantity: "qty quantity",
    amount: "cashamount",
    worth: "marketvalue",
    currency: "currency",
  },
  amounts: "net",
  derive: ({ symbol }, cell) => ({
    action: "transfer",
    ...instrumentOf(cell("assetcategory")),
    symbol: tickerOf(symbol),
  }),
};

/** Its amounts are all in the account's base currency. */
const HISTORY: Layout = {
  ...IBKR,
  needs: ["date", "transactiontype", "netamount"],
  columns: {
    date: "date",
    action: "transactiontype",
    symbol: "symbol",
    note: "description",
    quantity: "quantity",
    price: "price",
    priceCurrency: "pricecurrency currency",
    fee: "commission",
    amount: "netamount",
  },
  amounts: "net",
  derive({ symbol = "", action, note = "" }) {
    const fields = { currency: "base", symbol: tickerOf(symbol), action: paymentOf(actionInEnglish(action), note) };
    if (/^corporate/i.test(fields.action)) return { ...fields, ...corporateAction(note) };
    // A future's description has its expiry, as in "ES 20MAR26". It is held at what the statement says was paid.
    const isFuture = !optionIn(symbol) && /^\S+ \d\d[A-Z]{3}\d\d\b/.test(note);
    return isFuture ? { ...fields, instrument: "other", name: note, price: "", priceCurrency: "" } : fields;
  },
};

/** Sections that only spell out what another has booked, or what is not yet paid. */
export const BREAKDOWNS = /^transactionfees$|details|accrual|positions|lent|yield|optionexercise|交易费|应计/;

const CASH_HEADER = "currency date description amount";

const HELD: Layout = {
  ...IBKR,
  ...POSITION_ROWS,
  needs: ["symbol", "quantity", "currency"],
  columns: {
    symbol: "symbol",
    quantity: "quantity",
    price: "closeprice",
    worth: "value",
    cost: "costbasis",
    currency: "currency",
    level: "datadiscriminator",
  },
  levels: ["summary", "lot"],
  derive: ({ symbol }, cell) => ({
    action: "holding",
    symbol: tickerOf(symbol),
    ...instrumentOf(cell("assetcategory")),
  }),
};

/** What is read of a statement that has no transactions. */
export const OPEN_POSITIONS: typeof IBKR_SECTIONS = [[/^openpositions$/, HELD, ""]];

/** The sections that hold transactions, each with the columns that it has when a file leaves out its header. */
export const IBKR_SECTIONS: [name: RegExp, layout: Layout, header: string][] = [
  [
    /^trades$/,
    TRADES,
    "datadiscriminator assetcategory currency symbol datetime quantity tprice cprice proceeds commfee",
  ],
  [/^depositswithdrawals$/, cash("transfer"), CASH_HEADER],
  [/^(paymentinlieuof)?dividends$/, cash("dividend"), CASH_HEADER],
  [/^withholdingtax$/, cash("withholding"), CASH_HEADER],
  [/^((broker|bond)?interest(paid|received)?)$/, cash("interest"), CASH_HEADER],
  [/^((other|advisor)?fees|commissionadjustments)$/, cash("fee"), `subtitle ${CASH_HEADER}`],
  [/^corporateactions$/, CORPORATE_ACTIONS, "assetcategory currency reportdate datetime description quantity proceeds"],
  [/^transfers$/, TRANSFERS, ""],
  [/^transactionhistory$/, HISTORY, ""],
];
