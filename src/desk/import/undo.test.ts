import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, tempDir } from "../../../test/support/cli.ts";
import { balances, booksOf, commit, manualDesk, preview, schwab } from "../../../test/support/statements.ts";
import { recordSettlement } from "../books/amend.ts";
import { recordTrade } from "../books/holdings.ts";
import { undoImport } from "./undo.ts";

const FUNDED = "01/02/2024,MoneyLink Transfer,,Tfr,,,,$5000.00";
const BOUGHT = "01/03/2024,Buy,ACME,ACME INC,10,$100.00,,-$1000.00";
const TEXT = schwab(BOUGHT, FUNDED);

test("an import is undone as a whole, and done again with other flags", async () => {
  const dir = tempDir();
  const run = async (...args) => (await cli([...args, "--json"], { cwd: dir })).json;
  writeFileSync(join(dir, "in.csv"), TEXT);
  await run("init", "--broker", "manual", "--prices", tempDir());
  const { id } = await run("import", "in.csv", "--commit");
  expect((await run("import", "--list")).imports).toMatchObject([{ id, format: "schwab", entries: 2 }]);
  expect(await run("import", "--undo", id)).toMatchObject({ id, entries: 2, cashChange: { USD: "-4000" } });
  expect((await run("import", "--undo", id)).error.code).toBe("UNKNOWN_IMPORT");
  expect(await run("import", "in.csv", "--commit", "--symbol", "ACME=ACME.TO")).toMatchObject({ added: 2 });
  expect((await run("status")).positions).toMatchObject([{ symbol: "ACME.TO", quantity: "10" }]);
});

test("one that later entries rest on is refused, but can be replaced in one step", async () => {
  const desk = await manualDesk();
  const { id } = await commit(desk, TEXT);
  await recordTrade(desk, { side: "sell", symbol: "ACME", quantity: "4", price: "110", date: "2024-03-01" });
  await expect(undoImport(desk, { id })).rejects.toThrow(/would leave.*import FILE --undo/s);
  const mended = TEXT.replace("-$1000.00", "-$1002.00");
  expect(await preview(desk, mended, { undo: id })).toMatchObject({ added: 2, duplicates: 0 });
  expect(await balances(desk)).toEqual({ USD: "4440", ACME: "6 for 600" });
  await commit(desk, mended, { undo: id });
  expect(await balances(desk)).toEqual({ USD: "4438", ACME: "6 for 601.2" });
});

test("undoing a cancellation brings back its trade, and the trade's own import must wait for that", async () => {
  const desk = await manualDesk();
  const first = await commit(desk, TEXT);
  const second = await commit(desk, schwab("01/05/2024,Cancel Buy,ACME,ACME INC,10,$100.00,,$1000.00"));
  await expect(undoImport(desk, { id: first.id })).rejects.toMatchObject({ code: "LATER_IMPORT" });
  await undoImport(desk, { id: second.id });
  expect(await balances(desk)).toEqual({ USD: "4000", ACME: "10 for 1000" });
  await undoImport(desk, { id: first.id });
  expect(await balances(desk)).toEqual({});
});

test("what the owner made of an import's rows goes with it, and they are told", async () => {
  const desk = await manualDesk();
  const { id } = await commit(desk, schwab("02/20/2024,Class Action,,,,,,$12.00", FUNDED));
  await recordSettlement(desk, { seq: (await booksOf(desk)).unsettled[0].seq, as: "income" });
  expect((await undoImport(desk, { id })).warnings).toEqual([expect.stringContaining("corrected")]);
  expect(await balances(desk)).toEqual({});
});
