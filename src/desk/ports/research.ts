import type { CompanyResearch, DatesAhead, MarketNews } from "../../domain/market/research.ts";
import type { Instant } from "../../domain/time.ts";

/**
 * What was known of a company at `at`. It never rejects for want of data: a part that is missing, undated, later
 * than `at` or out of reach is null or empty, and `gaps` says why.
 */
export interface Research {
  company(symbol: string, at: Instant): Promise<CompanyResearch>;
  /** Only the dates ahead, where those cost less than all the rest. */
  dates?(symbol: string, at: Instant): Promise<DatesAhead>;
  marketNews?(at: Instant): Promise<MarketNews>;
}
