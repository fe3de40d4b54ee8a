import { expect, test } from "vitest";
import { BROKER_FILES } from "../../../test/support/broker-files.ts";
import { activityStatement, ibkrAction, ibkrTrade, statementAt } from "../../../test/support/broker-rows.ts";
import {
  balances,
  commit,
  deskWith,
  linesOf,
  manualDesk,
  preview,
  realized,
  typesIn,
} from "../../../test/support/statements.ts";
import { status } from "../../desk/account/status.ts";
import { deposit } from "../../desk/books/cash.ts";
import { performance } from "../../desk/books/performance.ts";
import { optionIn } from "./options.ts";

const BILL = "US TREASURY BILL DUE 04/11/24";

test.each([
  [
    "schwab",
    statementAt(
      "schwab",
      ["01-10", "Buy", "912797ZZ1", 9000, 98.7, -8883, BILL],
      ["04-11", "Full Redemption", "912797ZZ1", -9000],
      ["04-11", "Full Redemption Adj", "912797ZZ1", "", "", 9000],
    ),
  ],
  [
    "schwab, in bonds of 1,000 and paid a day later",
    statementAt(
      "schwab",
      ["01-10", "Buy", "912797ZZ1", 9, 98.7, -8883],
      ["04-11", "Full Redemption", "912797ZZ1", -9],
      ["04-12", "Full Redemption Adj", "912797ZZ1", "", "", 9000],
    ),
  ],
  [
    "fidelity",
    statementAt(
      "fidelity",
      ["01-10", "YOU BOUGHT", "912797ZZ1", 9000, 98.7, -8883],
      ["04-11", "REDEMPTION PAYOUT", "912797ZZ1", -9000, 1, 9000],
    ),
  ],
  ...[
    ["CD Deposit Adj", "CD Deposit Funds", "**MATURED**"],
    ["CXL Redemption Adj", "Redemption Adj", "**CALLED**"],
  ].map(([leaves, pays, mark]) => [
    `schwab, under ${leaves}`,
    statementAt(
      "schwab",
      ["01-10", "Buy", "06051XZZ1", 9000, 98.7, -8883],
      ["04-11", leaves, "06051XZZ1", -9000, "", "", mark],
      ["04-11", pays, "06051XZZ1", "", "", 9000, mark],
    ),
  ]),
  [
    "ibkr, under its long name",
    activityStatement(
      ibkrTrade("01-10", "912797ZZ1 - United States Treasury B 04/11/24", 9000, 98.7, -8883, "O", "Treasury Bills"),
      ibkrAction(
        "04-11",
        "Maturity (912797ZZ1 - United States Treasury, B, US912797ZZ15)",
        -9000,
        9000,
        "Treasury Bills",
      ),
    ),
  ],
  [
    "vanguard",
    statementAt(
      "vanguard",
      ["01-10", "Buy", "", 9000, 98.7, -8883, BILL],
      ["04-11", "Corp Action (Redemption)", "", 9000, 0, 9000, BILL],
    ),
  ],
  [
    "ibkr",
    activityStatement(
      ibkrTrade("01-10", "912797ZZ1 5.21%", 9000, 98.7, -8883, "O", "Treasury Bills"),
      ibkrAction(
        "04-11",
        "(US912797ZZ15) TBILL MATURITY (912797ZZ1, B 04/11/24, US912797ZZ15)",
        -9000,
        9000,
        "Treasury Bills",
      ),
    ),
  ],
])("a bill at %s stands at cost until it is redeemed, and is never a loss", async (_, text) => {
  const desk = await deskWith();
  await deposit(desk, { amount: "10000", date: "2024-01-02" });
  await commit(desk, text);
  expect([await balances(desk), await realized(desk)]).toEqual([{ USD: "10117" }, 117]);
  expect(await performance(desk, {})).toMatchObject({ twr: expect.closeTo(0.0117, 6), maxDrawdown: 0 });
});

test("a bond that matures on the day of a merger is no part of it", async () => {
  const rows = [
    ["04-11", "REDEMPTION PAYOUT", "912797ZZ1", -9000, 1, 9000],
    ["04-11", "MERGER MER FROM 54211N101#REOR", "NEWC", 50, "", 1200],
  ];
  const { missing, skipped } = await preview(await deskWith(), statementAt("fidelity", ...rows));
  expect(missing.map(({ words }) => words)).toEqual([
    "record opening 912797ZZ1 9000 COST --date 2024-04-10 --kind bond --multiplier 0.01",
  ]);
  expect(linesOf(skipped)).toEqual([3]);
});

test.each([
  "ACME 03/15/2024 27.50 P",
  "ACME 15MAR24 27.5 P",
  "ACME  240315P00027500",
  "-ACME240315P27.5",
  "ACME 240315 P 27.50",
  "Option Expiration for ACME 3/15/2024 Put $27.50",
])("%s is one option", (text) => expect(optionIn(text)).toBe("ACME240315P00027500"));

const CALL = {
  schwab: "ACME 03/15/2024 120.00 C",
  fidelity: "-ACME240315C120",
  robinhood: "ACME 3/15/2024 Call $120.00",
  vanguard: "ACME 240315 C 120.00",
};

