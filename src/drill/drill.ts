import type { BrokerName } from "./brokers.ts";
import { addReport, type DrillReport, emptyReport, reportOf } from "./report.ts";
import { type Happening, runSeed, type Trial } from "./run-seed.ts";

export interface SeedRange {
  from: number;
  seeds: number;
  broker?: BrokerName;
}

const SWEEP_EVERY = 1000;

/** Every seed may crash at random. Seeds 1, 2, 1001, 1002 and so on are also run with a crash at each crash point in turn. */
export async function drill({ from, seeds, broker }: SeedRange, onSeed: () => void): Promise<DrillReport> {
  const report = emptyReport();
  for (let seed = from; seed < from + seeds; seed++) {
    const outcome = await runSeed({ seed, broker });
    addReport(report, reportOf({ seed, broker }, outcome));
    const crashPoints = (seed - 1) % SWEEP_EVERY < 2 ? outcome.crashPoints : 0;
    for (let crashAt = 1; crashAt <= crashPoints; crashAt++)
      addReport(report, reportOf({ seed, broker, crashAt }, await runSeed({ seed, broker, crashAt })));
    onSeed();
  }
  return report;
}

export async function replay(trial: Trial): Promise<DrillReport> {
  const story: Happening[] = [];
  const outcome = await runSeed(trial, story);
  return { ...addReport(emptyReport(), reportOf(trial, outcome)), seeds: 1, crashRuns: 0, story };
}
