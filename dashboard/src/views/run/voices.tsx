import type { ReactNode } from "react";
import type { Call } from "../../../../src/domain/committee/briefs/dossier.ts";
import type { StepReport } from "../../../../src/domain/committee/results/report.ts";
import type { Fact } from "../../../../src/domain/market/fact.ts";
import type { Spoken } from "../../../../src/domain/words/phrase.ts";
import { Badge, Leaning } from "../../parts/marks.tsx";
import { Panel } from "../../parts/panel.tsx";
import { inWords, plural } from "../../wording.ts";
import { Claims } from "./claims.tsx";
import type { HearingProps } from "./hearing-props.ts";

const DEBATERS = ["technical", "risk-officer"];
export const DECIDERS = ["cio", "risk-manager"];

export const stanceOf = ({ stance }: Call): string =>
  /^[+-]?\d/.test(stance)
    ? `Signal ${stance.replace("-", "−")}`
    : stance === "ok"
      ? "OK"
      : inWords(stance.toLowerCase());

export function Voice({
  step,
  facts,
  isRepeat,
}: {
  step: Spoken<StepReport>;
  facts: Fact[];
  isRepeat?: boolean;
}): ReactNode {
  const { title, status, call, claims, reason } = step;
  return (
    <div className="voice">
      <p>
        <b>{title}</b>
        {call ? (
          <Leaning direction={call.direction}>{stanceOf(call)}</Leaning>
        ) : (
          <Badge tone={status === "failed" ? "bad" : "plain"}>
            {status === "open" ? "No answer yet" : inWords(status)}
          </Badge>
        )}
        {call && call.strength !== null && <span className="muted">{call.strength}/10</span>}
      </p>
      {reason && <p className="muted">{reason}</p>}
      {call && claims.length === 0 && <p className="muted">It found nothing to point to.</p>}
      {isRepeat ? <p className="muted">Holds to the same words.</p> : <Claims claims={claims} facts={facts} />}
    </div>
  );
}

const wordsOf = (step: Spoken<StepReport> | undefined): string => step?.claims.map(({ text }) => text).join() ?? "";

export function Debate({ report, candidate: { steps, facts, rounds, converged } }: HearingProps): ReactNode {
  const turns = steps.filter(({ role }) => DEBATERS.includes(role));
  const isRepeat = (step: Spoken<StepReport>): boolean =>
    step.claims.length > 0 &&
    wordsOf(step) === wordsOf(turns.find(({ role, round }) => role === step.role && round === step.round - 1));
  return (
    <Panel
      title="Debate"
      aside={
        converged ? `Settled after ${plural(rounds, "round")}` : `${rounds} of ${plural(report.maxRounds, "round")}`
      }
    >
      {[...new Set(turns.map(({ round }) => round))].map((round) => (
        <div key={round} className="round">
          <h3>Round {round}</h3>
          {turns
            .filter((step) => step.round === round)
            .map((step) => (
              <Voice key={step.task} isRepeat={isRepeat(step)} step={step} facts={facts} />
            ))}
        </div>
      ))}
    </Panel>
  );
}

export const Research = ({ report: { macro, marketNews }, candidate: { steps, facts } }: HearingProps): ReactNode => (
  <Panel title="Research">
    {marketNews && <Voice step={marketNews} facts={macro.facts} />}
    <Voice step={macro} facts={macro.facts} />
    {steps
      .filter(({ role }) => !DEBATERS.includes(role) && !DECIDERS.includes(role))
      .map((step) => (
        <Voice key={step.task} step={step} facts={facts} />
      ))}
  </Panel>
);
