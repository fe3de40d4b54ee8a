import * as z from "zod";
import type { Text } from "../../../domain/words/phrase.ts";
import { phrase } from "../../../domain/words/phrase.ts";
import { REPLIES, type ToolName } from "./replies.ts";
import { argumentsOf, isAllowed, TOOLS } from "./tools.ts";

interface Schema {
  type?: string | string[];
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
}

/** A tool as the server lists it. */
export interface ToolDefinition {
  name: string;
  inputSchema: object;
  outputSchema?: object;
}

export interface Drift {
  tool: ToolName;
  missing: boolean;
  message: Text;
}

const withoutNull = (schema: Schema): Schema => schema.anyOf?.find(({ type }) => type !== "null") ?? schema;

const typesOf = (schema: Schema): string[] =>
  [withoutNull(schema).type ?? []]
    .flat()
    .flatMap((type) => (type === "null" ? [] : type === "integer" ? "number" : type));

const differ = (ours: string[], theirs: string[]): boolean =>
  ours.length > 0 && theirs.length > 0 && !theirs.every((type) => ours.includes(type));

function inputChanges(name: ToolName, { properties = {}, required = [] }: Schema): Text[] {
  const sent = argumentsOf(name);
  return [
    ...sent.flatMap((argument) => {
      const theirs = properties[argument.name];
      if (!theirs) return phrase("robinhood.dropsInput", { name: argument.name });
      return differ([argument.type], typesOf(theirs)) ? phrase("robinhood.otherInput", { name: argument.name }) : [];
    }),
    ...required
      .filter((wanted) => !sent.some((argument) => argument.always && argument.name === wanted))
      .map((wanted) => phrase("robinhood.needsInput", { name: wanted.slice(0, 60) })),
  ];
}

/** A field that we can do without may go, except the one that says that there are more pages. */
function outputChanges(path: string, read: Schema, given: Schema): Text[] {
  if (differ(typesOf(read), typesOf(given))) return [phrase("robinhood.otherOutput", { name: path })];
  const [ours, theirs] = [withoutNull(read), withoutNull(given)];
  if (ours.items && theirs.items) return outputChanges(path, ours.items, theirs.items);
  return Object.entries(ours.properties ?? {}).flatMap(([field, schema]) => {
    const found = theirs.properties?.[field];
    if (found) return outputChanges(field, schema, found);
    return ours.required?.includes(field) || ["next", "order"].includes(field)
      ? phrase("robinhood.dropsOutput", { name: field })
      : [];
  });
}

/** What the desk reads of a tool's reply, as JSON Schema. */
export const readSchemaOf = (name: ToolName): Schema =>
  // zod's type for a JSON Schema allows booleans in places where it never writes them for these.
  z.toJSONSchema(z.object({ data: REPLIES[name] }), { io: "input", unrepresentable: "any" }) as Schema;

/** How the server's tools differ from what the desk sends and reads. New tools and new fields are no change. */
export function driftOf(listed: ToolDefinition[]): Drift[] {
  return Object.keys(TOOLS)
    .filter(isAllowed)
    .flatMap((tool): Drift[] => {
      const found = listed.find(({ name }) => name === tool);
      if (!found) return [{ tool, missing: true, message: phrase("robinhood.toolGone", { tool }) }];
      const changes = [
        ...inputChanges(tool, found.inputSchema),
        ...(found.outputSchema ? outputChanges("reply", readSchemaOf(tool), found.outputSchema) : []),
      ];
      return changes.length > 0
        ? [{ tool, missing: false, message: phrase("robinhood.toolChanged", { tool, changes }) }]
        : [];
    });
}
