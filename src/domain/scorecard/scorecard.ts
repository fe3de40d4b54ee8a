import type { Bars } from "../market/bars.ts";
import type { Ticket } from "../orders/ticket.ts";
import { addDays, type Day } from "../time.ts";
import { type Comparison, comparisonsOf } from "./comparisons.ts";
import { type Grades, gradesOf } from "./grades.ts";
import { type Intervention, interventionsOf, type Rejection, rejectionsOf } from "./interventions.ts";
import { type Mix, mixesOf } from "./mix.ts";
import { MAIN_WINDOW, WINDOWS } from "./outcomes.ts";
import { isClean, matured, type OutcomesBySymbol, outcomesBySymbol, type PastVerdict } from "./record.ts";

/** All that was known at the desk's date. */
export interface TrackRecord {
  day: Day;
  verdicts: PastVerdict[];
  rejected: Ticket[];
  /** With dividends reinvested. A symbol whose prices could not be read is absent. */
  bars: ReadonlyMap<string, Bars>;
  /** Each model's training cut-off. */
  cutoffs: Record<string, Day>;
}

export interface WindowScore {
  days: number;
  by: Grades;
  comparisons: Comparison[];
  interventions: Intervention[];
  rejections: Rejection[];
}

export interface Scorecard {
  asOf: Day;
  /**
   * At the 30-day window. `unpriced` are due but lack prices, and `failed` hearings gave no verdict.
   * `contaminated` is how many of the scored are kept apart.
   */
  verdicts: Record<"scored" | "pending" | "unpriced" | "failed" | "contaminated", number>;
  windows: WindowScore[];
  /** Verdicts whose model may have read the outcome. They never count in `windows`. */
  contaminated: WindowScore[];
  mixes: Mix[];
}

/** A window's last bar may fall after a long weekend. */
const CLOSED_DAYS = 4;

function scoreOf(verdicts: PastVerdict[], rejected: Ticket[], outcomes: OutcomesBySymbol, days: number): WindowScore {
  const scored = matured(verdicts, outcomes);
  const rejections = rejectionsOf(rejected, outcomes);
  return {
    days,
    by: gradesOf(scored, days),
    comparisons: comparisonsOf(scored, days),
    interventions: interventionsOf(scored, rejections, days),
    rejections,
  };
}

function countsOf({ day, verdicts, bars, cutoffs }: TrackRecord): Scorecard["verdicts"] {
  const given = verdicts.filter(({ verdict }) => verdict !== null);
  const scored = new Set(matured(given, outcomesBySymbol(bars, MAIN_WINDOW)).map(({ verdict }) => verdict));
  const due = addDays(day, -MAIN_WINDOW - CLOSED_DAYS);
  const pending = given.filter((verdict) => !scored.has(verdict) && verdict.day >= due).length;
  return {
    scored: scored.size,
    pending,
    unpriced: given.length - scored.size - pending,
    failed: verdicts.length - given.length,
    contaminated: [...scored].filter((verdict) => !isClean(verdict, cutoffs)).length,
  };
}

export function scorecardOf(record: TrackRecord): Scorecard {
  const { day, verdicts, rejected, bars, cutoffs } = record;
  const clean = verdicts.filter((verdict) => isClean(verdict, cutoffs));
  const tainted = verdicts.filter((verdict) => !isClean(verdict, cutoffs));
  const windows = WINDOWS.map((days) => ({ days, outcomes: outcomesBySymbol(bars, days) }));
  return {
    asOf: day,
    verdicts: countsOf(record),
    windows: windows.map(({ days, outcomes }) => scoreOf(clean, rejected, outcomes, days)),
    contaminated: tainted.length > 0 ? windows.map(({ days, outcomes }) => scoreOf(tainted, [], outcomes, days)) : [],
    mixes: mixesOf(verdicts),
  };
}
