import { utils, write } from "@e965/xlsx";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { BROKER_FILES } from "../../../test/support/broker-files.ts";
import { balances, manualDesk, preview } from "../../../test/support/statements.ts";
import { importStatement } from "../../desk/import/import.ts";

function workbook(sheets, bookType = "xlsx") {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets))
    utils.book_append_sheet(book, utils.aoa_to_sheet(rows, { UTC: true }), name);
  return write(book, { type: "buffer", bookType });
}

/** A spreadsheet makes a number of each cell that looks like one. */
const cellsOf = (text) =>
  Papa.parse(text).data.map((row) =>
    row.map((cell) => (/^-?(0|[1-9]\d{0,6})(\.\d+)?$/.test(cell) ? Number(cell) : cell || null)),
  );

test.each(BROKER_FILES.filter(([, text]) => !/^[{<]|^OFX/.test(text)))(
  "%s, as a workbook",
  async (name, text, expected) => {
    const desk = await manualDesk();
    const bytes = workbook({ Summary: [["Name", "A Customer"]], Activity: cellsOf(text) });
    const { format, added } = await importStatement(desk, { bytes, commit: true });
    expect([format, await balances(desk)]).toEqual([/^\w+/.exec(name)[0], expected]);
    expect(await preview(desk, text)).toMatchObject({ added: 0, duplicates: added });
  },
);

test.each(["xlsx", "xls", "ods"])(
  "an .%s file's dates and numbers are read as they are, beside text with decimal commas",
  async (type) => {
    const desk = await manualDesk();
    const rows = [
      ["date", "type", "symbol", "quantity", "price", "amount"],
      [new Date("2024-04-10T00:00:00Z"), "deposit", null, null, null, 0.1 + 0.2],
      [new Date("2024-04-11T23:59:00Z"), "opening", "ACME", 1.125, "10,50"],
    ];
    const bytes = workbook({ Books: rows }, type);
    expect(await importStatement(desk, { bytes, commit: true })).toMatchObject({
      from: "2024-04-10",
      to: "2024-04-11",
    });
    expect(await balances(desk)).toEqual({ USD: "0.3", ACME: "1.125 for 11.8125" });
  },
);

test("every sheet of one format is read, and the others are named", async () => {
  const sheet = (amount) => [
    ["Date", "Details", "Amount", "Balance"],
    ["15/01/2024", "Regular Deposit", amount, amount],
  ];
  const bytes = workbook({ Cover: [["Statement"]], ISA: sheet(100), Pension: sheet(50) });
  expect(await importStatement(await manualDesk({ currency: "GBP" }), { bytes })).toMatchObject({
    cashChange: { GBP: "150" },
    warnings: [expect.stringContaining('"Cover"')],
  });
});

test("a workbook of no known layout, or one that is cut short, is refused", async () => {
  const [desk, bytes] = [
    await manualDesk(),
    workbook({
      Notes: [
        ["a", "b"],
        [1, 2],
      ],
    }),
  ];
  await expect(importStatement(desk, { bytes })).rejects.toMatchObject({ code: "UNKNOWN_FORMAT" });
  await expect(importStatement(desk, { bytes: bytes.subarray(0, 900) })).rejects.toMatchObject({ code: "BAD_FILE" });
});
