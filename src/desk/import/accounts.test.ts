import { expect, test } from "vitest";
import { balances, commit, manualDesk, preview, schwab } from "../../../test/support/statements.ts";
import { recordSplit } from "../books/actions.ts";
import { recordOpening, recordTrade, recordTransfer } from "../books/holdings.ts";
import { tax } from "../tax/tax.ts";
import { exportBooks } from "./export.ts";

const funded = (...rows) => schwab(...rows, "01/03/2022,MoneyLink Transfer,,Tfr,,,,$5000.00");
const OLD = funded("01/04/2022,Buy,ACME,ACME INC,100,$30.00,,-$3000.00");
const BOUGHT = "02/01/2024,Buy,ACME,ACME INC,10,$20.00,,-$200.00";
const NEW = funded("05/01/2024,Sell,ACME,ACME INC,10,$25.00,,$250.00", BOUGHT);

const gains = async (desk) =>
  (await tax(desk, { year: 2024 })).sales.map(({ quantity, term, gain }) => `${quantity} ${term} ${gain}`);

const sell = (desk, quantity, price, broker) =>
  recordTrade(desk, { side: "sell", symbol: "ACME", date: "2024-05-01", quantity, price, broker });

async function twoAccounts(options) {
  const desk = await manualDesk(options);
  await commit(desk, OLD, { account: "Old" });
  await commit(desk, funded(BOUGHT), { account: "New" });
  return desk;
}

test.each([
  ["Old", "New"],
  ["New", "Old"],
])("a sale takes its own account's lots, with %s imported first, and an export keeps that", async (...accounts) => {
  const [desk, copy] = [await manualDesk(), await manualDesk()];
  for (const account of accounts) await commit(desk, account === "Old" ? OLD : NEW, { account });
  await commit(copy, (await exportBooks(desk, {})).csv);
  for (const each of [desk, copy]) {
    expect(await gains(each)).toEqual(["10 short 50"]);
    expect((await balances(each)).ACME).toBe("100 for 3000");
  }
});

test("past its own account's lots a sale takes the others', and with no account the oldest", async () => {
  const [desk, other] = [await twoAccounts(), await twoAccounts()];
  await sell(desk, "15", "40", "new");
  await sell(other, "15", "40");
  expect([await gains(desk), await gains(other)]).toEqual([["5 long 50", "10 short 200"], ["15 long 150"]]);
});

test("a lot with no account is any account's", async () => {
  const desk = await manualDesk();
  await recordOpening(desk, { symbol: "ACME", quantity: "10", price: "5", date: "2021-01-04", acquired: "2021-01-04" });
  await commit(desk, NEW);
  expect(await gains(desk)).toEqual(["10 long 200"]);
});

test("lots keep their account through a split, and change it when they move", async () => {
  const desk = await manualDesk();
  await commit(desk, OLD, { account: "Old" });
  await recordTransfer(desk, { symbol: "ACME", broker: "New", quantity: "4", date: "2023-01-04" });
  await commit(desk, funded(BOUGHT), { account: "New" });
  await recordSplit(desk, { symbol: "ACME", ratio: "2:1", date: "2024-03-01" });
  await sell(desk, "10", "20", "New");
  expect(await gains(desk)).toEqual(["8 long 40", "2 short 20"]);
});

test.each([
  [["111", "111"], 0],
  [["111", "222"], 1],
])("a file with the accounts %j has %i warnings that it is booked as one", async (numbers, count) => {
  const rows = numbers.map((number) => `01/03/2024,Mine,${number},Electronic Funds Transfer Received,,500`);
  const text = ["Run Date,Account,Account Number,Action,Symbol,Amount", ...rows].join("\n");
  const { warnings } = await preview(await manualDesk(), text);
  expect(warnings).toEqual(Array(count).fill(expect.stringContaining("2 accounts")));
});

test.each([
  ["a new ticker", "03/01/2024,Sell,NEWT,ACME INC,100,$25.00,,$2500.00", /record rename OLD NEWT/],
  ["a number", "03/01/2024,Cash Merger,67999X101,ACME INC XXXMERGER,-100,,,$2500.00", /--symbol 67999X101=TICKER/],
  ["a name", "03/01/2024,Cash Merger,,ACME INC,-100,,,$2500.00", /--symbol ACME-INC-\w+=TICKER/],
])("shares that a later file has under %s are not only called missing", async (_, row, advice) => {
  const desk = await manualDesk();
  await commit(desk, OLD);
  expect(JSON.stringify((await preview(desk, schwab(row))).warnings)).toMatch(advice);
  await expect(commit(desk, schwab(row))).rejects.toThrow(advice);
});
