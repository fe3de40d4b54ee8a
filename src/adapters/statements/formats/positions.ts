import { POSITIONS } from "../../../domain/statement/statement.ts";
import { type Day, dayOf } from "../../../domain/time.ts";
import { dateOrderOf, readDay } from "../../tables/dates.ts";
import type { Table } from "../../tables/table.ts";
import type { Fields, Layout } from "../layout.ts";
import type { Records } from "../row-reader.ts";
import { moneyUnder, PRODUCT } from "./degiro.ts";
import { CORE_POSITION } from "./fidelity.ts";
import { instrumentOf, tickerOf } from "./ibkr.ts";
import { SETTLEMENT_FUND, vanguardName } from "./vanguard.ts";

export const POSITION_ROWS = {
  format: POSITIONS,
  amounts: "net",
  kinds: [
    [/^holding$/, "holding"],
    [/^cash$/, "cash"],
  ],
} satisfies Partial<Layout>;

const SYMBOL = "symbol ticker code instrument tickersymbol symbolcusip isin";
const QUANTITY = "quantity qty qtyquantity shares units availunits position sharesheld";
const PRICE = "lastprice price shareprice currentprice markprice closeprice last";
const VALUE = "currentvalue marketvalue mktvalmarketvalue mktvalue totalvalue positionvalue value";
const COST = "costbasistotal costbasis costbasismoney totalcost bookcost bookvalue";
const UNIT_COST =
  "averagecostbasis costbasispershare costshare averagecost avgcost averageprice avgprice pricepaid costprice costbasisprice purchase purchaseprice";

/** "Incomplete" and "--" stand where a broker has no figure. */
const figure = (cell = ""): string => (/\d/.test(cell) ? cell : "");

function rowOf(
  { symbol = "", name = "", quantity, price, worth, cost, unitCost, acquired }: Fields,
  cell: (names: string) => string,
): Fields {
  const figures = { quantity: figure(quantity), price: figure(price), worth: figure(worth) };
  const isCash =
    /^(cash\b|pending activity|\$?cash[-:])/i.test(symbol || name) && (!figures.quantity || /\W/.test(symbol));
  if (isCash)
    return {
      action: "cash",
      symbol: "",
      name: "",
      quantity: "",
      price: "",
      worth: "",
      cost: "",
      unitCost: "",
      amount: figures.worth || figure(cell("lastpricechange")) || figures.quantity,
    };
  return { action: "holding", ...figures, cost: figure(cost), unitCost: figure(unitCost), acquired: figure(acquired) };
}

/** Any table of symbols and quantities with a value or a cost. One with dates or sides is of trades, or of gains. */
const ANY: Layout = {
  ...POSITION_ROWS,
  needs: [SYMBOL, QUANTITY, `${VALUE} ${COST} ${UNIT_COST}`],
  never:
    /^(?!(ex|pay|report|open|purchase|acquisition|maturity|exdiv|dividendpay|earnings|expiration|asof)date$|dateacquired$).*(date|time)|^(side|action|buysell|status|order.*)$|proceeds|closed|sold|^realized/,
  columns: {
    symbol: SYMBOL,
    name: "description investmentname name securityname",
    quantity: QUANTITY,
    price: PRICE,
    worth: VALUE,
    cost: COST,
    unitCost: UNIT_COST,
    currency: "currency currencyprimary",
    acquired: "dateacquired acquired purchasedate acquisitiondate opendate",
  },
  derive: rowOf,
};

const AMERICAN = { ...ANY, currency: "USD", dateOrder: "mdy" } satisfies Layout;

const FIDELITY: Layout = {
  ...AMERICAN,
  broker: "Fidelity",
  needs: [...ANY.needs, "accountnumber accountnamenumber", "lastprice", "currentvalue"],
  cashFunds: CORE_POSITION,
};

const SCHWAB: Layout = {
  ...AMERICAN,
  broker: "Schwab",
  needs: [...ANY.needs, "description", "mktvalmarketvalue marketvalue", "qtyquantity securitytype"],
};

const VANGUARD: Layout = {
  ...AMERICAN,
  broker: "Vanguard",
  needs: [...ANY.needs, "investmentname", "totalvalue"],
  cashFunds: SETTLEMENT_FUND,
  derive: (fields, cell) => ({ ...rowOf(fields, cell), name: vanguardName(fields.name) }),
};

const COMMSEC: Layout = {
  ...ANY,
  broker: "CommSec",
  needs: ["code", "availunits", "purchase"],
  currency: "AUD",
  dateOrder: "dmy",
  bareSymbols: true,
};

const IBKR_FLEX: Layout = {
  ...ANY,
  broker: "Interactive Brokers",
  needs: [SYMBOL, QUANTITY, "markprice", "currencyprimary"],
  never: /^(tradeprice|proceeds)$/,
  columns: { ...ANY.columns, level: "levelofdetail" },
  levels: ["summary", "lot"],
  bareSymbols: true,
  derive: (fields, cell) => ({
    ...rowOf(fields, cell),
    symbol: tickerOf(fields.symbol),
    ...instrumentOf(cell("assetclass")),
  }),
};

const DEGIRO_SYMBOL = "symbolisin symboolisin tickerisin símboloisin codice";
const DEGIRO_QUANTITY = "amount quantity aantal anzahl quantité cantidad quantità quant quantidade";

const DEGIRO: Layout = {
  ...POSITION_ROWS,
  broker: "DEGIRO",
  needs: [PRODUCT, DEGIRO_SYMBOL, DEGIRO_QUANTITY],
  columns: {
    name: PRODUCT,
    symbol: DEGIRO_SYMBOL,
    quantity: DEGIRO_QUANTITY,
    price: "closing slotkoers schlusskurs clôture preciode ultimo preço",
  },
  paired: true,
  derive({ symbol, quantity, price }, cell, header) {
    const [worth, currency] = moneyUnder(/^(localvalue|lokalewaarde|wert|devise|valorlocal|valore?)$/, cell, header);
    // A London price may be in pence beside a value in pounds.
    return quantity || symbol
      ? { action: "holding", worth, currency, price: currency === "GBP" ? "" : price }
      : { action: "cash", amount: worth, currency, name: "" };
  },
};

export const POSITION_LISTS = [FIDELITY, SCHWAB, VANGUARD, COMMSEC, IBKR_FLEX, DEGIRO, ANY];

const DATE_IN_WORDS = /\d{4}[-/]\d\d[-/]\d\d|\d\d?[-/]\d\d?[-/]\d{4}|[a-z]{3,9}[- ]\d\d?,?[- ]\d{4}/gi;

/** A list is of the day that its title or its footer names, and else of today. */
export function datePositions({ rows }: Table, { layout, records }: Records, today: Day): void {
  const lines = [...rows.slice(0, 6), ...rows.slice(-8)].map(({ cells }) => cells.join(" "));
  const cell =
    lines
      .find((line) => /\b(as (of|at)|downloaded|period)\b.*\d{4}/i.test(line))
      ?.match(DATE_IN_WORDS)
      ?.at(-1) ?? "";
  const order = layout.dateOrder ?? dateOrderOf([cell]);
  const number = order ? readDay(cell, order) : Number.NaN;
  const day = Number.isNaN(number) || dayOf(number) > today ? today : dayOf(number);
  for (const { fields } of records) fields.date = day;
}
