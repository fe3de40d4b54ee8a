import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { csvOf } from "../../../test/support/bars.ts";
import { activityStatement, ibkrAction, ibkrTrade, statementAt } from "../../../test/support/broker-rows.ts";
import { tempDir } from "../../../test/support/cli.ts";
import {
  balances,
  booksOf,
  commit,
  deskWith,
  lotsOf,
  preview,
  realized,
  stepBars,
  typesIn,
} from "../../../test/support/statements.ts";
import { createDesk } from "../../create-desk.ts";
import { recordSpinOff } from "../../desk/books/actions.ts";
import { deposit } from "../../desk/books/cash.ts";
import { performance } from "../../desk/books/performance.ts";
import { exportBooks } from "../../desk/import/export.ts";

const BUYS = {
  schwab: "Buy",
  fidelity: "YOU BOUGHT",
  robinhood: "Buy",
  vanguard: "Buy",
  revolut: "BUY - MARKET",
  trading212: "Market buy",
};

/** A statement in which `quantity` of `symbol` are bought for 1,000, and then the rows happen. */
function after(broker, [symbol, quantity, name], ...rows) {
  const price = 1000 / quantity;
  return broker === "ibkr"
    ? activityStatement(ibkrTrade("01-03", symbol, quantity, price, -1000), ...rows)
    : statementAt(broker, ["01-03", BUYS[broker], symbol, quantity, price, -1000, name], ...rows);
}

/** Imports into a desk with 1,000 paid in, and checks that nothing waits, and that again or by export it is the same. */
async function imported(prices, files, options = {}) {
  const desk = await deskWith(prices);
  await deposit(desk, { amount: "1000", date: "2024-01-02" });
  for (const text of [files].flat()) expect((await commit(desk, text, options)).cashOnly).toEqual([]);
  expect((await booksOf(desk)).unsettled).toEqual([]);
  for (const text of [files].flat()) expect((await preview(desk, text, options)).added).toBe(0);
  const copy = await deskWith(prices);
  await commit(copy, (await exportBooks(desk, {})).csv);
  expect([await lotsOf(copy), await realized(copy)]).toEqual([await lotsOf(desk), await realized(desk)]);
  return desk;
}

async function returnsOf(desk) {
  const { netDeposits, profit, twr } = await performance(desk, {});
  return [netDeposits, profit, Number(twr.toFixed(4))];
}

const SPIN_OFF_PRICES = { PAR: { "2024-01-02": 100, "2024-04-02": 80 }, KID: { "2024-04-02": 40 }, OTHER: 10 };

test.each([
  ["schwab", ["04-02", "Spin-off", "KID", 5]],
  ["fidelity", ["04-02", "DISTRIBUTION SPINOFF FROM:(PAR ) KID POWER (KID) (Cash)", "KID", 5, "", 200]],
  ["fidelity", ["04-02", "DISTRIBUTION SPINOFF FROM:(98765X101) KID POWER (KID) (Cash)", "KID", 5]],
  ["fidelity", ["04-02", "DISTRIBUTION KID POWER (KID) (Cash)", "KID", 5, "", 200]],
  ["schwab", ["04-02", "Stock Div Dist", "KID", 5]],
  ["robinhood", ["04-02", "SOFF", "KID", 5]],
  ["vanguard", ["04-02", "Corp Action (Spinoff)", "KID", 5, 0, 0]],
  ["revolut", ["04-02", "SPINOFF", "KID", 5, "", 0]],
  ["trading212", ["04-02", "Stock distribution", "KID", 5, 0, 0]],
  ["ibkr", ibkrAction("04-02", "PAR(US01) Spinoff  1 for 2 (KID, KID POWER, US02)", 5)],
])(
  "a spin-off at %s divides the cost by market value, keeps the dates, and is no money paid in",
  async (broker, row) => {
    const desk = await imported(SPIN_OFF_PRICES, after(broker, ["PAR", 10], row));
    expect(await lotsOf(desk)).toEqual(["KID 5 for 200 on 2024-01-03", "PAR 10 for 800 on 2024-01-03"]);
    expect(await returnsOf(desk)).toEqual(["1000", "0", 0]);
  },
);

