import type { ReactNode } from "react";
import type { RunSummary } from "../../../src/desk/runs/read-run.ts";
import type { Spoken } from "../../../src/domain/words/phrase.ts";
import { useRuns } from "../data/use-runs.ts";
import { Badge, Leaning, Outcome, Pulse } from "../parts/marks.tsx";
import { PageHead } from "../parts/panel.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { useLength } from "../shell/address.ts";
import { longDay, plural } from "../wording.ts";

const [FIRST_RUNS, MOST_RUNS, SHOWN_SYMBOLS] = [20, 500, 8];

const DRIVERS: Record<RunSummary["driver"], string> = { rules: "Formulas", model: "Model", host: "Claude Code" };

export function RunState({ status }: Pick<RunSummary, "status">): ReactNode {
  if (status === "finished") return null;
  if (status === "stopped") return <Badge tone="warn">Stopped</Badge>;
  return (
    <Badge tone="ink">
      <Pulse /> Running
    </Badge>
  );
}

type Run = Spoken<RunSummary>;

const aFew = (symbols: string[]): string =>
  symbols.slice(0, SHOWN_SYMBOLS).join(", ") +
  (symbols.length > SHOWN_SYMBOLS ? ` and ${symbols.length - SHOWN_SYMBOLS} more` : "");

/** Symbols by what comes of them, with those that ask for nothing last. */
function Outcomes({ candidates, exits, unchecked, status }: Run): ReactNode {
  const sorted = candidates.toSorted((a, b) => Number(a.action === "none") - Number(b.action === "none"));
  const kinds = [...new Map(sorted.map((heard) => [heard.outcome, heard])).values()];
  return (
    <>
      {unchecked.length > 0 && (
        <span>
          <Badge tone="warn">Could not check</Badge> {aFew(unchecked)}
        </span>
      )}
      {exits.length > 0 && (
        <span>
          <Leaning direction={-1}>Exit fired</Leaning> {aFew(exits)}
        </span>
      )}
      {kinds.map((heard) => (
        <span key={heard.outcome} className={heard.action === "none" ? "muted" : undefined}>
          <Outcome heard={heard} pending={status === "running"} />{" "}
          {aFew(sorted.flatMap(({ symbol, outcome }) => (outcome === heard.outcome ? symbol : [])))}
        </span>
      ))}
      {kinds.length + exits.length + unchecked.length === 0 && <span className="muted">Nothing passed the screen</span>}
    </>
  );
}

function RunRow(run: Run): ReactNode {
  const { runId, day, driver, status, ticketIds } = run;
  return (
    <li>
      <a href={`#/runs/${runId}`}>
        <span>
          <b>{longDay(day)}</b>
          <small>
            {DRIVERS[driver]} · {runId.slice(0, 6)}
          </small>
        </span>
        <span className="verdicts">
          <Outcomes {...run} />
        </span>
        <span className="outcome">
          <RunState status={status} />
          {ticketIds.length > 0 && <Badge tone="ink">{plural(ticketIds.length, "ticket")}</Badge>}
        </span>
      </a>
    </li>
  );
}

export const RunList = ({ runs }: { runs: Run[] }): ReactNode =>
  runs.length === 0 ? (
    <Empty command="run">The committee has not met yet. Start a run, and watch it here as it happens.</Empty>
  ) : (
    <ul className="runs">
      {runs.map((run) => (
        <RunRow key={run.runId} {...run} />
      ))}
    </ul>
  );

export function RunsView(): ReactNode {
  const [limit, lengthen] = useLength(FIRST_RUNS, MOST_RUNS);
  const read = useRuns(limit);
  return (
    <>
      <PageHead title="Runs">Every sitting of the committee, wherever it was started.</PageHead>
      <div className="panel">
        <Loaded read={read}>{({ runs }) => <RunList runs={runs} />}</Loaded>
        {read.data?.runs.length === limit && lengthen && (
          <button type="button" className="more" onClick={lengthen}>
            Show earlier runs
          </button>
        )}
      </div>
    </>
  );
}
