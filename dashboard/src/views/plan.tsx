import type { ReactNode } from "react";
import { Bars } from "../charts/bars.tsx";
import type { Overview, Reply } from "../data/api.ts";
import { useRead } from "../data/use-read.ts";
import { useReport } from "../data/use-report.ts";
import { PageHead, Panel } from "../parts/panel.tsx";
import { Sheets } from "../parts/sheets.tsx";
import { Loaded } from "../parts/states.tsx";
import { TicketCard } from "../parts/ticket-card.tsx";

export function PlanView({ desk }: { desk: Overview }): ReactNode {
  const read = useReport("plan");
  const baskets = useRead<Reply<"/tickets">>("/tickets").data?.baskets ?? [];
  const weights = read.data?.result.weights ?? [];
  return (
    <>
      <PageHead title="Plan">What the desk should hold, and how far it has drifted.</PageHead>
      <div className="columns even">
        <div>
          <Loaded read={read}>{({ document }) => <Sheets document={document} />}</Loaded>
          {baskets.map((basket) => (
            <Panel key={basket.id} title="Before and after the basket">
              <Bars
                label="Each symbol's weight before and after the basket, with its target as a tick"
                rows={basket.weights}
                nameOf={({ symbol }) => symbol}
                series={[
                  ["Before", "rival", ({ before }) => before],
                  ["After", "ours", ({ after }) => after],
                  ["Target", "aim", ({ target }) => target],
                ]}
              />
            </Panel>
          ))}
        </div>
        <div>
          {weights.length > 0 && baskets.length === 0 && (
            <Panel title="Drift">
              <Bars
                label="Each symbol's weight now, with its target as a tick"
                rows={weights}
                nameOf={({ symbol }) => symbol}
                series={[
                  ["Now", "ours", ({ now }) => now],
                  ["Target", "aim", ({ target }) => target],
                ]}
              />
            </Panel>
          )}
          {desk.tickets
            .filter(({ id, basket }) => basket && desk.tickets.find((each) => each.basket === basket)?.id === id)
            .map((ticket) => (
              <TicketCard key={ticket.id} ticket={ticket} />
            ))}
        </div>
      </div>
    </>
  );
}
