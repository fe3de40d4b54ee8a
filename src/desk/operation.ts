import type * as z from "zod";
import { badInput } from "../domain/errors.ts";
import { adviceOf, usualHint } from "../domain/words/hint.ts";
import type { Spoken, Text, Voice } from "../domain/words/phrase.ts";
import { joined, PLAIN_ENGLISH, phrase, spoken, termOf } from "../domain/words/phrase.ts";
import type { Desk } from "./desk.ts";
import { readUpToDamage, requireWhole } from "./journal/whole.ts";

/**
 * Who may call an operation. `read` and `act` are open to every connector; an `act` moves no money. `books` changes
 * the books, so a model needs the owner's answer to a form. `owner` has no model tool or chat command, and no
 * token reaches it.
 */
export type Access = "read" | "act" | "books" | "owner";

export interface OperationSpec<Input extends z.ZodType> {
  name: string;
  about: string;
  input: Input;
  /** The fields that callers can rely on. A result may hold more. */
  output: z.ZodObject;
  access: Access;
  /** Whether the views must be written again after it. */
  changes?: boolean;
  /** A `read` writes nothing and sends nothing. With this, a command calls for a sync before it. */
  syncFirst?: boolean;
  /** It works however the journal is damaged. Any other `read` goes as far as the damage, and the rest reject. */
  despiteDamage?: boolean;
}

export interface Operation<Input extends z.ZodType, Result> {
  (desk: Desk, input: z.input<Input>): Promise<Spoken<Result>>;
  spec: OperationSpec<Input>;
  /** The same result with its phrases kept, for a document or for another language. */
  phrased(desk: Desk, input: z.input<Input>): Promise<Result>;
}

/** English, with the flags that make a printed command reach this desk. */
export const voiceOf = ({ flags }: Pick<Desk, "flags">): Voice => ({ ...PLAIN_ENGLISH, flags });

export type ResultOf<Called extends { phrased(desk: Desk, input: never): unknown }> = Awaited<
  ReturnType<Called["phrased"]>
>;

function describe(issue: z.core.$ZodIssue): Text {
  const { path, input } = issue;
  const about = { field: termOf(path.join(".")), advice: adviceOf(issue) };
  if (path.length === 0) return about.advice;
  if (typeof input === "number") return phrase("input.value", { ...about, value: input });
  if (typeof input === "string")
    return phrase("input.value", { ...about, value: JSON.stringify(input.slice(0, 60)).slice(1, -1) });
  return phrase(input === undefined ? "input.missing" : "input.wrong", about);
}

/** Every connector's input passes here, so all refuse alike. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, given: unknown): z.output<Schema> {
  const result = schema.safeParse(given, { reportInput: true, error: usualHint, jitless: true });
  if (result.success) return result.data;
  throw badInput("BAD_INPUT", joined("lines", result.error.issues.slice(0, 10).map(describe)));
}

export function operation<Input extends z.ZodType, Result>(
  spec: OperationSpec<Input>,
  perform: (desk: Desk, input: z.output<Input>) => Promise<Result>,
): Operation<Input, Result> {
  async function phrased(desk: Desk, given: z.input<Input>): Promise<Result> {
    const input = parseInput(spec.input, given);
    if (spec.access === "read") return readUpToDamage(desk, () => perform(desk, input), spec.despiteDamage);
    if (!spec.despiteDamage) await requireWhole(desk);
    if (!spec.changes) return perform(desk, input);
    const { seq } = await desk.journal.read();
    try {
      const result = await perform(desk, input);
      await desk.afterChange();
      return result;
    } catch (error) {
      // A refusal may come after fills were booked.
      if ((await desk.journal.read()).seq !== seq) await desk.afterChange();
      throw error;
    }
  }
  const call = async (desk: Desk, given: z.input<Input>): Promise<Spoken<Result>> =>
    spoken(await phrased(desk, given), desk.flags ? voiceOf(desk) : undefined);
  return Object.assign(call, { spec, phrased });
}
