import type * as z from "zod";
import type { Phrase, Text } from "./phrase.ts";

/** Zod carries only strings, so a phrase goes through it as JSON. */
export const hint = (said: Phrase): string => JSON.stringify(said);

/** What a refused value should have been. */
export const adviceOf = ({ message }: Pick<z.core.$ZodIssue, "message">): Text =>
  message.startsWith('{"phrase":') ? JSON.parse(message) : message.replace(/\.?$/, ".");
