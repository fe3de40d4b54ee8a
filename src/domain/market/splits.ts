import { dec } from "../money/decimal.ts";
import type { Day } from "../time.ts";
import { dayNumber } from "../time.ts";
import type { Split } from "./bars.ts";

export type Ratio = Pick<Split, "to" | "from">;

/** A broker may book a split on its pay date, some days from when the shares first trade split. */
export const BOOKED_WITHIN_DAYS = 7;

export const valueOfRatio = ({ to, from }: Ratio): number => Number(to) / Number(from);

/** How many of today's shares one share at the close of `day` has become. */
export const splitFactorSince = (splits: readonly Split[], day: Day): number =>
  splits
    .filter((split) => split.day > day)
    .reduce((factor, { to, from }) => factor.times(to).dividedBy(from), dec(1))
    .toNumber();

/** The simplest ratio within a share `tolerance` of `value`, whose smaller side is at most `limit`. */
export function ratioNear(value: number, tolerance: number, limit: number): Ratio | null {
  const size = Math.max(value, 1 / value);
  for (let small = 1; small <= limit; small++) {
    const large = Math.round(size * small);
    if (Math.abs(large / small / size - 1) > tolerance) continue;
    return value < 1 ? { to: String(small), from: String(large) } : { to: String(large), from: String(small) };
  }
  return null;
}

/** Feeds list a spin-off as a split by the fall in price, such as 1253:1000. No company chooses such a ratio. */
export const looksLikeSpinOff = (ratio: Ratio): boolean =>
  valueOfRatio(ratio) > 1 && ratioNear(valueOfRatio(ratio), 1e-5, 20) === null;

/** Whether a feed's action and a booked one are near enough in time to be the same. */
export const isSameAction = (fed: Day, booked: Day): boolean =>
  Math.abs(dayNumber(fed) - dayNumber(booked)) <= BOOKED_WITHIN_DAYS;