test("of several holdings the parent is the one that fell, and with no prices the owner must name it", async () => {
  const text = after("schwab", ["PAR", 10], ["01-04", "Buy", "OTHER", 10, 10, -100], ["04-02", "Spin-off", "KID", 5]);
  const priced = await deskWith(SPIN_OFF_PRICES, { cash: "1100" });
  await commit(priced, text);
  expect(await balances(priced)).toEqual({ PAR: "10 for 800", KID: "5 for 200", OTHER: "10 for 100" });

  const desk = await deskWith({}, { cash: "1100" });
  expect((await commit(desk, text)).skipped).toEqual([
    { line: 4, reason: expect.stringContaining("--parent KID=PARENT") },
  ]);
  await commit(desk, text, { parents: { KID: "PAR" } });
  expect(await balances(desk)).toEqual({ PAR: "10 for 1000", KID: "5 for 0", OTHER: "10 for 100" });
  expect((await booksOf(desk)).unsettled).toMatchObject([{ type: "spin-off", costShare: null }]);
});

test("a spin-off that is posted days from the parent's fall divides the cost by that day's prices", async () => {
  const postedOn = (day) => imported(SPIN_OFF_PRICES, after("schwab", ["PAR", 10], [day, "Spin-off", "KID", 5]));
  const [early, late] = [await postedOn("04-01"), await postedOn("04-05")];
  for (const desk of [early, late]) expect(await balances(desk)).toEqual({ PAR: "10 for 800", KID: "5 for 200" });
  expect((await performance(late, {})).maxDrawdown).toBe(0);
});

const MERGER_PRICES = { OLDC: 10, NEWC: { "2024-03-01": 24 } };

test.each([
  [
    "schwab",
    ["03-01", "Stock Merger", "NEWC", 50],
    ["03-01", "Stock Merger", "67999X101", -100, "", "", "OLD CAPITAL CORP XXXMANDATORY MERGER"],
  ],
  ["schwab", ["03-01", "Stock Merger", "OLDC", -100], ["03-05", "Stock Merger", "NEWC", 50]],
  ["schwab", ["03-01", "Stock Merger", "NEWC", 50], ["03-04", "Stock Merger", "OLDC", -100]],
  [
    "fidelity",
    ["03-01", "MERGER MER FROM 67999X101#REOR M1", "NEWC", 50, "", 1200],
    ["03-01", "MERGER MER PAYOUT #REOR M1 (67999X101) (Cash)", "", -100, "", -1200, "OLD CAPITAL CORP"],
  ],
  [
    "fidelity",
    ["03-01", "MERGER MER FROM 67999X101#REOR M1", "NEWC", 50, "", 1200],
    ["03-01", "MERGER MER PAYOUT #REOR M1", "67999X101", -100, "", -1200, "OLD CAPITAL CORP *EXCHANGED*"],
  ],
  [
    "vanguard",
    ["03-01", "Corp Action (Merger)", "", -100, 0, 0, "OLD CAPITAL CORP"],
    ["03-01", "Corp Action (Merger)", "NEWC", 50, 0, 0],
  ],
  ["robinhood", ["03-01", "MRGS", "NEWC", 50], ["03-01", "MRGS", "OLDC", "100S"]],
  [
    "vanguard",
    ["03-01", "Corp Action (Merger)", "OLDC", -100, 0, 0],
    ["03-01", "Corp Action (Merger)", "NEWC", 50, 0, 0],
  ],
  ["revolut", ["03-01", "MERGER - STOCK", "OLDC", -100, "", 0], ["03-01", "MERGER - STOCK", "NEWC", 50, "", 0]],
  ["trading212", ["03-01", "Market sell", "OLDC", 100, 0, 0], ["03-01", "Stock distribution", "NEWC", 50, 0, 0]],
  [
    "ibkr",
    ...[
      ["OLDC", -100],
      ["NEWC", 50],
    ].map(([leg, quantity]) =>
      ibkrAction("03-01", `OLDC(US01) Merged(Acquisition) WITH US02 1 for 2 (${leg}, A CO, US02)`, quantity),
    ),
  ],
])("a merger for stock at %s carries over the lots, and its gain is a return", async (broker, ...rows) => {
  const desk = await imported(MERGER_PRICES, after(broker, ["OLDC", 100, "OLD CAPITAL CORP"], ...rows));
  expect([await lotsOf(desk), await realized(desk)]).toEqual([["NEWC 50 for 1000 on 2024-01-03"], 0]);
  expect(await returnsOf(desk)).toEqual(["1000", "200", 0.2]);
});

