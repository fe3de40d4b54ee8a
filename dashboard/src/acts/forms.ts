export interface Field {
  /** As the operation names it. */
  name: string;
  label: string;
  hint?: string;
  isNeeded?: true;
  /** `code` is a symbol or a currency, `words` is a list, and a record is a choice's values with their labels. */
  kind?: "figure" | "code" | "words" | "date" | "switch" | Record<string, string>;
}

export interface Form {
  title: string;
  about: string;
  /** Its route under /owner. */
  path: string;
  submit: string;
  fields: Field[];
}

const symbol: Field = { name: "symbol", label: "Symbol", kind: "code", isNeeded: true };
const side: Field = { name: "side", label: "Side", kind: { buy: "Buy", sell: "Sell" } };
const figure = (name: string, label: string): Field => ({ name, label, kind: "figure", isNeeded: true });
const optional = ({ isNeeded: _, ...field }: Field, hint?: string): Field => ({ ...field, hint });
const amount = figure("amount", "Amount");
const currency: Field = { name: "currency", label: "Currency", kind: "code", hint: "If not the usual one" };

/** The server checks every field as it does the terminal's, so a form only names them. */
export const FORMS: Record<string, Form> = {
  propose: {
    title: "Propose an order",
    about: "Checks it against your rules, and gives a ticket. Nothing is sent yet.",
    path: "/propose",
    submit: "Get a ticket",
    fields: [
      side,
      symbol,
      { name: "quantity", label: "How much", isNeeded: true, hint: "10 shares as 10, or 2000 USD, or 50% to sell" },
      { name: "limit", label: "Limit", kind: "figure", hint: "Empty for a market order" },
      { name: "stop", label: "Stop, after a buy", hint: "A price, or 8%" },
      { name: "gtc", label: "Keep a limit order until it is cancelled", kind: "switch" },
    ],
  },
  run: {
    title: "Start a run",
    about: "The committee meets, and stops at a ticket.",
    path: "/run",
    submit: "Start",
    fields: [{ name: "symbols", label: "Symbols", kind: "words", hint: "Empty for the whole desk" }],
  },
  rebalance: {
    title: "Rebalance",
    about: "Draws one basket that goes back to the plan's weights. Nothing is sent yet.",
    path: "/rebalance",
    submit: "Get a basket",
    fields: [
      { name: "raise", label: "Cash to free", kind: "figure", hint: "Only if you mean to withdraw" },
      { name: "buyOnly", label: "Only put spare cash to work, and sell nothing", kind: "switch" },
    ],
  },
  alert: {
    title: "Set an alert",
    about: "Tells you each time a condition comes to hold. It never trades.",
    path: "/alert",
    submit: "Set it",
    fields: [
      symbol,
      { name: "condition", label: "Condition", isNeeded: true, hint: "Such as close < 150" },
      { name: "run", label: "Also start a run when it fires", kind: "switch" },
    ],
  },
  halt: {
    title: "Halt",
    about: "Stops all buying and cancels working buys. Stops stay. Only the terminal lifts it.",
    path: "/halt",
    submit: "Halt all buying",
    fields: [{ name: "reason", label: "Why" }],
  },
};

const entry = (title: string, about: string, path: string, ...fields: Field[]): Form => ({
  title,
  about,
  path,
  submit: "Book it",
  fields: [
    ...fields,
    { name: "date", label: "Date", kind: "date", hint: "Empty for today" },
    { name: "note", label: "Note" },
  ],
});

export const ENTRIES: Record<string, Form> = {
  trade: entry(
    "Trade",
    "A buy or a sell that you made elsewhere. It places no order.",
    "/record/trade",
    side,
    symbol,
    figure("quantity", "Quantity"),
    figure("price", "Price"),
    optional(figure("fee", "Fee")),
    currency,
    { name: "ticket", label: "Ticket", hint: "If it fills one" },
  ),
  deposit: entry("Deposit", "Money paid into the account.", "/deposit", amount, currency),
  withdrawal: entry("Withdrawal", "Money taken out of the account.", "/withdraw", amount, currency),
  income: entry(
    "Income",
    "The whole payment, before any tax withheld.",
    "/record/income",
    { name: "kind", label: "Kind", kind: { dividend: "Dividend", interest: "Interest" } },
    optional(symbol),
    amount,
    optional(figure("withholding", "Tax withheld")),
    currency,
  ),
  fee: entry("Fee", "A fee that is not part of a trade.", "/record/fee", amount, currency, optional(symbol)),
  exchange: entry(
    "Exchange",
    "A change of currency.",
    "/record/exchange",
    figure("amount", "Gave"),
    { name: "currency", label: "From currency", kind: "code", isNeeded: true },
    figure("toAmount", "Received"),
    { name: "toCurrency", label: "To currency", kind: "code", isNeeded: true },
  ),
  opening: entry(
    "Opening",
    "Shares that you held before these books began. No cash moves.",
    "/record/opening",
    symbol,
    figure("quantity", "Quantity"),
    figure("price", "Cost of each"),
    currency,
    { name: "acquired", label: "Bought on", kind: "date" },
  ),
  price: entry(
    "Price",
    "For a holding that no source prices.",
    "/record/price",
    symbol,
    figure("price", "Price"),
    currency,
  ),
};
