import type { ReactNode } from "react";
import { formatFact } from "../../../../src/domain/market/fact.ts";
import type { Overview } from "../../data/api.ts";
import { Alerts } from "../../parts/alerts.tsx";
import { Badge, Outcome } from "../../parts/marks.tsx";
import { Table } from "../../parts/table.tsx";
import { TicketCard } from "../../parts/ticket-card.tsx";
import { deskTime, formatPrice, inWords, longDay, percent, plural } from "../../wording.ts";
import { Decision } from "./decision.tsx";
import type { HearingProps } from "./hearing-props.ts";
import { OddsPanel, PricePanel } from "./market.tsx";
import { Roles } from "./roles.tsx";
import { Debate, Research } from "./voices.tsx";

function Evidence({ report, candidate }: HearingProps): ReactNode {
  const facts = [...new Map([...report.macro.facts, ...candidate.facts].map((fact) => [fact.id, fact])).values()];
  return (
    <details className="panel">
      <summary>All {plural(facts.length, "fact")} that the committee was given</summary>
      <Table
        label="Facts"
        rows={facts}
        keyOf={({ id }) => id}
        columns={[
          ["Fact", ({ label }) => label],
          ["Known", ({ knownAt }) => <span className="muted whole">{longDay(deskTime(knownAt).day)}</span>, "roomy"],
          ["Value", formatFact, "figure"],
        ]}
      />
    </details>
  );
}

/** One symbol before the committee. */
export function Hearing({ desk, ...hearing }: HearingProps & { desk: Overview }): ReactNode {
  const { report, candidate } = hearing;
  const { symbol, company, close, regime, verdict, confidence } = candidate;
  const alerts = [...candidate.alerts, ...(report.marketNews?.alerts ?? [])];
  const ticket = report.tickets.find((each) => each.symbol === symbol);
  return (
    <>
      <section className="panel hearing">
        <header>
          <div>
            <h2>
              {symbol} <span className="muted">{company.name}</span>
            </h2>
            <p className="muted">
              {formatPrice(close)} {company.currency} <Badge>{inWords(regime)}</Badge>
            </p>
          </div>
          <p className="ruling" role="status">
            {confidence !== null && (
              <span className="muted">
                {candidate.outcome !== verdict && `The committee said ${verdict}, `}
                {percent(confidence, 0)} confident
              </span>
            )}
            <Outcome heard={candidate} pending={report.status === "running"} />
          </p>
        </header>
        <Roles {...hearing} />
      </section>
      <div className="columns even">
        <div>
          <Decision {...hearing} />
          <Debate {...hearing} />
          <Research {...hearing} />
          <Evidence {...hearing} />
        </div>
        <div>
          <PricePanel {...hearing} />
          {ticket && <TicketCard ticket={ticket} />}
          <OddsPanel {...hearing} />
          {alerts.length > 0 && <Alerts alerts={alerts} />}
        </div>
      </div>
    </>
  );
}
