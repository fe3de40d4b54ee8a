import type { ReactNode } from "react";
import type { StepReport } from "../../../../src/domain/committee/results/report.ts";
import type { Spoken } from "../../../../src/domain/words/phrase.ts";
import { Pulse } from "../../parts/marks.tsx";
import type { HearingProps } from "./hearing-props.ts";
import { stanceOf } from "./voices.tsx";

/** They have no step until the others have spoken. */
const LATER_ROLES = { cio: "CIO", "risk-manager": "Risk manager" };

function standingOf(
  step: Spoken<StepReport> | undefined,
  isRunning: boolean,
): [style: string, words: ReactNode, note?: string] {
  if (!step) return ["idle", isRunning ? "Waiting" : "Not asked"];
  const { status, call, round } = step;
  if (call) return ["answered", stanceOf(call), call.strength === null ? "" : `strength ${call.strength}`];
  if (status === "failed") return ["failed", "Failed"];
  if (status === "abstained") return ["idle", "Abstained"];
  return isRunning ? ["thinking", "Thinking", round > 1 ? `round ${round}` : ""] : ["idle", "No answer"];
}

/** The table at which the committee sits. Each seat lights up as its role answers. */
export function Roles({ report, candidate }: HearingProps): ReactNode {
  const seats = new Map<string, Spoken<StepReport> | undefined>(
    [report.macro, ...candidate.steps].map((step) => [step.title, step]),
  );
  for (const title of Object.values(LATER_ROLES)) if (!seats.has(title)) seats.set(title, undefined);
  return (
    <ol className="roles" aria-label="Roles">
      {[...seats].map(([title, step]) => {
        const [style, words, note] = standingOf(step, report.status === "running");
        return (
          <li key={title} className={style} data-leaning={step?.call?.direction}>
            <span>{title.replace(" analyst", "")}</span>
            <b>
              {style === "thinking" && <Pulse />}
              {words}
            </b>
            <small>{note}</small>
          </li>
        );
      })}
    </ol>
  );
}
