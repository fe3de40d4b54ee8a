import { reportOf } from "../../domain/committee/results/report.ts";
import { type Run, resultOf } from "../../domain/committee/run.ts";
import type { Desk } from "../desk.ts";
import { loadRun, runIds } from "./run-files.ts";
import { transcriptFile, transcriptHeading, transcriptOf } from "./transcript.ts";

/** Adds a finished run to each symbol's transcript for the day, unless it is there already. */
export async function writeTranscripts(desk: Desk, run: Run): Promise<void> {
  const report = reportOf(run);
  await desk.store.lock("transcripts", async () => {
    for (const candidate of report.candidates) {
      const file = transcriptFile(report.day, candidate.symbol);
      const before = (await desk.store.read(file)) ?? `# ${candidate.symbol}, ${report.day}\n`;
      if (!before.includes(transcriptHeading(report)))
        await desk.store.replace(file, `${before}\n${transcriptOf(report, candidate)}`);
    }
  });
}

/** Writes every transcript again from the stored runs, when the daily/ folder is gone. */
export async function restoreTranscripts(desk: Desk): Promise<void> {
  if ((await desk.store.list("daily")).length > 0) return;
  for (const id of (await runIds(desk)).reverse()) {
    const run = await loadRun(desk, id).catch(() => null);
    if (run && resultOf(run)) await writeTranscripts(desk, run);
  }
}
