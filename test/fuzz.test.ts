import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readPriceFile } from "../src/adapters/prices/price-file.ts";
import { historyOf } from "../src/adapters/prices/sources/series-history.ts";
import { readChart } from "../src/adapters/prices/sources/yahoo.ts";
import { readReply } from "../src/adapters/web/service.ts";
import { YAHOO } from "../src/adapters/web/yahoo.ts";
import { deposit } from "../src/desk/books/cash.ts";
import { readChain, START } from "../src/desk/journal/chain.ts";
import { readAxis } from "../src/domain/backtest/grid.ts";
import { DeskError } from "../src/domain/errors.ts";
import { readJob } from "../src/domain/schedule/job.ts";
import { readRules } from "../src/domain/settings/rules.ts";
import { readSettings } from "../src/domain/settings/settings.ts";
import { readStrategy } from "../src/domain/strategy/strategy.ts";
import { readWatchlist } from "../src/domain/watchlist/watchlist.ts";
import { csvOf, randomBars } from "./support/bars.ts";
import { testDesk } from "./support/desk.ts";
import { chartOf } from "./support/yahoo-charts.ts";

const RUNS = { seed: 11, numRuns: Number(process.env.COUNTERSIGN_TEST_FUZZ ?? 250) };

const PIECES = [
  ...`" ' , ; : - . % ( ) [ ] { } # * & ! ? | > 0 9 e / \\ $ @`.split(" "),
  ...["", " ", "\n", "\r\n", "\t", "\0", "\ufeff", "１", "，", "---\n", "\n- ", "\n  ", ": ", "&a ", "*a", "!!binary "],
  ...["null", "NaN", "Infinity", "1e999", "-1", "1e-999", "9".repeat(30), "__proto__", "constructor", "toString"],
];

/** A good text after a few slips: pieces typed over it, put into it or cut from it. */
const slipsOf = (text) =>
  fc
    .array(
      fc.tuple(
        fc.noBias(fc.nat(text.length)),
        fc.constantFrom(0, 0, 1, 2, 5, 20),
        fc.noBias(fc.constantFrom(...PIECES)),
      ),
      { minLength: 1, maxLength: 3 },
    )
    .map((slips) =>
      slips.reduce((at, [start, cut, piece]) => at.slice(0, start) + piece + at.slice(start + cut), text),
    );

/** What was read, or null for a clear refusal. Any other error fails the test. */
function attempt(read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof DeskError)) throw error;
    expect(error.message).not.toMatch(/\[object Object\]|undefined/);
    return null;
  }
}

const topOf = (file) =>
  /^---\n.*?\n---\n/s.exec(readFileSync(`templates/desk/${file}`, "utf8"))[0].replace(/ *#.*/g, "");
const strategy = (text) => readStrategy("s", "s.md", text);
const bars = randomBars({ count: 6 });

test.each([
  ["settings", topOf("desk.md"), readSettings],
  ["rules", topOf("rules.md"), readRules],
  ["a watchlist", "# Watchlist\n- AAPL a note\n- BRK-B\n* `0700.HK`\n", readWatchlist],
  ["a strategy", topOf("strategies/mean-reversion.md"), strategy],
  ["a ladder", topOf("strategies/left-side-accumulation.md"), strategy],
  ["a sweep", "fast=2:50:2", readAxis],
  ["a job", "run at 09:45 on trading days", (text) => readJob("run", text, "Asia/Shanghai")],
])("%s with slips in it is read, or refused with a cause", (_, text, read) => {
  expect(read(text)).toBeTruthy();
  fc.assert(
    fc.property(slipsOf(text), (slipped) => void attempt(() => read(slipped))),
    RUNS,
  );
});

test.each([
  ["a price file", csvOf(bars), (text) => readPriceFile("p.csv", text, "America/New_York").bars],
  [
    "Yahoo's reply",
    JSON.stringify(chartOf(bars)),
    (body) => {
      const series = readReply(YAHOO, { status: 200, body }, readChart);
      return series ? historyOf("Yahoo", "split-adjusted", "ACME", series).bars : bars;
    },
  ],
])("%s with slips in it gives bars that could have traded, or a cause", async (_, text, read) => {
  const check = async (slipped) => {
    const { days, open, high, low, close } = await (async () => read(slipped))().catch(
      (error) =>
        attempt(() => {
          throw error;
        }) ?? bars,
    );
    days.forEach((day, at) => {
      expect([day > (days[at - 1] ?? -Infinity), Number.isFinite(high[at] + low[at] + open[at] + close[at])]).toEqual([
        true,
        true,
      ]);
    });
  };
  await fc.assert(fc.asyncProperty(slipsOf(text), check), RUNS);
});

test("a damaged journal never gives an entry that was not written", async () => {
  const { desk } = await testDesk({ cash: "100" });
  await deposit(desk, { amount: "5", note: "工资" });
  const text = await desk.store.read("journal.jsonl");
  const linesOf = (journal) => attempt(() => readChain(Buffer.from(journal), START).lines);
  const written = linesOf(text);
  expect(written).toHaveLength(3);
  fc.assert(
    fc.property(slipsOf(text), (slipped) => {
      const read = linesOf(slipped) ?? [];
      expect(read).toEqual(written.slice(0, read.length));
    }),
    RUNS,
  );
});
