import { expect, test } from "vitest";
import { activityStatement, ibkrTrade, statementAt } from "../../../test/support/broker-rows.ts";
import {
  balances,
  booksOf,
  commit,
  deskWith,
  linesOf,
  lotsOf,
  preview,
  realized,
  schwab,
  typesIn,
} from "../../../test/support/statements.ts";
import { recordTrade } from "../../desk/books/holdings.ts";

const traded = (buy, price, day) => [day, buy, "ACME", 10, price, -10 * price];
const told = (words, price, day) => [day, words.replace("PRICE", price), "", "", "", -10 * price];

/** Each broker's January buy, its March buy, and the row that cancels that. */
const BROKERS = [
  ["schwab", "Buy", ["03-04", "Cancel Buy", "ACME", 10, 80, 800]],
  ["fidelity", "YOU BOUGHT ACME INC", ["03-04", "BUY CANCEL ACME INC (ACME) (Cash)", "ACME", -10, 80, 800]],
  ["fidelity", "YOU BOUGHT ACME INC", ["03-04", "YOU BOUGHT CXL DESCRIPTION CANCELLED TRADE", "ACME", -10, 80, 800]],
  ["robinhood", "Buy", ["03-04", "BCXL", "ACME", "10S", 80, 800]],
  ["vanguard", "Buy", ["03-04", "Buy (cancel)", "ACME", -10, 80, 800]],
  ["vanguard", "Buy", ["03-04", "Buy", "ACME", -10, 80, 800]],
  ["schwab", "Buy", ["03-04", "Buy", "ACME", 10, 80, 800]],
  ["schwab", "Reinvest Shares", ["03-04", "Reinvestment Adj", "ACME", -10, 80, 800]],
  ["ibkr", "Buy", ["03-04", "Cancel Buy", "ACME", -10, 80, 800]],
  ["revolut", "BUY - MARKET", ["03-04", "BUY - MARKET (CANCELLED)", "ACME", 10, 80, 800]],
  ["trading212", "Market buy", ["03-04", "Market buy", "ACME", -10, 80, -800]],
  ["britishVanguard", "Bought 10 Acme ETF (ACME)", ["03-04", "Reversal of Bought 10 Acme ETF (ACME)", "", "", "", 800]],
  ["commsec", "B 10 ACME @ PRICE", ["03-04", "B 10 ACME @ 80", "", "", "", 800]],
].map(([broker, buy, cancel]) => {
  const row = /ACME/.test(buy) && !/^YOU/.test(buy) ? told : traded;
  return [
    `${broker}'s "${cancel[1]}"`,
    (...rows) => statementAt(broker, ...rows),
    [row(buy, 50, "01-03"), row(buy, 80, "03-01")],
    cancel,
  ];
});

test.each([
  ...BROKERS,
  [
    "Interactive Brokers' code Ca",
    activityStatement,
    [ibkrTrade("01-03", "ACME", 10, 50, -500), ibkrTrade("03-01", "ACME", 10, 80, -800)],
    ibkrTrade("03-01", "ACME", -10, 80, 800, "Ca"),
  ],
])("%s takes back its original, in the same file or an earlier one", async (_, file, buys, cancel) => {
  const whole = file(...buys, cancel);
  for (const files of [[whole], [file(...buys), file(cancel)], [file(...buys), whole]]) {
    const desk = await deskWith();
    for (const text of files) await commit(desk, text, { asIs: true });
    expect(await lotsOf(desk)).toEqual([expect.stringMatching(/^ACME\S* 10 for 500 on 2024-01-03$/)]);
    expect([await typesIn(desk), Object.values((await booksOf(desk)).cash)]).toEqual([["trade"], ["-500"]]);
    for (const text of [...files, whole]) expect((await preview(desk, text)).added).toBe(0);
  }
});

const flex = (...rows) =>
  ["Buy/Sell,TradeDate,Symbol,AssetClass,Quantity,TradePrice,TradeMoney,CurrencyPrimary,IBCommission", ...rows].join(
    "\n",
  );

test("a trade that is cancelled and booked again keeps the commission that was not given back", async () => {
  const [early, original] = ["BUY,20240103,ZZD,STK,100,5,500,USD,-1", "BUY,20240301,ZZD,STK,200,8,1600,USD,-6"];
  const again = ["BUY (Ca.),20240301,ZZD,STK,-200,8,-1600,USD,0", "BUY,20240301,ZZD,STK,200,8,1600,USD,0"];
  const whole = flex(early, original, ...again);
  for (const files of [[whole], [flex(early, original), flex(...again)], [flex(early, original), whole]]) {
    const desk = await deskWith({}, { cash: "5000" });
    for (const text of files) await commit(desk, text);
    expect(await lotsOf(desk)).toEqual(["ZZD 100 for 501 on 2024-01-03", "ZZD 200 for 1606 on 2024-03-01"]);
    expect([await realized(desk), (await balances(desk)).USD]).toEqual([0, "2893"]);
    for (const text of [...files, whole]) expect((await preview(desk, text)).added).toBe(0);
  }
});

