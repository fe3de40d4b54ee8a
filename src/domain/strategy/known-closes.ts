import type { PriceHistory } from "../market/bars.ts";
import { valueAt } from "../market/bars.ts";
import { sessionOn } from "../market/calendar.ts";
import { timeIn } from "../market/zones.ts";
import { dayOf } from "../time.ts";

type Traded = Pick<PriceHistory, "bars" | "calendar" | "timeZone">;

/** Where we do not know the hours, a close may be as early as 09:00 and as late as midnight. */
function closeTime({ calendar, timeZone }: Traded, day: number, unknownHour: 9 | 24): number {
  const session = calendar !== "weekdays" && sessionOn(dayOf(day), calendar);
  return session ? Date.parse(session.close) : timeIn(day, unknownHour, timeZone);
}

/** For each of a symbol's closes, the latest bar of another that had closed by then, or -1. London's cannot see New York's. */
export function knownCloses(own: Traded, other: Traded): Int32Array {
  const { days } = other.bars;
  const isAlike = own.calendar === other.calendar && (own.calendar !== "weekdays" || own.timeZone === other.timeZone);
  let next = 0;
  return own.bars.days.map((day) => {
    while (valueAt(days, next) < day - 1) next++;
    while (
      valueAt(days, next) <= day &&
      (isAlike || closeTime(other, valueAt(days, next), 24) <= closeTime(own, day, 9))
    )
      next++;
    return next - 1;
  });
}
