import type { ReactNode } from "react";
import type { Overview } from "../../data/api.ts";
import { useRuns } from "../../data/use-runs.ts";
import { Alerts } from "../../parts/alerts.tsx";
import { Pulse } from "../../parts/marks.tsx";
import { Panel } from "../../parts/panel.tsx";
import { Empty, Loaded, Notice, Warnings } from "../../parts/states.tsx";
import { TicketCard } from "../../parts/ticket-card.tsx";
import { RunList } from "../runs.tsx";
import { Equity } from "./equity.tsx";
import { Meters } from "./meters.tsx";
import { Orders } from "./orders.tsx";
import { Positions } from "./positions.tsx";

function Attention({ desk: { halted, unprotectedWarnings, warnings } }: { desk: Overview }): ReactNode {
  return (
    <>
      {halted && (
        <Notice tone="bad" title="Halted">
          No buy can pass: {halted}
        </Notice>
      )}
      {unprotectedWarnings.map((text) => (
        <Notice key={text} tone="bad" title="Unprotected">
          {text}
        </Notice>
      ))}
      <Warnings title="Warning" texts={warnings.filter((text) => !unprotectedWarnings.includes(text))} />
    </>
  );
}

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

export const OverviewView = ({ desk }: { desk: Overview }): ReactNode => (
  <>
    <Attention desk={desk} />
    <InSession />
    <div className="columns overview">
      <div>
        <Equity desk={desk} />
        <Positions desk={desk} />
        <Orders desk={desk} />
      </div>
      <div>
        {desk.tickets
          .filter(({ basket }, index) => !basket || desk.tickets[index - 1]?.basket !== basket)
          .map((ticket) => (
            <TicketCard key={ticket.id} {...{ ticket, desk }} />
          ))}
        {desk.tickets.length === 0 && (
          <Panel title="Tickets">
            <Empty>Nothing waits for your signature.</Empty>
          </Panel>
        )}
        <Meters desk={desk} />
        <LatestRuns />
        <Alerts alerts={desk.alerts} />
      </div>
    </div>
  </>
);
