import { type ReactNode, useEffect } from "react";
import type { RunPage } from "../../../../src/documents/run-page.ts";
import type { Spoken } from "../../../../src/domain/words/phrase.ts";
import type { Overview } from "../../data/api.ts";
import { useRun } from "../../data/use-runs.ts";
import { DocumentView } from "../../parts/document.tsx";
import { Outcome } from "../../parts/marks.tsx";
import { PageHead, Panel } from "../../parts/panel.tsx";
import { Command, Empty, Loaded, Notice } from "../../parts/states.tsx";
import { TicketCard } from "../../parts/ticket-card.tsx";
import { go, linkTo } from "../../shell/address.ts";
import { longDay, plural } from "../../wording.ts";
import { RunState } from "../runs.tsx";
import { Hearing } from "./hearing.tsx";

interface RunProps {
  id: string;
  symbol: string | undefined;
  desk: Overview;
}

const Reasons = ({ title, items }: { title: string; items: { symbol: string; why: string }[] }): ReactNode =>
  items.length > 0 && (
    <Panel title={title}>
      <dl className="notes">
        {items.map(({ symbol, why }) => (
          <div key={symbol}>
            <dt>
              <b>{symbol}</b>
            </dt>
            <dd>{why}</dd>
          </div>
        ))}
      </dl>
    </Panel>
  );

function costOf({ cost }: Spoken<RunPage>): string {
  const calls = cost.roles.reduce((sum, role) => sum + role.calls, 0);
  const dollars = cost.dollars === null ? "" : `, $${Number(cost.dollars).toFixed(3)}`;
  const models = [...new Set(cost.roles.flatMap(({ model }) => model ?? []))].map((model) => ` · ${model}`);
  return calls > 0 ? `${models.join("")} · ${plural(calls, "call")}${dollars}` : "";
}

function Sitting({ report, symbol, desk }: Omit<RunProps, "id"> & { report: Spoken<RunPage> }): ReactNode {
  const { runId, day, analysts, status, stopped, candidates, tickets } = report;
  const heard =
    candidates.find((each) => each.symbol === symbol) ??
    candidates.find((each) => each.symbol === tickets[0]?.symbol) ??
    candidates[0];
  // The address names the run and the symbol on show, so that neither a ticket nor a newer run changes them.
  const place = linkTo(["runs", runId, ...(heard ? [heard.symbol] : [])]);
  useEffect(() => {
    if (location.hash !== place) go(place, "amend");
  }, [place]);
  const unheard = tickets.filter((ticket) => !candidates.some((each) => each.symbol === ticket.symbol));
  return (
    <>
      <PageHead title={`Run of ${longDay(day)}`} aside={<RunState status={status} />}>
        {runId} · {analysts}
        {costOf(report)}
      </PageHead>
      {stopped && (
        <Notice tone="warn" title="Stopped short">
          {stopped} This carries on: <Command words={`run --resume ${runId}`} />
        </Notice>
      )}
      {report.cautions.length > 0 && <DocumentView document={report.cautions} />}
      {candidates.length > 1 && (
        <nav className="symbols" aria-label="Symbols heard">
          {candidates.map((each) => (
            <a
              key={each.symbol}
              href={`#/runs/${runId}/${encodeURIComponent(each.symbol)}`}
              aria-current={each === heard}
            >
              <b>{each.symbol}</b> <Outcome heard={each} pending={status === "running"} />
            </a>
          ))}
        </nav>
      )}
      {heard ? (
        <Hearing key={heard.symbol} candidate={heard} report={report} desk={desk} />
      ) : (
        <div className="panel">
          <Empty>The committee heard no symbol.</Empty>
        </div>
      )}
      {unheard.map((ticket) => (
        <TicketCard key={ticket.id} ticket={ticket} />
      ))}
      <Reasons title="Exits that fired" items={report.exits.filter((exit) => exit.symbol !== heard?.symbol)} />
      <Reasons title="Wanted, but given no ticket" items={report.unticketed} />
      <Reasons title="Passed over at the screen" items={report.passedOver.filter(({ failed }) => !failed)} />
      {report.workings.length > 0 && (
        <Panel title="What it used">
          <DocumentView document={report.workings} />
        </Panel>
      )}
    </>
  );
}

export function RunView({ id, ...rest }: RunProps): ReactNode {
  return <Loaded read={useRun(id)}>{(report) => <Sitting report={report} {...rest} />}</Loaded>;
}
