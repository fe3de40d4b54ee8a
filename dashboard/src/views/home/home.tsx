import type { ReactNode } from "react";
import type { Overview } from "../../data/api.ts";
import { useRuns } from "../../data/use-runs.ts";
import { Alerts } from "../../parts/alerts.tsx";
import { Attention } from "../../parts/attention.tsx";
import { Pulse } from "../../parts/marks.tsx";
import { Panel } from "../../parts/panel.tsx";
import { Empty, Loaded } from "../../parts/states.tsx";
import { TicketCard } from "../../parts/ticket-card.tsx";
import { RunList } from "../runs.tsx";
import { Equity } from "./equity.tsx";

const LATEST_RUNS = 3;

/** A sitting is short, so it is announced where it cannot be missed. */
function InSession(): ReactNode {
  const run = useRuns(LATEST_RUNS).data?.runs.find(({ status }) => status === "running");
  return (
    run && (
      <a className="notice ink session" href={`#/runs/${run.runId}`}>
        <strong>
          <Pulse /> The committee is in session
        </strong>
        <span className="roomy">{run.candidates.map(({ symbol }) => symbol).join(", ")}</span>
        <strong>Watch</strong>
      </a>
    )
  );
}

function LatestRuns(): ReactNode {
  const read = useRuns(LATEST_RUNS);
  return (
    <Panel title="Latest runs" aside={<a href="#/runs">All runs</a>}>
      <Loaded read={read}>{({ runs }) => <RunList runs={runs} />}</Loaded>
    </Panel>
  );
}

export const HomeView = ({ desk }: { desk: Overview }): ReactNode => (
  <>
    <Attention desk={desk} />
    <InSession />
    <div className="columns">
      <div>
        <Equity desk={desk} />
        <LatestRuns />
      </div>
      <div>
        {desk.tickets
          .filter(({ basket }, index) => !basket || desk.tickets[index - 1]?.basket !== basket)
          .map((ticket) => (
            <TicketCard key={ticket.id} ticket={ticket} />
          ))}
        {desk.tickets.length === 0 && (
          <Panel title="Tickets">
            <Empty>Nothing waits for your signature.</Empty>
          </Panel>
        )}
        <Alerts alerts={desk.alerts} />
      </div>
    </div>
  </>
);
