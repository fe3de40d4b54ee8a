import { blankDesk } from "./blank-desk.ts";
import { addReport, type DrillReport, emptyReport, reportOf } from "./report.ts";
import { type Happening, runSeed, type Trial } from "./run-seed.ts";

export interface SeedRange {
  from: number;
  seeds: number;
}

const SWEEP_EVERY = 1000;

/** Every seed may crash at random. Seeds 1, 1001 and so on are also run with a crash at each crash point in turn. */
export async function drill({ from, seeds }: SeedRange, onSeed: () => void): Promise<DrillReport> {
  const [blank, report] = [await blankDesk(), emptyReport()];
  for (let seed = from; seed < from + seeds; seed++) {
    const outcome = await runSeed(blank, { seed });
    addReport(report, reportOf({ seed }, outcome));
    const crashPoints = seed % SWEEP_EVERY === 1 ? outcome.crashPoints : 0;
    for (let crashAt = 1; crashAt <= crashPoints; crashAt++)
      addReport(report, reportOf({ seed, crashAt }, await runSeed(blank, { seed, crashAt })));
    onSeed();
  }
  return report;
}

export async function replay(trial: Trial): Promise<DrillReport> {
  const story: Happening[] = [];
  const outcome = await runSeed(await blankDesk(), trial, story);
  return { ...addReport(emptyReport(), reportOf(trial, outcome)), seeds: 1, crashRuns: 0, story };
}
