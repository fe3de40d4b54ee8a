import type { ReactNode } from "react";
import type { RunSummary } from "../../../src/desk/runs/read-run.ts";
import { useRuns } from "../data/use-runs.ts";
import { Badge, Pulse, VerdictBadge } from "../parts/marks.tsx";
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

/** Symbols by verdict, with those that ask for nothing last. */
function Verdicts({ candidates, status }: Pick<RunSummary, "candidates" | "status">): ReactNode {
  if (candidates.length === 0) return <span className="muted">Nothing passed the screen</span>;
  const verdicts = [...new Set(candidates.map(({ verdict }) => verdict))];
  return verdicts
    .sort((a, b) => Number(a === "HOLD") - Number(b === "HOLD"))
    .map((verdict) => {
      const symbols = candidates.flatMap((each) => (each.verdict === verdict ? each.symbol : []));
      return (
        <span key={verdict} className={verdict === "HOLD" ? "muted" : undefined}>
          <VerdictBadge verdict={verdict} pending={status === "running"} /> {symbols.slice(0, SHOWN_SYMBOLS).join(", ")}
          {symbols.length > SHOWN_SYMBOLS && ` and ${symbols.length - SHOWN_SYMBOLS} more`}
        </span>
      );
    });
}

const RunRow = ({ runId, day, driver, status, candidates, ticketIds }: RunSummary): ReactNode => (
  <li>
    <a href={`#/runs/${runId}`}>
      <span>
        <b>{longDay(day)}</b>
        <small>
          {DRIVERS[driver]} · {runId.slice(0, 6)}
        </small>
      </span>
      <span className="verdicts">
        <Verdicts candidates={candidates} status={status} />
      </span>
      <span className="outcome">
        <RunState status={status} />
        {ticketIds.length > 0 && <Badge tone="ink">{plural(ticketIds.length, "ticket")}</Badge>}
      </span>
    </a>
  </li>
);

export const RunList = ({ runs }: { runs: RunSummary[] }): ReactNode =>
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
