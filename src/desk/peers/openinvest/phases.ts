import type { Hearing } from "../../../domain/committee/hearing.ts";
import { deliberate } from "../../../domain/committee/machine.ts";
import type { Run, RunEvent } from "../../../domain/committee/run.ts";
import { callOf, claimsOf, type Step } from "../../../domain/committee/step.ts";
import type { Instant } from "../../../domain/time.ts";
import { textOf } from "../../../domain/words/phrase.ts";

/** One of openInvest's phases, and the line of the run's events that brought it about. Line 0 is the run's start. */
export interface Phase {
  phase: string;
  line: number;
  at: Instant;
  symbol?: string;
  round?: number;
}

type Milestone = Omit<Phase, "at">;

/** The line by which all these steps had ended. Infinite while one is open. */
type EndOf = (...steps: Step[]) => number;

const PREVIEW_LENGTH = 240;

function sideOf(name: "quant" | "risk", step: Step): object {
  const call = callOf(step);
  const words = claimsOf(step).map(({ text }) => textOf(text));
  return {
    [`${name}_preview`]: words.join(" ").slice(0, PREVIEW_LENGTH),
    [`${name}_signal`]: call && [call.stance, call.strength],
  };
}

function hearingPhases(
  { candidate: { symbol }, analysts, debate, cio }: Hearing,
  macro: Step,
  endOf: EndOf,
): Milestone[] {
  const phases: Milestone[] = [];
  let line = 0;
  for (const [index, { technical, riskOfficer }] of debate.rounds.entries()) {
    const round = index + 1;
    phases.push({ phase: `round_${round}_start`, line, symbol, round });
    line = endOf(technical, riskOfficer);
    const sides = { ...sideOf("quant", technical), ...sideOf("risk", riskOfficer) };
    phases.push({ phase: `round_${round}_done`, line, symbol, round, ...sides });
  }
  if (debate.converged) phases.push({ phase: "converged", line, symbol, round: debate.rounds.length });
  if (!cio) return phases;
  return [
    ...phases,
    { phase: "cio_start", line: Math.max(line, endOf(macro, ...analysts)), symbol },
    { phase: "cio_done", line: endOf(cio), symbol },
  ];
}

/** Every phase so far, in order. A later state of the run only adds to the list. */
export function phasesOf(run: Run): Phase[] {
  const lines = new Map<RunEvent | object | undefined, number>(run.events.map((event, index) => [event, index + 1]));
  const endOf: EndOf = (...steps) =>
    Math.max(...steps.map(({ status, events }) => (status === "open" ? Infinity : (lines.get(events.at(-1)) ?? 0))));
  const { macro, conclusions } = deliberate(run);
  return [
    { phase: "queued", line: 0 },
    { phase: "macro_done", line: endOf(macro) },
    ...conclusions.flatMap(({ hearing }) => hearingPhases(hearing, macro, endOf)),
  ]
    .filter(({ line }) => Number.isFinite(line))
    .sort((a, b) => a.line - b.line)
    .map((milestone) => ({ ...milestone, at: run.events[milestone.line - 1]?.at ?? run.inputs.startedAt }));
}
