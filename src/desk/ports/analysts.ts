import type { Attempt } from "../../domain/committee/machine.ts";
import type { Task } from "../../domain/committee/task.ts";

export interface Question {
  task: Task;
  /** The model and prompt that the run froze for this role. Null in a rule-based run. */
  voice: { model: string | null; text: string } | null;
  /** The longest reply that the run has set money aside for. */
  maxOutputTokens?: number;
  signal?: AbortSignal;
}

/** Who answers tasks. `answer` never rejects: what goes wrong is a `failure` that names the service and the cure. */
export interface Analysts {
  answer(question: Question): Promise<Attempt>;
}