test("a sale that is corrected realizes only the corrected gain, and a mistaken buy asks for no cash", async () => {
  const desk = await deskWith({}, { cash: "500" });
  await commit(
    desk,
    statementAt(
      "schwab",
      ["01-03", "Buy", "ACME", 10, 50, -500],
      ["02-01", "Buy", "ACME", 1000, 60, -60000],
      ["02-05", "Cancel Buy", "ACME", 1000, 60, 60000],
      ["03-01", "Sell", "ACME", 10, 80, 800],
      ["03-04", "Sell", "ACME", 10, 81, 810],
      ["03-04", "Cancel Sell", "ACME", 10, 80, -800],
    ),
  );
  expect([await balances(desk), await realized(desk)]).toEqual([{ USD: "810" }, 310]);
});

test("a cancellation takes back what the owner recorded, too", async () => {
  const desk = await deskWith({}, { cash: "1000" });
  await recordTrade(desk, { side: "buy", symbol: "ACME", quantity: "10", price: "80", date: "2024-03-01" });
  await commit(desk, statementAt("schwab", ["03-04", "Cancel Buy", "ACME", 10, 80, 800]));
  expect(await balances(desk)).toEqual({ USD: "1000" });
});

test("one whose original is not there is no sale, and is settled once that has come", async () => {
  const desk = await deskWith({}, { cash: "1000" });
  const text = statementAt("schwab", ["03-04", "Cancel Buy", "ACME", 10, 80, 800]);
  expect(linesOf((await commit(desk, text)).cashOnly)).toEqual([2]);
  await commit(desk, statementAt("schwab", ["03-01", "Buy", "ACME", 10, 80, -800]));
  expect((await commit(desk, text)).added).toBe(1);
  expect([await balances(desk), (await booksOf(desk)).unsettled]).toEqual([{ USD: "1000" }, []]);
});

test("an OFX trade is taken back by a reversal, or corrected under its own id", async () => {
  const buy = (id, price, more = "") =>
    `<BUYSTOCK><INVBUY><INVTRAN><FITID>${id}<DTTRADE>20240301${more}</INVTRAN><SECID><UNIQUEID>ACME</SECID><UNITS>10<UNITPRICE>${price}<TOTAL>${more ? "" : "-"}${price * 10}</INVBUY><BUYTYPE>BUY</BUYSTOCK>`;
  const ofx = (item) => `<OFX><INVSTMTRS><CURDEF>USD<INVTRANLIST>${item}</INVTRANLIST></INVSTMTRS></OFX>`;
  const desk = await deskWith({}, { cash: "1000" });
  for (const price of [80, 81, 80]) await commit(desk, ofx(buy(1, price)));
  expect(await balances(desk)).toEqual({ USD: "190", ACME: "10 for 810" });
  await commit(desk, ofx(buy(2, 81, "<REVERSALFITID>1")));
  expect(await balances(desk)).toEqual({ USD: "1000" });
});

test.each([
  ["part of a trade", [[10, 800]], [4, 320], ["ACME 6 for 480 on 2024-03-01"], "-480"],
  [
    "several fills as one",
    [
      [4, 320],
      [6, 480],
    ],
    [10, 800],
    [],
    "0",
  ],
  ["part of a trade whose commission is kept", [[10, 801]], [4, 320], ["ACME 6 for 481 on 2024-03-01"], "-481"],
])("a cancellation may take back %s", async (_, fills, [quantity, cash], lots, left) => {
  const rows = fills.map(([count, paid]) => `03/01/2024,Buy,ACME,,${count},80,${paid - count * 80},-${paid}`);
  const cancel = `03/04/2024,Cancel Buy,ACME,,${quantity},80,,${cash}`;
  for (const files of [[schwab(...rows, cancel)], [schwab(...rows), schwab(cancel)]]) {
    const desk = await deskWith();
    for (const text of files) await commit(desk, text, { asIs: true });
    expect([await lotsOf(desk), (await balances(desk)).USD ?? "0"]).toEqual([lots, left]);
    expect((await preview(desk, schwab(...rows, cancel))).added).toBe(0);
  }
});
