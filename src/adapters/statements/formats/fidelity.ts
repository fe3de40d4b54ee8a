import { type Fields, hasValue, IS_INTERNAL, type Layout, MOVES_NOTHING, SWEEP } from "../layout.ts";

export const CORE_POSITION = /^(SPAXX|FDRXX|FZFXX|FCASH|315994103|FDIC\w*|CORE|Q[A-Z]{3}Q)\**$|\*\*$/;

/** A workplace plan's rows have a fund's name and no symbol. Each is a trade with its cash. */
const PLAN_KINDS: Layout["kinds"] = [
  [/^plan (realized gain|change in market value)/i, MOVES_NOTHING],
  [/^plan (contributions?|withdrawals?|loan)/i, "contribution"],
  [/^plan (dividends?|interest)/i, "reinvested"],
  [/^plan (exchanges?|transfers?)/i, "trade"],
  [/^plan revenue credit/i, "award"],
  [/^plan .*fee/i, "feeInShares"],
];

const PLAN_ACTION =
  /^(contributions?|dividends?|interest|exchanges?( in| out)?|withdrawals?|transfers?|loans?( repayments?)?|revenue credit|[a-z ]*fee)$/i;

/** The amount beside shares that arrive or leave is their value, and no cash moves. A takeover pays for what leaves. */
function isInKind({ action = "", quantity = "", amount = "" }: Fields, type: string): boolean {
  if (!/^(distribution|reverse split|merger mer (from|payout)|name changed|transfer|journaled|conv)/i.test(action))
    return false;
  const isPaid =
    /^merger/i.test(action) && !/^shares$/i.test(type) && quantity.startsWith("-") && !/^[-(]/.test(amount);
  return hasValue(quantity) && !isPaid;
}

const WEB: Layout = {
  format: "fidelity",
  broker: "Fidelity",
  needs: ["rundate", "action", "amount"],
  columns: {
    date: "rundate",
    action: "action",
    note: "action",
    symbol: "symbol",
    name: "description securitydescription",
    quantity: "quantity",
    price: "price",
    fee: "commission",
    otherFee: "fees",
    amount: "amount",
    currency: "currency",
    account: "accountnumber account",
  },
  amounts: "net",
  signed: true,
  currency: "USD",
  dateOrder: "mdy",
  cashFunds: CORE_POSITION,
  // The security's name follows the action in the same cell, so each pattern is tied to the start.
  kinds: [
    ...PLAN_KINDS,
    [/^(short vs margin|margin vs short) mark/i, IS_INTERNAL],
    [/^(you sold (short(?![ -](term|dur|mat))|opening trans)|short sale)/i, "short"],
    [/^((you bought )?short cover|you bought closing trans)/i, "cover"],
    [/^you sold closing trans/i, "close"],
    [/^(you bought|buy\b)/i, "buy"],
    [/^(you sold|sell\b)/i, "sell"],
    [/^reinvestment/i, "trade"],
    [/^(expired|assigned|exercised)/i, "expiry"],
    [/^redemption payout/i, "redemption"],
    [/^(foreign tax|fed tax|state tax|non-resident tax|adj foreign tax|nra )/i, "withholding"],
    [/^(return of capital|principal payment)/i, "capital"],
    [/^(dividend|(long|short)-term cap gain|in lieu of div)/i, "dividend"],
    [/^(fee|adjust fee|advisor|margin interest|asset\/acct fee|recordkeeping)/i, "fee"],
    [/^(interest|muni (exempt|taxable) int)/i, "interest"],
    [/^reverse split/i, "split"],
    [/^distribution spinoff/i, "spinoff"],
    [/^distribution/i, "stockDividend"],
    [/^name changed/i, "rename"],
    [/^(merger|tendered|exchanged to)/i, "reorganisation"],
    [/^in lieu of/i, "fraction"],
    [
      /^(electronic funds|direct de|transfer|wire|check|debit card|cash advance|bill payment|journaled|rollover|conv|roth conv|partic contr|co contr|(cash )?contribution|(normal|early|partial) dist|deposit|withdrawal)/i,
      "transfer",
    ],
  ],
  derive(given, cell) {
    // Some downloads head three columns Quantity, Currency, Price and fill them with currency, price, quantity.
    const shifted = /^[A-Z]{3}$/.test(given.quantity ?? "");
    const fields: Fields = shifted
      ? { ...given, currency: given.quantity, price: given.currency, quantity: given.price }
      : { ...given };
    const { action = "", symbol = "", quantity, amount } = fields;
    if (/^no description$/i.test(fields.name ?? "")) fields.name = "";
    if (/^(purchase into|redemption from) core/i.test(action)) return { action: SWEEP };
    if (
      !symbol &&
      (/^(realized gain|change in market value)/i.test(action) || (PLAN_ACTION.test(action) && hasValue(quantity)))
    )
      return { ...fields, action: `plan ${action}`, note: "" };
    // Shares that no longer trade have no symbol, but the action ends with their CUSIP.
    if (!symbol && /^(reverse split|merger|name changed|in lieu|redemption|tendered)/i.test(action))
      fields.symbol = /\((\w{9})\)(?: \(\w+\))?$/.exec(action)?.[1];
    fields.parent = /^(?:distribution spinoff from:? ?\(|merger mer from )([\w.]+)/i.exec(action)?.[1];
    const inKind = !CORE_POSITION.test(symbol) && isInKind(fields, cell("type securitytype"));
    return inKind ? { ...fields, amount: "", worth: amount } : fields;
  },
};

/** Its desktop program calls the action a description. */
const DESKTOP: Layout = {
  ...WEB,
  needs: ["date", "description", "securitydescription", "symbol", "amount"],
  columns: { ...WEB.columns, date: "date", action: "description", note: "description", name: "securitydescription" },
};

export const FIDELITY = [WEB, DESKTOP];
