import { expect, test } from "vitest";
import { barsOf } from "../../../test/support/bars.ts";
import { commit, manualDesk, schwab } from "../../../test/support/statements.ts";
import { propose } from "../orders/propose.ts";
import { tax } from "./tax.ts";

const [CALL, PUT] = ["C", "P"].map((right) => `ACME 03/15/2024 50.00 ${right}`);
const written = (option) => `02/01/2024,Sell to Open,${option},,1,$2.00,$1.00,$199.00`;
const bought = (option) => `02/01/2024,Buy to Open,${option},,1,$2.00,$1.00,-$201.00`;
const closed = (option) => `03/15/2024,Assigned,${option},,1,,,`;
const buy = (day, price) => `${day}/2024,Buy,ACME,,100,$${price},,-$${price * 100}`;
const sell = (day, price) => `${day}/2024,Sell,ACME,,100,$${price},,$${price * 100}`;

async function deskOf(rows, options) {
  const desk = await manualDesk(options);
  await commit(desk, schwab("01/02/2024,MoneyLink Transfer,,Tfr,,,,$20000.00", ...rows));
  return desk;
}

const salesOf = async (desk) =>
  (await tax(desk, { year: 2024 })).sales.map(({ symbol, proceeds, basis }) => `${symbol} ${proceeds} for ${basis}`);

test.each([
  ["a written put", [written(PUT), closed(PUT), buy("03/15", 50), sell("06/03", 60)], "6000 for 4801"],
  ["one whose shares come first", [written(PUT), buy("03/15", 50), closed(PUT), sell("06/03", 60)], "6000 for 4801"],
  ["a written call", [buy("01/03", 40), written(CALL), closed(CALL), sell("03/18", 50)], "5199 for 4000"],
  [
    "one with a fee in its price",
    [buy("01/03", 40), written(CALL), closed(CALL), sell("03/15", 49.995)],
    "5198.5 for 4000",
  ],
  ["a bought call", [bought(CALL), closed(CALL), buy("03/15", 50), sell("06/03", 60)], "6000 for 5201"],
  ["a bought put", [buy("01/03", 40), bought(PUT), sell("03/15", 50), closed(PUT)], "4799 for 4000"],
])("the premium of %s joins the trade in its shares, as in Publication 550", async (_, rows, sale) => {
  expect(await salesOf(await deskOf(rows))).toEqual([`ACME ${sale}`]);
});

test.each([
  ["at another price", [buy("03/15", 51)]],
  ["a week later", [buy("03/22", 50)]],
  ["the other way", [sell("03/15", 50)]],
])("an option is a sale of its own beside a trade %s", async (_, rows) => {
  const desk = await deskOf([buy("01/03", 40), written(PUT), closed(PUT), ...rows]);
  expect(await salesOf(desk)).toContain("ACME240315P00050000 199 for 0");
});

test("with no US rules the premium stays a gain of its own", async () => {
  const desk = await deskOf([written(PUT), closed(PUT), buy("03/15", 50)], { settings: { "tax.us": "false" } });
  expect(await salesOf(desk)).toEqual(["ACME240315P00050000 199 for 0"]);
});

test("a ticket's wash sale counts the premium too", async () => {
  const market = { ACME: barsOf(Array(5).fill(40), { end: "2024-06-28" }) };
  const rows = [written(PUT), closed(PUT), buy("03/15", 50), buy("06/20", 40)];
  const desk = await deskOf(rows, { day: "2024-06-28", market });
  const ticket = await propose(desk, { side: "sell", symbol: "ACME", quantity: "100" });
  expect(JSON.stringify(ticket)).toContain("801.00");
});
