import { sessionEnd } from "../market/calendar.ts";
import type { Basket } from "../orders/basket.ts";
import type { Ticket } from "../orders/ticket.ts";
import type { Instant } from "../time.ts";
import type { Text } from "../words/phrase.ts";
import type { RunInputs } from "./inputs.ts";
import type { Usage } from "./spending/cost.ts";

/** What finishing a run left in the journal. */
export interface RunResult {
  tickets: Ticket[];
  basket?: Basket | null;
  /** Why the plan could not be read, and what else there is to say of it. */
  planProblems?: Text[];
  planNotes?: Text[];
  /** Orders that the committee wanted and that got no ticket after all, with the reason. */
  unticketed: { symbol: string; why: Text }[];
}

export type TaskEvent = { task: string; usage?: Usage } & (
  | /** `phrased` is the same reply with its claims as phrases, where formulas gave it. */
  { type: "answer"; reply: unknown; phrased?: unknown }
  /** The first one earns a repair attempt. The second fails the task. */
  | { type: "invalid"; problems: string[] }
  | { type: "failure" | "abstention"; reason: Text }
);

export type RunHappening =
  | TaskEvent
  /** Cut short with tasks still open. Exits do not wait for it to be resumed. */
  | { type: "stopped"; reason: Text; tickets: Ticket[] }
  | { type: "resumed" }
  | { type: "finished"; result: RunResult };

/** One line of events.jsonl, with the real time. Its line number is its id in a stream. */
export type RunEvent = RunHappening & { at: Instant };

/** A run's whole state. Everything else is computed from these two. */
export interface Run {
  inputs: RunInputs;
  events: readonly RunEvent[];
}

export type RunStatus = "running" | "stopped" | "finished";

export const resultOf = ({ events }: Run): RunResult | null =>
  events.find((event) => event.type === "finished")?.result ?? null;

export function statusOf(run: Run): RunStatus {
  if (resultOf(run)) return "finished";
  return run.events.at(-1)?.type === "stopped" ? "stopped" : "running";
}

/** Whether the session that a run's prices were meant for has closed, or has yet to come. */
export const hasLapsed = ({ inputs }: Run, now: Instant): boolean =>
  now < inputs.at || now >= sessionEnd(inputs.at, "us");

export const withEvents = (run: Run, events: readonly RunEvent[]): Run => ({
  ...run,
  events: [...run.events, ...events],
});

export const usagesOf = (events: readonly RunEvent[]): Usage[] =>
  events.flatMap((event) => ("task" in event && event.usage) || []);
