import { expect, test } from "vitest";
import { standIn } from "./support/chat.ts";
import { cli } from "./support/cli.ts";
import { mcpProcess } from "./support/mcp.ts";
import { deskOnDisk, serving } from "./support/served-chat.ts";

/** Each row is done in order, on a desk that starts with 10,000. */
const TABLE = [
  ["deposit 1,000.50", "Deposited 1,000.50 USD"],
  ["deposit １，２３４．５", "Deposited 1,234.50 USD"],
  ["deposit 700 rmb", "Deposited 700.00 CNY"],
  ["withdraw 0.01", "Withdrew 0.01 USD"],
  ["buy acme 10 50.25", "Bought 10 ACME at 50.25 USD"],
  ["sell ACME 4 51", "Sold 4 ACME at 51.00 USD"],
  ["exchange 100 USD 720 CNY", "Changed 100.00 USD into 720.00 CNY"],
  ...["nan", "Infinity", "-500", "0", "1e3", "1,5", "1.000,50", "10²", "99999999999999"].map((amount) => [
    `deposit ${amount}`,
    "Give a number above zero",
  ]),
  ["deposit 0.001", "finer than the smallest coin"],
  ["deposit 5 dollars", "three-letter currency"],
  ["withdraw 1,000,000", "Nothing was booked"],
  ["sell ACME 7 50", "Nothing was booked"],
  ["buy ACME 1000 50", "Nothing was booked"],
  ["buy ../ACME 1 50", "Give a symbol"],
  ["buy ACME 1 -50", "Give zero or a number above it"],
  ["exchange 1 USD 1 USD", "needs two currencies"],
];

/** A row as the operation's name and its input. */
function callOf(row) {
  const [verb, first, second, third, fourth] = row.split(" ");
  if (verb === "exchange")
    return ["record_exchange", { amount: first, currency: second, toAmount: third, toCurrency: fourth }];
  if (verb === "buy" || verb === "sell")
    return ["record_trade", { side: verb, symbol: first, quantity: second, price: third }];
  return [verb, { amount: first, currency: second }];
}

const outcomeOf = ({ summary, error }) => summary ?? `✗ ${error.message}`;

async function throughBot(bot) {
  const server = await standIn(bot);
  const desk = await deskOnDisk(server.settings);
  await serving(desk);
  return [desk, async (row) => (await server.ask(`/${row}`)).split(/\. Entry \d/)[0]];
}

const WAYS_IN = {
  async cli() {
    const desk = await deskOnDisk();
    const words = (row) => [...(/^(deposit|withdraw)/.test(row) ? [] : ["record"]), ...row.split(" ")];
    return [desk, async (row) => outcomeOf((await cli(["--desk", desk.dir, "--json", ...words(row)])).json)];
  },
  async http() {
    const desk = await deskOnDisk();
    const { url, token } = await serving(desk);
    async function post([name, input]) {
      const request = { method: "POST", headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(input) };
      return (await fetch(`${url}/api/${name.replace("_", "/")}`, request)).json();
    }
    return [desk, async (row) => outcomeOf(await post(callOf(row)))];
  },
  async mcp() {
    const desk = await deskOnDisk();
    const { call } = await mcpProcess(["--desk", desk.dir]);
    return [desk, async (row) => outcomeOf(await call(...callOf(row)))];
  },
  qq: () => throughBot("qq"),
  telegram: () => throughBot("telegram"),
};

test("good and bad inputs give the same words and the same books through the CLI, HTTP, MCP and both bots", async () => {
  const results = await Promise.all(
    Object.entries(WAYS_IN).map(async ([way, open]) => {
      const [desk, ask] = await open();
      const outcomes = [];
      for (const [row] of TABLE) outcomes.push((await ask(row)).replaceAll(desk.dir, "DESK"));
      return { way, outcomes, books: (await desk.journal.read()).books };
    }),
  );
  const [{ outcomes, books }] = results;
  expect(outcomes).toEqual(TABLE.map(([, expected]) => expect.stringContaining(expected)));
  expect(books.cash).toEqual({ USD: "11836.49", CNY: "1420" });
  for (const result of results) expect(result).toEqual({ way: result.way, outcomes, books });
}, 480_000);
