import type { Alert, Crossing } from "../../domain/alerts/alert.ts";
import { conditionOf, type Watch, watchOf } from "../../domain/alerts/crossings.ts";
import { DeskError } from "../../domain/errors.ts";
import { isStale } from "../../domain/market/calendar.ts";
import { quoteOf } from "../../domain/market/history.ts";
import { symbolsIn } from "../../domain/strategy/expression.ts";
import type { Day } from "../../domain/time.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";

/** A condition on a symbol's prices as they stand. `stale` names those that have stopped coming. */
export async function watchNow(
  { prices, clock }: Desk,
  symbol: string,
  text: string,
  setOn?: Day,
): Promise<Watch & { stale: Text[] }> {
  const [condition, now] = [conditionOf(text), clock.now()];
  const [history, ...others] = await Promise.all([
    prices.history(symbol, now),
    ...symbolsIn([condition.test]).map((other) => prices.history(other, now)),
  ]);
  const stale = [history, ...others].map(quoteOf).filter(({ day, calendar }) => isStale(day, calendar, now));
  return {
    ...watchOf(condition, history, others, setOn),
    stale: stale.map(({ symbol, day }) => phrase("alert.stale", { symbol, day })),
  };
}

export interface AlertReading {
  alert: Alert;
  /** Null when its prices cannot be read. */
  watch: Watch | null;
  /** Those that the journal does not hold yet. */
  crossings: Crossing[];
  problems: Text[];
}

/** `told` gives, by alert, a crossing that is known although the journal lacks it. Only later ones are found. */
export const readAlerts = (desk: Desk, alerts: Alert[], told: Record<string, Day> = {}): Promise<AlertReading[]> =>
  Promise.all(
    alerts.map(async (alert) => {
      const { id, symbol, condition, set, firedOn } = alert;
      const unchecked = (cause: Text): Text => phrase("alert.unchecked", { symbol, condition, cause });
      try {
        const watch = await watchNow(desk, symbol, condition, set.day);
        const known = [firedOn ?? "", told[id] ?? ""].sort()[1];
        const crossings = watch.crossingsFrom(known ? { day: known, held: true } : set).map((day) => ({
          alertId: id,
          symbol,
          day,
          text: phrase("common.labelled", { label: symbol, text: watch.describe(day) }),
        }));
        return { alert, watch, crossings, problems: watch.stale.map(unchecked) };
      } catch (error) {
        if (error instanceof DeskError) return { alert, watch: null, crossings: [], problems: [unchecked(error.said)] };
        throw error;
      }
    }),
  );
