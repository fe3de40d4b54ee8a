import { spoken } from "../../domain/words/phrase.ts";
import { lookAtAccount } from "../account/read-account.ts";
import { statusOf } from "../account/status-of.ts";
import type { Desk } from "../desk.ts";
import { VIEW_FILES } from "./files.ts";
import { writePortfolio } from "./portfolio.ts";
import { snapshotOf } from "./snapshot.ts";

/** Writes the views from the journal as it is now. Whoever comes last has the latest state. */
export async function writeViews(desk: Desk): Promise<void> {
  let view = await lookAtAccount(desk);
  await desk.store.lock("views", async () => {
    if ((await desk.journal.read()).seq !== view.state.seq) view = await lookAtAccount(desk);
    await writePortfolio(desk, spoken(statusOf(view)));
    await desk.store.replace(VIEW_FILES.snapshot, `${JSON.stringify(spoken(await snapshotOf(desk, view)), null, 2)}\n`);
  });
  if (view.state.decisions.lastRunId) await (await import("../runs/transcripts.ts")).restoreTranscripts(desk);
}
