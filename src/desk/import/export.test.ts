import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { booksOf, commit, manualDesk, preview } from "../../../test/support/statements.ts";
import { DeskError } from "../../domain/errors.ts";
import {
  recordCashInLieu,
  recordMerger,
  recordReinvestment,
  recordRename,
  recordReturnOfCapital,
  recordSpinOff,
  recordSplit,
  recordStockDividend,
} from "../books/actions.ts";
import { deposit, recordExchange, recordFee, recordIncome, withdraw } from "../books/cash.ts";
import { recordOpening, recordPrice, recordRemoval, recordTrade, recordTransfer } from "../books/holdings.ts";
import { reverse } from "../books/reverse.ts";
import { exportBooks } from "./export.ts";

const FORMULAS = [
  "=1+1",
  "+SUM(A1)",
  "-2",
  "@x",
  "＝1",
  "'=1",
  "'quoted",
  'a,"b"',
  "a;=1",
  "a\t=1",
  "a\n=1",
  "Total",
  "工资",
];

const scaled = (max, places) => fc.integer({ min: 1, max }).map((units) => (units / 10 ** places).toFixed(places));
const money = scaled(200_000, 2);
const listing = fc.constantFrom(
  { symbol: "ACME" },
  { symbol: "BRK-B" },
  { symbol: "VOD.L", currency: "GBp", rate: "1.27" },
  { symbol: "0700.HK", currency: "HKD" },
);
const symbol = listing.map(({ symbol }) => symbol);
const words = fc.option(fc.constantFrom(...FORMULAS), { nil: undefined });
const date = fc.constantFrom("2024-01-02", "2024-01-03", "2024-07-01", undefined);
const shares = { quantity: scaled(50_000, 3), price: scaled(2_000_000, 4), broker: words };

const step = (operation, fields, more = fc.constant({})) =>
  fc.tuple(fc.record({ ...fields, date, note: words }), more).map(([a, b]) => [operation, { ...a, ...b }]);

const other = fc.constantFrom("ACME", "NEWCO", "BRK-B");
const unlisted = fc.constantFrom(
  { symbol: "912797ZZ1", kind: "bond" },
  { symbol: "ACME241220C00150000", kind: "option" },
  { symbol: "HOUSE", kind: "other", multiplier: "2" },
);
const few = scaled(999, 3);
const costShare = fc.constantFrom("20%", "33.3333%");

/** No command books a row that was not understood, nor an action with no division of its cost. */
const asImported = (desk, { date, note, ...row }) =>
  commit(desk, Papa.unparse([{ date: date ?? "2024-07-01", amount: "", ...row }]));

const STEPS = [
  step(recordTrade, { ...shares, side: fc.constant("buy") }, unlisted),
  step(
    recordTrade,
    { ...shares, quantity: few, side: fc.constant("sell"), short: fc.constant(true) },
    fc.oneof(unlisted, listing),
  ),
  step(recordOpening, { ...shares, symbol: fc.constant("OWED"), short: fc.constant(true) }),
  step(recordSpinOff, { symbol, into: other, ratio: fc.constantFrom("1:3", "2:1"), costShare }),
  step(recordMerger, { symbol, into: other, ratio: fc.constant("2:3"), cash: fc.constantFrom("0", "12.5"), costShare }),
  step(recordMerger, { symbol, cash: money }),
  step(recordRename, { symbol: fc.constantFrom("ACME", "HOUSE"), into: other }),
  step(recordCashInLieu, { symbol, amount: money }),
  step(recordReturnOfCapital, { symbol, amount: money }),
  step(recordReinvestment, { symbol, quantity: few, amount: money }),
  step(recordStockDividend, { symbol, quantity: few }),
  step(recordTransfer, { symbol, broker: fc.constantFrom("Other", "=1") }),
  step(recordRemoval, { symbol, quantity: few }),
  step(asImported, {
    type: fc.constant("unexplained"),
    text: fc.constantFrom("Odd", "a,b"),
    amount: fc.constantFrom("-2.5", "7"),
  }),
  step(asImported, { type: fc.constant("spin-off"), symbol, into: other, ratio: fc.constant("1 for 2") }),
  step(deposit, { amount: money, currency: fc.constantFrom("USD", "GBP") }),
  step(withdraw, { amount: money }),
  step(recordTrade, { ...shares, side: fc.constant("buy"), fee: scaled(999, 2) }, listing),
  step(recordTrade, { ...shares, quantity: scaled(999, 3), side: fc.constant("sell"), fee: scaled(99, 2) }, listing),
  step(recordOpening, { ...shares, acquired: fc.constantFrom("2020-05-06", undefined) }, listing),
  step(recordIncome, { kind: fc.constant("dividend"), symbol, amount: money, withholding: scaled(99, 2) }),
  step(recordIncome, { kind: fc.constant("interest"), amount: money }),
  step(recordFee, { amount: money }),
  step(recordSplit, { symbol, ratio: fc.constantFrom("10:1", "3:2", "1:8", "1.05:1") }),
  step(recordPrice, { symbol: fc.constantFrom("ACME", "GBPUSD=X", "^GSPC"), price: shares.price }),
  step(recordExchange, {
    amount: money,
    currency: fc.constant("USD"),
    toAmount: money,
    toCurrency: fc.constant("EUR"),
  }),
  fc.integer({ min: 4, max: 12 }).map((seq) => [reverse, { seq }]),
];

