import { countThrough, type PriceHistory, valueAt } from "../market/bars.ts";
import { isPinned, lastClosedSession, marketDay, nextSession } from "../market/calendar.ts";
import { ceilTo, type DecimalText, priceOf, tickOf } from "../money/decimal.ts";
import { type Day, dayNumber, dayOf, type Instant } from "../time.ts";
import { evaluatorOf } from "./evaluate.ts";
import { type Figure, symbolsIn } from "./expression.ts";
import { figureWhileHeld, type Tenure, tenureOf, type WhileHeld } from "./position.ts";
import { levelOfTrail, readStop, type Trail } from "./stops.ts";

/** Shares on a desk: a `Stake`, or a whole holding. The price is in today's shares. */
interface Bought {
  price: DecimalText;
  since: Instant;
}

/** A pinned date stands for its own close, so the first after it is the next day's. */
export function tenureSince({ bars, calendar }: PriceHistory, { price, since }: Bought): Tenure {
  const before = isPinned(since) ? dayNumber(marketDay(since)) : dayNumber(nextSession(since, calendar).day) - 1;
  return tenureOf(bars.close, Number(price), countThrough(bars, before));
}

/** The level after each close from a holding's first through `last`. It never falls, and is 0 until it has a value. */
export function ratcheted(trail: WhileHeld, tenure: Tenure, last: number): number[] {
  let level = 0;
  return Array.from({ length: Math.max(0, last + 1 - tenure.firstBar) }, (_, held) => {
    const next = trail(tenure.firstBar + held, tenure);
    if (next > level && Number.isFinite(next)) level = next;
    return level;
  });
}

const levelIn = ({ text, params }: Trail): Figure => levelOfTrail(readStop("trail", text, params));

/** The symbols that a trail names with `of`. It throws where the text is no trail, so it also checks a typed one. */
export const symbolsInTrail = (trail: Trail): string[] => symbolsIn([levelIn(trail)]);

/**
 * A trail's level, on the exchange's ticks, after each close since some shares were bought. Each applies from the next
 * session, and none is lower than the one before. A session that is still open at `at` has no close yet.
 */
export function trailedStops(
  trail: Trail,
  bought: Bought,
  history: PriceHistory,
  at: Instant,
  others: PriceHistory[] = [],
): { day: Day; level: DecimalText }[] {
  const { bars, calendar } = history;
  const tenure = tenureSince(history, bought);
  const closed = countThrough(bars, dayNumber(isPinned(at) ? marketDay(at) : lastClosedSession(at, calendar).day));
  const levels = ratcheted(
    figureWhileHeld(levelIn(trail), evaluatorOf(history, others), trail.params),
    tenure,
    closed - 1,
  );
  return levels.flatMap((level, held) => {
    if (level === 0) return [];
    const price = priceOf(level);
    return { day: dayOf(valueAt(bars.days, tenure.firstBar + held)), level: ceilTo(price, tickOf(price)).toString() };
  });
}
