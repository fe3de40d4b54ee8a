import { INSTRUMENT_KINDS, type Instrument } from "../../domain/ledger/entries.ts";
import { isNumbered, symbolForName } from "../../domain/statement/securities.ts";
import { isDeskId } from "../../domain/statement/statement.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { numberIn } from "./figures.ts";
import { optionIn } from "./options.ts";
import type { Reading } from "./reading.ts";
import { nonZero } from "./reading.ts";
import { quoted, required, Unbookable } from "./unbookable.ts";

/** What a row's shares are of. */
export interface Security {
  symbol: string;
  instrument?: Instrument;
}

const BOND_WORDS = /treas(ury)? ?(bil|note|bond|nt|bd)|\bt-?bill|\bcpn\b|\bgilt\b|\d ?%.*\d\d[/-]\d\d|\bdue \d/i;

/** A bond is priced per 100 of its face value, and counted by that or in bonds of 1,000. */
const MULTIPLIERS: Record<Instrument["kind"], number[]> = {
  bond: [0.01, 10, 1],
  option: [100, 10, 1],
  fund: [1],
  other: [1],
};

/** The row's cash over its quantity times its price. NaN where it does not tell. */
function scaleOf({ quantity, price, amount, worth, currency, priceCurrency }: Reading): number {
  const cash = worth ?? (currency === priceCurrency ? amount : null);
  return Math.abs(Number(cash ?? Number.NaN) / (Number(quantity) * Number(price))) || Number.NaN;
}

/** Accrued interest and fees are in the cash too. */
const isAbout = (scale: number, multiplier: number): boolean => Math.abs(scale / multiplier - 1) < 0.15;

function multiplierOf(reading: Reading, kind: Instrument["kind"]): string {
  const stated = numberIn(reading.fields.multiplier, "quantity");
  if (stated?.greaterThan(0)) return stated.toString();
  const scale = scaleOf(reading);
  // A redemption's price is 1 for each of face value, and says nothing of how the bond was priced.
  const told = reading.kind === "redemption" ? undefined : MULTIPLIERS[kind].find((each) => isAbout(scale, each));
  if (told) return String(told);
  // A future's size is its own.
  if (kind === "other" && reading.fields.instrument && Number.isFinite(scale))
    return String(Number(scale.toPrecision(2)));
  const isPerUnit =
    kind === "bond" && reading.kind !== "redemption" && Number.isNaN(scale) && nonZero(reading.price)?.lessThan(2);
  return String(isPerUnit ? 1 : MULTIPLIERS[kind][0]);
}

function kindOf(reading: Reading, name: string): Instrument["kind"] {
  const scale = scaleOf(reading);
  if (isAbout(scale, 0.01) || isAbout(scale, 10)) return "bond";
  // Some brokers price a bill for each 1 of face value.
  const isLikeShares = isAbout(scale, 1) && !isAbout(Number(reading.price), 1);
  if (BOND_WORDS.test(name) && !/fund|etf|\bpfd\b/i.test(name) && !isLikeShares) return "bond";
  if (reading.kind === "redemption" && isAbout(Number(reading.amount) / Math.abs(Number(reading.quantity)), 1))
    return "bond";
  return isAbout(scale, 100) ? "option" : reading.symbol ? "other" : "fund";
}

/** What has no ticker goes by its number, or by a symbol made from its name. */
export function securityOf(reading: Reading): Security {
  const { fields, layout, symbol: ticker } = reading;
  const cell = fields.symbol ?? "";
  const isPlain = layout.format === "plain";
  const stated = INSTRUMENT_KINDS.find((kind) => kind === fields.instrument?.toLowerCase());
  if (fields.instrument && !stated)
    throw new Unbookable(phrase("row.notOneOf", { cell: quoted(fields.instrument), choices: [...INSTRUMENT_KINDS] }));
  // An export says all that there is to say of its holdings.
  const option = isPlain && isDeskId(fields.id ?? "") ? null : optionIn(cell);
  if (ticker && !option && !stated && (isPlain || !isNumbered(ticker))) return { symbol: ticker };
  if (cell && !ticker && !option && isPlain && !stated)
    throw new Unbookable(phrase("row.notASymbol", { cell: quoted(cell) }));
  const name = (fields.name || (ticker || option ? "" : cell)).replace(/\s+/g, " ").slice(0, 200).trim();
  const named = ticker || option ? null : cell || name;
  const symbol = required(option ?? ticker ?? (named && (stated || !isPlain) ? symbolForName(named) : null), "symbol");
  const kind = stated ?? (option ? "option" : kindOf(reading, name));
  return { symbol, instrument: { kind, multiplier: multiplierOf(reading, kind), ...(name && { name }) } };
}