test("old shares under a number that nothing in the file explains take the ticker that the owner gives", async () => {
  const text = after(
    "schwab",
    ["OLDC", 100],
    ["03-01", "Stock Merger", "NEWC", 50],
    ["03-01", "Stock Merger", "67999X101", -100],
  );
  expect((await preview(await deskWith(), text)).skipped[0].reason).toContain("--symbol 67999X101=OLDC");
  expect(await lotsOf(await imported(MERGER_PRICES, text, { symbols: { "67999X101": "OLDC" } }))).toEqual([
    "NEWC 50 for 1000 on 2024-01-03",
  ]);
});

test.each([
  [
    "robinhood",
    ["03-01", "MRGS", "OLDC", "100S"],
    ["03-01", "MRGS", "NEWC", 50],
    ["03-01", "MRGC", "OLDC", "", "", 300],
  ],
  [
    "robinhood",
    ["03-01", "MRGS", "OLDC", "100S"],
    ["03-01", "MRGS", "NEWC", 50],
    ["03-05", "MRGC", "OLDC", "", "", 300],
  ],
  [
    "ibkr",
    ...[
      ["OLDC", -100, 300],
      ["NEWC", 50, 0],
    ].map(([leg, ...figures]) =>
      ibkrAction(
        "03-01",
        `OLDC(US01) Cash and Stock Merger (Acquisition) US02 1 for 2 and USD 3 (${leg}, A CO, US02)`,
        ...figures,
      ),
    ),
  ],
])("a merger for stock and cash at %s sells the cash's share of the cost", async (broker, ...rows) => {
  const desk = await imported(MERGER_PRICES, after(broker, ["OLDC", 100], ...rows));
  expect([await lotsOf(desk), await realized(desk)]).toEqual([["NEWC 50 for 800 on 2024-01-03"], 100]);
  expect(await returnsOf(desk)).toEqual(["1000", "500", 0.5]);
});

test.each([
  [
    "on one day",
    [
      ["03-01", "Cash Merger Adj", "OLDC", -100],
      ["03-01", "Cash Merger", "OLDC", "", "", 1200],
    ],
  ],
  [
    "after the shares",
    [
      ["03-01", "Cash Merger Adj", "OLDC", -100],
      ["03-05", "Cash Merger", "OLDC", "", "", 1200],
    ],
  ],
  [
    "before the shares",
    [
      ["03-01", "Cash Merger", "OLDC", "", "", 1200],
      ["03-05", "Cash Merger Adj", "OLDC", -100],
    ],
  ],
])("a buyout whose cash comes %s is one gain, with no fall between", async (_, rows) => {
  const desk = await imported({ OLDC: 10 }, after("schwab", ["OLDC", 100], ...rows));
  expect([await balances(desk), await realized(desk), await typesIn(desk)]).toEqual([
    { USD: "1200" },
    200,
    ["deposit", "trade", "merger"],
  ]);
  expect((await performance(desk, {})).maxDrawdown).toBe(0);
});

test("shares that are struck off are a loss, not money taken out", async () => {
  const desk = await imported({ OLDC: 10 }, after("robinhood", ["OLDC", 100], ["03-01", "WRLS", "OLDC", "100S"]));
  expect(await returnsOf(desk)).toEqual(["1000", "-1000", -1]);
});

