import { readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Prices } from "../../desk/ports/prices.ts";
import { badInput } from "../../domain/errors.ts";
import { withoutBadBars } from "../../domain/market/bad-bars.ts";
import type { PriceHistory } from "../../domain/market/bars.ts";
import { withBookedBasis, withSuspectedSplit } from "../../domain/market/booked-basis.ts";
import { historyAt, quoteOf } from "../../domain/market/history.ts";
import type { Witness, WitnessOf } from "../../domain/market/holdings.ts";
import { holdingsOf } from "../../domain/market/holdings.ts";
import { listingOf, US_LISTING } from "../../domain/market/listing.ts";
import { majorUnit } from "../../domain/money/currency.ts";
import { didYouMean } from "../../domain/text.ts";

import type { Instant } from "../../domain/time.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";

import { readText } from "../tables/read-text.ts";
import { readPriceFile } from "./price-file.ts";

/** A century of daily bars is under 3 MB. */
const MAX_PRICE_FILE_MEGABYTES = 20;

const stem = (file: string): string => basename(file).replace(/\.(?:csv|tsv|txt)$/i, "");

async function readHistory(file: string, symbol?: string): Promise<PriceHistory> {
  const listing = symbol ? listingOf(symbol) : (listingOf(stem(file)) ?? US_LISTING);
  if (!listing) throw badInput("UNKNOWN_EXCHANGE", phrase("market.unknownExchange", { symbol: symbol ?? "" }));
  const { currency, divisor } = majorUnit(listing.unit);
  const { timeZone, calendar } = listing;
  const read = readPriceFile(file, await readText(file, MAX_PRICE_FILE_MEGABYTES), timeZone, divisor);
  return { symbol: symbol ?? stem(file), name: null, currency, timeZone, calendar, ...read, source: basename(file) };
}

/** One file's history, whole or as it stood at `at`. The file's name is taken for its symbol. */
export async function fileHistory(file: string, at?: Instant): Promise<PriceHistory> {
  const history = withSuspectedSplit(await readHistory(file));
  return at ? historyAt(history, at) : withoutBadBars(history);
}

/** `SYMBOL.csv` files in a folder. `^VIX` is `VIX.csv`, and `USDCNY=X` is `USDCNY.csv`. */
export function folderPrices(folder: string, witnessOf?: WitnessOf): Prices {
  const loaded = new Map<string, { stamp: string; history: Promise<PriceHistory> }>();
  const settled = new WeakMap<Witness | PriceHistory, { read: PriceHistory; history: PriceHistory }>();

  async function fileOf(symbol: string): Promise<string> {
    const files = await readdir(folder).catch(() => {
      throw badInput("NO_SUCH_FOLDER", phrase("market.noFolder", { folder }));
    });
    const plain = symbol.replace(/^\^|=X$/, "");
    const file = [symbol, plain, symbol.replace("=", "_")]
      .map((name) => files.find((file) => file.toUpperCase() === `${name}.CSV`))
      .find(Boolean);
    if (file) return join(folder, file);
    const hint = didYouMean(symbol, files.map(stem)) || phrase("market.addFile");
    throw badInput(
      "UNKNOWN_SYMBOL",
      sentences(phrase("market.noFile", { symbol, folder, file: `${plain}.csv` }), hint),
    );
  }

  function withBasis(read: PriceHistory, witness?: Witness): PriceHistory {
    const known = settled.get(witness ?? read);
    if (known?.read === read) return known.history;
    const history = withSuspectedSplit(witness ? withBookedBasis(read, holdingsOf(witness, read.currency)) : read);
    settled.set(witness ?? read, { read, history });
    return history;
  }

  const history: Prices["history"] = async (symbol, at, need) => {
    const file = await fileOf(symbol);
    const { size, mtimeMs } = await stat(file);
    const stamp = `${size}:${mtimeMs}`;
    const known = loaded.get(symbol);
    const current = known?.stamp === stamp ? known : { stamp, history: readHistory(file, symbol) };
    loaded.set(symbol, current);
    const read = await current.history;
    return historyAt(withBasis(read, await witnessOf?.(read, at, need)), at);
  };
  return { history, quote: async (symbol, at) => quoteOf(await history(symbol, at, "latest")) };
}
