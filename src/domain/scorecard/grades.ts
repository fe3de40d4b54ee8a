import { VERDICT_DIRECTIONS } from "../committee/verdict.ts";
import { groupsOf } from "../groups.ts";
import { mean, orNull } from "../market/statistics.ts";
import type { Direction } from "./outcomes.ts";
import { findingOf, type Interval, type SampleSize, type Showing, sampleSize, shareInterval } from "./overlap.ts";
import type { Matured, PastVerdict } from "./record.ts";

/** The voice of the final verdict, after the guards. */
const DESK_VOICE = "desk";

/** One voice's call on one matured verdict. */
export interface Forecast {
  voice: string;
  verdict: PastVerdict;
  day: number;
  direction: Direction;
  hit: boolean;
  base: number;
  /** Its own chance of being right, where it gave one. */
  chance: number | null;
}

/** An analyst who stays neutral makes no forecast. A HOLD does: that nothing much will happen. */
export function forecastsOf({ verdict, day, isHit, base }: Matured): Forecast[] {
  const forecast = (voice: string, direction: Direction, chance: number | null): Forecast => ({
    voice,
    verdict,
    day,
    direction,
    hit: isHit(direction),
    base: base[direction],
    chance,
  });
  const roles = verdict.calls.flatMap(({ role, last: { direction, strength } }) => {
    if (role === "cio") return forecast(role, direction, strength === null ? null : strength / 10);
    // An analyst's strength runs from a toss-up at 0 to certainty at 10.
    return direction === 0 ? [] : forecast(role, direction, strength === null ? null : 0.5 + strength / 20);
  });
  if (!verdict.verdict) return roles;
  const direction = VERDICT_DIRECTIONS[verdict.verdict];
  // The CIO's confidence says nothing of a call that a guard turned round.
  const isOwn = verdict.proposed !== null && VERDICT_DIRECTIONS[verdict.proposed] === direction;
  return [forecast(DESK_VOICE, direction, isOwn ? verdict.confidence : null), ...roles];
}

export interface Grade extends SampleSize {
  name: string;
  hitRate: number;
  baseRate: number;
  /** 95%, for the hit rate. */
  interval: Interval;
  /** Lower is better. `baseBrier` is the score for stating the base rate each time. */
  brier: number | null;
  baseBrier: number | null;
  finding: Showing;
}

export function gradeOf(name: string, forecasts: Forecast[], window: number): Grade {
  const size = sampleSize(forecasts, window);
  const hitRate = mean(forecasts.map(({ hit }) => Number(hit)));
  const baseRate = mean(forecasts.map(({ base }) => base));
  const interval = shareInterval(hitRate, size.effectiveSamples);
  const stated = forecasts.flatMap(({ chance, hit, base }) =>
    chance === null ? [] : { chance, base, hit: Number(hit) },
  );
  return {
    name,
    ...size,
    hitRate,
    baseRate,
    interval,
    brier: orNull(mean(stated.map(({ chance, hit }) => (chance - hit) ** 2))),
    baseBrier: orNull(mean(stated.map(({ base, hit }) => (base - hit) ** 2))),
    finding: findingOf(size.tooFew ? null : interval, baseRate),
  };
}

export type Grades = Record<"role" | "driver" | "model" | "prompt" | "regime" | "verdict", Grade[]>;

/** Every voice by itself, and the desk's final verdicts by everything else. */
export function gradesOf(verdicts: Matured[], window: number): Grades {
  const forecasts = verdicts.flatMap(forecastsOf);
  const final = forecasts.filter(({ voice }) => voice === DESK_VOICE);
  const graded = (groups: [string, Forecast[]][]): Grade[] =>
    groups.map(([name, group]) => gradeOf(name, group, window));
  const by = (field: "driver" | "model" | "promptHash" | "regime" | "verdict"): Grade[] =>
    graded(groupsOf(final, ({ verdict }) => verdict[field]));
  return {
    role: graded(groupsOf(forecasts, ({ voice }) => voice)),
    driver: by("driver"),
    model: by("model"),
    prompt: by("promptHash"),
    regime: by("regime"),
    verdict: by("verdict"),
  };
}
