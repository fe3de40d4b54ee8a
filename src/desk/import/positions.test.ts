import { expect, test } from "vitest";
import { balances, commit, deskWith, plain, preview } from "../../../test/support/statements.ts";
import { status } from "../account/status.ts";

const list = (...rows) => ["Symbol,Description,Quantity,Price,Market Value,Cost Basis", ...rows].join("\n");
const ACME = "ACME,ACME INC,10,120,1200,1000";
const BILL = "912797ZZ1,US TREASURY BILL,2000,99,1980,1970";
const CASH = "Cash & Cash Investments,--,--,--,500,--";

test("a list opens a new desk's holdings, and what has no ticker stands at the list's price", async () => {
  const desk = await deskWith({ ACME: 120 });
  expect(await commit(desk, list(ACME, BILL, CASH))).toMatchObject({ format: "positions", added: 3, differences: [] });
  expect(await status(desk, {})).toMatchObject({ equity: "3680", unrealizedGain: "210" });
  expect(await commit(desk, list(ACME, BILL, CASH))).toMatchObject({ added: 0, duplicates: 3, differences: [] });
});

test("against books that have holdings it shows the differences, and changes none", async () => {
  const desk = await deskWith();
  await commit(
    desk,
    plain("2024-01-02,deposit,,,,2000,,USD", "2024-01-03,buy,ACME,8,100,,,USD", "2024-01-03,buy,GONE,1,5,,,USD"),
  );
  const before = await balances(desk);
  expect((await commit(desk, list(ACME, "NEWCO,NEW CO,3,10,30,30", CASH))).differences).toEqual([
    { kind: "shares", subject: "ACME", books: "8", broker: "10" },
    { kind: "shares", subject: "GONE", books: "1", broker: "0" },
    { kind: "shares", subject: "NEWCO", books: "0", broker: "3" },
    { kind: "cash", subject: "USD", books: "1195", broker: "500" },
  ]);
  expect(await balances(desk)).toEqual(before);
});

test("a second account's list opens under its name, and is compared with that account alone", async () => {
  const desk = await deskWith();
  await commit(desk, list(ACME, CASH), { account: "Joint" });
  await commit(desk, list("ACME,ACME INC,5,120,600,400", CASH), { account: "IRA" });
  expect(await balances(desk)).toEqual({ USD: "1000", ACME: "15 for 1400" });
  expect((await preview(desk, list(ACME, CASH), { account: "IRA" })).differences).toEqual([
    { kind: "shares", subject: "ACME", books: "5", broker: "10" },
  ]);
});

test("a list is compared with the books as they stood on its own day", async () => {
  const desk = await deskWith();
  await commit(desk, plain("2024-01-02,opening,ACME,10,100,,,USD", "2024-05-01,sell,ACME,10,120,,,USD"));
  expect((await preview(desk, `Positions as of 2024/03/28\n${list(ACME)}`)).differences).toEqual([]);
});

test.each([
  [
    "Vanguard's download with no transactions",
    `Account Number,Investment Name,Symbol,Shares,Share Price,Total Value,
1,INDEX FUND,VFUND,10,100,1000,
1,Vanguard Federal Money Market Fund,VMFXX,250.5,1,250.5,

Account Number,Trade Date,Settlement Date,Transaction Type,Investment Name,Symbol,Shares,Share Price,Net Amount,`,
    { USD: "250.5", VFUND: "10 for 1000" },
  ],
  [
    "Interactive Brokers' open positions",
    `Open Positions,Header,DataDiscriminator,Asset Category,Currency,Symbol,Quantity,Mult,Cost Price,Cost Basis,Close Price,Value
Open Positions,Data,Summary,Stocks,GBP,VODl,100,1,0.7,70,0.8,80
Open Positions,Data,Lot,Stocks,GBP,VODl,100,1,0.7,70,0.8,80
Open Positions,Data,Summary,Equity and Index Options,USD,ACME 20DEC24 150 C,-2,100,1.5,-300,1,-200`,
    { "VOD.L": "100 for 70", ACME241220C00150000: "-2 for -300" },
  ],
  [
    "an OFX file with no transactions",
    `<OFX><INVSTMTRS><DTASOF>20240627<CURDEF>USD<INVPOSLIST><POSDEBT><INVPOS><SECID><UNIQUEID>912797ZZ1</SECID><POSTYPE>LONG<UNITS>1000<UNITPRICE>99<MKTVAL>990</INVPOS></POSDEBT></INVPOSLIST><INVBAL><AVAILCASH>12.5</INVBAL></INVSTMTRS></OFX>`,
    { USD: "12.5", "912797ZZ1": "1000 for 990" },
  ],
])("%s is a list of positions", async (_, text, expected) => {
  const desk = await deskWith();
  expect((await commit(desk, text)).format).toBe("positions");
  expect(await balances(desk)).toEqual(expected);
});

test("a holding whose value is not its quantity times its price is not opened", async () => {
  const desk = await deskWith();
  const { skipped } = await commit(
    desk,
    "Symbol;Quantity;Price;Value\nACME;2.000;$1.50;$3,000.00\nBOLT;4;$2.50;$10.00",
  );
  expect(skipped).toEqual([{ line: 2, reason: expect.stringContaining("decimals and thousands") }]);
  expect(await balances(desk)).toEqual({ BOLT: "4 for 10" });
});
