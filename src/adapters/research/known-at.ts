import { marketDay } from "../../domain/market/calendar.ts";
import type {
  Company,
  CompanyResearch,
  Composition,
  Earnings,
  ExDividend,
  Fundamentals,
  Gap,
  Headline,
  MarketNews,
  ResearchPart,
} from "../../domain/market/research.ts";
import { DAY_MS, type Day, type Instant } from "../../domain/time.ts";
import { phrase, type Text } from "../../domain/words/phrase.ts";

type Undated<Item> = Omit<Item, "knownAt"> & { knownAt: Instant | null };

/** All that a source holds on a company, from any time. */
export interface Source {
  company?: Company | null;
  fundamentals?: Undated<Fundamentals>[];
  earnings?: Undated<Earnings>[];
  exDividends?: Undated<ExDividend>[];
  compositions?: Undated<Composition>[];
  headlines?: Undated<Headline>[];
  gaps?: Gap[];
}

/** Older news is in the price already. */
export const NEWS_DAYS = 30;
/** Accounts older than this miss a yearly report. */
const ACCOUNTS_DAYS = 450;

/** Newest first. */
const knownBy = <Item extends { knownAt: Instant | null }>(
  at: Instant,
  days: number,
  items: Item[] = [],
): (Item & { knownAt: Instant })[] =>
  items
    .filter((item): item is Item & { knownAt: Instant } => item.knownAt !== null && item.knownAt <= at)
    .filter(({ knownAt }) => Date.parse(at) - Date.parse(knownAt) <= days * DAY_MS)
    .sort((a, b) => b.knownAt.localeCompare(a.knownAt));

/** It reads the same whether or not later items exist, since even their number would tell a role about the future. */
function gapsOf(part: ResearchPart, held: Source, found: unknown, day: Day): Gap[] {
  const own = held.gaps?.filter((gap) => gap.part === part) ?? [];
  const count = held[part === "news" ? "headlines" : part]?.filter(({ knownAt }) => knownAt === null).length ?? 0;
  return [
    ...own,
    ...(count > 0 ? gapsIn([part], phrase("research.undated", { count })) : []),
    ...(found || own.length > 0 ? [] : gapsIn([part], phrase(`research.none.${part}`, { day }))),
  ];
}

export function newsAt(held: Source, at: Instant): MarketNews {
  const headlines = knownBy(at, NEWS_DAYS, held.headlines);
  return { headlines, gaps: gapsOf("news", held, headlines[0], marketDay(at)) };
}

/** What was known at `at`. Anything undated or later is withheld. */
export function researchAt(symbol: string, held: Source, at: Instant): CompanyResearch {
  const today = marketDay(at);
  const next = (dates: Source["earnings"]): Earnings | null =>
    knownBy(at, ACCOUNTS_DAYS, dates)
      .filter(({ day }) => day >= today)
      .sort((a, b) => a.day.localeCompare(b.day))[0] ?? null;
  const [fundamentals = null] = knownBy(at, ACCOUNTS_DAYS, held.fundamentals);
  const [composition = null] = knownBy(at, ACCOUNTS_DAYS, held.compositions);
  const earnings = next(held.earnings);
  const news = newsAt(held, at);
  return {
    symbol,
    company: held.company ?? null,
    fundamentals,
    earnings,
    exDividend: next(held.exDividends),
    composition,
    headlines: news.headlines,
    gaps: [
      ...gapsOf("fundamentals", held, fundamentals, today),
      ...gapsOf("earnings", held, earnings, today),
      ...news.gaps,
    ],
  };
}

export const gapsIn = (parts: ResearchPart[], reason: Text): Gap[] => parts.map((part) => ({ part, reason }));
