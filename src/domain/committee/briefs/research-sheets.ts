import { type CalendarName, type PriceHistory, valueAt } from "../../market/bars.ts";
import { isPinned, isStale, lastClosedSession, marketDay, sessionsBetween } from "../../market/calendar.ts";
import { type FactRow, factsOf } from "../../market/fact.ts";
import { citablePriceFacts, type PriceFacts } from "../../market/price-facts.ts";
import { type CompanyResearch, FUNDAMENTALS, type ResearchPart } from "../../market/research.ts";
import { splitFactorSince } from "../../market/splits.ts";
import type { Day, Instant } from "../../time.ts";
import type { Text } from "../../words/phrase.ts";
import { distinct, phrase } from "../../words/phrase.ts";
import type { Dossier, Sheet } from "./dossier.ts";
import { quarantine, safeName } from "./quarantine.ts";

const VALUATION = new Set(["marketCap", "peRatio", "forwardPe", "priceToSales", "priceToBook", "dividendYield"]);

/** Why the last bar is not the close that its label says. A pinned date stands a second before its close. */
function lastBarGaps(day: Day, calendar: CalendarName, at: Instant): Text[] {
  if (isStale(day, calendar, at)) return [phrase("gap.pricesSince", { day })];
  const isUnderWay = calendar !== "weekdays" && !isPinned(at) && day > lastClosedSession(at, calendar).day;
  return isUnderWay ? [phrase("gap.restOfSession")] : [];
}

export function priceSheet(facts: PriceFacts, calendar: CalendarName, at: Instant): Sheet {
  const { atr14 } = facts.indicators;
  const atrStop = atr14 && facts.close > 2 * atr14 ? facts.close - 2 * atr14 : null;
  return {
    facts: [
      // The technical analyst is asked about the next month, and pays for each fact in every round.
      ...citablePriceFacts({ ...facts, odds: facts.odds.slice(0, 1) }, at),
      ...factsOf(at, facts.currency, [["atrStop", "Two daily ranges below the close", atrStop, "price"]]),
    ],
    gaps: [
      ...(facts.regime === "unknown" ? [phrase("gap.fewBars", { bars: facts.bars })] : []),
      ...lastBarGaps(facts.asOf, calendar, at),
    ],
  };
}

/** Filings carry no price, so the multiple is taken from today's close and the earnings in today's shares. */
function priceToEarnings(
  { fundamentals }: CompanyResearch,
  { bars, splits, currency }: PriceHistory,
): number | undefined {
  const eps = fundamentals?.values.eps;
  if (!eps || eps < 0 || fundamentals.currency !== currency) return undefined;
  return (valueAt(bars.close, bars.close.length - 1) * splitFactorSince(splits, marketDay(fundamentals.knownAt))) / eps;
}

/** The figures of the accounts that are known. */
export function accountsOf(research: CompanyResearch, history: PriceHistory | null): Record<string, number> {
  const peRatio = history && priceToEarnings(research, history);
  return { ...(peRatio && { peRatio }), ...research.fundamentals?.values };
}

/** A company's research, sorted into the topics that roles see. */
export function researchSheets(
  research: CompanyResearch,
  history: PriceHistory,
  at: Instant,
): Pick<Dossier, "company" | "valuation" | "fundamentals" | "headlines"> {
  const { symbol, company, fundamentals, earnings } = research;
  const gaps = (...parts: ResearchPart[]): Text[] =>
    distinct(research.gaps.filter(({ part }) => parts.includes(part)).map(({ reason }) => reason));
  const values = accountsOf(research, history);
  const facts = fundamentals
    ? factsOf(
        fundamentals.knownAt,
        fundamentals.currency,
        Object.entries(FUNDAMENTALS).map(([id, { label, unit }]): FactRow => [id, label, values[id], unit]),
      )
    : [];
  const wait = earnings
    ? factsOf(earnings.knownAt, history.currency, [
        ["daysToEarnings", "Sessions until earnings", sessionsBetween(marketDay(at), earnings.day), "days"],
      ])
    : [];
  return {
    company: {
      symbol,
      name: safeName(company?.name ?? history.name),
      currency: history.currency,
      exchange: safeName(company?.exchange),
      industry: safeName(company?.industry),
      ...(company?.isFund && { isFund: true }),
    },
    valuation: { facts: facts.filter(({ id }) => VALUATION.has(id)), gaps: [] },
    fundamentals: {
      facts: [...facts.filter(({ id }) => !VALUATION.has(id)), ...wait],
      gaps: company?.isFund ? gaps("fundamentals") : gaps("fundamentals", "earnings"),
    },
    headlines: { items: quarantine(research.headlines), gaps: gaps("news") },
  };
}
