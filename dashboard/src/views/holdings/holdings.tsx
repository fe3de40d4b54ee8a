import type { ReactNode } from "react";
import type { Overview } from "../../data/api.ts";
import { Attention } from "../../parts/attention.tsx";
import { PageHead } from "../../parts/panel.tsx";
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
        <Meters desk={desk} />
      </div>
    </div>
  </>
);
