import { formatMoney, formatPrice, formatShare } from "../money/format.ts";
import { oneLine } from "../words/hidden-text.ts";
import { type Phrase, phrase } from "../words/phrase.ts";
import type { BookFact, Merger, Trade } from "./entries.ts";

/** The journal stores a note as plain text, so those that the desk writes are known by it. */
const OWN_NOTES = new Map(
  (["note.openingCash", "note.outside", "note.found", "note.smallChange"] as const).map((code) => [
    phrase(code).text,
    phrase(code),
  ]),
);

function tradeWords({ side, quantity, symbol, currency, fee, short, stopOut, ...trade }: Trade): Phrase {
  const terms = { quantity, symbol, price: `${formatPrice(trade.price)} ${currency}` };
  const what = phrase(
    stopOut ? "entry.stoppedOut" : side === "buy" ? "entry.bought" : short ? "entry.soldShort" : "entry.sold",
    terms,
  );
  return fee === "0" ? what : phrase("entry.withFee", { what, fee: formatMoney(fee, currency) });
}

function mergerWords({ quantity, symbol, into, received, amount, currency }: Merger): Phrase {
  const cash = formatMoney(amount, currency);
  if (!into) return phrase("entry.mergerForCash", { quantity, symbol, cash });
  const terms = { quantity, symbol, received, into };
  return amount === "0" ? phrase("entry.merger", terms) : phrase("entry.mergerForBoth", { ...terms, cash });
}

function words(entry: BookFact): Phrase {
  const money = (amount: string): string => formatMoney(amount, "currency" in entry ? entry.currency : undefined);
  const taxed = (what: Phrase, tax: string): Phrase =>
    tax === "0" ? what : phrase("entry.withheld", { what, tax: money(tax) });
  const amount = "amount" in entry ? money(entry.amount) : "";
  const symbol = ("symbol" in entry && entry.symbol) || "";
  const quantity = "quantity" in entry ? entry.quantity : "";
  switch (entry.type) {
    case "deposit":
    case "withdrawal":
      return phrase(`entry.${entry.type}`, { amount });
    case "trade":
      return tradeWords(entry);
    case "income": {
      const what = phrase(`entry.${entry.kind}`, { amount });
      return taxed(symbol ? phrase("entry.from", { what, symbol }) : what, entry.withholding);
    }
    case "fee":
      return symbol ? phrase("entry.feeOn", { amount, symbol }) : phrase("entry.fee", { amount });
    case "split":
      return phrase("entry.split", { symbol, to: entry.to, from: entry.from });
    case "exchange":
      return phrase("entry.exchange", { amount, received: formatMoney(entry.toAmount, entry.toCurrency) });
    case "opening":
      return phrase(entry.short ? "entry.openingShort" : "entry.opening", {
        quantity,
        symbol,
        price: `${formatPrice(entry.price)} ${entry.currency}`,
      });
    case "removal":
    case "stock-dividend":
      return phrase(`entry.${entry.type}`, { quantity, symbol });
    case "transfer":
      return phrase("entry.transfer", { quantity, symbol, broker: entry.broker });
    case "spin-off": {
      const share = entry.costShare && formatShare(entry.costShare, 4);
      return phrase("entry.spin-off", { symbol, into: entry.into, to: entry.to, from: entry.from, share });
    }
    case "merger":
      return mergerWords(entry);
    case "rename":
      return phrase("entry.rename", { symbol, into: entry.into });
    case "cash-in-lieu":
      return phrase("entry.cash-in-lieu", { amount, quantity, symbol });
    case "return-of-capital":
      return phrase("entry.return-of-capital", { amount, symbol });
    case "reinvestment":
      return taxed(phrase("entry.reinvestment", { amount, quantity, symbol }), entry.withholding);
    case "unexplained":
      return phrase("entry.unexplained", { amount, text: oneLine(entry.text) });
    case "price":
      return phrase("entry.price", { symbol, price: `${entry.price} ${entry.currency}` });
    case "reversal":
    case "import-undone":
      return phrase(`entry.${entry.type}`, { of: String(entry.of) });
  }
}

/** An entry of the books as one line. */
export const describeBooked = (entry: BookFact): Phrase =>
  entry.note
    ? phrase("entry.noted", { what: words(entry), note: OWN_NOTES.get(entry.note) ?? oneLine(entry.note) })
    : words(entry);
