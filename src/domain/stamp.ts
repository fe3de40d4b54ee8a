import type { Instant } from "./time.ts";

/** What the journal adds to every fact. */
export interface Stamp {
  seq: number;
  recordedAt: Instant;
  effectiveAt: Instant;
}
