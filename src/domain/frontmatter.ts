import { type Document, isNode, isScalar, LineCounter, parseDocument } from "yaml";
import type * as z from "zod";
import { badInput, messageOf } from "./errors.ts";
import { choicesFor } from "./text.ts";
import { adviceOf, hint, usualHint } from "./words/hint.ts";
import type { Text } from "./words/phrase.ts";
import { joined, phrase, sentences } from "./words/phrase.ts";

/** Far above any real settings or strategy file. */
const MAX_MARKDOWN_CHARACTERS = 256_000;

export interface Frontmatter {
  file: string;
  /** Every scalar is a string, so that 0.1 reaches a decimal without passing through a float. */
  data: unknown;
  /** The owner's YAML with its comments, for rewriting one value. */
  document: Document;
  body: string;
  /** The file's line for a path into `data`, or for the nearest parent that is there. */
  lineOf(path: readonly PropertyKey[]): number;
}

/** What is wrong at a line of a file. */
export const atLine = (file: string, line: number, text: Text): Text =>
  phrase("common.labelled", { label: phrase("file.at", { file, line }), text });

/** Reads a Markdown file that opens with YAML between two `---` lines. */
export function readFrontmatter(file: string, text: string): Frontmatter {
  if (text.length > MAX_MARKDOWN_CHARACTERS) {
    throw badInput("FILE_TOO_LARGE", phrase("file.tooLong", { file, limit: MAX_MARKDOWN_CHARACTERS }));
  }
  const [, lead = "", yaml, body = ""] =
    /^(\s*)---[ \t]*\n([\s\S]*?)^---[ \t]*$\n?([\s\S]*)/my.exec(text.replace(/\r\n?/g, "\n")) ?? [];
  if (yaml === undefined) {
    throw badInput("BAD_FILE", atLine(file, 1, phrase("file.noFrontmatter")));
  }
  const lineCounter = new LineCounter();
  const document = parseDocument(yaml, { lineCounter, schema: "failsafe", prettyErrors: false, logLevel: "error" });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line + lead.split("\n").length;
  const problems = document.errors.map((error) => atLine(file, lineAt(error.pos[0]), `${error.message}.`));
  if (problems.length > 0) throw badInput("BAD_FILE", joined("lines", problems.slice(0, 10)));

  const lineOf = (path: readonly PropertyKey[]): number => {
    const node = document.getIn(path, true);
    if (isNode(node) && node.range) return lineAt(node.range[0]);
    return path.length > 0 ? lineOf(path.slice(0, -1)) : lineAt(0);
  };
  return { file, data: plainData(file, document), document, body: body.trim(), lineOf };
}

function plainData(file: string, document: Document): unknown {
  try {
    return document.toJS() || {};
  } catch (error) {
    throw badInput("BAD_FILE", `${file}: ${messageOf(error)}.`);
  }
}

/** A wrong shape is told in the words of YAML. */
function hintInFile(issue: z.core.$ZodRawIssue): string {
  if (issue.code !== "invalid_type") return usualHint(issue);
  if (issue.expected === "object" || issue.expected === "record") return hint(phrase("input.section"));
  return hint(phrase(issue.expected === "array" ? "input.list" : "input.oneValue"));
}

/** One message per mistake, each with its line, such as `rules.md line 4: caps.perTrade is "TODO". Give …`. */
function describeIssues(frontmatter: Frontmatter, schema: z.ZodType, issues: z.core.$ZodIssue[]): Text[] {
  const at = (path: PropertyKey[], text: Text): Text => atLine(frontmatter.file, frontmatter.lineOf(path), text);
  return issues.flatMap((issue) => {
    if (issue.code === "unrecognized_keys") {
      const known = keysAt(schema, issue.path);
      return issue.keys.map((key) => {
        const path = [...issue.path, key];
        return at(
          path,
          sentences(phrase("file.unknownName", { field: path.join(".") }), known.length > 0 && choicesFor(key, known)),
        );
      });
    }
    const node = frontmatter.document.getIn(issue.path, true);
    const about = { field: issue.path.join(".") || phrase("file.frontmatter"), advice: adviceOf(issue) };
    if (!isScalar(node)) return at(issue.path, phrase(node === undefined ? "input.missing" : "input.wrong", about));
    const value = JSON.stringify(String(node.value)).slice(1, -1);
    return at(issue.path, node.value ? phrase("input.value", { ...about, value }) : phrase("file.blank", about));
  });
}

/** The names that an object schema takes at a path, seen through defaults, lists and transforms. */
export function keysAt(schema: z.core.$ZodType, path: readonly PropertyKey[]): string[] {
  // Zod's definitions are a union that only `type` narrows.
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if ("innerType" in def) return keysAt(def.innerType, path);
  if (def.type === "pipe") return [...keysAt(def.in, path), ...keysAt(def.out, path)];
  if (def.type === "union") return def.options.flatMap((option) => keysAt(option, path));
  if (def.type === "array") return keysAt(def.element, path.slice(1));
  if (def.type === "record") return path.length > 0 ? keysAt(def.valueType, path.slice(1)) : [];
  if (def.type !== "object") return [];
  if (path.length === 0) return Object.keys(def.shape);
  const inner = def.shape[String(path[0])];
  return inner ? keysAt(inner, path.slice(1)) : [];
}

/** Checks the frontmatter against a schema, and reports all its mistakes at once. */
export function parseFrontmatter<Schema extends z.ZodType>(frontmatter: Frontmatter, schema: Schema): z.output<Schema> {
  // Compiling a schema costs more than checking one file.
  const result = schema.safeParse(frontmatter.data, { error: hintInFile, jitless: true });
  if (result.success) return result.data;
  throw badInput("BAD_FILE", joined("lines", describeIssues(frontmatter, schema, result.error.issues)));
}
