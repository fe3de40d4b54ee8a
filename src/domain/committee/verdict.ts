import type { Phrase } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";

export const VERDICTS = ["BUY", "ACCUMULATE", "HOLD", "TRIM", "SELL"] as const;
export type Verdict = (typeof VERDICTS)[number];

export const VERDICT_DIRECTIONS = { BUY: 1, ACCUMULATE: 1, HOLD: 0, TRIM: -1, SELL: -1 } as const;

export const isBuy = (verdict: Verdict): boolean => VERDICT_DIRECTIONS[verdict] > 0;

export interface Judgement {
  verdict: Verdict;
  confidence: number;
  /** The strategy cited, if its conditions hold now. */
  strategy: string | null;
}

export const DRIVERS = ["rules", "model", "host"] as const;
export type Driver = (typeof DRIVERS)[number];

/** How every output names who answered. */
export const driverLabel = (driver: Driver): Phrase => phrase(`driver.${driver}`);
