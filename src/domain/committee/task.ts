import * as z from "zod";
import type { Dossier } from "./briefs/dossier.ts";
import { type Brief, type RoleName, roleNamed } from "./roles/registry.ts";

/** One question for one role. */
export interface TaskFor<Name extends RoleName> {
  /** Such as `macro`, `news:AAPL` or `technical:AAPL:2`. */
  id: string;
  role: Name;
  /** Null for the macro analyst, who is asked once a run. */
  symbol: string | null;
  round: number;
  brief: Brief<Name>;
  /** What was wrong with its first reply, when this is the one repair attempt. */
  repair: string[] | null;
}

export type Task = { [Name in RoleName]: TaskFor<Name> }[RoleName];

const MAX_PROBLEMS = 6;

/** The one way a brief is made: from the topics its role sees, whatever else is on offer. */
export function briefFor<Name extends RoleName>(name: Name, offered: Partial<Dossier>): Brief<Name> {
  const sections = roleNamed(name).sees.map((topic) => {
    if (offered[topic] === undefined)
      throw new Error(`The ${name} role sees "${topic}", which its stage of the run does not have.`);
    return [topic, offered[topic]];
  });
  // Every topic of the role's was just copied.
  return Object.fromEntries(sections) as Brief<Name>;
}

/** A reply in its role's shape, or what to mend in it. */
export function checkReply({ role, symbol, brief }: Task, reply: unknown): { reply: unknown } | { problems: string[] } {
  const definition = roleNamed(role);
  const { data, error } = definition.reply.safeParse(reply);
  if (error) {
    return {
      problems: error.issues
        .slice(0, MAX_PROBLEMS)
        .map(({ path, message }) => `${path.join(".") || "The reply"}: ${message}.`),
    };
  }
  const isAboutAnother = data instanceof Object && "symbol" in data && data.symbol !== symbol;
  const problems = isAboutAnother
    ? [`symbol: this task is about ${symbol}.`]
    : (definition.problems?.(data, brief) ?? []);
  return problems.length > 0 ? { problems } : { reply: data };
}

type JsonSchema = z.core.JSONSchema.BaseSchema;

const schemas = new Map<RoleName, JsonSchema>();

/** Paid for on every call, so it leaves out the lengths that no honest reply comes near. */
function schemaOf(role: RoleName): JsonSchema {
  const { $schema, ...schema } =
    schemas.get(role) ??
    z.toJSONSchema(roleNamed(role).reply, {
      io: "input",
      override: ({ jsonSchema }) => {
        delete jsonSchema.maxLength;
        delete jsonSchema.maxItems;
        if (jsonSchema.properties) jsonSchema.required = Object.keys(jsonSchema.properties);
      },
    });
  schemas.set(role, schema);
  return schema;
}

/** The JSON Schema of a task's reply, with its own symbol as the only one allowed. */
export function replySchema({ role, symbol }: Pick<Task, "role" | "symbol">): JsonSchema {
  const schema = schemaOf(role);
  return symbol && schema.properties?.symbol
    ? { ...schema, properties: { ...schema.properties, symbol: { const: symbol } } }
    : schema;
}
