import * as z from "zod";
import type { Text } from "../../words/phrase.ts";
import { sentences } from "../../words/phrase.ts";
import type { Call, Dossier, Topic } from "../briefs/dossier.ts";

export interface Role<Sees extends Topic, Reply> {
  /** The only topics that its briefs can hold. */
  sees: readonly Sees[];
  reply: z.ZodType<Reply>;
  /** Why it has nothing to work from. It is then not asked. */
  abstains?(brief: Pick<Dossier, Sees>): Text | null;
  /** What is wrong with a reply of the right shape, given its brief. */
  problems?(reply: Reply, brief: Pick<Dossier, Sees>): string[];
  call(reply: Reply): Call;
  /** Its prose, with `{factId}` citations. */
  claims(reply: Reply): Text[];
}

export const role = <const Sees extends Topic, Reply>(definition: Role<Sees, Reply>): Role<Sees, Reply> => definition;

export const symbol = z.string().max(24);
export const strength = z.number().min(0).max(10);
export const score = z.int().min(-2).max(2);
export const claims = z.array(z.string().max(600)).max(8);

/** Every model is asked for it. A reply without it stands, as those of stored runs must. */
export const sideCall = <const Word extends string>(
  ...words: [Word, ...Word[]]
): z.ZodOptional<z.ZodEnum<{ [Each in Word]: Each }>> => z.enum(words).optional();

export const directionOf = (value: number): Call["direction"] => (value > 0 ? 1 : value < 0 ? -1 : 0);

export const signedScore = (value: number): string => (value > 0 ? `+${value}` : String(value));

/** The reason to abstain from a section that holds nothing. */
export const nothingIn = (items: readonly unknown[], gaps: Text[], otherwise: Text): Text | null =>
  items.length > 0 ? null : sentences(...gaps) || otherwise;
