import { fromSentence, hasValue, type Layout, SWEEP } from "../layout.ts";
import { withoutCancel } from "../row-reader.ts";

export const SETTLEMENT_FUND = /^VMFXX$|federal money market|^vanguard cash (deposit|plus)/i;

/** A bill has no symbol, and its name has the word for its maturity only in some rows. */
export const vanguardName = (name = ""): string => (/^cash$/i.test(name) ? "" : name.replace(/\bMTD\b/, ""));

const BROKERAGE: Layout = {
  format: "vanguard",
  broker: "Vanguard",
  needs: ["tradedate", "transactiontype", "investmentname", "netamount", "symbol"],
  columns: {
    date: "tradedate",
    action: "transactiontype transactionactivity",
    symbol: "symbol",
    note: "investmentname",
    quantity: "shares transactionshares",
    price: "shareprice",
    fee: "commissionsandfees commissionfees",
    amount: "netamount dollaramount",
    id: "accountnumber",
    account: "accountnumber",
  },
  amounts: "net",
  currency: "USD",
  dateOrder: "mdy",
  cashFunds: SETTLEMENT_FUND,
  kinds: [
    [/^sell (short|to open)/i, "short"],
    [/^buy to (cover|close)/i, "cover"],
    [/^sell to close/i, "close"],
    [/expired|assign|exercise/i, "expiry"],
    [/redemption|maturity/i, "redemption"],
    [/^withdrawal$/i, "withdrawal"],
    [/^reinvested/i, "reinvested"],
    [/^(buy|reinvestment)/i, "buy"],
    [/^sell/i, "sell"],
    [/^exchange/i, "trade"],
    [/withholding/i, "withholding"],
    [/return of cap/i, "capital"],
    [/stock div/i, "stockDividend"],
    [/dividend|capital gain/i, "dividend"],
    [/fee|interest charge/i, "fee"],
    [/interest/i, "interest"],
    [/split/i, "split"],
    [/spin/i, "spinoff"],
    [/cash in lieu/i, "fraction"],
    [/(name|symbol) change/i, "rename"],
    [/merger|corp action|^conversion/i, "reorganisation"],
    [/funds received|deposit|withdrawal|transfer|contribution|distribution|rollover|wire/i, "transfer"],
  ],
  derive({ action = "", quantity, note, cancels }, cell) {
    const isReinvested = /^dividend/i.test(action) && hasValue(quantity);
    return {
      action: /^sweep/i.test(action) ? SWEEP : isReinvested ? "reinvested" : action,
      name: vanguardName(note),
      cancels: cancels ?? withoutCancel(cell("transactiondescription")).cancels,
    };
  },
};

/** The table of a 529 or workplace plan, or of an account that holds only funds. It keeps no cash, and has no tickers. */
const FUNDS: Layout = {
  ...BROKERAGE,
  needs: ["tradedate", "processdate rundate", "investmentname", "netamount dollaramount"],
  cashFunds: undefined,
  kinds: [
    [/exchange|fund to fund|conversion|option change/i, "trade"],
    [/dividend|capital gain|earnings/i, "reinvested"],
    [/fee/i, "feeInShares"],
    [/contribution|buy|purchase|sell|withdraw|w\/d|distribution|redemption|rollover|transfer/i, "contribution"],
  ],
  derive: ({ action = "", note }, cell) => ({
    action: /^\d*$/.test(action) ? cell("transactiondescription") : action,
    name: note,
  }),
};

/** The cash transactions of a British account. Its table of investment transactions repeats the trades. */
const BRITISH: Layout = {
  format: "vanguard",
  broker: "Vanguard",
  needs: ["date", "details", "amount", "balance"],
  never: /type$|debit|credit|units|quantity|symbol|ticker|isin|currency/,
  common: { ignored: "balance" },
  columns: { date: "date", action: "details", note: "details", amount: "amount" },
  amounts: "net",
  signed: true,
  currency: "GBP",
  dateOrder: "dmy",
  bareSymbols: true,
  kinds: [
    // Units that are sold to pay a fee have those words first.
    [/\bbought \d/i, "buy"],
    [/\bsold \d/i, "sell"],
    [/\bdiv:|\bdividend/i, "dividend"],
    [/\bfee\b/i, "fee"],
    [/interest/i, "interest"],
    [/deposit|withdrawal|payment|transfer|contribution|tax relief/i, "transfer"],
  ],
  derive({ action = "" }) {
    const [, quantity, name] = /\b(?:bought|sold) ([\d,.]+) (.*)/i.exec(action) ?? [];
    const [, symbol] = (quantity ? /\(([A-Z\d]{3,5})\)$/ : /\bdiv: (\w+)\./i).exec(action) ?? [];
    return { symbol, name, quantity: quantity && fromSentence(quantity) };
  },
};

export const VANGUARD = [BROKERAGE, FUNDS, BRITISH];
