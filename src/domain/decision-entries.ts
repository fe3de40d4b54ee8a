import type { AlertFact } from "./alerts/alert.ts";
import type { InjectionAlert } from "./committee/briefs/quarantine.ts";
import type { VerdictRecord } from "./committee/results/verdict-record.ts";
import type { ThesisFact } from "./thesis/thesis.ts";
import type { Day } from "./time.ts";
import type { Text } from "./words/phrase.ts";

/** The decisions family of journal entries. */
export type DecisionFact =
  | { type: "halt"; reason: Text }
  | { type: "resume" }
  | AlertFact
  /** `settles` has the first 16 digits of the hash of each line, in another version of the journal, that was dealt with. */
  | { type: "repair"; merged: number; dropped: number; settles: string[] }
  | ThesisFact
  /** With each guard's rewrite of it. */
  | { type: "verdict"; record: VerdictRecord }
  | { type: "alert"; runId: string; alert: InjectionAlert }
  /** The day's loss reached its cap. It holds for that day, whatever prices do next. */
  | { type: "loss-halt"; day: Day };