test("a new ticker, a split and a spin-off cover a second account, whose statement only repeats them", async () => {
  const rows = (quantity) => [
    ["02-01", "Name Change", "OLDC", -quantity],
    ["02-01", "Name Change", "PAR", quantity],
    ["03-01", "Stock Split", "PAR", quantity],
    ["04-02", "Spin-off", "KID", quantity],
  ];
  const desk = await deskWith(SPIN_OFF_PRICES, { cash: "2000" });
  await commit(desk, after("schwab", ["OLDC", 5], ...rows(5)), { account: "A" });
  expect(await commit(desk, after("schwab", ["OLDC", 4], ...rows(4)), { account: "B" })).toMatchObject({
    added: 1,
    duplicates: 4,
  });
  expect(await balances(desk)).toEqual({ PAR: "18 for 1600", KID: "9 for 400" });
});

test("a ticker that changes by a journal of shares, or only beside its ISIN, keeps its lots", async () => {
  const journaled = after(
    "schwab",
    ["OLDC", 10],
    ["03-01", "Journaled Shares", "OLDC", -10, 100],
    ["03-01", "Journaled Shares", "NEWC", 10, 100],
  );
  const unannounced = `Action,Time,ISIN,Ticker,No. of shares,Price / share,Total,Currency (Total)
Market buy,2024-01-03 15:00:00,US0000000010,OLDC,10,100,1000,USD
Market sell,2024-04-03 15:00:00,US0000000010,NEWC,5,110,550,USD`;
  expect(await lotsOf(await imported({}, journaled))).toEqual(["NEWC 10 for 1000 on 2024-01-03"]);
  expect(await lotsOf(await imported({}, unannounced))).toEqual(["NEWC 5 for 500 on 2024-01-03"]);
});

const REVERSE_PRICES = { ZZA: { "2024-01-02": 400, "2024-03-01": 450 } };

test.each([
  [
    "schwab",
    ["03-01", "Reverse Split", "ZZA", -25],
    ["03-01", "Reverse Split", "ZZA", 2],
    ["03-05", "Cash In Lieu", "ZZA", "", "", 225],
  ],
  [
    "robinhood",
    ["03-01", "SPR", "ZZA", "25S"],
    ["03-01", "SPR", "ZZA", 2],
    ["03-05", "CIL", "ZZA", "", "", 225, "CIL on 0.5 @ $450.00 - ZZA"],
  ],
  [
    "fidelity",
    ["03-01", "REVERSE SPLIT R/S TO 000000202 (000000101) (Cash)", "", -25],
    ["03-01", "REVERSE SPLIT R/S FROM 000000101", "ZZA", 2],
    ["03-01", "IN LIEU OF FRX SHARE", "ZZA", "", "", 225],
  ],
  ["vanguard", ["03-01", "Stock split", "ZZA", -23, 0, 0], ["03-05", "Corp Action (Cash)", "ZZA", 0, 0, 225]],
  ["vanguard", ["03-01", "Stock split", "ZZA", -23, 0, 0], ["03-05", "Corp Action (Cash in Lieu)", "ZZA", 0, 0, 225]],
])(
  "cash in lieu at %s sells the fraction that the cash and the price tell, in that file or the next",
  async (broker, ...rows) => {
    const split = rows.slice(0, -1);
    for (const files of [
      after(broker, ["ZZA", 25], ...rows),
      [after(broker, ["ZZA", 25], ...split), statementAt(broker, rows.at(-1))],
    ]) {
      const desk = await imported(REVERSE_PRICES, files);
      expect([await lotsOf(desk), await realized(desk)]).toEqual([["ZZA 2 for 800 on 2024-01-03"], 25]);
      expect((await booksOf(desk)).positions.ZZA.splits).toMatchObject([{ to: "1", from: "10" }]);
    }
  },
);

