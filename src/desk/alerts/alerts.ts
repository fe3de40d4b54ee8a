import * as z from "zod";
import type { Alert, Crossing } from "../../domain/alerts/alert.ts";
import type { Watch } from "../../domain/alerts/crossings.ts";
import type { Draft } from "../../domain/entry.ts";
import { badInput, refused } from "../../domain/errors.ts";
import { symbolField, yesOrNo } from "../../domain/fields.ts";
import type { Day } from "../../domain/time.ts";
import { oneLine } from "../../domain/words/hidden-text.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { stateThen } from "../account/state-then.ts";
import type { Desk } from "../desk.ts";
import { operation } from "../operation.ts";
import { idField } from "../shapes.ts";
import { readAlerts, watchNow } from "./read-alerts.ts";

const MAX_ALERTS = 100;

const alertShape = z.looseObject({ id: z.string(), symbol: z.string(), condition: z.string(), run: z.boolean() });

export interface AlertRow extends Pick<Alert, "id" | "symbol" | "condition" | "run"> {
  setOn: Day;
  /** Null when it cannot be worked out. */
  holds: boolean | null;
  /** The condition with its figures on the last bar. */
  now: Text;
  lastCrossed: Day | null;
}

const rowOf = ({ set, firedOn, ...alert }: Alert, watch: Watch | null, crossings: Crossing[] = []): AlertRow => ({
  ...alert,
  setOn: set.day,
  holds: watch?.holds ?? null,
  now: watch?.describe() ?? alert.condition,
  lastCrossed: crossings.at(-1)?.day ?? firedOn,
});

export const alerts = operation(
  {
    name: "alerts",
    about: "The owner's alerts: whether each condition holds now, and when it last came to.",
    access: "read",
    input: z.strictObject({}),
    output: z.looseObject({ alerts: z.array(alertShape), warnings: z.array(z.string()) }),
  },
  async (desk) => {
    const readings = await readAlerts(desk, (await stateThen(desk)).decisions.watching);
    return {
      alerts: readings.map(({ alert, watch, crossings }) => rowOf(alert, watch, crossings)),
      warnings: readings.flatMap(({ problems }) => problems),
    };
  },
);

/** A Chinese keyboard types < and ( at full width. */
export const conditionField = z.string().max(500).normalize("NFKC").overwrite(oneLine).min(1);

const unspaced = (condition: string): string => condition.replaceAll(" ", "").toLowerCase();

export const addAlert = operation(
  {
    name: "add_alert",
    about:
      'Sets an alert on any symbol. The condition is a strategy expression, such as "close < 150" or "rsi(14) > 70". It fires once each time that comes to hold, and never trades. With run, it also starts a committee run under serve.',
    access: "act",
    input: z.strictObject({
      symbol: symbolField,
      condition: conditionField,
      run: yesOrNo.default(false),
    }),
    output: z.looseObject({ alert: alertShape, warnings: z.array(z.string()) }),
  },
  async (desk, { symbol, condition, run }) => {
    const watch = await watchNow(desk, symbol, condition);
    const isSame = (other: Alert): boolean =>
      other.symbol === symbol && unspaced(other.condition) === unspaced(condition);
    const set = { day: watch.day, held: watch.holds === true };
    const alert: Alert = { id: desk.newId().slice(0, 8), symbol, condition, run, set, firedOn: null };
    const { state } = await desk.journal.transact(({ decisions: { watching } }): Draft[] => {
      const same = watching.find(isSame);
      if (same?.run === run) return [];
      if (same)
        return [
          { type: "alert-removed", alertId: same.id },
          { type: "alert-set", alert: { ...same, run } },
        ];
      if (watching.length >= MAX_ALERTS)
        throw refused("TOO_MANY_ALERTS", phrase("alert.tooMany", { most: MAX_ALERTS }));
      return [{ type: "alert-set", alert }];
    });
    return { alert: rowOf(state.decisions.watching.find(isSame) ?? alert, watch), warnings: watch.stale };
  },
);

export const removeAlert = operation(
  {
    name: "remove_alert",
    about: "Removes an alert by its id, or all of a symbol's by the symbol.",
    access: "act",
    input: z.strictObject({ id: idField }),
    output: z.looseObject({ removed: z.array(alertShape) }),
  },
  async (desk, { id }) => {
    let removed: Alert[] = [];
    await desk.journal.transact(({ decisions }) => {
      removed = decisions.watching.filter((alert) => alert.id === id || alert.symbol.toLowerCase() === id);
      if (removed.length === 0) throw badInput("UNKNOWN_ALERT", phrase("alert.unknown", { id }));
      return removed.map((alert) => ({ type: "alert-removed", alertId: alert.id }));
    });
    return { removed: removed.map(({ id, symbol, condition, run }) => ({ id, symbol, condition, run })) };
  },
);

/** Journals each new crossing once, which is how it reaches chat. Gives the symbols whose alerts ask for a run. */
export async function fireAlerts(desk: Desk): Promise<{ toRun: string[]; problems: Text[] }> {
  const readings = await readAlerts(desk, (await desk.journal.read()).decisions.watching);
  const found = readings.flatMap(({ crossings }) => crossings);
  const problems = readings.flatMap((reading) => reading.problems);
  if (found.length === 0) return { toRun: [], problems };
  const toRun = new Set<string>();
  await desk.journal.transact(({ decisions }) =>
    found.flatMap((crossing): Draft[] => {
      const alert = decisions.watching.find(({ id }) => id === crossing.alertId);
      if (!alert || crossing.day <= (alert.firedOn ?? "")) return [];
      if (alert.run) toRun.add(alert.symbol);
      return [{ type: "alert-fired", crossing }];
    }),
  );
  return { toRun: [...toRun], problems };
}