/** The books without entry numbers and times of day, which belong to one journal. */
async function substance(desk) {
  const { cash, positions, realizedGain, recordedPrices, unsettled } = await booksOf(desk);
  const held = Object.values(positions).map(({ symbol, broker, lots, currency, instrument }) => [
    symbol,
    { broker, currency, instrument, lots: lots.map(({ seq, ...lot }) => lot) },
  ]);
  return {
    cash,
    held: Object.fromEntries(held),
    realizedGain,
    recordedPrices,
    unsettled: unsettled.map(({ type }) => type),
  };
}

test("any books, exported and imported into a new desk, are the same books and the same file", async () => {
  const types = new Set();
  const history = fc.array(fc.oneof(...STEPS), { minLength: 25, maxLength: 45 });
  const property = fc.asyncProperty(history, fc.constantFrom("fifo", "highest", "average"), async (steps, lots) => {
    const desk = await manualDesk({ cash: "100000", settings: { lots } });
    for (const currency of ["GBP", "HKD"]) await deposit(desk, { amount: "50000", currency, date: "2024-01-01" });
    for (const [operation, input] of steps) {
      // An entry that the books refuse is simply no part of this history.
      await operation(desk, input).catch((error) => expect(error).toBeInstanceOf(DeskError));
    }
    const { csv, rows } = await exportBooks(desk, {});
    for (const { type } of Papa.parse(csv.trim(), { header: true }).data) types.add(type);
    const copy = await manualDesk();
    expect(await commit(copy, csv)).toMatchObject({ added: rows, skipped: [] });
    expect(await substance(copy)).toEqual(await substance(desk));
    expect((await exportBooks(copy, {})).csv).toBe(csv);
    for (const either of [desk, copy]) expect(await preview(either, csv)).toMatchObject({ added: 0, duplicates: rows });
  });
  await fc.assert(property, { seed: 5, numRuns: Number(process.env.COUNTERSIGN_TEST_FUZZ ?? 40) });
  expect([...types].sort().join(" ")).toBe(
    "buy cash-in-lieu deposit dividend exchange fee interest merger opening opening-short price reinvestment removal rename return-of-capital sell short spin-off split stock-dividend transfer unexplained withdrawal",
  );
});

test("text stays text in a spreadsheet, whichever separator it is set to", async () => {
  const desk = await manualDesk();
  for (const text of FORMULAS)
    await recordOpening(desk, { symbol: "ACME", quantity: "1", price: "1", note: text, broker: text });
  const { csv } = await exportBooks(desk, {});
  const { data } = Papa.parse(csv.trim());
  expect(data).toHaveLength(FORMULAS.length + 1);
  expect(data.flat().filter((cell) => /^\s*[=+\-@＝]/.test(cell))).toEqual([]);
  expect(csv).toContain('"a;=1"');
});

test("a row of an export that was edited is a conflict, and one that was added is new", async () => {
  const desk = await manualDesk({ cash: "500" });
  const edited = `${(await exportBooks(desk, {})).csv.replace(",500,", ",900,")}2024-01-02,deposit,,,,25\n`;
  expect(await preview(desk, edited)).toMatchObject({
    added: 1,
    cashChange: { USD: "25" },
    skipped: [{ line: 2, reason: expect.stringContaining("other figures") }],
  });
});

test("a note cannot move a terminal's cursor", async () => {
  const desk = await manualDesk();
  await commit(desk, 'date,type,amount,note\n2024-01-02,deposit,5,"a\x1b[2Jb\x9b\u202ec"');
  expect((await exportBooks(desk, {})).csv).toContain("a [2Jb  c");
});