test("cash in lieu after a spin-off or a merger takes its part of the cost, and with no price only lowers it", async () => {
  const prices = { ...SPIN_OFF_PRICES, KID: { "2024-04-02": 80 } };
  const spun = await imported(
    prices,
    after("schwab", ["PAR", 10], ["04-02", "Spin-off", "KID", 2], ["04-05", "Cash In Lieu", "KID", "", "", 40]),
  );
  expect([await balances(spun), await realized(spun)]).toEqual([{ USD: "40", PAR: "10 for 800", KID: "2 for 160" }, 0]);
  const merger = [
    ["03-01", "Stock Merger", "OLDC", -100],
    ["03-01", "Stock Merger", "NEWC", 12],
    ["03-05", "Cash In Lieu", "NEWC", "", "", 12],
  ];
  expect(await balances(await imported(MERGER_PRICES, after("schwab", ["OLDC", 100], ...merger)))).toEqual({
    USD: "12",
    NEWC: "12 for 960",
  });
  expect(await balances(await imported({}, after("schwab", ["OLDC", 100], ...merger)))).toEqual({
    USD: "12",
    NEWC: "12 for 988",
  });
});

test("a fraction that is sold on the eve of a reverse split is sold after it, whichever day a later export gives", async () => {
  const split = [
    ["ZZK", 333.3333],
    ["ZZK.OLD", -1000],
  ].map(([leg, quantity]) => ibkrAction("03-01", `ZZK(US01) Split 1 for 3 (${leg}, KAPPA INC, US02)`, quantity));
  const soldOn = (day) => after("ibkr", ["ZZK", 1000], ibkrTrade(day, "ZZK", -0.3333, 3.3, 1.09989, "C"), ...split);
  expect((await preview(await deskWith({ ZZK: 3 }), soldOn("03-01"))).warnings).toEqual([]);
  const desk = await imported({ ZZK: 3 }, [soldOn("02-29"), soldOn("03-01")]);
  expect([await lotsOf(desk), await realized(desk)]).toEqual([["ZZK 333 for 999 on 2024-01-03"], 0.1]);
});

test.each([
  ["schwab", ["03-01", "Return Of Capital", "ROC", "", "", 100]],
  ["fidelity", ["03-01", "RETURN OF CAPITAL RIVER TRUST (ROC) (Cash)", "ROC", 0, "", 100]],
  ["robinhood", ["03-01", "ROC", "ROC", "", "", 100]],
  ["vanguard", ["03-01", "Return of capital", "ROC", 0, 0, 100]],
  ["revolut", ["03-01", "RETURN OF CAPITAL", "ROC", "", "", 100]],
  ["trading212", ["03-01", "Dividend (Return of capital)", "ROC", 100, 1, 100]],
  ["ibkr", ["Dividends", "USD,2024-03-01,ROC(US01) Cash Dividend USD 1 per Share (Return of Capital),100"]],
])("a return of capital at %s lowers the cost, and is no dividend", async (broker, row) => {
  const desk = await imported({ ROC: 10 }, after(broker, ["ROC", 100], row));
  expect([await balances(desk), await typesIn(desk)]).toEqual([
    { USD: "100", ROC: "100 for 900" },
    ["deposit", "trade", "return-of-capital"],
  ]);
});

test.each([
  ["schwab", ["03-01", "Stock Div Dist", "ACME", 5]],
  ["robinhood", ["03-01", "SDIV", "ACME", 5]],
  ["fidelity", ["03-01", "DISTRIBUTION ACME INC (ACME) (Cash)", "ACME", 5, "", 50]],
  ["ibkr", ibkrAction("03-01", "ACME(US01) Stock Dividend US01 5 for 100 (ACME, ACME INC, US01)", 5)],
])("a stock dividend at %s spreads the cost over more shares", async (broker, row) => {
  const desk = await imported({}, after(broker, ["ACME", 100], row));
  expect([await lotsOf(desk), (await typesIn(desk)).at(-1)]).toEqual([
    ["ACME 105 for 1000 on 2024-01-03"],
    "stock-dividend",
  ]);
});

