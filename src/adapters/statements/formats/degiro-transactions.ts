import { hasValue, type Layout } from "../layout.ts";
import { DATE, DEGIRO, moneyUnder, orderOf, PRODUCT, TIME } from "./degiro.ts";

const QUANTITY = "quantity number aantal anzahl quantité número quantità quantidade počet liczba";
const PRICE = /^(price|koers|kurs|cours|precio|quotazione|preços?|cena)$/;
const LOCAL_VALUE =
  /^(localvalue|lokalewaarde|wertinlokal|montantdeviselocale|valore?local|hodnotavdomácí|wartośćlokalna)/;
const FEES =
  /^(transact|transaktion|frais(de)?(courtage|transaction)|cost[eio]s?d|commissioni|custosde|transakční|opłata)/;
const TOTAL = /^(total|totaal|gesamt|montantnégocié|celkem|razem)/;

/** Its list of trades, which has no deposits and no dividends. */
export const DEGIRO_TRANSACTIONS: Layout = {
  ...DEGIRO,
  needs: [DATE, TIME, PRODUCT, "isin codeisin", QUANTITY, PRICE, TOTAL],
  columns: { date: DATE, name: PRODUCT, symbol: "isin codeisin", quantity: QUANTITY },
  derive(_, cell, header) {
    const [price, priceCurrency] = moneyUnder(PRICE, cell, header);
    const [worth, worthCurrency] = moneyUnder(LOCAL_VALUE, cell, header);
    const [amount, currency] = moneyUnder(TOTAL, cell, header);
    const [[fee], [otherFee]] = [moneyUnder(FEES, cell, header), moneyUnder(/autofx/, cell, header)];
    return {
      action: priceCurrency && currency ? "trade" : "unpaired",
      price,
      priceCurrency,
      worth: worthCurrency === priceCurrency ? worth : "",
      amount,
      currency,
      fee,
      otherFee,
      ...orderOf(cell, header),
    };
  },
  // A corporate action stands here as trades that no order made: a sale and a purchase of one value, or shares for nothing.
  gather(records, read) {
    const unordered = records.filter(({ fields }) => !fields.id && !hasValue(fields.fee));
    const floatOf = (record: (typeof records)[number]): number => Number(read(record, "amount"));
    for (const sale of unordered.filter((record) => read(record, "quantity")?.isNegative())) {
      const purchase = unordered.find(
        (other) =>
          other.fields.action === "trade" &&
          other.fields.date === sale.fields.date &&
          read(other, "quantity")?.greaterThan(0) &&
          Math.abs(floatOf(other) + floatOf(sale)) <= Math.abs(floatOf(sale)) / 200,
      );
      if (purchase) Object.assign(purchase.fields, { action: "rename", parent: sale.fields.symbol });
      if (purchase || floatOf(sale) === 0) sale.fields.action = "rename";
    }
    for (const record of unordered)
      if (record.fields.action === "trade" && floatOf(record) === 0) record.fields.action = "spinoff";
    return records;
  },
};
