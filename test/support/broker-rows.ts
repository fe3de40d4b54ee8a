const signed = (amount) => (amount === undefined ? "" : String(amount));
const american = (day) => `${day.slice(5, 7)}/${day.slice(8)}/${day.slice(0, 4)}`;
const european = (day) => `${day.slice(8)}/${day.slice(5, 7)}/${day.slice(0, 4)}`;

/** Each broker's header, and a row of it from a day and `[action, symbol, quantity, price, amount, description]`. */
const LAYOUTS = {
  schwab: [
    "Date,Action,Symbol,Quantity,Price,Amount,Description,Fees & Comm",
    (day, cells) => `${american(day)},${cells},`,
  ],
  fidelity: [
    "Run Date,Action,Symbol,Quantity,Price ($),Amount ($),Description",
    (day, cells) => `${american(day)},${cells}`,
  ],
  robinhood: [
    "Activity Date,Trans Code,Instrument,Quantity,Price,Amount,Description",
    (day, cells) => `${american(day)},${cells}`,
  ],
  vanguard: [
    "Trade Date,Transaction Type,Symbol,Shares,Share Price,Net Amount,Investment Name",
    (day, cells) => `${day},${cells}`,
  ],
  revolut: [
    "Date,Type,Ticker,Quantity,Price per share,Total Amount,Note,Currency,FX Rate",
    (day, cells) => `${day}T15:00:00.000Z,${cells},USD,1`,
  ],
  trading212: [
    "Time,Action,Ticker,No. of shares,Price / share,Total,Name,Currency (Total)",
    (day, cells) => `${day} 15:00:00,${cells},USD`,
  ],
  ibkr: [
    "Transaction History,Header,Date,Transaction Type,Symbol,Quantity,Price,Net Amount,Description",
    (day, cells) => `Transaction History,Data,${day},${cells}`,
  ],
  britishVanguard: [
    "Date,Details,Amount,Balance",
    (day, [action, , , , amount]) => `${european(day)},${action},${amount},0`,
  ],
  commsec: [
    "Date,Reference,Details,Debit($),Credit($),Balance($)",
    (day, [action, , , , amount]) =>
      `${european(day)},C1,${action},${amount < 0 ? -amount : ""},${amount > 0 ? amount : ""},0`,
  ],
};

/** A statement of rows such as `["03-01", "Buy", "ACME", 10, 100, -1000]`, in 2024. */
export function statementAt(broker, ...rows) {
  const [header, line] = LAYOUTS[broker];
  const cellsOf = (given) =>
    Array.from({ length: 6 }, (_, at) => (/,/.test(given[at]) ? `"${given[at]}"` : signed(given[at])));
  return [header, ...rows.map(([day, ...given]) => line(`2024-${day}`, cellsOf(given)))].join("\n");
}

const IBKR_HEADERS = {
  Trades: "DataDiscriminator,Asset Category,Currency,Symbol,Date/Time,Quantity,T. Price,Proceeds,Comm/Fee,Code",
  "Corporate Actions": "Asset Category,Currency,Report Date,Date/Time,Description,Quantity,Proceeds",
  Dividends: "Currency,Date,Description,Amount",
};

/** An Activity Statement of rows that start with their section. */
export const activityStatement = (...rows) =>
  rows
    .flatMap(([section, cells]) => [`${section},Header,${IBKR_HEADERS[section]}`, `${section},Data,${cells}`])
    .join("\n");

export const ibkrTrade = (day, symbol, quantity, price, proceeds, code = "O", category = "Stocks", fee = 0) => [
  "Trades",
  `Order,${category},USD,${symbol},"2024-${day}, 10:00:00",${quantity},${price},${proceeds},${fee},${code}`,
];

export const ibkrAction = (day, description, quantity, proceeds = 0, category = "Stocks") => [
  "Corporate Actions",
  `${category},USD,2024-${day},"2024-${day}, 20:25:00","${description}",${quantity},${proceeds}`,
];
