import * as z from "zod";
import { localDay } from "../../domain/market/calendar.ts";
import { listingOf, US_LISTING } from "../../domain/market/listing.ts";
import type { Composition, Fundamentals } from "../../domain/market/research.ts";
import { majorUnit } from "../../domain/money/currency.ts";
import { type Instant, instantOf } from "../../domain/time.ts";
import type { Source } from "./known-at.ts";

/** Yahoo sends a figure bare or as `{raw, fmt}`, and a missing one as null, `{}` or "Infinity". */
const figure = z.union([z.number(), z.object({ raw: z.number() }).transform(({ raw }) => raw)]);
const figures = z.record(z.string(), z.unknown()).default({});
const text = z.string().nullable().catch(null);

const summary = z.object({
  price: figures,
  summaryProfile: figures,
  summaryDetail: figures,
  defaultKeyStatistics: figures,
  financialData: figures,
  calendarEvents: z
    .object({
      earnings: z
        .object({ earningsDate: z.array(figure) })
        .nullable()
        .catch(null),
      exDividendDate: figure.nullable().catch(null),
    })
    .nullable()
    .catch(null),
  topHoldings: z
    .object({
      stockPosition: figure.nullable().catch(null),
      holdings: z.array(z.object({ symbol: text, holdingName: text, holdingPercent: figure.catch(0) })).catch([]),
      sectorWeightings: z.array(z.record(z.string(), figure.catch(0))).catch([]),
    })
    .nullable()
    .catch(null),
});

/** Yahoo's keys for a fund's sectors, and its names for a company's. */
const SECTORS = new Map(
  Object.entries({
    basic_materials: "Basic Materials",
    communication_services: "Communication Services",
    consumer_cyclical: "Consumer Cyclical",
    consumer_defensive: "Consumer Defensive",
    energy: "Energy",
    financial_services: "Financial Services",
    healthcare: "Healthcare",
    industrials: "Industrials",
    realestate: "Real Estate",
    technology: "Technology",
    utilities: "Utilities",
  }),
);

export const isFundType = (quoteType: string | null): boolean | null =>
  quoteType === null ? null : ["ETF", "MUTUALFUND", "MONEYMARKET"].includes(quoteType);

function compositionsOf({ topHoldings }: z.output<typeof summary>, knownAt: Instant): Composition[] {
  if (!topHoldings) return [];
  const { stockPosition, sectorWeightings } = topHoldings;
  // Yahoo's weights are of the fund's shares alone, which in a bond fund may be a sliver.
  const sectors = sectorWeightings
    .flatMap((weights) => Object.entries(weights))
    .map(([key, weight]) => [SECTORS.get(key), weight * (stockPosition ?? 1)] as const)
    .filter(([name, weight]) => name && weight > 0);
  const holdings = topHoldings.holdings
    .filter(({ holdingPercent }) => holdingPercent > 0)
    .map(({ symbol, holdingName, holdingPercent }) => ({
      symbol: symbol || null,
      name: holdingName,
      weight: holdingPercent,
    }));
  return sectors.length + holdings.length > 0
    ? [{ knownAt, source: "Yahoo", sectors: Object.fromEntries(sectors), holdings }]
    : [];
}

export const SUMMARY_MODULES = Object.keys(summary.shape).join();

const reply = z.object({ quoteSummary: z.object({ result: z.array(summary).nullable() }) });

function fundamentalsOf(modules: z.output<typeof summary>, knownAt: Instant): Fundamentals[] {
  const all: Record<string, unknown> = {
    ...modules.defaultKeyStatistics,
    ...modules.summaryDetail,
    ...modules.financialData,
  };
  const read = (name: string): number | undefined => figure.safeParse(all[name]).data;
  const positive = (name: string): number | undefined => figure.pipe(z.number().positive()).safeParse(all[name]).data;
  // A margin that does not apply, such as a bank's gross one, comes as 0.
  const margin = (name: string): number | undefined => read(name) || undefined;
  const quoted = majorUnit(text.parse(all.currency ?? all.financialCurrency) ?? "USD");
  const currency = majorUnit(text.parse(all.financialCurrency) ?? quoted.currency).currency;
  const debt = read("debtToEquity");
  // Yahoo divides a price by the accounts without converting either, so these hold only when both share a unit.
  const isOneCurrency = quoted.currency === currency;
  const values: Fundamentals["values"] = {
    ...(isOneCurrency && {
      marketCap: positive("marketCap"),
      priceToSales: positive("priceToSalesTrailing12Months"),
      eps: read("trailingEps"),
    }),
    ...(isOneCurrency &&
      quoted.divisor === 1 && { priceToBook: positive("priceToBook"), forwardPe: positive("forwardPE") }),
    peRatio: positive("trailingPE"),
    dividendYield: read("dividendYield") ?? read("yield"),
    revenue: read("totalRevenue"),
    netIncome: read("netIncomeToCommon"),
    freeCashFlow: read("freeCashflow"),
    revenueGrowth: read("revenueGrowth"),
    earningsGrowth: read("earningsGrowth"),
    grossMargin: margin("grossMargins"),
    operatingMargin: margin("operatingMargins"),
    profitMargin: margin("profitMargins"),
    returnOnEquity: read("returnOnEquity"),
    debtToEquity: debt === undefined ? undefined : debt / 100,
    currentRatio: read("currentRatio"),
  };
  const known = Object.entries(values).filter(([, value]) => value !== undefined);
  return known.length > 0 ? [{ knownAt, source: "Yahoo", currency, values: Object.fromEntries(known) }] : [];
}

/** A `quoteSummary` reply. It has no history, so it is known only from when it was fetched. */
export function readSummary(symbol: string, body: unknown, knownAt: Instant): Source {
  const [modules] = reply.parse(body).quoteSummary.result ?? [];
  if (!modules) return {};
  const { price, summaryProfile, summaryDetail, calendarEvents } = modules;
  // Unlike an earnings date, it is midnight in UTC of its day.
  const exDividend = calendarEvents?.exDividendDate ?? figure.safeParse(summaryDetail.exDividendDate).data;
  const name = text.parse(price.longName) ?? text.parse(price.shortName);
  const { timeZone } = listingOf(symbol) ?? US_LISTING;
  return {
    company: name
      ? {
          name,
          exchange: text.parse(price.exchangeName),
          industry: text.parse(summaryProfile.industry),
          sector: text.parse(summaryProfile.sector),
          isFund: isFundType(text.parse(price.quoteType)),
        }
      : null,
    fundamentals: fundamentalsOf(modules, knownAt),
    compositions: compositionsOf(modules, knownAt),
    exDividends: exDividend ? [{ knownAt, day: instantOf(exDividend * 1000).slice(0, 10) }] : [],
    earnings: (calendarEvents?.earnings?.earningsDate ?? []).map((seconds) => ({
      knownAt,
      day: localDay(instantOf(seconds * 1000), timeZone),
    })),
  };
}
