import { phrase } from "../../../domain/words/phrase.ts";
import { type Fields, type Layout, negated } from "../layout.ts";
import { inEnglish } from "./ibkr-words.ts";

/** What all of Interactive Brokers' tables share. */
export const IBKR = {
  format: "ibkr",
  broker: "Interactive Brokers",
  bareSymbols: true,
  kinds: [
    [/^(trade|buy|sell|assignment|exercise|expir)/i, "trade"],
    [/^short$/, "short"],
    [/^cover$/, "cover"],
    [/^close$/, "close"],
    [/^unknown commission/, { reason: phrase("row.unknownCommission") }],
    [/^forex$/i, "exchange"],
    [/^split/i, "split"],
    [/^stock dividend/, "stockDividend"],
    [/^spinoff/i, "spinoff"],
    [/^rename/, "rename"],
    [/^corporate/i, "reorganisation"],
    [/^capital$/, "capital"],
    [/^realized$/, "other"],
    [/withholding/i, "withholding"],
    [/dividend|in lieu/i, "dividend"],
    [/fee|commission|sales tax|debit interest|interest paid/i, "fee"],
    [/interest/i, "interest"],
    [/deposit|withdraw|transfer/i, "transfer"],
    [/forex trade component/i, "other"],
    [/^adjustment/i, "other"],
  ],
} satisfies Partial<Layout>;

/** Says what a row is of, where that is no share. An option's symbol says so itself. */
export function instrumentOf(assetClass: string): Fields {
  const name = inEnglish(assetClass.replace(/ - .*/, ""));
  if (/^(|stk|stocks?|(mutual)?funds?|etf|cash)$/.test(name)) return {};
  return {
    instrument: /opt|^fop$|期权/.test(name)
      ? "option"
      : /bond|bill|债|anleihe|obliga|bono/.test(name)
        ? "bond"
        : "other",
  };
}

/** The proceeds of a future or a contract for difference are its notional value, which is never paid. */
export const isNotional = (assetClass: string): boolean =>
  /^(fut|cfd)(ures|s)?$|^期货$/i.test(assetClass.replace(/ - .*/, ""));

/** Only its result moves cash, and that has the commissions in it. */
export const notional = (realized: string): Fields =>
  realized === ""
    ? { action: "Future", amount: "0" }
    : { action: "realized", amount: realized, fee: "", otherFee: "", symbol: "" };

/** What a trade does, from codes such as "O;P" or "Ca". A cancellation is signed against its original. */
export function effectOf(quantity: string, codes: string): Fields {
  if (/\bCa\b|cancel/i.test(codes)) return { action: "trade", cancels: "Cancelled" };
  const [opens, closes, isSale] = [/\bO\b/.test(codes), /\bC\b/.test(codes), quantity.startsWith("-")];
  if (isSale) return { action: opens ? "short" : closes ? "close" : "trade" };
  return { action: closes && !opens ? "cover" : "trade" };
}

/** A dividend that its description calls a return of capital. */
export const paymentOf = (action = "", description = ""): string =>
  /^dividends?$/i.test(action) && /return of capital/i.test(description) ? "capital" : action;

/** A small letter at the end names the exchange, as in VODl. Dividends leave it out. A bond ends with its yield, and a bill with its name. */
export const tickerOf = (symbol = ""): string =>
  /^(\d{3}\w{5}\d)(?= - )/.exec(symbol)?.[1] ?? symbol.replace(/(?<=[A-Z\d.])[a-z]$|\.OLD$| +[\d.]+%$/, "");

/** "VT(US9220427424) Cash Dividend…" is of VT. */
export const symbolIn = (description = ""): string => tickerOf(/^([\w. ]+?) ?\(\w+\)/.exec(description)?.[1]);

/** Buying 100 EUR.USD gets 100 euros for dollars. `paid` is the signed cash in the second currency. */
export function forex(pair: string, quantity: string, paid: string): Fields {
  const [first, second] = pair.split(".");
  return quantity.startsWith("-")
    ? { action: "forex", amount: negated(quantity), currency: first, toAmount: paid, toCurrency: second }
    : { action: "forex", amount: negated(paid), currency: second, toAmount: quantity, toCurrency: first };
}

const CORPORATE_WORDS: [RegExp, string][] = [
  [/spin-?off|scission|rights issue|分拆/i, "spinoff"],
  [/\) (reverse )?(split|division|сплит|拆股)/i, "split"],
  [/\) stock dividend/i, "stock dividend"],
  [/(isin|name|symbol) change/i, "rename"],
];

/** The description ends with the security that the row is about, as in "… Split 4 for 1 (ACME, ACME INC, US…)". */
export function corporateAction(description = ""): Fields {
  const [, symbol, name] = /\(([^,()]+), ?(.*?)(?:, ?\w+)?\)$/.exec(description) ?? [];
  const [, action = "corporate"] =
    CORPORATE_WORDS.find(([words]) => words.test(description.replace(/\([^()]*,.*\)$/, ""))) ?? [];
  const bare = (text = ""): string => tickerOf(text.replace(/^\d{8,}(?=[A-Z])/, ""));
  return { action, name, parent: bare(symbolIn(description)), ...(symbol && { symbol: bare(symbol) }) };
}
