import type { RoleName } from "../roles/registry.ts";
import { replySchema, type TaskFor } from "../task.ts";
import { briefText } from "./brief-text.ts";

/** A task as a model reads it: the brief, the shape of the reply, and what to mend if this is a second try. */
export function taskText(task: TaskFor<RoleName>): string {
  const repair = task.repair ? [`Your last reply could not be used. ${task.repair.join(" ")}`] : [];
  const shape = `## Reply\nOne JSON object and nothing else, by this schema:\n${JSON.stringify(replySchema(task))}`;
  return [`# Task ${task.id}`, briefText(task.brief), shape, ...repair].join("\n\n");
}
