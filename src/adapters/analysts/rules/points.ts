import { figure, type Sheet } from "../../../domain/committee/briefs/dossier.ts";

/** One line of a formula: the points that it gives, and the sentence that says why. */
export type Line = readonly [points: number, claim: string];

/** The lines that apply, added up and rounded away from zero into a score from -limit to +limit. */
export function tally(lines: (Line | false)[], limit: number): { points: number; score: number; claims: string[] } {
  const applied = lines.filter((line) => line !== false);
  const points = applied.reduce((total, [value]) => total + value, 0);
  const score = Math.sign(points) * Math.min(limit, Math.round(Math.abs(points))) || 0;
  return { points, score, claims: applied.map(([, claim]) => claim).slice(0, 8) };
}

/** A fact's value, or NaN where it is unknown, so that every comparison with it is false. */
export const reader =
  (...sheets: Sheet[]) =>
  (id: string): number =>
    sheets.map((sheet) => figure(sheet, id)).find((value) => value !== null) ?? Number.NaN;
