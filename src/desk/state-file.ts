import type * as z from "zod";
import { failed } from "../domain/errors.ts";
import { phrase } from "../domain/words/phrase.ts";
import type { Store } from "./ports/store.ts";

/** What a job or a bot has noted for itself, or null if it has noted nothing yet. */
export async function readStateFile<State>(store: Store, file: string, shape: z.ZodType<State>): Promise<State | null> {
  const text = await store.read(file);
  try {
    return text === null ? null : shape.parse(JSON.parse(text));
  } catch {
    throw failed("DAMAGED_FILE", phrase("file.damagedState", { file }));
  }
}
