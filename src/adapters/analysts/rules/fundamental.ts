import type { Brief } from "../../../domain/committee/roles/registry.ts";
import type { Phrased } from "./points.ts";
import { cite, reader, tally } from "./points.ts";

const CHEAP_PE = 18;
const RICH_PE = 30;
const EVENT_SESSIONS = 10;

const grade = (main: number, isWeak: boolean, isStrong: boolean): Phrased<"fundamental">["quality"] =>
  Number.isNaN(main) ? "unknown" : isWeak ? "weak" : isStrong ? "strong" : "fair";

export function fundamental({ company, valuation, fundamentals }: Brief<"fundamental">): Phrased<"fundamental"> {
  const value = reader(valuation, fundamentals);
  const [pe, growth, margin] = [value("peRatio"), value("revenueGrowth"), value("profitMargin")];
  const [cash, debt] = [value("freeCashFlow"), value("debtToEquity")];
  const isCheap = pe > 0 && pe < CHEAP_PE;
  const eventRisk = value("daysToEarnings") <= EVENT_SESSIONS;
  const { score, claims } = tally(
    [
      isCheap && [0.5, cite("claim.cheap")],
      pe >= RICH_PE && [-0.5, cite("claim.rich")],
      growth >= 0.05 && [0.5, cite("claim.revenue")],
      growth <= -0.05 && [-0.5, cite("claim.revenue")],
      margin >= 0.1 && [0.5, cite("claim.margin")],
      margin < 0 && [-1, cite("claim.losing")],
      cash > 0 && [0.25, cite("claim.cash")],
      cash < 0 && [-0.5, cite("claim.burning")],
      debt > 2 && [-0.5, cite("claim.debt")],
      eventRisk && [0, cite("claim.reports")],
    ],
    2,
  );
  const known = [pe, growth, margin].filter(Number.isFinite).length;
  return {
    symbol: company.symbol,
    score,
    confidence: known === 3 ? "high" : known === 2 ? "medium" : "low",
    valuation: isCheap ? "cheap" : pe >= RICH_PE ? "rich" : pe > 0 ? "fair" : "unknown",
    growth: Number.isNaN(growth) ? "unknown" : growth >= 0.05 ? "growing" : growth <= -0.05 ? "shrinking" : "steady",
    quality: grade(margin, margin < 0 || cash < 0, margin >= 0.1 && !(value("returnOnEquity") < 0.1)),
    balanceSheet: grade(debt, debt > 2 || debt < 0, debt <= 0.5 && !(value("currentRatio") < 1)),
    eventRisk,
    claims,
  };
}
