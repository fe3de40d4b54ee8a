import { sessionOn } from "../domain/market/calendar.ts";
import { mean } from "../domain/market/statistics.ts";
import { gaussian, seeded } from "../domain/seeded.ts";
import { addDays, type Day } from "../domain/time.ts";

export const DEMO_DAY = "2025-06-12";
/** Prices go on past the demo's date, so that `--as-of` can show what became of a ticket. */
const LAST_DAY = "2025-09-30";
const FIRST_DAY = "2020-01-02";

export interface Walk {
  seed: number;
  /** The close on the demo's date. */
  price: number;
  drift: number;
  volatility: number;
  /** Ends a steady rise with a dip to the 50-day average, so that the screen has something to find. */
  dips?: true;
  /** Pulls the walk back to where it began, as with VIX or a yield. */
  reverts?: true;
}

export function sessionsFrom(first: Day, last: Day): Day[] {
  const days: Day[] = [];
  for (let day = first; day <= last; day = addDays(day, 1)) if (sessionOn(day)) days.push(day);
  return days;
}

const RISE_BARS = 45;
const DIP_BARS = 6;

function closesOf({ seed, drift, volatility, dips, reverts }: Walk, count: number, today: number): number[] {
  const random = seeded(seed);
  const closes: number[] = [];
  for (let index = 0, close = 1; index < count; index++) {
    const left = dips ? today - index : -1;
    const shock = volatility * gaussian(random);
    if (left < 0 || left > RISE_BARS) close *= Math.exp(drift + shock - (reverts ? 0.04 * Math.log(close) : 0));
    else if (left > DIP_BARS) close *= Math.exp(0.004 + shock / 3);
    else if (left > 0) close += (1.012 * mean(closes.slice(-50)) - close) / left;
    else close *= 1.003;
    closes.push(close);
  }
  return closes;
}

/** A made-up price file. The same walk always gives the same one. */
export function priceFile(walk: Walk, days: Day[] = sessionsFrom(FIRST_DAY, LAST_DAY)): string {
  const today = days.indexOf(DEMO_DAY);
  const closes = closesOf(walk, days.length, today);
  const scale = walk.price / (closes[today] ?? 1);
  const random = seeded(walk.seed + 1000);
  const rows = closes.map((close, index) => {
    const before = closes[index - 1] ?? close;
    const open = before + (close - before) * 0.4 * random();
    const high = Math.max(open, close) * (1 + 0.7 * walk.volatility * random());
    const low = Math.min(open, close) * (1 - (walk.dips && index === today ? 0.015 : 0.7 * walk.volatility * random()));
    const prices = [open, high, low, close].map((price) => (price * scale).toFixed(walk.price < 10 ? 4 : 2));
    return [days[index], ...prices, Math.round(3e6 + 3e6 * random())].join();
  });
  return `date,open,high,low,close,volume\n${rows.join("\n")}\n`;
}
