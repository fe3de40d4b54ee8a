import type { ReactNode } from "react";
import { Panel } from "../../parts/panel.tsx";
import { Empty } from "../../parts/states.tsx";
import { inWords } from "../../wording.ts";
import type { HearingProps } from "./hearing-props.ts";
import { DECIDERS, Voice } from "./voices.tsx";

type Note = [label: string, lines: string[], isCaution?: boolean];

/** What code did with the CIO's verdict, in order. */
function notesOf({ report, candidate }: HearingProps): Note[] {
  const { symbol, action, proposed, rewrites, setups, sizing, findings, veto, why, order, thesis } = candidate;
  const guards = rewrites.map(
    ({ guard, before, after, reason }) =>
      `${inWords(guard)}: ${before ? `${before} became ${after ?? "no verdict"}. ` : ""}${reason}`,
  );
  const checks = findings.map(({ code, outcome, message }) => `${code} (${outcome}): ${message}`);
  const notes: Note[] = [
    ["Exit", report.exits.flatMap((exit) => (exit.symbol === symbol ? exit.why : [])), true],
    ["Thesis", thesis ? [thesis.summary] : []],
    ["Setup", setups.map((setup) => `${setup.strategy}: ${setup.why}`)],
    ["Guards", guards.length > 0 || !proposed ? guards : ["None fired."], guards.length > 0],
    ["Size", sizing],
    ["Rulebook", checks.length > 0 || !order ? checks : ["No finding."], checks.length > 0],
    ["Veto", veto && veto.by !== "rulebook" ? veto.reasons : [], true],
    ["No order", why && action !== "exit" && action !== "basket" ? [why] : []],
  ];
  return notes.filter(([, lines]) => lines.length > 0);
}

export function Decision({ report, candidate }: HearingProps): ReactNode {
  const deciders = candidate.steps.filter(({ role }) => DECIDERS.includes(role));
  // The CIO may cite what the macro analyst did.
  const facts = [...candidate.facts, ...report.macro.facts];
  return (
    <Panel title="Decision" aside="Select a figure to see its source">
      {deciders.length === 0 && report.status === "running" && <Empty>The CIO speaks once the debate has ended.</Empty>}
      {deciders.map((step) => (
        <Voice key={step.task} step={step} facts={facts} />
      ))}
      <dl className="notes">
        {notesOf({ report, candidate }).map(([label, lines, isCaution]) => (
          <div key={label} className={isCaution ? "caution" : undefined}>
            <dt>{label}</dt>
            <dd>{lines.join("\n")}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );
}
