import { figure, type Sheet } from "../../../domain/committee/briefs/dossier.ts";
import type { Reply, RoleName } from "../../../domain/committee/roles/registry.ts";
import { ENGLISH } from "../../../domain/words/english.ts";
import type { Code, Phrase, Text } from "../../../domain/words/phrase.ts";
import { PLAIN_ENGLISH, textOf } from "../../../domain/words/phrase.ts";

/** One line of a formula: the points that it gives, and the sentence that says why. */
export type Line = readonly [points: number, claim: Text];

/** The lines that apply, added up and rounded away from zero into a score from -limit to +limit. */
export function tally(lines: (Line | false)[], limit: number): { points: number; score: number; claims: Text[] } {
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

/** A role's reply whose sentences are phrases, so that they can be said in any language. */
export type Phrased<Name extends RoleName> = {
  [Key in keyof Reply<Name>]: Key extends "claims" | "memo" ? Text[] : Reply<Name>[Key];
};

/** A claim that cites a fact for each of its values, as a model's does. `{vix_percentile}` is the fact `vix.percentile`. */
export function cite(code: Extract<Code, `claim.${string}`>): Phrase {
  const names = ENGLISH[code].match(/(?<=\{)\w+/g) ?? [];
  const values = Object.fromEntries(names.map((name) => [name, `{${name.replace("_", ".")}}`]));
  const unsaid = { phrase: code, values, text: "" };
  return { ...unsaid, text: textOf(unsaid, PLAIN_ENGLISH) };
}
