import { readdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Prices } from "../../desk/ports/prices.ts";
import { badInput } from "../../domain/errors.ts";
import type { PriceHistory } from "../../domain/market/bars.ts";
import { historyAt, quoteOf } from "../../domain/market/history.ts";
import { listingOf, US_LISTING } from "../../domain/market/listing.ts";
import { majorUnit } from "../../domain/money/currency.ts";
import { nearestName } from "../../domain/text.ts";
import { textOf } from "../../domain/words/phrase.ts";
import { readText } from "../tables/read-text.ts";
import { readPriceFile } from "./price-file.ts";

/** A century of daily bars is under 3 MB. */
const MAX_PRICE_FILE_MEGABYTES = 20;

const stem = (file: string): string => basename(file).replace(/\.(?:csv|tsv|txt)$/i, "");

/** One file's whole history. With no symbol given, the file's name is taken for it. */
export async function fileHistory(file: string, symbol?: string): Promise<PriceHistory> {
  const listing = symbol ? listingOf(symbol) : (listingOf(stem(file)) ?? US_LISTING);
  if (!listing) throw badInput("UNKNOWN_EXCHANGE", `${symbol} has an exchange suffix whose currency we do not know.`);
  const { currency, divisor } = majorUnit(listing.unit);
  const { timeZone, calendar } = listing;
  const bars = readPriceFile(file, await readText(file, MAX_PRICE_FILE_MEGABYTES), timeZone, divisor);
  const source = basename(file);
  return {
    symbol: symbol ?? stem(file),
    name: null,
    currency,
    timeZone,
    calendar,
    bars,
    splits: [],
    dividends: [],
    source,
  };
}

/** `SYMBOL.csv` files in a folder. `^VIX` is `VIX.csv`, and `USDCNY=X` is `USDCNY.csv`. */
export function folderPrices(folder: string): Prices {
  const loaded = new Map<string, { stamp: string; history: Promise<PriceHistory> }>();

  async function fileOf(symbol: string): Promise<string> {
    const files = await readdir(folder).catch(() => {
      throw badInput(
        "NO_SUCH_FOLDER",
        `There is no price folder at ${folder}. Check --prices, or "prices" in desk.md.`,
      );
    });
    const plain = symbol.replace(/^\^|=X$/, "");
    const file = [symbol, plain, symbol.replace("=", "_")]
      .map((name) => files.find((file) => file.toUpperCase() === `${name}.CSV`))
      .find(Boolean);
    if (file) return join(folder, file);
    const hint = textOf(nearestName(symbol, files.map(stem))) || "Check the symbol, or add that file.";
    throw badInput("UNKNOWN_SYMBOL", `There are no prices for ${symbol}: ${folder} has no ${plain}.csv. ${hint}`);
  }

  const history: Prices["history"] = async (symbol, at) => {
    const file = await fileOf(symbol);
    const { size, mtimeMs } = await stat(file);
    const stamp = `${size}:${mtimeMs}`;
    const known = loaded.get(symbol);
    const current = known?.stamp === stamp ? known : { stamp, history: fileHistory(file, symbol) };
    loaded.set(symbol, current);
    return historyAt(await current.history, at);
  };
  return { history, quote: async (symbol, at) => quoteOf(await history(symbol, at)) };
}
