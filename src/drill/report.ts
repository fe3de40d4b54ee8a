import type { Violation } from "./auditor/auditor.ts";
import type { BrokerName } from "./brokers.ts";
import { brokerOf } from "./brokers.ts";
import { FAULTS } from "./faults.ts";
import type { Happening, Outcome, Trial } from "./run-seed.ts";

export interface DrillReport {
  seeds: number;
  /** Further runs of some of the seeds, one for each moment at which they could crash. */
  crashRuns: number;
  faults: number;
  faultsByKind: Record<string, number>;
  orders: number;
  fills: number;
  violations: number;
  violationsByCheck: Record<string, number>;
  /** The first few, each with what `--replay` takes. */
  found: (Violation & { replay: string; broker: BrokerName })[];
  /** Only in a replay. */
  story?: Happening[];
}

const MOST_FOUND = 20;

export const emptyReport = (): DrillReport => ({
  seeds: 0,
  crashRuns: 0,
  faults: 0,
  faultsByKind: Object.fromEntries(FAULTS.map((fault) => [fault, 0])),
  orders: 0,
  fills: 0,
  violations: 0,
  violationsByCheck: {},
  found: [],
});

function countsOf(names: string[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

export const reportOf = (
  { seed, crashAt, broker }: Trial,
  { faults, orders, fills, violations }: Outcome,
): DrillReport => ({
  seeds: crashAt ? 0 : 1,
  crashRuns: crashAt ? 1 : 0,
  faults: faults.length,
  faultsByKind: countsOf(faults),
  orders,
  fills,
  violations: violations.length,
  violationsByCheck: countsOf(violations.map(({ check }) => check)),
  found: violations.map((violation) => ({
    replay: crashAt ? `${seed}:${crashAt}` : `${seed}`,
    broker: brokerOf(seed, broker),
    ...violation,
  })),
});

/** Adds `part` to `total`, and gives `total`. */
export function addReport(total: DrillReport, part: DrillReport): DrillReport {
  for (const key of ["seeds", "crashRuns", "faults", "orders", "fills", "violations"] as const) total[key] += part[key];
  for (const key of ["faultsByKind", "violationsByCheck"] as const)
    for (const [name, count] of Object.entries(part[key])) total[key][name] = (total[key][name] ?? 0) + count;
  total.found.push(...part.found.slice(0, MOST_FOUND - total.found.length));
  return total;
}
