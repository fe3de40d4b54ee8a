import { fireAlerts } from "../../desk/alerts/alerts.ts";
import type { Desk } from "../../desk/desk.ts";
import { causeOf } from "../../domain/errors.ts";
import { minutesLater } from "../../domain/schedule/slots.ts";
import type { Text } from "../../domain/words/phrase.ts";
import { phrase } from "../../domain/words/phrase.ts";
import { runSymbols } from "./work.ts";

const EVERY_MINUTES = 5;

export interface AlertWatch {
  /** Checks the alerts if it is time to, and starts the runs that they ask for. It does not wait for those. */
  look(desk: Desk): Promise<void>;
  /** Resolves once those runs have ended. */
  settled(): Promise<void>;
}

/** A crossing is journaled before its run starts, so that no crash can pay a model twice for it. */
export function alertWatch(warn: (message: Text) => void, signal: AbortSignal): AlertWatch {
  let next = "";
  let runs = Promise.resolve();
  return {
    async look(desk) {
      const now = desk.clock.now();
      if (now < next || (await desk.journal.read()).decisions.watching.length === 0) return;
      next = minutesLater(now, EVERY_MINUTES);
      const { toRun, problems } = await fireAlerts(desk);
      for (const problem of problems) warn(problem);
      if (toRun.length === 0) return;
      runs = runs.then(async () => {
        if (signal.aborted) return;
        await runSymbols(desk, toRun, signal).catch((error: unknown) =>
          warn(phrase("alert.runFailed", { symbols: toRun, cause: causeOf(error) })),
        );
      });
    },
    settled: () => runs,
  };
}
