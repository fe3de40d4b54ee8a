import type { CompanyResearch, DatesAhead } from "../../domain/market/research.ts";
import type { Instant } from "../../domain/time.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";

/** An asset priced by proxy has a name of the owner's choosing, which may be some company's symbol too. */
export async function researchOf({ settings, research }: Desk, symbol: string, at: Instant): Promise<CompanyResearch> {
  const proxy = settings.assets[symbol]?.proxy;
  if (!proxy || proxy === symbol) return research.company(symbol, at);
  const { headlines, gaps } = await research.company(proxy, at);
  const reason = phrase("research.byProxy", { symbol, proxy });
  return {
    symbol,
    company: null,
    fundamentals: null,
    earnings: null,
    headlines,
    gaps: [...gaps.filter(({ part }) => part === "news"), { part: "fundamentals", reason }],
  };
}

export async function datesAhead({ settings, research }: Desk, symbol: string, at: Instant): Promise<DatesAhead> {
  const proxy = settings.assets[symbol]?.proxy;
  if (proxy && proxy !== symbol) return { earnings: null };
  return research.dates ? research.dates(symbol, at) : research.company(symbol, at);
}
