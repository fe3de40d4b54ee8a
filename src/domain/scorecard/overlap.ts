import { deviation, mean } from "../market/statistics.ts";

export type Interval = [low: number, high: number];

/** For 95% intervals. */
const Z = 1.959964;
export const LEAST_SAMPLES = 30;
export const LEAST_INDEPENDENT = 10;

export interface SampleSize {
  samples: number;
  /** What they are worth once overlapping windows are allowed for. */
  effectiveSamples: number;
  tooFew: boolean;
}

/**
 * Two windows are correlated by the share of their days that they have in common. Different symbols count as moving
 * together, since in a crash they do: ten calls on one day are worth one.
 */
export function sampleSize(samples: readonly { day: number }[], window: number): SampleSize {
  const counts = new Map<number, number>();
  for (const { day } of samples) counts.set(day, (counts.get(day) ?? 0) + 1);
  let shared = 0;
  for (const [day, count] of counts) {
    shared += count * count;
    for (let gap = 1; gap < window; gap++) shared += 2 * count * (counts.get(day + gap) ?? 0) * (1 - gap / window);
  }
  const effectiveSamples = shared === 0 ? 0 : samples.length ** 2 / shared;
  const tooFew = samples.length < LEAST_SAMPLES || effectiveSamples < LEAST_INDEPENDENT;
  return { samples: samples.length, effectiveSamples, tooFew };
}

/** Wilson's interval for a share. */
export function shareInterval(share: number, count: number): Interval {
  const centre = share + (Z * Z) / (2 * count);
  const margin = Z * Math.sqrt((share * (1 - share)) / count + (Z * Z) / (4 * count * count));
  const scale = 1 + (Z * Z) / count;
  return [Math.max(0, (centre - margin) / scale), Math.min(1, (centre + margin) / scale)];
}

/** Student's interval for a mean, with his multiple from its expansion. Null with too few samples. */
export function meanInterval(values: number[], { effectiveSamples, tooFew }: SampleSize): Interval | null {
  if (tooFew) return null;
  const freedom = effectiveSamples - 1;
  const multiple = Z + (Z ** 3 + Z) / (4 * freedom) + (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / (96 * freedom ** 2);
  const margin = (multiple * deviation(values)) / Math.sqrt(effectiveSamples);
  return [mean(values) - margin, mean(values) + margin];
}

export type Showing = "better" | "worse" | "unclear" | "too-few";

/** Which side of `level` a whole interval lies on. */
export function findingOf(interval: Interval | null, level = 0): Showing {
  if (!interval) return "too-few";
  if (interval[0] > level) return "better";
  return interval[1] < level ? "worse" : "unclear";
}
