import * as z from "zod";
import type { Desk } from "../../../desk/desk.ts";
import { badInput, messageOf } from "../../../domain/errors.ts";

const rules = z.array(z.string()).default([]);

/** The keys that bear on a gate. Claude Code has many more. */
export const settingsSchema = z.looseObject({
  agent: z.string().optional(),
  enabledMcpjsonServers: z.array(z.string()).optional(),
  env: z.record(z.string(), z.unknown()).default({}),
  permissions: z
    .looseObject({
      disableBypassPermissionsMode: z.literal("disable").optional(),
      allow: rules,
      ask: rules,
      deny: rules,
    })
    .prefault({}),
  hooks: z.record(z.string(), z.array(z.unknown())).default({}),
  disableAllHooks: z.boolean().optional(),
});

export type HostSettings = z.output<typeof settingsSchema>;

/** One of Claude Code's JSON files. A missing one reads as empty. */
export async function readConfig<Schema extends z.ZodType>(
  { store }: Desk,
  name: string,
  schema: Schema,
): Promise<z.output<Schema>> {
  const text = (await store.read(name))?.trim() || "{}";
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const why = issue ? `${issue.path.join(".")}: ${issue.message}` : messageOf(error);
    throw badInput("BAD_FILE", `${name} is broken, and Claude Code may ignore all of it (${why}).`);
  }
}
