import { closeSync, fdatasyncSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import type { Desk } from "../src/desk/desk.ts";
import type { Draft } from "../src/domain/entry.ts";
import { asOfInstant } from "../src/domain/market/calendar.ts";
import { addDays, instantOf } from "../src/domain/time.ts";
import { CLI, type Figure, library, median, millisecondsOf, node, scratchDir, sideBySide } from "./measure.ts";
import { priceFolder } from "./price-files.ts";

const ENTRIES = 100_000;
const SYMBOLS = ["ACME", "BRISK", "CINDR", "DRIFT", "EMBER", "FJORD"];
const TRANSACTIONS = 1000;
const HOLDINGS = 300;
const TRADES = 50_000;

const money = { currency: "USD", rate: "1", source: "owner" };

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

const manualDesk = async (): Promise<Desk> =>
  (await library.createDesk({ dir: scratchDir() }, { broker: "manual", cash: "100000" })).desk;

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

/** An account of ten years, which has bought twice for each sale. It gives the options that open it. */
export async function wideDesk(): Promise<string[]> {
  const symbols = Array.from({ length: HOLDINGS }, (_, index) => `S${index}`);
  const { journal, dir } = await manualDesk();
  const trade = (index: number): Draft => {
    const [round, price] = [Math.floor(index / HOLDINGS), 40 + ((index * 37) % 2000) / 100];
    return {
      type: "trade",
      ...(round % 3 === 2 ? { side: "sell", lots: "fifo" } : { side: "buy" }),
      symbol: symbols[index % HOLDINGS] ?? "",
      quantity: String(round % 3 === 2 ? 3 : 5),
      price: price.toFixed(2),
      amount: String(Number((price * (round % 3 === 2 ? 3 : 5)).toFixed(2))),
      fee: "0.5",
      ...money,
      effectiveAt: asOfInstant(addDays("2015-02-02", Math.floor(index / 14))),
    };
  };
  await journal.transact(() => [
    { type: "deposit", amount: "10000000", ...money, effectiveAt: asOfInstant("2015-01-30") },
    ...Array.from({ length: TRADES }, (_, index) => trade(index)),
  ]);
  return ["--desk", dir, "--prices", priceFolder([...symbols, "SPY"], 2520), "--as-of", "2024-12-31"];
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
  const wide = await wideDesk();
  const besideStatus = (command: string): ReturnType<typeof sideBySide> =>
    sideBySide([CLI, ...command.split(" "), ...wide], [CLI, "status", ...wide], 7);
  return [
    figure("status on a new desk, against a bare node", sideBySide(status(fresh.dir)), 5),
    figure("status with a paper holding and its stop, against a bare node", sideBySide(status(demo)), 5),
    figure("status on 100,000 entries, against a new desk", sideBySide(status(busy.dir), status(fresh.dir)), 1.5),
    figure("performance on 300 holdings and 50,000 trades, against status", besideStatus("performance"), 2),
    figure("a buy backdated nine years there, against status", besideStatus("record buy S7 1 50 --date 2015-06-01"), 2),
    await transactionRate(),
  ];
}
