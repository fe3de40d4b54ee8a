import * as z from "zod";
import { listingOf, NEW_YORK } from "../../../domain/market/listing.ts";
import { type Ratio, ratioNear } from "../../../domain/market/splits.ts";
import { priceOf } from "../../../domain/money/decimal.ts";
import { dayNumber } from "../../../domain/time.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { ask, readReply, type Service } from "../../web/service.ts";
import { FIRST_DAY, inOrder, type PriceSource, type Row, type Series } from "./source.ts";

const key = (): string =>
  (process.env.TIINGO_API_KEY || process.env.COUNTERSIGN_TIINGO_KEY || "").replace(/[^!-~]/g, "");

const TIINGO: Service = {
  name: "Tiingo",
  atOnce: 4,
  headers: () => ({ authorization: `Token ${key()}` }),
  refusal: () => phrase("source.tiingoRefuses"),
  isThrottling: (body) => /^[^[].*run over/i.test(body),
};

const figure = z.number().nullable().default(null);

const reply = z.array(
  z.object({
    // Midnight in UTC of the trading date.
    date: z
      .string()
      .transform((text) => text.slice(0, 10))
      .pipe(z.iso.date()),
    open: figure,
    high: figure,
    low: figure,
    close: figure,
    volume: figure,
    divCash: z.number().nullable(),
    splitFactor: z.number().positive().nullable(),
  }),
);

/** One for three comes as 0.333333. */
const ratioOf = (factor: number): Ratio => ratioNear(factor, 1e-4, 20) ?? { to: String(factor), from: "1" };

function readPrices(body: string): Series {
  const days = reply.parse(JSON.parse(body)).sort((a, b) => a.date.localeCompare(b.date));
  return {
    unit: "USD",
    timeZone: NEW_YORK,
    rows: inOrder(
      days.map(
        ({ date, open, high, low, close, volume }): Row => [dayNumber(date), open, high, low, close ?? 0, volume],
      ),
    ),
    splits: days.flatMap(({ date, splitFactor }) =>
      splitFactor && splitFactor !== 1 ? { day: date, ...ratioOf(splitFactor) } : [],
    ),
    dividends: days.flatMap(({ date, divCash }) => (divCash ? { day: date, amount: priceOf(divCash).toString() } : [])),
  };
}

/** US shares and funds at each day's end. A free key allows 50 requests an hour. */
export const tiingo: PriceSource = {
  service: TIINGO,
  basis: "as-traded",
  isLive: false,
  sample: "SPY",
  covers: (symbol) => /^[A-Z]/.test(symbol) && listingOf(symbol)?.calendar === "us",
  lacks: () => !key() && phrase("source.tiingoNeedsKey"),
  async download(symbol, since) {
    // Yahoo's preferred share BAC-PL is BAC-P-L here.
    const ticker = symbol
      .replace(/\.US$/, "")
      .replace(".", "-")
      .replace(/-P([A-Z])$/, "-P-$1");
    const address = `https://api.tiingo.com/tiingo/daily/${encodeURIComponent(ticker)}/prices?startDate=${since ?? FIRST_DAY}`;
    const answer = await ask(TIINGO, address);
    return answer.status === 404 ? null : readReply(TIINGO, answer, readPrices);
  },
};
