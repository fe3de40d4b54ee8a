import { closeSync, fdatasyncSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";

import type { Draft } from "../src/domain/entry.ts";

import { instantOf } from "../src/domain/time.ts";
import { CLI, type Figure, median, millisecondsOf, node, scratchDir, sideBySide } from "./measure.ts";
import { manualDesk, money, wideDesk } from "./wide-desk.ts";

const ENTRIES = 100_000;
const SYMBOLS = ["ACME", "BRISK", "CINDR", "DRIFT", "EMBER", "FJORD"];
const TRANSACTIONS = 1000;

/** Four entries in five are trades, and each buy is later sold, as in an account that has been busy for years. */
function entry(index: number): Draft {
  const effectiveAt = instantOf(Date.UTC(2014, 0, 2) + index * 3_000_000);
  const [round, place] = [Math.floor(index / 5), index % 5];
  if (place === 0) return { type: "deposit", amount: "10", ...money, effectiveAt };
  const symbol = SYMBOLS[((round + place) % 2) + 2 * (round % 3)] ?? "";
  const trade = { symbol, quantity: "2", price: "50.25", amount: "100.5", fee: "0.5", ...money, effectiveAt };
  return place <= 2
    ? { type: "trade", side: "buy", ...trade }
    : { type: "trade", side: "sell", lots: "fifo", ...trade };
}

async function transactionRate(): Promise<Figure> {
  const { journal, dir } = await manualDesk();
  const fd = openSync(join(dir, "bare"), "a");
  const line = `${"x".repeat(280)}\n`;
  const rounds: { ours: number; bare: number }[] = [];
  for (let round = 0; round < 15; round++) {
    const bare = millisecondsOf(() => {
      for (let count = 0; count < TRANSACTIONS; count++) {
        writeSync(fd, line);
        fdatasyncSync(fd);
      }
    });
    const start = performance.now();
    for (let count = 0; count < TRANSACTIONS; count++)
      await journal.transact(() => [{ type: "deposit", amount: "1", ...money }]);
    rounds.push({ ours: performance.now() - start, bare });
  }
  closeSync(fd);
  const [ours, bare] = [median(rounds.map((round) => round.ours)), median(rounds.map((round) => round.bare))];
  const perSecond = (milliseconds: number): string => ((1000 * TRANSACTIONS) / milliseconds).toFixed(0);
  return {
    name: "durable transactions, against a bare append and sync",
    value: bare / ours,
    unit: "×",
    target: { atLeast: 0.5 },
    detail: `${perSecond(ours)} a second beside ${perSecond(bare)}`,
  };
}

export async function measure(): Promise<Figure[]> {
  const status = (dir: string): string[] => [CLI, "status", "--desk", dir];
  const [fresh, busy, demo] = [await manualDesk(), await manualDesk(), scratchDir()];
  await busy.journal.transact(() => Array.from({ length: ENTRIES }, (_, index) => entry(index)));
  const { tickets } = JSON.parse(node([CLI, "demo", demo, "--json"]));
  node([CLI, "approve", tickets[0].id, "--yes", "--desk", demo]);
  const figure = (name: string, { ratio, detail }: ReturnType<typeof sideBySide>, atMost: number): Figure => ({
    name,
    value: ratio,
    unit: "×",
    target: { atMost },
    detail,
  });
  const { options: wide } = await wideDesk(300, 50_000);
  const besideStatus = (command: string): ReturnType<typeof sideBySide> =>
    sideBySide([CLI, ...command.split(" "), ...wide], [CLI, "status", ...wide], 7);
  return [
    figure("status on a new desk, against a bare node", sideBySide(status(fresh.dir)), 5),
    figure("status with a paper holding, against a bare node", sideBySide(status(demo)), 5),
    figure("status on 100,000 entries, against a new desk", sideBySide(status(busy.dir), status(fresh.dir)), 1.5),
    figure("performance on 300 holdings and 50,000 trades, against status", besideStatus("performance"), 2),
    figure("a buy backdated nine years there, against status", besideStatus("record buy S7 1 50 --date 2015-06-01"), 2),
    await transactionRate(),
  ];
}
