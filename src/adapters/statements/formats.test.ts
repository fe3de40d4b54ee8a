import { expect, test } from "vitest";
import { BROKER_FILES } from "../../../test/support/broker-files.ts";
import { balances, commit, linesOf, manualDesk, preview } from "../../../test/support/statements.ts";
import { exportBooks } from "../../desk/import/export.ts";

test.each(BROKER_FILES)("%s", async (name, text, expected, skipped) => {
  const desk = await manualDesk();
  const result = await commit(desk, text);
  expect(result.format).toBe(/^\w+/.exec(name)[0]);
  expect(await balances(desk)).toEqual(expected);
  expect(linesOf(result.skipped)).toEqual(skipped);

  const windows = `${text.replaceAll("\n", "\r\n")}\r\n\r\n`;
  expect(await preview(desk, windows)).toMatchObject({ added: 0, duplicates: result.added });

  const copy = await manualDesk();
  expect((await commit(copy, (await exportBooks(desk, {})).csv)).skipped).toEqual([]);
  expect(await balances(copy)).toEqual(expected);
  expect(await preview(copy, text)).toMatchObject({ added: 0, duplicates: result.added });
});

test("a section or a commission column in words that we do not know is never read as nothing", async () => {
  const french = BROKER_FILES.find(([name]) => name.includes("French"))[1];
  const text = french.replace("Comm/Tarif", "Courtage").replaceAll("Dépôts et retraits", "Versements");
  const { added, skipped, warnings } = await preview(await manualDesk(), text);
  expect([added, skipped[0].reason]).toEqual([0, expect.stringContaining("no commission column")]);
  expect(warnings).toContainEqual(expect.stringContaining('"Versements" is not booked'));
});

const SCHWAB = "Date,Action,Symbol,Quantity,Price,Fees & Comm,Amount";

test("a buy that brings cash in, and cancels none, is pointed out", async () => {
  const text = `${SCHWAB}\n01/16/2024,Buy,ACME,1,10,,-10\n01/17/2024,Buy,ACME,2,10,,20`;
  expect((await preview(await manualDesk(), text)).warnings).toEqual([expect.stringMatching(/^Line 3: .* other sign/)]);
});

test("where a spreadsheet rewrote only some columns with decimal commas, each is read in its own way", async () => {
  const rows = ["01/16/2024;Buy;ACME;1.000;$2.125;;-$2,125.00", "01/17/2024;Buy;ACME;0,5;$2.50;;-$1.25"];
  const desk = await manualDesk({ cash: "3000" });
  await commit(desk, [SCHWAB.replaceAll(",", ";"), ...rows].join("\n"));
  expect(await balances(desk)).toEqual({ USD: "873.75", ACME: "1000.5 for 2126.25" });
});

test("a takeover's cash without its shares is pointed out, and a split to nothing is listed", async () => {
  const rows = [
    "01/16/2024,Buy,ACME,1,10,,-10",
    "02/01/2024,Cash Merger,ACME,,,,12",
    "03/01/2024,Reverse Split,ACME,-1,,,",
    "03/01/2024,Reverse Split,ACME,1e-30,,,",
  ];
  const { warnings, skipped } = await preview(await manualDesk(), [SCHWAB, ...rows].join("\n"));
  expect(warnings).toContainEqual(expect.stringMatching(/^Line 3: .* moves no shares/));
  expect(linesOf(skipped)).toEqual([4, 5]);
});

test.each([
  ["no-break spaces", (text) => text.replace(/(?<=[a-z]) (?=[A-Z])/g, "\u00a0")],
  ["accents as letters of their own", (text) => text.normalize("NFD")],
  ["currencies in small letters", (text) => text.replaceAll(",EUR,", ",eur,")],
])("DEGIRO's statements are the same with %s", async (_, saved) => {
  for (const [, text, expected] of BROKER_FILES.filter(([name]) => name.startsWith("degiro"))) {
    const desk = await manualDesk();
    await commit(desk, saved(text), { asIs: true });
    expect(await balances(desk)).toEqual(expected);
  }
});
