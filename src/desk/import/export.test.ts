import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { booksOf, commit, manualDesk, preview } from "../../../test/support/statements.ts";
import { DeskError } from "../../domain/errors.ts";
import { recordSplit } from "../books/actions.ts";
import { deposit, recordExchange, recordFee, recordIncome, withdraw } from "../books/cash.ts";
import { recordOpening, recordPrice, recordTrade } from "../books/holdings.ts";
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

const STEPS = [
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
  const { cash, positions, realizedGain, recordedPrices } = await booksOf(desk);
  const held = Object.values(positions).map(({ symbol, broker, lots }) => [
    symbol,
    { broker, lots: lots.map(({ seq, ...lot }) => lot) },
  ]);
  return { cash, held: Object.fromEntries(held), realizedGain, recordedPrices };
}

test("any books, exported and imported into a new desk, are the same books and the same file", async () => {
  const types = new Set();
  const history = fc.array(fc.oneof(...STEPS), { minLength: 15, maxLength: 30 });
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
    "buy deposit dividend exchange fee interest opening price sell split withdrawal",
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