test.each([
  ["schwab", "Sell to Open", "Buy to Close", "Expired"],
  ["fidelity", "YOU SOLD OPENING TRANSACTION", "YOU BOUGHT CLOSING TRANSACTION", "EXPIRED CALL (ACME)"],
  ["robinhood", "STO", "BTC", "OEXP"],
  ["vanguard", "Sell to open", "Buy to close", "Expired"],
])("an option written at %s is owed until it is bought back or expires", async (broker, open, close, expiry) => {
  const row = (day, action, ...figures) => [
    day,
    action,
    broker === "robinhood" ? "ACME" : CALL[broker],
    ...figures,
    CALL[broker],
  ];
  const desk = await deskWith({}, { cash: "100" });
  await commit(desk, statementAt(broker, row("01-16", open, 3, 1.5, 450)));
  expect(await status(desk, {})).toMatchObject({
    equity: "100",
    positions: [{ symbol: "ACME240315C00120000", quantity: "-3" }],
  });
  await commit(desk, statementAt(broker, row("02-01", close, 1, 2, -200), row("03-15", expiry, 2, "", "")));
  expect([await balances(desk), await realized(desk)]).toEqual([{ USD: "350" }, 250]);
  expect(await typesIn(desk)).not.toContain("income");
});

test("a short sale is owed, and a cover of one that the books lack asks for it", async () => {
  const desk = await deskWith({ ACME: 12 }, { cash: "1000" });
  const cover = statementAt("schwab", ["03-01", "Buy to Cover", "ACME", 5, 12, -60]);
  expect((await preview(desk, cover)).missing.map(({ words }) => words)).toEqual([
    "record opening ACME 5 COST --date 2024-02-29 --short",
  ]);
  await commit(desk, statementAt("schwab", ["01-16", "Sell Short", "ACME", 20, 10, 200]));
  await commit(desk, cover);
  expect(await status(desk, {})).toMatchObject({
    equity: "960",
    realizedGain: "-10",
    positions: [{ quantity: "-15" }],
  });
});

test("a fund with no ticker stands at cost and says so, and its name takes a ticker", async () => {
  const name = "Global Example Index Fund - Accumulation";
  const text = `Date,Details,Amount,Balance\n02/01/2024,Regular Deposit,1000,1000\n15/01/2024,Bought 4.5000 ${name},-900,100`;
  const desk = await deskWith({ "GEX.L": 220 }, { currency: "GBP" });
  const { id } = await commit(desk, text);
  expect(await status(desk, {})).toMatchObject({
    equity: "1000",
    warnings: [expect.stringContaining("stands at cost")],
  });
  await commit(desk, text, { undo: id, symbols: { [name]: "GEX.L" } });
  expect(await status(desk, {})).toMatchObject({ equity: "1090", positions: [{ symbol: "GEX.L", instrument: null }] });
});

test("units that are sold to pay a fee are a sale, and no income", async () => {
  const desk = await deskWith();
  const rows = [
    ["01-15", "Bought 4.5000 Example Fund", "", "", "", -900],
    ["03-15", "Selling of account investments for payment of Account Fee Sold 0.5000 Example Fund", "", "", "", 150],
  ];
  await commit(desk, statementAt("britishVanguard", ...rows), { asIs: true });
  expect(await typesIn(desk)).toEqual(["trade", "trade"]);
});

test("a workplace plan's contributions are money paid in, and its funds are held", async () => {
  const row = (day, action, quantity, amount) => [day, action, "", quantity, "", amount, "TARGET 2050"];
  const desk = await deskWith();
  await commit(
    desk,
    statementAt(
      "fidelity",
      row("01-16", "Contributions", 10, 400),
      row("03-28", "Dividend", 0.5, 21),
      row("04-01", "RECORDKEEPING FEE", -0.25, -10),
    ),
  );
  expect(await status(desk, {})).toMatchObject({ equity: "411", positions: [{ quantity: "10.25" }] });
  expect((await performance(desk, {})).netDeposits).toBe("400");
});

test.each([
  ["vanguard", "VMFXX", "Funds Received", "Buy", "Sweep out", "Sell", "Dividend", "Transfer (incoming)"],
  [
    "fidelity",
    "SPAXX",
    "Electronic Funds Transfer Received",
    "YOU BOUGHT",
    "REDEMPTION FROM CORE ACCOUNT",
    "YOU SOLD",
    "DIVIDEND RECEIVED",
    "TRANSFER OF ASSETS ACAT RECEIVE",
  ],
  ["vanguard", "VUSXX", "Funds Received", "Buy", "Sweep out", "Sell", "Dividend", "Transfer (incoming)"],
])(
  "at %s, %s is cash in every row that names it",
  async (broker, fund, paidIn, buy, sweep, sell, dividend, transfer) => {
    const desk = await deskWith();
    const rows = [
      ["01-02", paidIn, "", "", "", 1000],
      ["01-03", buy, fund, 1000, 1, -1000],
      ["02-15", sweep, fund, -400, 1, 400],
      ["02-16", sell, fund, -100, 1, 100],
      ["02-29", dividend, fund, 0, "", 4.5],
      ["03-01", transfer, fund, 250, 1, ""],
    ];
    expect((await commit(desk, statementAt(broker, ...rows))).missing).toEqual([]);
    expect(await balances(desk)).toEqual({ USD: "1254.5" });
  },
);

test("a footer with text after its closing quote is only a footer", async () => {
  const text = `${statementAt("fidelity", ["01-02", "Electronic Funds Transfer Received", "", 0, "", 1000])}\n\n"This sheet is for your own use."\n\n"Date downloaded" 05/06/2024, 6:29 PM`;
  const { added, skipped } = await preview(await deskWith(), text);
  expect([added, linesOf(skipped)]).toEqual([1, [4, 6]]);
});

test("DEGIRO's list of trades adds nothing to its account statement", async () => {
  const [account, trades] = ["degiro's account statement in Dutch", "degiro's transactions"].map(
    (start) => BROKER_FILES.find(([name]) => name.startsWith(start))[1],
  );
  const desk = await manualDesk();
  await commit(desk, account);
  expect(await preview(desk, trades.replace("16-01-2024,09:30", "15-01-2024,09:30"))).toMatchObject({
    added: 1,
    duplicates: 2,
  });
});