test("a split beside a price file that is adjusted for it moves no return", async () => {
  const [dir, prices] = [tempDir(), tempDir()];
  for (const [symbol, close] of [
    ["ZZS", 10],
    ["SPY", 500],
  ])
    writeFileSync(join(prices, `${symbol}.csv`), csvOf(stepBars({ "2024-01-02": close })));
  const { desk } = await createDesk({ dir, prices, asOf: "2024-06-28" }, { broker: "manual" });
  const paidIn = (day) => [day, "MoneyLink Transfer", "", "", "", 1000];
  await commit(
    desk,
    after("schwab", ["ZZS", 10], paidIn("01-02"), paidIn("02-01"), ["03-01", "Stock Split", "ZZS", 90, 10]),
  );
  expect(await performance(desk, {})).toMatchObject({ twr: 0, maxDrawdown: 0 });
});

test("shares that move between the desk's own accounts keep their lots, whichever statement comes first", async () => {
  const from = (day) => [after("schwab", ["ZZL", 10], [day, "Journaled Shares", "ZZL", -10, 150]), { account: "A" }];
  const to = [
    statementAt("schwab", ["03-01", "Journaled Shares", "ZZL", 10, 150], ["05-01", "Sell", "ZZL", 10, 160, 1600]),
    { account: "B" },
  ];
  const acat = [statementAt("robinhood", ["03-07", "ACATI", "ZZL", 10], ["05-01", "Sell", "ZZL", 10, 160, 1600]), {}];
  for (const files of [
    [from("03-01"), to],
    [to, from("03-01")],
    [to, from("02-26")],
    [to, from("03-04")],
    [from("03-01"), acat],
  ]) {
    const desk = await deskWith({ ZZL: 100 }, { cash: "1000" });
    for (const [text, options] of files) await commit(desk, text, options);
    expect([await balances(desk), await realized(desk), await typesIn(desk)]).toEqual([
      { USD: "1600" },
      600,
      ["deposit", "trade", "transfer", "trade"],
    ]);
    for (const [text, options] of files) expect((await preview(desk, text, options)).added).toBe(0);
  }
});

test("an action that the owner recorded is not booked again", async () => {
  const desk = await deskWith(SPIN_OFF_PRICES, { cash: "1000" });
  await commit(desk, after("schwab", ["PAR", 10]));
  await recordSpinOff(desk, { symbol: "PAR", into: "KID", ratio: "1:2", costShare: "25%", date: "2024-04-02" });
  expect((await commit(desk, after("schwab", ["PAR", 10], ["04-03", "Spin-off", "KID", 5]))).added).toBe(0);
});

const wealthfolio = (...rows) =>
  ["date,symbol,quantity,activityType,subType,unitPrice,currency,fee,amount", ...rows].join("\n");

test("Wealthfolio's reinvested dividend buys its shares, and its split is taken only where the ratio is plain", async () => {
  const opened = ["ZZF", "ZZG", "ZZH", "ZZW"].map((symbol) => `2024-01-03,${symbol},10,TRANSFER_IN,,100,USD,,`);
  const splits = [
    "2024-03-15,ZZG,,SPLIT,,,USD,,4",
    "2024-03-15,ZZH,10,SPLIT,,4,USD,,",
    "2024-03-15,ZZW,,SPLIT,,4,USD,,",
  ];
  const desk = await deskWith();
  const { skipped } = await commit(
    desk,
    wealthfolio(...opened, "2024-03-15,ZZF,0.5,DIVIDEND,DRIP,110,USD,,", ...splits),
  );
  expect(await balances(desk)).toEqual({
    ZZF: "10.5 for 1055",
    ZZG: "40 for 1000",
    ZZH: "10 for 1000",
    ZZW: "40 for 1000",
  });
  expect(skipped).toEqual([{ line: 8, reason: expect.stringContaining("could each be the split's ratio") }]);
});
