import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { expect, test, vi } from "vitest";
import { createDesk } from "../src/create-desk.ts";
import { booksChecks } from "../src/doctor/books-checks.ts";
import { textOf } from "../src/domain/words/phrase.ts";
import { openDesk } from "../src/open-desk.ts";
import { COMMANDS } from "../src/program/commands.ts";
import { csvOf } from "./support/bars.ts";
import { tempDir } from "./support/cli.ts";
import { dataPath, noData } from "./support/shared-data.ts";
import { balances, lotsOf, realized, stepBars } from "./support/statements.ts";

const JANUARY = "on 2024-01-03";

/**
 * Each folder of `fixtures/statements`: its prices, the commands that import it, and the right result. `format-1.jsonl`
 * is the journal that the first release made of the same commands, and `wrong` the entries in it that doctor must name.
 */
const CASES = {
  "fidelity-footer-quote": { right: { lots: ["ZZT 5 for 500 on 2024-04-15"], cash: "500" } },
  "ibkr-cancel-rebook": {
    prices: { ZZD: 8 },
    run: ["deposit 5000 --date 2024-01-02", "import in.csv --commit"],
    right: { lots: [`ZZD 100 for 501 ${JANUARY}`, "ZZD 200 for 1606 on 2024-03-01"], realized: 0, cash: "2893" },
    wrong: [4, 5],
  },
  "ibkr-reverse-split-fraction": {
    prices: { ZZK: 3 },
    run: ["import in.csv --commit", "import next-day.csv --commit"],
    right: { lots: [`ZZK 333 for 999 ${JANUARY}`], realized: 0.1 },
    wrong: [3],
  },
  "return-of-capital": { prices: { ROC: 10 }, right: { lots: [], realized: 100, cash: "1100" }, wrong: [4] },
  "reverse-split-cash-in-lieu": {
    prices: { ZZA: { "2024-01-02": 400, "2024-03-01": 450 } },
    right: { lots: [`ZZA 2 for 800 ${JANUARY}`], realized: 25 },
    wrong: [5],
  },
  "schwab-cancel-buy": {
    prices: { ZZC: 80 },
    right: { lots: [`ZZC 10 for 500 ${JANUARY}`], realized: 0, cash: "4500" },
    wrong: [4, 5],
  },
  "shares-moved-between-own-accounts": {
    prices: { ZZL: { "2024-01-02": 100, "2024-03-01": 150, "2024-05-01": 160 } },
    run: ["import a.csv --account A --commit", "import b.csv --account B --commit"],
    right: { lots: [], realized: 600, netDeposits: "1000" },
    wrong: [4, 5],
  },
  "spin-off-counted-as-deposit": {
    prices: { PAR: { "2024-01-02": 100, "2024-04-02": 80 }, KID: { "2024-04-02": 40 } },
    right: { lots: [`KID 5 for 200 ${JANUARY}`, `PAR 10 for 800 ${JANUARY}`], netDeposits: "1000", twr: 0 },
    wrong: [4],
  },
  "split-adjusted-price-folder": { prices: { ZZS: 10 }, right: { twr: 0, maxDrawdown: 0 } },
  "stock-merger-cusip": {
    prices: { OLDC: 10, NEWC: { "2024-03-01": 24 } },
    run: ["import in.csv --symbol 67999X101=OLDC --commit"],
    right: { lots: [`NEWC 50 for 1000 ${JANUARY}`], netDeposits: "1000", profit: "200", twr: expect.closeTo(0.2) },
    wrong: [4, 5],
  },
  "treasury-bill-is-a-loss": {
    right: { netDeposits: "15000", profit: "117", twr: expect.closeTo(0.0078, 4), maxDrawdown: 0 },
    wrong: [3, 5],
  },
  "unsupported-broker-misdetected": {
    run: ["import etoro-like.csv --commit", "import revolut-like.csv --commit"],
    afterDoctor: "import revolut-like.csv --commit",
    right: { lots: Array(2).fill("ZZU 4 for 400 on 2024-01-16"), cash: "200" },
    wrong: [2, 3],
  },
  "vanguard-settlement-fund-buy": {
    prices: { ZZV: 100 },
    right: { lots: ["ZZV 4 for 400 on 2024-02-15"], cash: "600" },
    wrong: [3],
  },
  "vanguard-uk-fund-without-ticker": {
    currency: "GBP",
    right: { equity: "1000", twr: 0, warnings: expect.arrayContaining([expect.stringContaining("stands at cost")]) },
    wrong: [3],
  },
  "wealthfolio-drip": {
    prices: { ZZF: { "2024-01-02": 100, "2024-03-01": 110 } },
    right: { lots: ["ZZF 0.5 for 55 on 2024-03-15", `ZZF 10 for 1000 ${JANUARY}`], cash: undefined },
    wrong: [3],
  },
  "wealthfolio-split": {
    prices: { ZZG: 25, ZZH: 25, ZZW: 25 },
    run: ["import a.csv --commit"],
    right: { lots: ["ZZG 40", "ZZH 10", "ZZW 40"].map((held) => `${held} for 1000 ${JANUARY}`), equity: null },
    wrong: [4],
  },
  "typed-a-day-apart": {
    prices: { ZZD: 8 },
    run: ["deposit 100 --date 2024-01-02", "record buy ZZD 10 8 --date 2024-03-04", "import in.csv --commit"],
    right: { lots: ["ZZD 10 for 80 on 2024-03-04"] },
    wrong: [5, 3],
  },
  "no-currency": {
    currency: "CNY",
    prices: { ZZM: 400, USDCNY: 7 },
    right: { cash: "5000", unrealized: "0" },
    wrong: [4],
  },
};

