import type { RoleName } from "../roles/registry.ts";
import { replySchema, type TaskFor } from "../task.ts";
import { briefText } from "./brief-text.ts";

/** The text is paid for on every call, so it leaves out what goes without saying. */
function terse(this: object, key: string, value: unknown): unknown {
  return key === "required" || (key === "type" && "enum" in this) ? undefined : value;
}

/** A task as a model reads it: the brief, the shape of the reply, and what to mend if this is a second try. */
export function taskText(task: TaskFor<RoleName>): string {
  const repair = task.repair ? [`Your last reply could not be used. ${task.repair.join(" ")}`] : [];
  const shape = `## Reply\nOne JSON object and nothing else, with every field of this schema:\n${JSON.stringify(replySchema(task), terse)}`;
  return [`# Task ${task.id}`, briefText(task.brief), shape, ...repair].join("\n\n");
}
