import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { barsOf } from "../../../test/support/bars.ts";
import { cli, tempDir } from "../../../test/support/cli.ts";
import {
  balances,
  booksOf,
  commit,
  deskWith,
  linesOf,
  manualDesk,
  plain,
  preview,
  schwab,
} from "../../../test/support/statements.ts";
import { status } from "../account/status.ts";
import { recordSettlement } from "../books/amend.ts";
import { deposit } from "../books/cash.ts";
import { recordOpening, recordTrade } from "../books/holdings.ts";
import { performance } from "../books/performance.ts";
import { reverse } from "../books/reverse.ts";

const entryCount = async (desk) => (await desk.journal.entries()).length;

const FUNDED = "01/02/2024,MoneyLink Transfer,,Tfr,,,,$5000.00";
const BOUGHT = "01/03/2024,Buy,ACME,ACME INC,10,$100.00,$1.00,-$1001.00";
const FEE = "02/01/2024,Service Fee,,FEE,,,,-$7.50";
const SOLD = "03/01/2024,Sell,ACME,ACME INC,4,$110.00,$1.00,$439.00";

test("a preview says what a commit does, and writes nothing", async () => {
  const desk = await manualDesk();
  const [text, before] = [schwab(SOLD, FEE, BOUGHT, FUNDED), await entryCount(desk)];
  const shown = await preview(desk, text);
  expect(shown).toMatchObject({ format: "schwab", added: 4, duplicates: 0, cashChange: { USD: "4430.5" } });
  expect(await entryCount(desk)).toBe(before);
  expect(await commit(desk, text)).toEqual({ ...shown, id: String(before + 1), committed: true });
  expect(await balances(desk)).toEqual({ USD: "4430.5", ACME: "6 for 600.6" });
});

