import * as z from "zod";
import type { Company } from "../../domain/market/research.ts";
import { instantOf } from "../../domain/time.ts";
import type { Source } from "./known-at.ts";
import { isFundType } from "./yahoo-summary.ts";

const text = z.string().nullable().catch(null);

const listing = z.object({
  symbol: text,
  longname: text,
  shortname: text,
  exchDisp: text,
  industry: text,
  sector: text,
  quoteType: text,
});

const story = z.object({
  title: text,
  publisher: text,
  link: text,
  providerPublishTime: z.number().positive().max(1e11).nullable().catch(null),
  relatedTickers: z.array(z.string()).catch([]),
});

export const searchReply = z.object({ quotes: z.array(listing).default([]), news: z.array(story).default([]) });

export type Search = z.output<typeof searchReply>;

export const headlinesOf = (stories: Search["news"]): NonNullable<Source["headlines"]> =>
  stories.flatMap(({ title, publisher, link: url, providerPublishTime: seconds }) =>
    title ? { title, publisher, url, knownAt: seconds === null ? null : instantOf(seconds * 1000) } : [],
  );

function companyIn({ quotes }: Search, symbol: string): Company | null {
  const match = quotes.find((quote) => quote.symbol === symbol);
  const name = match?.longname ?? match?.shortname;
  if (!match || !name) return null;
  const { exchDisp: exchange, industry, sector, quoteType } = match;
  return { name, exchange, industry, sector, isFund: isFundType(quoteType) };
}

/** A search answers with near misses too, so only what Yahoo ties to this very symbol is kept. */
export const readSearch = (symbol: string, found: Search): Source => ({
  company: companyIn(found, symbol),
  headlines: headlinesOf(found.news.filter(({ relatedTickers }) => relatedTickers.includes(symbol))),
});

const LEGAL_FORM =
  /(?:[ ,]+(?:plc|ltd|limited|inc|corp|corporation|company|co|ag|se|sa|nv|ab|asa|as|oyj|spa|a\/s|\(publ\)))+$/;

const wordsOf = (text: string): string =>
  ` ${text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;

/** From a search by name: stories tied to any listing of that company, such as its US one, or whose title names it. */
export function storiesAbout(symbol: string, name: string, { quotes, news }: Search): Search["news"] {
  const listings = [symbol, ...quotes.flatMap((quote) => (quote.longname === name ? (quote.symbol ?? []) : []))];
  const called = wordsOf(name.toLowerCase().replaceAll(".", "").replace(LEGAL_FORM, ""));
  // One word, such as Next or Shell, is in too many titles by chance.
  const isDistinct = called.trim().includes(" ");
  return news.filter(
    ({ title, relatedTickers }) =>
      relatedTickers.some((ticker) => listings.includes(ticker)) ||
      (isDistinct && wordsOf(title?.replaceAll(".", "") ?? "").includes(called)),
  );
}
