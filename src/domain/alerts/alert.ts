import type { Day } from "../time.ts";
import type { Text } from "../words/phrase.ts";

/** The last bar that has been judged, and whether the condition held there. */
export interface Judged {
  day: Day;
  held: boolean;
}

/** A condition that the owner wants to hear of. It never trades. */
export interface Alert {
  id: string;
  symbol: string;
  /** In the strategy language. */
  condition: string;
  /** Whether `serve` has the committee hear the symbol when it fires. */
  run: boolean;
  /** The bar that showed when it was set. Its prices are in the shares of that day. */
  set: Judged;
  /** The latest crossing that the journal holds. */
  firedOn: Day | null;
}

/** A day on which an alert's condition came to hold. */
export interface Crossing {
  alertId: string;
  symbol: string;
  day: Day;
  text: Text;
}

export type AlertFact =
  | { type: "alert-set"; alert: Alert }
  | { type: "alert-removed"; alertId: string }
  | { type: "alert-fired"; crossing: Crossing };

export function foldAlerts(alerts: Alert[], fact: AlertFact): Alert[] {
  switch (fact.type) {
    case "alert-set":
      return [...alerts, fact.alert];
    case "alert-removed":
      return alerts.filter(({ id }) => id !== fact.alertId);
    case "alert-fired":
      return alerts.map((alert) =>
        alert.id === fact.crossing.alertId ? { ...alert, firedOn: fact.crossing.day } : alert,
      );
  }
}