test.each([
  ["2024-02-30,deposit,,,,5,,USD", /"2024-02-30" is not a date/],
  [",deposit,,,,5,,USD", /no date/],
  ["2026-01-05,deposit,,,,5,,USD", /after the desk's today/],
  ["2024-01-03,gift,,,,5,,USD", /"gift" is not a kind of row/],
  ["2024-01-03,deposit,,,,#REF!,,USD", /amount, "#REF!", is not a number/],
  ["2024-01-03,deposit,,,,n/a,,USD", /is not a number/],
  ["2024-01-03,deposit,,,,-5,,USD", /cannot be negative/],
  ["2024-01-03,deposit,,,,1,000.50,,USD", /9 cells and the header 8/],
  ["2024-01-03,deposit,,,,5,,dollars", /not a three-letter currency/],
  ["2024-01-03,buy,ACME,,10,,,USD", /no quantity/],
  ["2024-01-03,buy,,1,10,,,USD", /no symbol/],
  ["2024-01-03,buy,ACME,2,10,50,,USD", /not its quantity times its price/],
])("the row %s is listed with its line and reason, and the rest is booked", async (row, reason) => {
  const desk = await manualDesk();
  const result = await commit(desk, plain("2024-01-02,deposit,,,,100.25,,USD", "", row, "2024-01-04,fee,,,,1,,USD"));
  expect(result).toMatchObject({ added: 2, skipped: [{ line: 4, reason: expect.stringMatching(reason) }] });
  expect(await balances(desk)).toEqual({ USD: "99.25" });
});

test("a column of the plain CSV that is not read is named", async () => {
  const text = "date,type,symbol,quantity,price,Brokerage\n2024-01-03,buy,ACME,1,10,4.95";
  expect((await preview(await manualDesk(), text)).warnings).toEqual([expect.stringContaining('"Brokerage"')]);
});

test("two identical fees on an ambiguous date: the flag is named, both stay on their day, and again adds nothing", async () => {
  const dir = tempDir();
  const run = (...args) => cli([...args, "--json"], { cwd: dir, env: { TZ: "America/Phoenix" } });
  writeFileSync(join(dir, "fees.csv"), plain("04/10/2025,fee,,,,7.50,,USD", "04/10/2025,fee,,,,7.50,,USD"));
  await run("init", "--broker", "manual", "--cash", "100", "--prices", tempDir());
  const unsure = await run("import", "fees.csv", "--commit");
  expect([unsure.status, unsure.json.error.message]).toEqual([2, expect.stringMatching(/line 2.*--date-order/)]);
  const settled = ["import", "fees.csv", "--commit", "--date-order", "mdy"];
  expect((await run(...settled)).json).toMatchObject({ added: 2, from: "2025-04-10", cashChange: { USD: "-15" } });
  expect((await run(...settled)).json).toMatchObject({ added: 0, duplicates: 2, cashChange: { USD: "0" } });

  await run("export", "books.csv");
  const exported = readFileSync(join(dir, "books.csv"), "utf8");
  expect(exported.match(/^2025-04-10,fee,,,,7.5,/gm)).toHaveLength(2);
  expect((await run("export", "fees.csv")).json.error.code).toBe("CANNOT_WRITE");
  expect([(await run("import", "absent.csv")).status, existsSync(join(dir, "absent.csv"))]).toEqual([2, false]);
});

test("the date order comes from the flag, then the file, then the broker, and a mixture is refused", async () => {
  const desk = await manualDesk();
  const dated = (...dates) => plain(...dates.map((date) => `${date},deposit,,,,5,,USD`));
  expect((await preview(desk, dated("04/10/2025"), { dateOrder: "dmy" })).from).toBe("2025-10-04");
  expect((await preview(desk, dated("04/10/2025", "13/10/2025"))).from).toBe("2025-10-04");
  expect((await preview(desk, schwab(FUNDED))).from).toBe("2024-01-02");
  await expect(preview(desk, dated("13/10/2025", "10/13/2025"))).rejects.toMatchObject({ code: "AMBIGUOUS_DATES" });
});

test("overlapping exports, taken in any order, come to the books of the whole", async () => {
  const kinds = ["Service Fee,,FEE,,,,-$7.50", "Buy,ACME,ACME INC,1,$10.00,,-$10.00", "Cash Dividend,ACME,,,,,$7.50"];
  const day = fc.integer({ min: 10, max: 15 });
  const rows = fc.array(fc.tuple(day, fc.constantFrom(...kinds)), { minLength: 1, maxLength: 20 });
  const property = fc.asyncProperty(rows, fc.array(fc.tuple(day, day), { maxLength: 3 }), async (all, ranges) => {
    const between = (from, to) =>
      schwab(...all.flatMap(([day, row]) => (day >= from && day <= to ? `01/${day}/2024,${row}` : [])));
    const [once, piecemeal] = [await manualDesk({ cash: "1000" }), await manualDesk({ cash: "1000" })];
    await commit(once, between(10, 15));
    let added = 0;
    for (const [from, to] of [...ranges, [10, 15]]) added += (await commit(piecemeal, between(from, to))).added;
    expect([added, await balances(piecemeal)]).toEqual([all.length, await balances(once)]);
  });
  await fc.assert(property, { seed: 5, numRuns: 25 });
});

test("a later export with a second equal fee adds that one, however a spreadsheet has saved it", async () => {
  const desk = await manualDesk();
  await commit(desk, schwab(FEE, FUNDED));
  const resaved = schwab(
    "1/2/24,MoneyLink Transfer,,Tfr,,,,5000",
    ...Array(2).fill("2/1/24,Service Fee,,FEE,,,,(7.5)"),
  );
  expect(await commit(desk, resaved)).toMatchObject({ added: 1, duplicates: 2 });
  expect(await balances(desk)).toEqual({ USD: "4985" });
});

test("another account's equal rows are its own", async () => {
  const desk = await manualDesk();
  await commit(desk, schwab(FUNDED), { account: "IRA" });
  expect(await commit(desk, schwab(FUNDED), { account: "Joint" })).toMatchObject({ added: 1 });
  expect(await commit(desk, schwab(FUNDED), { account: "ira" })).toMatchObject({ added: 0 });
});

test("what the owner recorded, or reversed, is not booked again", async () => {
  const desk = await manualDesk({ cash: "2000" });
  await recordTrade(desk, { side: "buy", symbol: "ACME", quantity: "10", price: "100", fee: "1", date: "2024-01-03" });
  expect(await commit(desk, schwab(FEE, BOUGHT))).toMatchObject({ added: 1, duplicates: 1 });
  await reverse(desk, { seq: (await desk.journal.entries()).findLast(({ type }) => type === "fee").seq });
  expect(await commit(desk, schwab(FEE, BOUGHT))).toMatchObject({ added: 0, duplicates: 2 });
  expect(await balances(desk)).toEqual({ USD: "999", ACME: "10 for 1001" });
});

test("a statement that starts mid-history names what is missing, books nothing, and works once it is given", async () => {
  const desk = await manualDesk();
  const [text, before] = [schwab(SOLD, FEE), await entryCount(desk)];
  const commands = [
    "countersign deposit 7.5 USD --date 2024-01-31",
    "countersign record opening ACME 4 COST --date 2024-01-31",
  ];
  expect((await preview(desk, text)).missing.map(({ command }) => command)).toEqual(commands);
  await expect(commit(desk, text)).rejects.toMatchObject({
    kind: "refused",
    message: expect.stringContaining(commands[1]),
  });
  expect(await entryCount(desk)).toBe(before);
  await deposit(desk, { amount: "7.5", date: "2024-01-31" });
  await recordOpening(desk, { symbol: "ACME", quantity: "4", price: "90", date: "2024-01-31" });
  await commit(desk, text);
  expect([await balances(desk), (await booksOf(desk)).realizedGain]).toEqual([{ USD: "439" }, "79"]);
});

test("booked as it is, a sale of unknown shares has an unknown gain until they are given", async () => {
  const desk = await manualDesk();
  await commit(desk, schwab(SOLD), { asIs: true });
  expect((await booksOf(desk)).realizedGain).toBeNull();
  await recordOpening(desk, { symbol: "ACME", quantity: "4", price: "90", date: "2024-01-31" });
  expect((await booksOf(desk)).realizedGain).toBe("79");
});

test("an import is one write: a failure books no row, and racing imports book each once", async () => {
  const desk = await manualDesk();
  const text = schwab(SOLD, FEE, FEE, BOUGHT, FUNDED);
  const { append } = desk.store;
  let writes = 0;
  desk.store.append = (name, ...rest) =>
    name.includes("journal") && writes++ === 0 ? Promise.reject(new Error("disk full")) : append(name, ...rest);
  await expect(commit(desk, text)).rejects.toThrow("disk full");
  expect(await balances(desk)).toEqual({});
  const results = await Promise.all([1, 2, 3].map(() => commit(desk, text)));
  expect([writes, results.map(({ added }) => added).sort()]).toEqual([2, [0, 0, 5]]);
  expect(await balances(desk)).toEqual({ USD: "4423", ACME: "6 for 600.6" });
});

test("a foreign cost takes the rate of the day it was paid, or the file's own, and is unknown with neither", async () => {
  const market = { "USDEUR=X": barsOf([0.8, 0.85, 0.9, 0.95]) };
  const desk = await manualDesk({ currency: "EUR", market, day: "2024-03-28" });
  const { warnings } = await commit(
    desk,
    `date,type,symbol,quantity,price,currency,acquired,rate
2024-03-27,opening,THEN,1,100,USD,,
2024-03-27,opening,EARLIER,1,100,USD,2024-03-25,
2024-03-27,opening,GIVEN,1,100,USD,,0.7
2024-03-27,opening,NONE.L,1,250,GBp,,`,
  );
  const costs = Object.values((await booksOf(desk)).positions).map(({ cost, baseCost }) => `${cost} ${baseCost}`);
  expect(costs).toEqual(["100 90", "100 80", "100 70", "2.5 null"]);
  expect(warnings).toEqual([expect.stringContaining("GBP have no rate to EUR")]);
});

test.each([
  ["", "UNKNOWN_FORMAT"],
  ["Symbol,Quantity,Closed Date,Proceeds,Cost Basis\nACME,1,2024-01-02,2,1", "UNKNOWN_FORMAT"],
  ["Symbol,Side,Qty,Avg Price,Filled Time\nACME,Buy,1,2,2024-01-02", "UNKNOWN_FORMAT"],
  ["Date,Type,Details,Amount,Balance\n16/01/2024,Open,ACME,400,100", "UNKNOWN_FORMAT"],
  ["Date,Details,Amount,Balance\n16/01/2024,CORNER SHOP,-4,100", "UNKNOWN_FORMAT"],
  [
    "date;time;status;type;isin;shares;price;amount\n2024-01-16;10:00;Cancelled;Buy;US0000000010;1;10;-10",
    "UNKNOWN_FORMAT",
  ],
  [
    "Date,Type,Sub Type,Action,Symbol,Instrument Type,Value,Quantity,Average Price\n2024-01-16,Trade,Buy,BUY,ACME,Equity,-10,1,-10",
    "UNKNOWN_FORMAT",
  ],
  ["Date,Type,Amount\n2024-01-16,CARD_PAYMENT,-4", "UNKNOWN_FORMAT"],
  ["date,type,amount\n2024-01-16,deposit,lots", "BAD_FILE"],
  ["date,type,amount,currency\n2024-01-16,deposit,5,UDS", "UNKNOWN_CURRENCY"],
  ['date,type,amount,note\n2024-01-02,deposit,1,"open\n2024-01-03,deposit,2,"other"', "BAD_FILE"],
  ["OFXHEADER:100\n<OFX><INVSTMTMSGSRSV1><INVSTMTRS><CURDEF>USD", "BAD_FILE"],
  [`<OFX><${"A".repeat(60)}>1</OFX>`, "BAD_FILE"],
  ["<OFX><CREDITCARDMSGSRSV1><CCSTMTRS><CURDEF>USD</CCSTMTRS></CREDITCARDMSGSRSV1></OFX>", "UNKNOWN_FORMAT"],
  ["<FlexQueryResponse/>", "UNKNOWN_FORMAT"],
  ['{"activities": [', "BAD_FILE"],
  ["date,type,amount,amount\n2024-01-02,deposit,1,2", "BAD_FILE"],
  ["date;type;amount\n2024-01-02;deposit;1,250", "BAD_FILE"],
  ['date,type,amount,note\n2024-01-02,deposit,1,"cut sh', "BAD_FILE"],
])("the file %j is refused", async (text, code) => {
  await expect(commit(await manualDesk(), text)).rejects.toMatchObject({ code });
});

test("a file past the limit of rows is refused", async () => {
  const text = `date,type,amount${"\n1".repeat(250_001)}`;
  await expect(preview(await manualDesk(), text)).rejects.toMatchObject({ code: "FILE_TOO_LARGE" });
});

test("a trade that was typed a day from the broker's date is not doubled, and the very day's row has first claim", async () => {
  const desk = await manualDesk({ cash: "5000" });
  await recordTrade(desk, { side: "buy", symbol: "ACME", quantity: "10", price: "100", fee: "1", date: "2024-01-02" });
  const { added, warnings } = await preview(desk, schwab(BOUGHT));
  expect([added, warnings]).toEqual([0, [expect.stringContaining("a day apart")]]);
  const both = await preview(desk, schwab(BOUGHT, BOUGHT.replace("01/03", "01/02")));
  expect(both).toMatchObject({ added: 1, from: "2024-01-03" });
  expect((await preview(desk, schwab(BOUGHT.replace("01/03", "01/04")))).added).toBe(1);
});

test("a row with no currency is in its symbol's, unless its price is plainly in the desk's", async () => {
  const held = async (row, currency, rate, options = {}) => {
    const desk = await deskWith({ MSFT: 400, [`USD${currency}=X`]: rate }, { currency });
    await commit(desk, `date,type,symbol,quantity,price\n2024-03-01,buy,${row}`, { asIs: true, ...options });
    return Object.values((await booksOf(desk)).positions).map(({ cost, currency }) => `${cost} ${currency}`)[0];
  };
  expect(await held("MSFT,1,400", "CNY", 7.2)).toBe("400 USD");
  expect(await held("MSFT,1,2880", "CNY", 7.2)).toBe("2880 CNY");
  expect(await held("MSFT,1,400", "CNY", 7.2, { currency: "CNY" })).toBe("400 CNY");
  expect(await held("MSFT,1,400.25", "JPY", 150)).toBe("400.25 USD");
  expect(await held("HOUSE,1,400", "CNY", 7.2)).toBe("400 CNY");
  expect(await held("SAP.DE,1,€150", "CNY", 7.2)).toBe("150 EUR");
  await expect(held("MSFT,1,398", "EUR", 0.99)).rejects.toMatchObject({ code: "CURRENCY_NEEDED" });
});

test("a trade far from the market's price is pointed out, but not one that a later split explains", async () => {
  const desk = await deskWith({ ACME: 10 });
  expect((await preview(desk, schwab(BOUGHT, FUNDED))).warnings).toEqual([
    expect.stringMatching(/100.00 USD .* market's 10.00 USD: line 2/),
  ]);
  expect((await preview(desk, schwab("03/01/2024,Stock Split,ACME,,90,,,", BOUGHT, FUNDED))).warnings).toEqual([]);
});

test("tax withheld in a third currency is kept, in that currency", async () => {
  const desk = await manualDesk();
  await commit(
    desk,
    `Action,Time,Ticker,No. of shares,Price / share,Currency (Price / share),Total,Currency (Total),Withholding tax,Currency (Withholding tax)
Dividend (Dividend),2024-01-12 14:14:14,GREEN,2,630.11,GBX,17.67,EUR,15.02,USD`,
  );
  const income = (await desk.journal.entries()).filter(({ type }) => type === "income");
  expect(income.map(({ amount, withholding, currency }) => [amount, withholding, currency])).toEqual([
    ["17.67", "0", "EUR"],
    ["15.02", "15.02", "USD"],
  ]);
});

test("a row that is not understood is no income, and waits in status until it is settled or mended", async () => {
  const desk = await deskWith();
  const text = schwab("02/20/2024,Class Action,,,,,,$12.00", "02/01/2024,Service Fee,,FEE,,,,#REF!", FUNDED);
  const { cashOnly, skipped } = await commit(desk, text);
  expect([linesOf(cashOnly), linesOf(skipped)]).toEqual([[2], [3]]);
  expect(await performance(desk, {})).toMatchObject({ netDeposits: "5000", profit: "0", twr: 0 });
  const waiting = async () => (await status(desk, {})).warnings.filter((warning) => warning.includes("Not understood"));
  expect(await waiting()).toEqual([expect.stringContaining("Service Fee"), expect.stringContaining("Class Action")]);
  expect(await commit(desk, text)).toMatchObject({ id: null, added: 0, duplicates: 2 });

  await commit(desk, text.replace("#REF!", "-7.50"));
  await recordSettlement(desk, { seq: (await booksOf(desk)).unsettled[0].seq, as: "income" });
  expect([await waiting(), await balances(desk)]).toEqual([[], { USD: "5004.5" }]);
  expect((await commit(desk, text.replace("#REF!", "-7.50"))).added).toBe(0);
});
