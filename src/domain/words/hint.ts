import type * as z from "zod";
import { phrase, type Text } from "./phrase.ts";

/** Zod carries only strings, so a phrase goes through it as JSON. */
export const hint = (said: Text): string => (typeof said === "string" ? said : JSON.stringify(said));

/** What a refused value should have been. */
export const adviceOf = ({ message }: Pick<z.core.$ZodIssue, "message">): Text =>
  message.startsWith('{"phrase":') ? JSON.parse(message) : message.replace(/\.?$/, ".");

const TYPES: Record<string, `input.${"text" | "figure" | "yesOrNo" | "list"}`> = {
  string: "input.text",
  number: "input.figure",
  int: "input.figure",
  boolean: "input.yesOrNo",
  array: "input.list",
};

function sizeOf(origin: string, count: number): Text {
  if (origin === "string") return phrase("input.characters", { count });
  return origin === "array" ? phrase("input.items", { count }) : String(count);
}

function usualAdvice(issue: z.core.$ZodRawIssue): Text {
  switch (issue.code) {
    case "invalid_type":
      return phrase(TYPES[issue.expected] ?? "input.object");
    case "invalid_value": {
      const names = issue.values.map(String);
      const [one = "", another = ""] = names;
      return names.length === 2 ? phrase("input.either", { one, another }) : phrase("input.oneOf", { names });
    }
    case "too_big":
      return phrase("input.atMost", { count: sizeOf(issue.origin, Number(issue.maximum)) });
    case "too_small":
      return phrase("input.atLeast", { count: sizeOf(issue.origin, Number(issue.minimum)) });
    case "unrecognized_keys":
      return phrase("input.unknownNames", { names: issue.keys.map((text) => phrase("common.quoted", { text })) });
    case "invalid_key":
      return issue.issues[0] ? adviceOf(issue.issues[0]) : phrase("input.form");
    default:
      return phrase("input.form");
  }
}

/** Zod's `error` option, for where a schema gives no hint. Its own words are English, and speak of types. */
export const usualHint = (issue: z.core.$ZodRawIssue): string => hint(usualAdvice(issue));
