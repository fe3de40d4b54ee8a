import { figure } from "../committee/briefs/dossier.ts";
import { MARKET_SYMBOLS, marketSheet } from "../committee/briefs/market-sheet.ts";
import { macroPoints, STANCES, type Stance, stanceOf } from "../committee/macro-points.ts";
import { countThrough, type PriceHistory, sliceBars } from "../market/bars.ts";
import { memoized } from "../memoized.ts";
import { partsOf } from "../strategy/expression.ts";
import { checkRequires, RESEARCH_FLAGS, type RequiresCheck } from "../strategy/requires.ts";
import type { Strategy } from "../strategy/strategy.ts";
import { DAY_MS, instantOf } from "../time.ts";
import { firstDayOf } from "./market.ts";

/** The market's mood at each close, as the desk's macro formula reads it from prices. */
export interface Backdrop {
  symbols: string[];
  /** The day number from which all of them have prices. */
  since: number;
  stanceOn(day: number): Stance;
}

export const readsStance = ({ requires }: Strategy): boolean =>
  requires.some(({ test }) =>
    partsOf(test).some((part) => part.kind === "field" && RESEARCH_FLAGS.some((flag) => flag === part.name)),
  );

/** Null without the index, since the other series alone can seldom give any stance but neutral. */
export function backdropOf(histories: PriceHistory[]): Backdrop | null {
  const series = MARKET_SYMBOLS.flatMap((wanted) => histories.find(({ symbol }) => symbol === wanted) ?? []);
  const symbols = series.map(({ symbol }) => symbol);
  if (!symbols.includes("SPY")) return null;
  const stanceOn = memoized((day: number) => {
    const known = series.flatMap((history) => {
      const count = countThrough(history.bars, day);
      return count > 0 ? { ...history, bars: sliceBars(history.bars, 0, count) } : [];
    });
    // Late enough in the day to be the same date in New York.
    const sheet = marketSheet(known, instantOf((day + 0.875) * DAY_MS));
    return stanceOf(macroPoints((id) => figure(sheet, id) ?? Number.NaN).reduce((sum, [points]) => sum + points, 0));
  });
  return { symbols, since: Math.max(...series.map(firstDayOf)), stanceOn };
}

const checkUnder = (strategy: Strategy, stance: Stance): RequiresCheck =>
  checkRequires(strategy, { riskOn: stance === "risk-on", riskOff: stance === "risk-off" });

/** Whether the market's mood withdraws a strategy at a day number's close. Null where it never can. */
export function withdrawalOf(strategy: Strategy, backdrop: Backdrop | null): ((day: number) => boolean) | null {
  if (!backdrop || !readsStance(strategy)) return null;
  const barring = STANCES.filter((stance) => checkUnder(strategy, stance).failed.length > 0);
  return (day) => barring.includes(backdrop.stanceOn(day));
}

/** The research conditions that prices leave open under some stance. */
export function untestedOf(strategy: Strategy, backdrop: Backdrop | null): string[] {
  const open = new Set(STANCES.flatMap((stance) => checkUnder(strategy, stance).unchecked));
  return strategy.requires.map(({ words, text }) => words ?? text).filter((name) => !backdrop || open.has(name));
}
