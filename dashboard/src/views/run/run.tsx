import type { ReactNode } from "react";
import type { RunReport } from "../../../../src/domain/committee/results/report.ts";
import type { Spoken } from "../../../../src/domain/words/phrase.ts";
import type { Overview } from "../../data/api.ts";
import { useRun } from "../../data/use-runs.ts";
import { VerdictBadge } from "../../parts/marks.tsx";
import { PageHead, Panel } from "../../parts/panel.tsx";
import { Command, Empty, Loaded, Notice } from "../../parts/states.tsx";
import { TicketCard } from "../../parts/ticket-card.tsx";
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

function costOf({ cost }: Spoken<RunReport>): string {
  const calls = cost.roles.reduce((sum, role) => sum + role.calls, 0);
  const dollars = cost.dollars === null ? "" : `, $${Number(cost.dollars).toFixed(3)}`;
  return calls > 0 ? ` · ${plural(calls, "call")}${dollars}` : "";
}

function Sitting({ report, symbol, desk }: Omit<RunProps, "id"> & { report: Spoken<RunReport> }): ReactNode {
  const { runId, day, analysts, status, stopped, candidates, tickets } = report;
  const heard =
    candidates.find((each) => each.symbol === symbol) ??
    candidates.find((each) => each.symbol === tickets[0]?.symbol) ??
    candidates[0];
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
      {candidates.length > 1 && (
        <nav className="symbols" aria-label="Symbols heard">
          {candidates.map((each) => (
            <a
              key={each.symbol}
              href={`#/runs/${runId}/${encodeURIComponent(each.symbol)}`}
              aria-current={each === heard}
            >
              <b>{each.symbol}</b> <VerdictBadge verdict={each.verdict} pending={status === "running"} />
            </a>
          ))}
        </nav>
      )}
      {heard ? (
        <Hearing key={heard.symbol} candidate={heard} report={report} desk={desk} />
      ) : (
        <div className="panel">
          <Empty>No symbol passed the screen, so the committee heard none.</Empty>
        </div>
      )}
      {unheard.map((ticket) => (
        <TicketCard key={ticket.id} ticket={ticket} />
      ))}
      <Reasons title="Exits that fired" items={report.exits} />
      <Reasons title="Wanted, but given no ticket" items={report.unticketed} />
      <Reasons title="Passed over at the screen" items={report.passedOver} />
    </>
  );
}

export function RunView({ id, ...rest }: RunProps): ReactNode {
  return <Loaded read={useRun(id)}>{(report) => <Sitting report={report} {...rest} />}</Loaded>;
}
