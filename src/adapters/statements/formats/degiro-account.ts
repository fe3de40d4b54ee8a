import { groupsOf } from "../../../domain/groups.ts";
import { type Decimal, sum } from "../../../domain/money/decimal.ts";
import { readNumber } from "../../tables/numbers.ts";
import { type Fields, fromSentence, type Layout, type RowRecord, SWEEP } from "../layout.ts";
import { DATE, DEGIRO, moneyUnder, orderOf, PRODUCT, TIME } from "./degiro.ts";

const DESCRIPTION = "description omschrijving beschreibung descripción descrizione descrição popis opis";
const CHANGE = /^(change|mutatie|änderung|mouvements?|variación|variazioni|mudança|montante|pohyb|zmiana)$/;

const BUY = "buy|koop|kauf|achat|compra|acquisto|nákup|kupno";
const SELL = "sell|verkoop|verkauf|vente|venta|vendita|venda|prodej|sprzedaż";
const NUMBER = "\\d[\\d.,'’\\u00a0\\u202f]*";

/** "Koop 3 @ 60,5 EUR", "Buy 3 Acme@60.5 USD (US…)" or "Kauf 3 zu je 60,5 EUR", after the name of any corporate action. */
const TRADE = new RegExp(
  `^(?:(?<event>[^:@]+):\\s*)?(?:(?<side>${BUY}|${SELL})\\s+)?(?<quantity>\\d{1,3}(?: \\d{3})+(?= )|${NUMBER})\\s+(?:.*@|zu je)\\s*(?<price>${NUMBER}(?: \\d[\\d.,]*)*)\\s+(?<unit>[A-Z]{3})\\b`,
  "i",
);

const EVENTS: [RegExp, string][] = [
  [/money market|geldmarkt|monétaires|monetario|peněžního/i, "cash fund"],
  [/split|desdobl|division|frazionamento/i, "split"],
  [/spin|scission|escisión|abspaltung|claim|rights|derechos|bezugsrecht/i, "spinoff"],
  [/dividend/i, "stock dividend"],
  [/isin|produ[ck]t|prodotto|produit/i, "rename"],
  [/transfer|traspaso|übertrag|overboeking/i, "transfer"],
];

const EXCHANGE = /^valuta (cred|deb)|^fx|währungswechsel|de change|de divisa|\bfx$/i;
const COMMISSION =
  /transactiekosten|transaction (and|fee|cost)|transaktions(geb|kost)|courtage|costes de transac|di transazione|de transação|transakční|transakcyjn/i;

