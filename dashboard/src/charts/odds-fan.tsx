import type { ReactNode } from "react";
import type { Odds } from "../../../src/domain/market/odds.ts";
import { formatShare, signed } from "../wording.ts";
import { Plot } from "./plot.tsx";

/** Where eight in ten past returns fell. Both kinds share one scale, so that they can be compared by eye. */
export function OddsFan({ odds, kind, title }: { odds: Odds[]; kind: "adjusted" | "base"; title: string }): ReactNode {
  const edge = (name: "p10" | "median" | "p90"): (number | null)[] => [
    0,
    ...odds.map((window) => window[kind]?.[name] ?? null),
  ];
  const side = kind === "base" ? "rival" : "ours";
  const ends = odds
    .flatMap(({ adjusted, base }) => [adjusted, base])
    .flatMap((spread) => (spread ? [spread.p10, spread.p90] : []));
  return (
    <div>
      <p className="legend">
        <span className={`key ${side}`}>{title}</span>
      </p>
      <Plot
        label={`${title}: the median return, and the band from the 10th to the 90th percentile`}
        height={170}
        gutter={42}
        places={{ names: ["Now", ...odds.map(({ days }) => `${days}d`)] }}
        spanning={ends}
        format={(tick) => signed(formatShare(tick))}
        series={[
          { kind: "band", look: side, low: edge("p10"), high: edge("p90") },
          { kind: "line", look: side, values: edge("median") },
        ]}
      />
    </div>
  );
}
