import { type Bars, sliceBars, valueAt } from "../../domain/market/bars.ts";
import { dayFrom } from "../tables/dates.ts";
import { emptyBars, setBar } from "./bar-rows.ts";

const PLAIN_HEADER = /^date,open,high,low,close,volume\r?\n/i;
const PLAIN_ROW = /\d{4}-\d\d-\d\d(?:,\d{1,12}(?:\.\d+)?){5}\r?(?:\n|$)/y;
const SHORTEST_ROW = 20;
const [ZERO, POINT] = [48, 46];
/** Up to this many digits, a whole number divided by a power of ten is exactly what `Number` gives. */
const EXACT_DIGITS = 15;

/** Reads the numbers of a row that `PLAIN_ROW` has matched: year, month, day, and the five columns. */
function readNumbers(text: string, from: number, numbers: Float64Array): void {
  for (let at = from, field = 0; field < numbers.length; field++, at++) {
    const start = at;
    let digits = 0;
    let scale = 0;
    for (let code = text.charCodeAt(at); code >= POINT; code = text.charCodeAt(++at)) {
      if (code === POINT) scale = 1;
      else {
        digits = 10 * digits + code - ZERO;
        scale *= 10;
      }
    }
    numbers[field] = at - start > EXACT_DIGITS ? Number(text.slice(start, at)) : digits / (scale || 1);
  }
}

/**
 * The usual layout in ascending order, read without making a string of each cell, which saves a run on ten
 * symbols a third of its time. Null at the first thing out of the ordinary: the full reader then takes over, or names
 * the mistake.
 */
export function plainBars(text: string, divisor: number): Bars | null {
  let at = PLAIN_HEADER.exec(text)?.[0].length;
  if (!at) return null;
  const bars = emptyBars(Math.ceil(text.length / SHORTEST_ROW));
  const numbers = new Float64Array(8);
  let count = 0;
  for (let previous = Number.NEGATIVE_INFINITY; at < text.length; at = PLAIN_ROW.lastIndex) {
    PLAIN_ROW.lastIndex = at;
    if (!PLAIN_ROW.test(text)) return null;
    readNumbers(text, at, numbers);
    const day = dayFrom(valueAt(numbers, 0), valueAt(numbers, 1), valueAt(numbers, 2));
    const bar = {
      open: valueAt(numbers, 3),
      high: valueAt(numbers, 4),
      low: valueAt(numbers, 5),
      close: valueAt(numbers, 6),
      volume: valueAt(numbers, 7),
    };
    if (!(day > previous) || bar.close === 0 || bar.high < bar.low) return null;
    setBar(bars, count++, day, bar, divisor);
    previous = day;
  }
  return count > 0 ? sliceBars(bars, 0, count) : null;
}
