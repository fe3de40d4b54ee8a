import type { Text } from "../words/phrase.ts";
import { phrase } from "../words/phrase.ts";
import type { Call, Dossier } from "./briefs/dossier.ts";
import { type Claim, ground } from "./grounding.ts";
import { type Reply, type RoleName, roleNamed } from "./roles/registry.ts";
import type { RunEvent, TaskEvent } from "./run.ts";
import { briefFor, type TaskFor } from "./task.ts";

/** A task, and how it stands. A failure is a status here, never a word in a text. */
export type Step<Name extends RoleName = RoleName> = { task: TaskFor<Name>; events: TaskEvent[] } & (
  | { status: "open" }
  | { status: "answered"; reply: Reply<Name>; call: Call; phrased: unknown }
  | { status: "abstained" | "failed"; reason: Text }
);

export type Ask = <Name extends RoleName>(role: Name, offered: Partial<Dossier>, round?: number) => Step<Name>;

/** Puts questions to a run's events. The first valid answer to a task wins. */
export function askerOf(all: readonly RunEvent[]): Ask {
  const byTask = new Map<string, TaskEvent[]>();
  for (const event of all) if ("task" in event) byTask.set(event.task, [...(byTask.get(event.task) ?? []), event]);

  return <Name extends RoleName>(role: Name, offered: Partial<Dossier>, round?: number): Step<Name> => {
    const symbol = offered.company?.symbol ?? null;
    const id = [role, symbol, round].filter(Boolean).join(":");
    const events = byTask.get(id) ?? [];
    const [first, second] = events.filter((event) => event.type === "invalid");
    const brief = briefFor(role, offered);
    const task = { id, role, symbol, round: round ?? 1, brief, repair: first?.problems ?? null };
    const definition = roleNamed(role);
    const abstention = definition.abstains?.(brief);
    if (abstention) return { task, events, status: "abstained", reason: abstention };
    const end = events.find((event) => event.type !== "invalid");
    // A reply is stored only after its role's schema has passed it.
    if (end?.type === "answer")
      return {
        task,
        events,
        status: "answered",
        reply: end.reply as Reply<Name>,
        call: definition.call(end.reply),
        phrased: end.phrased,
      };
    if (end) return { task, events, status: end.type === "failure" ? "failed" : "abstained", reason: end.reason };
    if (second)
      return {
        task,
        events,
        status: "failed",
        reason: phrase("run.invalidTwice", { problems: second.problems.join(" ") }),
      };
    return { task, events, status: "open" };
  };
}

export const replyOf = <Name extends RoleName>(step: Step<Name> | null | undefined): Reply<Name> | null =>
  step?.status === "answered" ? step.reply : null;

export const callOf = (step: Step | null | undefined): Call | null => (step?.status === "answered" ? step.call : null);

const grounded = new WeakMap<object, Claim[]>();

/** A step's prose with its figures filled in. Every later state of the run reads the same reply, so it is kept. */
export function claimsOf(step: Step | null | undefined): Claim[] {
  if (step?.status !== "answered") return [];
  const claims =
    grounded.get(step.reply) ?? ground(roleNamed(step.task.role).claims(step.phrased ?? step.reply), step.task.brief);
  grounded.set(step.reply, claims);
  return claims;
}
