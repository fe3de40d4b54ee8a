import type { Research } from "../../desk/ports/research.ts";
import { DeskError } from "../../domain/errors.ts";
import { listingOf } from "../../domain/market/listing.ts";
import type { ResearchPart } from "../../domain/market/research.ts";
import type { Instant } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { SHARED_ACCESS } from "../brokers/alpaca/keys.ts";
import { alpacaNews } from "../brokers/alpaca/news.ts";
import { gapsIn, newsAt, researchAt, type Source } from "./known-at.ts";
import { secSource } from "./sec-source.ts";
import { yahooMarketNews, yahooNews, yahooSummary } from "./yahoo-source.ts";

/** A desk further behind the real clock than this is looking at the past. */
const LIVE_WITHIN_MS = 10 * 60_000;

const isLive = (at: Instant): boolean => Date.now() - Date.parse(at) < LIVE_WITHIN_MS;

/** A gap reaches the roles, so it never quotes what a source sent. */
const orGap = (source: string, parts: ResearchPart[], reading: Promise<Source>): Promise<Source> =>
  reading.catch((error) => ({
    gaps: gapsIn(parts, error instanceof DeskError ? error.said : phrase("source.unreadable", { source })),
  }));

/**
 * Yahoo for the present, and the SEC's filings for the past or for when Yahoo has nothing. Neither needs a key.
 * `datedNews` is an archive that does, and has headlines for any date.
 */
export const researchWith = (datedNews: (symbol: string, at: Instant) => Promise<Source>): Required<Research> => ({
  async company(symbol, at) {
    const withheld: Source = { gaps: gapsIn(["fundamentals", "earnings"], phrase("research.onlyToday")) };
    const [news, archive, summary] = await Promise.all([
      orGap("Yahoo", ["news"], yahooNews(symbol)),
      orGap("Alpaca", ["news"], datedNews(symbol, at)),
      isLive(at) ? orGap("Yahoo", ["fundamentals", "earnings"], yahooSummary(symbol, at)) : withheld,
    ]);
    const wantsFilings = !summary.fundamentals?.length && listingOf(symbol)?.calendar === "us";
    const filed = wantsFilings ? await orGap("SEC", ["fundamentals"], secSource(symbol, at)) : {};
    const sources = [summary, news, archive, filed];
    const source: Source = {
      ...summary,
      company: sources.find(({ company }) => company)?.company,
      fundamentals: sources.flatMap(({ fundamentals }) => fundamentals ?? []),
      headlines: [
        ...new Map(
          sources.flatMap(({ headlines = [] }) => headlines.map((item) => [item.title, item] as const)),
        ).values(),
      ],
      gaps: sources.flatMap(({ gaps }) => gaps ?? []),
    };
    return researchAt(symbol, source, at);
  },
  dates: async (symbol, at) =>
    researchAt(symbol, isLive(at) ? await orGap("Yahoo", ["earnings"], yahooSummary(symbol, at)) : {}, at),
  marketNews: async (at) => newsAt(await orGap("Yahoo", ["news"], yahooMarketNews()), at),
});

export const webResearch = researchWith(alpacaNews(SHARED_ACCESS));
