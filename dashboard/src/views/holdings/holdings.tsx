import type { ReactNode } from "react";
import type { Overview } from "../../data/api.ts";
import { Attention } from "../../parts/attention.tsx";
import { PageHead, Panel } from "../../parts/panel.tsx";
import { Table } from "../../parts/table.tsx";
import { formatMoney } from "../../wording.ts";
import { Meters } from "./meters.tsx";
import { Orders } from "./orders.tsx";
import { Positions } from "./positions.tsx";

export const HoldingsView = ({ desk }: { desk: Overview }): ReactNode => (
  <>
    <PageHead title="Holdings">Equity {formatMoney(desk.equity, desk.currency)}</PageHead>
    <Attention desk={desk} />
    <div className="columns">
      <div>
        <Positions desk={desk} />
        <Orders desk={desk} />
      </div>
      <div>
        <Panel title="Cash">
          <Table
            label="Cash"
            rows={Object.entries(desk.cash)}
            columns={[
              ["", ([currency]) => currency],
              ["", ([currency, amount]) => formatMoney(amount, currency), "figure"],
            ]}
          />
          {Object.keys(desk.cash).length !== 1 && (
            <p className="footnote">In all, {formatMoney(desk.cashValue, desk.currency)}</p>
          )}
        </Panel>
        <Meters desk={desk} />
      </div>
    </div>
  </>
);
