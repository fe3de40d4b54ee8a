import { dec } from "../../domain/money/decimal.ts";
import { dayOf } from "../../domain/time.ts";
import { readDay } from "../tables/dates.ts";

const ROOT = "(?<root>[A-Z][A-Z\\d./]{0,6}?)";
const STRIKE = "\\$?(?<strike>\\d[\\d,]*(?:\\.\\d+)?|\\.\\d+)";
const SIDE = "(?<side>C|P)(?:ALL|UT)?";
const DATE = "(?<date>\\d\\d?/\\d\\d?/\\d{2,4}|\\d\\d[A-Z]{3}\\d\\d|\\d{6})";

/** "ACME 03/15/2024 200.00 C", "ACME 15MAR24 200 C", "ACME 3/15/2024 Call $200.00", "-ACME240315C200" and the like. */
const SPELLINGS = [
  new RegExp(`^${ROOT} *(?<date>\\d{6})${SIDE}(?<thousandths>\\d{8})$`),
  new RegExp(`^-?${ROOT} *(?<date>\\d{6}) ?${SIDE} ?${STRIKE}$`),
  new RegExp(`^${ROOT} +${DATE} +${STRIKE} +${SIDE}$`),
  new RegExp(`(?:^| )${ROOT} +${DATE} +${SIDE} +${STRIKE}$`),
];

/** An option's symbol as its clearing house and Yahoo spell it, whichever broker's spelling `text` is in. */
export function optionIn(text: string): string | null {
  if (text.length < 9 || text.length > 120) return null;
  const upper = text.toUpperCase();
  for (const spelling of SPELLINGS) {
    const { root = "", date = "", side, strike = "0", thousandths } = spelling.exec(upper)?.groups ?? {};
    const day = readDay(/^\d+$/.test(date) ? `20${date}` : date.replace(/[A-Z]+/, "-$&-"), "mdy");
    if (!side || Number.isNaN(day)) continue;
    const price = thousandths ?? dec(strike.replaceAll(",", "")).times(1000).toFixed(0).padStart(8, "0");
    return `${root.replace(/[./]/g, "")}${dayOf(day).slice(2).replaceAll("-", "")}${side}${price}`;
  }
  return null;
}
