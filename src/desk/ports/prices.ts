import type { PriceHistory, Quote } from "../../domain/market/bars.ts";
import type { Day, Instant } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";

/** What a source said when asked for one symbol just now: the day of its last price, or why it gave none. */
export type SourceTrial = { source: string; symbol: string } & ({ day: Day } | { problem: Text });

/**
 * Market prices as they were known at `at`. A session's bar is visible from its open, and nothing later is.
 * Symbols are spelled as at Yahoo (`BHP.AX`, `GC=F`, `USDCNY=X`, `^VIX`).
 * Both calls reject with a `DeskError`, `UNKNOWN_SYMBOL` or another that names the cause, and never guess.
 */
export interface Prices {
  /** With `latest`, only the last bars and the splits of what is held must be right, which may be quicker. */
  history(symbol: string, at: Instant, need?: "latest"): Promise<PriceHistory>;
  quote(symbol: string, at: Instant): Promise<Quote>;
  /** For `doctor`: asks each source that stands behind these prices, past any cache or back-off. */
  trySources?(): Promise<SourceTrial[]>;
}
