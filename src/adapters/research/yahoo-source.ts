import { DeskError, failed } from "../../domain/errors.ts";
import { type Instant, instantOf } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { ask, type Reply, readReply } from "../web/service.ts";
import { YAHOO, YAHOO_HOST } from "../web/yahoo.ts";
import { cached } from "./cached.ts";
import { gapsIn, type Source } from "./known-at.ts";
import { headlinesOf, readSearch, type Search, searchReply, storiesAbout } from "./yahoo-search.ts";
import { readSummary, SUMMARY_MODULES } from "./yahoo-summary.ts";

/** Pages that hand out Yahoo's cookie. The first is small, but is on ad blockers' lists. */
const COOKIE_PAGES = ["https://fc.yahoo.com/", "https://finance.yahoo.com/quote/SPY/"];

/** Yahoo's company pages want a cookie, and a crumb that goes with it. */
async function newPass(): Promise<{ cookie: string; crumb: string }> {
  let outage: DeskError | null = null;
  for (const page of COOKIE_PAGES) {
    const asking = { part: new URL(page).hostname, redirect: "manual", headers: { accept: "text/html" } } as const;
    const reply = await ask(YAHOO, page, asking).catch((error: DeskError) => error);
    outage = reply instanceof DeskError ? reply : null;
    const cookie =
      reply instanceof DeskError
        ? ""
        : reply.headers
            .getSetCookie()
            .map((line) => line.split(";")[0])
            .join("; ");
    if (!cookie) continue;
    const { status, body } = await ask(YAHOO, `${YAHOO_HOST}/v1/test/getcrumb`, {
      part: "accounts",
      headers: { cookie },
    });
    if (status === 200 && body) return { cookie, crumb: body };
  }
  throw outage ?? failed("BAD_REPLY", phrase("research.noCookie"));
}

async function downloadSummary(symbol: string): Promise<unknown> {
  const request = async (passMinutes: number): Promise<Reply> => {
    const { cookie, crumb } = (await cached("yahoo-pass", passMinutes, newPass)).value;
    const query = new URLSearchParams({ formatted: "false", modules: SUMMARY_MODULES, crumb });
    const address = `${YAHOO_HOST}/v10/finance/quoteSummary/${encodeURIComponent(symbol)}?${query}`;
    return ask(YAHOO, address, { part: "accounts", headers: { cookie } });
  };
  const reply = await request(1440);
  return readReply(YAHOO, reply.status === 401 ? await request(0) : reply, JSON.parse);
}

/** Today's accounts, dates and holdings. What is fetched during a run counts as known at its start. */
export async function yahooSummary(symbol: string, at: Instant): Promise<Source> {
  const { value, fetchedAt } = await cached(`yahoo-summary-${symbol}`, 60, () => downloadSummary(symbol));
  return readSummary(symbol, value, instantOf(Math.min(fetchedAt, Date.parse(at))));
}

async function search(words: string): Promise<Search> {
  const query = new URLSearchParams({ q: words, quotesCount: "10", newsCount: "20" });
  const { value } = await cached(`yahoo-search-${words.slice(0, 60)}`, 5, async () =>
    readReply(YAHOO, await ask(YAHOO, `${YAHOO_HOST}/v1/finance/search?${query}`, { part: "news" }), JSON.parse),
  );
  return searchReply.parse(value);
}

/** A symbol from outside the US finds only the front page's stories, so its company's name is tried next. */
export async function yahooNews(symbol: string): Promise<Source> {
  const found = readSearch(symbol, await search(symbol));
  if (found.headlines?.length || !/\.[A-Z]+$/.test(symbol)) return found;
  const name = found.company?.name;
  const headlines = name ? headlinesOf(storiesAbout(symbol, name, await search(name))) : [];
  return {
    ...found,
    headlines,
    gaps: headlines.length > 0 ? [] : gapsIn(["news"], phrase("research.newsNotCovered", { symbol })),
  };
}

export const yahooMarketNews = async (): Promise<Source> => ({ headlines: headlinesOf((await search("^GSPC")).news) });
