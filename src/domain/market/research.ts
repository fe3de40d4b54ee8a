import type { Currency } from "../money/currency.ts";
import type { Day, Instant } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import type { FactUnit } from "./fact.ts";

export const FUNDAMENTALS = {
  marketCap: { label: "Market value", unit: "money" },
  peRatio: { label: "Price to earnings", unit: "times" },
  forwardPe: { label: "Price to expected earnings", unit: "times" },
  priceToSales: { label: "Price to sales", unit: "times" },
  priceToBook: { label: "Price to book", unit: "times" },
  dividendYield: { label: "Dividend yield", unit: "share" },
  revenue: { label: "Revenue, 12 months", unit: "money" },
  netIncome: { label: "Net income, 12 months", unit: "money" },
  freeCashFlow: { label: "Free cash flow, 12 months", unit: "money" },
  eps: { label: "Earnings per share, 12 months", unit: "price" },
  revenueGrowth: { label: "Revenue growth, last quarter on a year before", unit: "change" },
  earningsGrowth: { label: "Earnings per share growth, last quarter on a year before", unit: "change" },
  grossMargin: { label: "Gross margin", unit: "share" },
  operatingMargin: { label: "Operating margin", unit: "share" },
  profitMargin: { label: "Profit margin", unit: "share" },
  returnOnEquity: { label: "Return on equity", unit: "share" },
  debtToEquity: { label: "Debt to equity", unit: "times" },
  currentRatio: { label: "Current assets to liabilities", unit: "times" },
} as const satisfies Record<string, { label: string; unit: FactUnit }>;

export type FundamentalId = keyof typeof FUNDAMENTALS;

export interface Company {
  name: string;
  exchange: string | null;
  industry: string | null;
  /** Named as a fund's sectors are, so that the two add up. */
  sector?: string | null;
  /** Absent or null when the source does not say. */
  isFund?: boolean | null;
}

export interface Fundamentals {
  knownAt: Instant;
  source: string;
  /** The currency of the accounts. */
  currency: Currency;
  /** Margins, growth and yield are fractions. A figure that the source lacks is absent. */
  values: Partial<Record<FundamentalId, number>>;
}

export interface Earnings {
  knownAt: Instant;
  /** The next report, never before the desk's date. */
  day: Day;
}

export interface ExDividend {
  knownAt: Instant;
  /** The next day on which the shares trade without a dividend, never before the desk's date. */
  day: Day;
}

/** What a fund holds. Weights are fractions, and a source lists only the largest holdings. */
export interface Composition {
  knownAt: Instant;
  source: string;
  /** Of the whole fund, so its bonds and cash are in none. */
  sectors: Record<string, number>;
  holdings: { symbol: string | null; name: string | null; weight: number }[];
}

/** Untrusted text: only the news role may read it. */
export interface Headline {
  knownAt: Instant;
  title: string;
  publisher: string | null;
  url: string | null;
}

export type ResearchPart = "fundamentals" | "earnings" | "news";

/** Why a part is missing or cut short, as a sentence that is safe to show to any role. */
export interface Gap {
  part: ResearchPart;
  reason: Text;
}

export interface CompanyResearch {
  symbol: string;
  company: Company | null;
  fundamentals: Fundamentals | null;
  earnings: Earnings | null;
  exDividend?: ExDividend | null;
  composition?: Composition | null;
  /** Newest first. */
  headlines: Headline[];
  gaps: Gap[];
}

export type DatesAhead = Pick<CompanyResearch, "earnings" | "exDividend">;

/** Headlines about the market as a whole, newest first. */
export type MarketNews = Pick<CompanyResearch, "headlines" | "gaps">;