/** The numbers of a sentence are in its own language, whatever the columns are in. */
function numbersIn(words: string, ...numbers: string[]): string[] {
  const marks = /^(buy|sell)$/i.test(words) || numbers.some((number) => /['’]/.test(number)) ? ".," : ",.";
  for (const mark of marks) {
    const read = numbers.flatMap((number) => readNumber(number, mark === "." ? "." : ",") ?? []);
    if (read.length === numbers.length) return read.map(fromSentence);
  }
  return numbers;
}

function tradeIn(description: string, amount: string): Fields | undefined {
  const { event, side = "", unit, ...figures } = TRADE.exec(description)?.groups ?? {};
  if (!unit || !(side || event)) return undefined;
  const [quantity, price] = numbersIn(side, figures.quantity ?? "", figures.price ?? "");
  const isSale = side ? new RegExp(`^(${SELL})$`, "i").test(side) : !amount.startsWith("-");
  const trade = { quantity, price, priceCurrency: unit, note: "" };
  if (!event) return { ...trade, action: isSale ? "sell" : "buy" };
  const [, action = "merger"] = EVENTS.find(([words]) => words.test(event)) ?? [];
  if (action === "transfer") return { ...trade, action: isSale ? "out" : "in" };
  return { ...trade, action, quantity: `${isSale ? "-" : ""}${quantity}`, note: description };
}

type Read = Parameters<NonNullable<Layout["gather"]>>[1];

const written = (number: Decimal): string => fromSentence(number.toString());

/** Takes `others` into `record`, so that they are counted with it. */
function absorb(record: RowRecord, others: RowRecord[], gone: Set<RowRecord>): void {
  for (const other of others) gone.add(other);
  record.absorbed = (record.absorbed ?? 0) + others.length;
}

/** The two legs of each exchange as one row: the debit's. A leg with no other stays a row that is not understood. */
function pairLegs(records: RowRecord[], read: Read, gone: Set<RowRecord>): RowRecord[] {
  const legs = records.filter(({ fields }) => EXCHANGE.test(fields.action ?? ""));
  return legs.flatMap((debit) => {
    const [credit] = legs
      .filter(
        (leg) => !gone.has(leg) && leg.fields.currency !== debit.fields.currency && read(leg, "amount")?.greaterThan(0),
      )
      .sort((a, b) => Math.abs(a.line - debit.line) - Math.abs(b.line - debit.line));
    const received = credit && read(credit, "amount");
    if (!credit || !received || !read(debit, "amount")?.isNegative()) return [];
    Object.assign(debit.fields, {
      action: "exchange",
      toAmount: written(received),
      toCurrency: credit.fields.currency,
    });
    absorb(debit, [credit], gone);
    return debit;
  });
}

/** An order's commission and exchange go into its trade, which is then the row that the list of trades has. */
function joinOrder(records: RowRecord[], read: Read, gone: Set<RowRecord>): void {
  const exchanges = pairLegs(records, read, gone);
  const trades = records.filter(
    ({ fields }) => fields.id && /^(buy|sell)$/.test(fields.action ?? "") && !fields.cancels,
  );
  for (const trade of trades) {
    const { fields } = trade;
    const isBuy = fields.action === "buy";
    const cash = read(trade, "amount");
    const exchange = exchanges.find(
      (each) => !gone.has(each) && cash && read(each, isBuy ? "toAmount" : "amount")?.equals(cash.negated()),
    );
    const paid = exchange && read(exchange, isBuy ? "amount" : "toAmount");
    if (!exchange || !paid || !cash) continue;
    const worth = fields.priceCurrency === fields.currency ? written(cash) : "";
    Object.assign(fields, {
      worth,
      amount: written(paid),
      currency: exchange.fields[isBuy ? "currency" : "toCurrency"],
    });
    absorb(trade, [exchange], gone);
    trade.absorbed = (trade.absorbed ?? 0) + 1;
  }
  const [first] = trades;
  const fees = records.filter(
    (each) =>
      COMMISSION.test(each.fields.action ?? "") &&
      each.fields.currency === first?.fields.currency &&
      read(each, "amount")?.isNegative(),
  );
  const [fee, cash] = [sum(fees.map((each) => read(each, "amount") ?? 0)), first && read(first, "amount")];
  if (!first || !cash || fees.length === 0) return;
  Object.assign(first.fields, { fee: written(fee), amount: written(cash.plus(fee)) });
  absorb(first, fees, gone);
}

/** Its account statement, which has every movement of cash. */
export const DEGIRO_ACCOUNT: Layout = {
  ...DEGIRO,
  needs: [DATE, TIME, PRODUCT, "isin codeisin", DESCRIPTION, CHANGE],
  columns: { date: DATE, name: PRODUCT, symbol: "isin codeisin", action: DESCRIPTION, note: DESCRIPTION },
  signed: true,
  derive({ action = "" }, cell, header) {
    const [amount, currency] = moneyUnder(CHANGE, cell, header);
    if (amount && !currency) return { action: "unpaired" };
    return { amount, currency, ...orderOf(cell, header), ...tradeIn(action, amount) };
  },
  gather(records, read) {
    for (const record of records) {
      const { fields } = record;
      // The cash fund is cash. All that its trades move is the little by which its price changed.
      const isChange =
        Math.abs(Number(read(record, "amount"))) < Math.abs(Number(fields.quantity) * Number(fields.price)) / 100;
      if (fields.action === "cash fund")
        Object.assign(fields, { action: isChange ? "interest" : SWEEP, symbol: "", name: "" });
    }
    const gone = new Set<RowRecord>();
    for (const [, order] of groupsOf(records, ({ fields }) => `${fields.date} ${fields.id}`))
      joinOrder(order, read, gone);
    return records.filter((record) => !gone.has(record));
  },
};
