import type { ReactNode } from "react";
import type { Grade } from "../../../../src/domain/scorecard/grades.ts";
import type { Intervention, Rejection } from "../../../../src/domain/scorecard/interventions.ts";
import type { SampleSize, Showing } from "../../../../src/domain/scorecard/overlap.ts";
import type { WindowScore } from "../../../../src/domain/scorecard/scorecard.ts";
import type { Spoken } from "../../../../src/domain/words/phrase.ts";
import { Badge, Change } from "../../parts/marks.tsx";
import { Choice, Panel } from "../../parts/panel.tsx";
import { Empty } from "../../parts/states.tsx";
import { type Column, Pair, Table } from "../../parts/table.tsx";
import { useChoice } from "../../shell/address.ts";
import { formatMoney, inWords, longDay, percent } from "../../wording.ts";

const SHOWN_REJECTIONS = 10;

function found(finding: Showing, better: string, worse: string): ReactNode {
  if (finding === "better") return <Badge tone="good">{better}</Badge>;
  if (finding === "worse") return <Badge tone="bad">{worse}</Badge>;
  return <Badge>{finding === "unclear" ? "Unclear" : "Too few"}</Badge>;
}

const sizeOf = ({ samples, effectiveSamples }: SampleSize): ReactNode => (
  <Pair under={`worth ${Math.round(effectiveSamples)}`}>{samples}</Pair>
);

function Interval({ hitRate, baseRate, interval: [low, high] }: Grade): ReactNode {
  return (
    <span className="interval" role="img" aria-label={`${percent(low, 0)} to ${percent(high, 0)}`}>
      <span className="span" style={{ left: percent(low), width: percent(high - low) }} />
      <span className="base" style={{ left: percent(baseRate) }} />
      <span className="hit" style={{ left: percent(hitRate) }} />
    </span>
  );
}

/** Roles and regimes are put in words. A model's name is left as it is written. */
const nameOf = (name: string): string => (name === "cio" ? "CIO" : /^[a-z_-]+$/.test(name) ? inWords(name) : name);

const GRADES: Column<Grade>[] = [
  ["Who", ({ name }) => <b>{nameOf(name)}</b>],
  ["Calls", sizeOf, "figure"],
  [
    "Right",
    ({ hitRate, baseRate }) => <Pair under={`base ${percent(baseRate, 0)}`}>{percent(hitRate, 0)}</Pair>,
    "figure",
  ],
  ["95% interval, with the base rate as a tick", (grade) => <Interval {...grade} />, "roomy"],
  [
    "Brier",
    ({ brier, baseBrier }) =>
      brier === null ? "–" : <Pair under={`base ${baseBrier?.toFixed(2)}`}>{brier.toFixed(2)}</Pair>,
    "figure roomy",
  ],
  ["Showing", ({ finding }) => found(finding, "Beats base", "Below base"), "figure"],
];

const INTERVENTIONS: Column<Spoken<Intervention>>[] = [
  ["By", ({ kind, name }) => <Pair under={kind}>{inWords(name)}</Pair>],
  ["Times", sizeOf, "figure"],
  ["Saved", ({ saved }) => <Change text={percent(saved, 2)} />, "figure"],
  ["Showing", ({ finding }) => found(finding, "Saves", "Costs"), "figure"],
];

const REJECTIONS: Column<Rejection>[] = [
  ["You rejected", ({ side, symbol }) => `${inWords(side)} ${symbol}`],
  ["On", ({ date }) => longDay(date)],
  ["Saved", ({ amount, currency }) => <Change text={formatMoney(amount, currency)} />, "figure"],
];

export function WindowScores({
  score: { by, comparisons, interventions, rejections },
}: {
  score: Spoken<WindowScore>;
}): ReactNode {
  const groups = new Map(Object.entries(by).filter(([, grades]) => grades.length > 0));
  const [chosen, choose] = useChoice("by", [...groups.keys()], "role");
  return (
    <>
      <Panel
        title="Who was right"
        aside={
          <Choice label="Group by" options={[...groups.keys()]} wordsFor={inWords} chosen={chosen} choose={choose} />
        }
      >
        <Table label="Hit rates" rows={groups.get(chosen) ?? []} keyOf={({ name }) => name} columns={GRADES} />
      </Panel>
      <div className="cards">
        <Panel title="Did it help?">
          {comparisons.length === 0 && <Empty>There is nothing to compare yet.</Empty>}
          {comparisons.map(({ name, rival, hitRate, rivalHitRate, differed, samples, finding }) => (
            <div key={`${name} ${rival}`} className="comparison">
              <p>
                Did {name} beat {rival}?
                <small>
                  Right {percent(hitRate, 0)} against {percent(rivalHitRate, 0)}. They differed in {differed} of{" "}
                  {samples} cases.
                </small>
              </p>
              {found(finding, "Yes", "No")}
            </div>
          ))}
        </Panel>
        <Panel title="What saying no was worth" aside="Each time, of a full position">
          {interventions.length === 0 ? (
            <Empty>No guard, veto or rejection is old enough to price.</Empty>
          ) : (
            <Table
              label="Guards and vetoes"
              rows={interventions}
              keyOf={({ kind, name }) => `${kind} ${name}`}
              columns={INTERVENTIONS}
            />
          )}
          {rejections.length > 0 && (
            <Table
              label="Rejected tickets"
              rows={rejections.slice(-SHOWN_REJECTIONS)}
              keyOf={({ ticketId }) => ticketId}
              columns={REJECTIONS}
            />
          )}
        </Panel>
      </div>
    </>
  );
}