/** A desk in a copy of a case's folder, and the terminal's commands on it, run in this process. */
async function deskFor(name, { prices: closes = {}, currency = "USD" }, given = {}) {
  const dir = tempDir("case");
  cpSync(resolve("test/fixtures/statements", name), dir, { recursive: true });
  const where = { dir, prices: tempDir("prices"), asOf: "2024-06-28", ...given };
  for (const [symbol, steps] of given.prices ? [] : Object.entries({ SPY: 100, ...closes })) {
    const bars = stepBars(typeof steps === "number" ? { "2024-01-02": steps } : steps);
    writeFileSync(join(where.prices, `${symbol}.csv`), csvOf(bars));
  }
  await createDesk(where, { broker: "manual", currency });
  async function run(line) {
    const words = line.split(" ").map((word) => (word.endsWith(".csv") ? join(dir, word) : word));
    const program = new Command().exitOverride();
    for (const [key, value] of Object.entries({ ...where, desk: dir, json: true })) program.setOptionValue(key, value);
    for (const [, names, load] of COMMANDS) if (names.split(" ").includes(words[0])) (await load()).register(program);
    const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
    try {
      await program.parseAsync(words, { from: "user" });
      return JSON.parse(write.mock.lastCall[0]);
    } finally {
      write.mockRestore();
    }
  }
  async function figures() {
    const desk = await openDesk(where);
    const books = { lots: await lotsOf(desk), realized: await realized(desk), cash: (await balances(desk))[currency] };
    return { ...(await run("performance")), unrealized: (await run("status")).unrealizedGain, ...books };
  }
  async function doctor() {
    const checks = await booksChecks(await openDesk(where));
    return checks.flatMap(({ status, detail }) => (status === "ok" ? [] : textOf(detail))).join("\n");
  }
  return { dir, run, figures, doctor };
}

const commandsOf = ({ run = ["import in.csv --commit"] }) => run;

test.each(Object.entries(CASES))("%s gives its right result", async (name, known) => {
  const { run, figures, doctor } = await deskFor(name, known);
  for (const line of commandsOf(known)) await run(line);
  expect(await figures()).toMatchObject(known.right);
  expect(await doctor()).toBe("");
});

const STORED = Object.entries(CASES).filter(([name]) => existsSync(`test/fixtures/statements/${name}/format-1.jsonl`));

test.each(STORED)("doctor names what format 1 made of %s, and its commands put that right", async (name, known) => {
  const { dir, run, figures, doctor } = await deskFor(name, known);
  cpSync(join(dir, "format-1.jsonl"), join(dir, "journal.jsonl"));
  const said = await doctor();
  expect([...said.matchAll(/entry (\d+) of/g)].map(([, seq]) => Number(seq))).toEqual(known.wrong);
  const [file] = /\S+\.csv/.exec(commandsOf(known).join(" "));
  for (const [, line] of said.matchAll(/"countersign ([^"]*)"/g)) await run(line.replace("FILE", file));
  if (known.afterDoctor) await run(known.afterDoctor);
  expect(await figures()).toMatchObject(known.right);
  expect(await doctor()).toBe("");
});

test.skipIf(noData)("NVDA held through its split, on a file that is adjusted for it, returns 143.3%", async () => {
  const { run } = await deskFor("split-adjusted-price-folder", {}, { prices: dataPath("bars"), asOf: "2024-12-06" });
  await run("import nv.csv --commit");
  expect((await run("performance")).twr).toBeCloseTo(1.433, 3);
});
