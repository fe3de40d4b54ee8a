import type { Desk } from "../../desk/desk.ts";
import { JOURNAL_FILE, sha256 } from "../../desk/journal/chain.ts";
import { BACKTESTS_FILE } from "../../desk/peers/aelix/backtest-summary.ts";
import { eventsFile, runIds } from "../../desk/runs/run-files.ts";
import { RULES_FILE } from "../../domain/settings/rules.ts";
import { SETTINGS_FILE } from "../../domain/settings/settings.ts";
import { type Follow, sharedLooks } from "./streams.ts";

/** Each differs whenever its part has changed, in this process or another. */
export interface Versions {
  desk: string;
  runs: string;
}

const WATCHED_FILES = [JOURNAL_FILE, SETTINGS_FILE, RULES_FILE, BACKTESTS_FILE];
const WATCHED_RUNS = 20;

async function versionsOf(desk: Desk): Promise<Versions> {
  const { store } = desk;
  const versionOf = async (parts: Promise<unknown>[]): Promise<string> =>
    sha256(JSON.stringify(await Promise.all(parts))).slice(0, 12);
  const ids = (await runIds(desk)).slice(0, WATCHED_RUNS);
  // Locks are not tried: that would take each for a moment. A run's own stream notices when its process dies.
  return {
    desk: await versionOf(WATCHED_FILES.map((name) => store.stamp(name))),
    runs: await versionOf(ids.map(async (id) => [id, await store.stamp(eventsFile(id))])),
  };
}

export function followChanges(source: () => Promise<Desk>): Follow {
  const look = sharedLooks<Versions>(async () => versionsOf(await source()));
  return async function* (pause) {
    let told: Versions | undefined;
    do {
      const now = await look("desk");
      if (now.desk !== told?.desk || now.runs !== told.runs) yield { event: "change", data: now };
      told = now;
    } while (await pause());
  };
}
