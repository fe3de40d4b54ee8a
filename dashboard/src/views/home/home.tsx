import type { ReactNode } from "react";
import type { Overview } from "../../data/api.ts";
import { useRead } from "../../data/use-read.ts";
import { useRuns } from "../../data/use-runs.ts";
import { Alerts } from "../../parts/alerts.tsx";
import { Attention } from "../../parts/attention.tsx";
import { DocumentView, type PageDocument } from "../../parts/document.tsx";
import { Pulse } from "../../parts/marks.tsx";
import { Panel } from "../../parts/panel.tsx";
import { Sheets, sectionsOf } from "../../parts/sheets.tsx";
import { Empty, Loaded, Warnings } from "../../parts/states.tsx";
import { TicketCard } from "../../parts/ticket-card.tsx";
import { RunList } from "../runs.tsx";
import { Returns } from "./returns.tsx";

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

const FIRST_STEPS: [what: string, command: string][] = [
  ["Bring in an account that you have", "import statement.csv"],
  ["Or keep a plan", "plan sixty-forty"],
  ["Or ask the committee", "run"],
];

const FirstSteps = (): ReactNode => (
  <Panel title="Nothing is held yet" className="first">
    <DocumentView document={FIRST_STEPS.map(([text, command]) => ({ kind: "step", text, command }))} />
  </Panel>
);

/** The brief's figures, then their curve, then what wants doing before what has happened. */
function Brief({ desk }: { desk: Overview }): ReactNode {
  const read = useRead<{ document: PageDocument }>("/documents/brief");
  const document = read.data?.document ?? [];
  // The desk's own warnings stand above it.
  const warnings = document.flatMap((block) => (block.kind === "warnings" ? block.items : []));
  const [lead = [], ...rest] = sectionsOf(document.filter(({ kind }) => kind !== "warnings"));
  return (
    <>
      <Warnings title="Warning" texts={warnings.filter((text) => !desk.warnings.includes(text))} />
      <Loaded read={read}>{() => <Sheets document={lead} />}</Loaded>
      <Returns desk={desk} />
      <Sheets document={rest.toReversed().flat()} />
    </>
  );
}

export const HomeView = ({ desk }: { desk: Overview }): ReactNode => (
  <>
    <h1>Brief</h1>
    <Attention desk={desk} />
    <InSession />
    <div className="columns home">
      <div>
        {desk.positions.length + desk.tickets.length + desk.working.length === 0 && <FirstSteps />}
        <Brief desk={desk} />
      </div>
      <div>
        {desk.tickets
          .filter(({ basket }, index) => !basket || desk.tickets[index - 1]?.basket !== basket)
          .map((ticket) => (
            <TicketCard key={ticket.id} ticket={ticket} />
          ))}
        <Warnings title="Tickets" texts={desk.otherDays} />
        {desk.tickets.length === 0 && (
          <Panel title="Tickets">
            <Empty>Nothing waits for your signature.</Empty>
          </Panel>
        )}
        <LatestRuns />
        {desk.alerts.length > 0 && <Alerts alerts={desk.alerts} />}
      </div>
    </div>
  </>
);
