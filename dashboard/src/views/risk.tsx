import type { ReactNode } from "react";
import { Bars } from "../charts/bars.tsx";
import type { Reply } from "../data/api.ts";
import { useReport } from "../data/use-report.ts";
import { PageHead, Panel } from "../parts/panel.tsx";
import { Sheets } from "../parts/sheets.tsx";
import { Loaded } from "../parts/states.tsx";

const DRAWN_HOLDINGS = 10;

function Pictures({ risk }: { risk: Reply<"/risk"> }): ReactNode {
  const { holdings, benchmark } = risk;
  const falls = (risk.measured ?? risk).scenarios.filter((scenario) => scenario.return !== null);
  if (holdings.length === 0) return null;
  return (
    <>
      {falls.length > 0 && (
        <Panel title={`Beside ${benchmark} in a fall`}>
          <Bars
            label={`What each past fall would do to the desk, beside ${benchmark}`}
            rows={falls}
            nameOf={({ name }) => name}
            series={[
              ["Yours", "ours", (scenario) => scenario.return],
              [benchmark, "rival", (scenario) => scenario.benchmark],
            ]}
          />
        </Panel>
      )}
      <Panel title="Risk beside weight" aside={holdings.length > DRAWN_HOLDINGS && `The ${DRAWN_HOLDINGS} riskiest`}>
        <Bars
          label="Each holding's share of the risk, beside its weight"
          rows={holdings.slice(0, DRAWN_HOLDINGS)}
          nameOf={({ symbol }) => symbol}
          series={[
            ["Share of the risk", "ours", ({ riskShare }) => riskShare],
            ["Weight", "rival", ({ weight }) => weight],
          ]}
        />
      </Panel>
    </>
  );
}

export const RiskView = (): ReactNode => (
  <>
    <PageHead title="Risk">What could be lost, and where it would come from.</PageHead>
    <Loaded read={useReport("risk")}>
      {({ document, result }) => (
        <div className="columns pictured">
          <div>
            <Sheets document={document} />
          </div>
          <div>
            <Pictures risk={result} />
          </div>
        </div>
      )}
    </Loaded>
  </>
);
