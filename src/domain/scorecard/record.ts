import type { VerdictRecord } from "../committee/results/verdict-record.ts";
import type { Verdict } from "../committee/verdict.ts";
import { groupsOf } from "../groups.ts";
import { type Bars, valueAt } from "../market/bars.ts";
import { DAY_MS, type Day, dayNumber, type Instant } from "../time.ts";
import { type BaseRates, barOn, baseRates, type Direction, isHit, type Outcomes, outcomesOf } from "./outcomes.ts";

export interface PastVerdict extends VerdictRecord {
  /** The real time at which it was journaled. */
  recordedAt: Instant;
  /** What the rules driver proposes from the same frozen inputs. Null for its own runs, and for a run that is gone. */
  baseline: Verdict | null;
}

/** A verdict whose window has ended. */
export interface Matured {
  verdict: PastVerdict;
  day: number;
  change: number;
  isHit(direction: Direction): boolean;
  base: BaseRates;
}

/** A long weekend may lie between a live verdict and its bar. */
const LIVE_WITHIN_DAYS = 5;

/**
 * Whether no model behind a verdict can have read what happened next. Formulas remember nothing. A model is trusted
 * after its training cut-off or, where that is not known, only when it spoke live.
 */
export function isClean({ driver, model, calls, day, recordedAt }: PastVerdict, cutoffs: Record<string, Day>): boolean {
  if (driver === "rules") return true;
  const isLive = Date.parse(recordedAt) / DAY_MS - dayNumber(day) <= LIVE_WITHIN_DAYS;
  return [model, ...calls.map((call) => call.model)].every((name) => {
    const cutoff = cutoffs[name ?? model ?? driver];
    return typeof cutoff === "string" ? day > cutoff : isLive;
  });
}

export const authorOf = ({ driver, model }: VerdictRecord): string => model ?? driver;

export type OutcomesBySymbol = ReadonlyMap<string, Outcomes>;

export const outcomesBySymbol = (bars: ReadonlyMap<string, Bars>, window: number): OutcomesBySymbol =>
  new Map([...bars].map(([symbol, series]) => [symbol, outcomesOf(series, window)]));

/**
 * The verdicts whose window has ended. Each one's base rate is its symbol's over the time that its author was at work,
 * so that saying BUY all through a bull market earns nothing.
 */
export function matured(verdicts: PastVerdict[], outcomes: OutcomesBySymbol): Matured[] {
  return groupsOf(verdicts, (verdict) => `${authorOf(verdict)} ${verdict.promptHash}`).flatMap(([, authored]) => {
    const days = authored.map(({ day }) => day).sort();
    return groupsOf(authored, ({ symbol }) => symbol).flatMap(([symbol, ofSymbol]) => {
      const known = outcomes.get(symbol);
      if (!known) return [];
      const base = baseRates(known, dayNumber(days[0] ?? ""), dayNumber(days.at(-1) ?? ""));
      return ofSymbol.flatMap((verdict): Matured | [] => {
        const day = dayNumber(verdict.day);
        const index = barOn(known, day);
        const change = valueAt(known.change, index);
        if (known.bars.days[index] !== day || Number.isNaN(change)) return [];
        return { verdict, day, change, isHit: (direction) => isHit(known, index, direction), base };
      });
    });
  });
}
