import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createDesk, openDesk, propose, recordIncome, recordTrade, risk, status, tax } from "../src/index.ts";
import { csvOf, randomBars } from "./support/bars.ts";
import { cli, tempDir } from "./support/cli.ts";

const asOf = "2024-03-28";
const bars = randomBars({ count: 300 });
const price = Number(bars.close.at(-1).toFixed(2));

/** `home` sold at a loss on 03-20, and the other desk bought 4 of those 10 shares two days on. */
async function household({ name = "ira", ...other } = {}) {
  const [root, prices] = [tempDir(), tempDir()];
  for (const symbol of ["ACME", "SPY"]) writeFileSync(join(prices, `${symbol}.csv`), csvOf(bars));
  const make = async (folder, asked) =>
    (await createDesk({ dir: join(root, folder), asOf, prices }, { broker: "manual", cash: "100000", ...asked })).desk;
  const [home, second] = [
    await make("home", { settings: { household: `[../${name}, ., ../${name}]` } }),
    await make(name, other),
  ];
  const record = (desk, date, side, quantity, at) =>
    recordTrade(desk, { side, symbol: "ACME", quantity, price: at, date });
  await record(home, "2024-01-03", "buy", 30, price + 10);
  await record(home, "2024-03-20", "sell", 10, price);
  if (!other.currency) await record(second, "2024-03-22", "buy", 4, price - 1);
  await recordIncome(second, { kind: "interest", amount: "7" });
  return { home, second, flags: ["--desk", home.dir, "--as-of", asOf, "--prices", prices], prices };
}

const filesIn = (dir) => readdirSync(dir, { recursive: true }).map((name) => [name, statSync(join(dir, name)).mtimeMs]);

test("a household reads as one, and nothing is written to its other desks", async () => {
  const { home, second } = await household();
  // Enough entries for a checkpoint, which is then missing.
  const deposit = { type: "deposit", amount: "1", currency: "USD", rate: "1", source: "owner" };
  await second.journal.transact(() => Array(250).fill(deposit));
  const alone = await Promise.all([status(home, {}), status(second, {})]);
  rmSync(join(second.dir, ".countersign"), { recursive: true });
  const before = filesIn(second.dir);

  const all = await status(home, { household: true });
  expect(all).toMatchObject({ desks: [{ name: "home" }, { name: "ira" }], positions: [{ quantity: "24" }] });
  expect(Number(all.equity)).toBeCloseTo(Number(alone[0].equity) + Number(alone[1].equity), 6);
  expect(await risk(home, { household: true })).toMatchObject({
    beta: expect.closeTo(all.positions[0].weight, 5),
    holdings: [{ symbol: "ACME" }],
  });
  expect(await tax(home, { household: true })).toMatchObject({
    shortTerm: "-60",
    disallowed: "40",
    interest: "7",
    adjusted: [{ desk: "ira", quantity: "4" }],
  });
  expect(await tax(home, {})).toMatchObject({ shortTerm: "-100", warnings: [expect.stringContaining("40.00 USD")] });
  await propose(home, { side: "sell", symbol: "ACME", quantity: 1 });
  expect(filesIn(second.dir)).toEqual(before);
});

test("a ticket warns of a loss on another desk, which a sheltered one loses for good", async () => {
  const { home, second } = await household({ settings: { household: "../home", "tax.sheltered": "true" } });
  const { ticket } = await propose(second, { side: "buy", symbol: "ACME", quantity: 10, stop: "5%" });
  expect(ticket.warnings.join()).toMatch(/disallows 60.00 USD .* on 2024-03-20 in home.*lost for good/);
  expect(await tax(home, { household: true })).toMatchObject({ disallowed: "40", interest: "0", adjusted: [] });
});

test("a desk in another currency, or one that is gone, is refused by name and stops no order", async () => {
  const { home, second, prices } = await household({ name: "sydney", currency: "AUD" });
  for (const report of [status, risk, tax])
    await expect(report(home, { household: true })).rejects.toThrow(/sydney keeps its books in AUD/);
  rmSync(second.dir, { recursive: true });
  const desk = await openDesk({ dir: home.dir, asOf, prices });
  await expect(status(desk, { household: true })).rejects.toThrow(/\.\.\/sydney, which household/);
  const { ticket } = await propose(desk, { side: "sell", symbol: "ACME", quantity: 1 });
  expect(ticket.warnings.join()).toMatch(/not checked for wash sales/);
});

test("the CSV has Form 8949's columns, and a desk's name stays text", async () => {
  const { second, flags } = await household({ name: "=1+1" });
  await recordTrade(second, { side: "sell", symbol: "ACME", quantity: 4, price });
  const file = join(tempDir(), "sales.csv");
  expect((await cli(["tax", "--household", "--csv", file, ...flags])).status).toBe(0);
  const money = (amount) => amount.toFixed(2);
  expect(readFileSync(file, "utf8").split("\n").slice(1)).toEqual([
    `I,10 sh. ACME,01/03/2024,03/20/2024,${money(10 * price)},${money(10 * price + 100)},W,40.00,-60.00,home`,
    `I,4 sh. ACME,03/22/2024,03/28/2024,${money(4 * price)},${money(4 * price + 36)},,,-36.00,'=1+1`,
    "",
  ]);
  expect((await cli(["tax", "--csv", file, ...flags])).status).toBe(2);
});
