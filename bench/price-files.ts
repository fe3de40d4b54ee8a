import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sessionOn } from "../src/domain/market/calendar.ts";
import { addDays, type Day } from "../src/domain/time.ts";
import { scratchDir } from "./measure.ts";

const LAST_DAY = "2024-12-31";

function sessions(count: number): Day[] {
  const days: Day[] = [];
  for (let day = LAST_DAY; days.length < count; day = addDays(day, -1)) if (sessionOn(day)) days.push(day);
  return days.reverse();
}

function walk(days: Day[], seed: number, gaps: boolean): string {
  let state = 7919 * (seed + 1);
  const random = (): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const move = (size: number): number => Math.exp(size * (random() + random() + random() - 1.5));
  let close = 50;
  const rows = days.map((day) => {
    const open = gaps ? close * move(0.01) : close;
    close = open * move(0.03) * 1.0004;
    const prices = [
      open,
      Math.max(open, close) * (1 + 0.01 * random()),
      Math.min(open, close) * (1 - 0.01 * random()),
      close,
    ];
    return `${day},${prices.map((price) => price.toFixed(6))},${Math.round(2e6 + 8e6 * random())}\n`;
  });
  return `date,open,high,low,close,volume\n${rows.join("")}`;
}

/** A folder with a seeded, rising random walk for each symbol. */
export function priceFolder(symbols: string[], bars: number, { gaps = true } = {}): string {
  const [folder, days] = [scratchDir(), sessions(bars)];
  for (const [seed, symbol] of symbols.entries()) writeFileSync(join(folder, `${symbol}.csv`), walk(days, seed, gaps));
  return folder;
}
