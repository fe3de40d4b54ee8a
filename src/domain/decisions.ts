import { type Alert, foldAlerts } from "./alerts/alert.ts";
import type { InjectionAlert } from "./committee/briefs/quarantine.ts";
import type { Entry } from "./entry.ts";
import type { Day, Instant } from "./time.ts";
import type { Text } from "./words/phrase.ts";

/** Kept in the journal's checkpoint, so it must stay small and plain. */
export interface Decisions {
  halt: { reason: Text; since: Instant } | null;
  lossHaltDay: Day | null;
  /** The latest injection alerts, newest first. */
  alerts: (InjectionAlert & { runId: string; at: Instant })[];
  lastRunId: string | null;
  /** The owner's own alerts, on prices. */
  watching: Alert[];
}

export const NO_DECISIONS: Decisions = { halt: null, lossHaltDay: null, alerts: [], lastRunId: null, watching: [] };

const KEPT_ALERTS = 20;

export function foldDecision(decisions: Decisions, entry: Entry): Decisions {
  switch (entry.type) {
    case "halt":
      return { ...decisions, halt: { reason: entry.reason, since: entry.effectiveAt } };
    case "resume":
      return { ...decisions, halt: null };
    case "loss-halt":
      return { ...decisions, lossHaltDay: entry.day };
    case "verdict":
      return { ...decisions, lastRunId: entry.record.runId };
    case "alert": {
      const { alert, runId, effectiveAt: at } = entry;
      const others = decisions.alerts.filter(({ symbol, quote }) => symbol !== alert.symbol || quote !== alert.quote);
      return { ...decisions, alerts: [{ ...alert, runId, at }, ...others].slice(0, KEPT_ALERTS) };
    }
    case "alert-set":
    case "alert-removed":
    case "alert-fired":
      return { ...decisions, watching: foldAlerts(decisions.watching, entry) };
    default:
      return decisions;
  }
}
