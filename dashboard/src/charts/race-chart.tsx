import { type ReactNode, useState } from "react";
import { dayOf } from "../../../src/domain/time.ts";
import { formatMoney, longDay } from "../wording.ts";
import { Plot } from "./plot.tsx";

interface Runner {
  name: string;
  values: (number | null)[];
}

interface RaceProps {
  ours: Runner;
  rival: Runner;
  /** Day numbers. */
  days: number[];
  /** Where only the month of each is known. */
  roughly?: boolean;
  height: number;
}

/** Our money as a solid line, beside its rival's as a dashed one. */
export function RaceChart({ ours, rival, days, roughly, height }: RaceProps): ReactNode {
  const [picked, move] = useState<number | null>(null);

  const at = Math.min(picked ?? Infinity, days.length - 1);
  const when = longDay(dayOf(days[at] ?? 0)).replace(/^\d+ /, roughly ? "" : "$&");
  const [ourValue, rivalValue] = [ours.values[at] ?? null, rival.values[at] ?? null];
  const reading = `${when}: ${ours.name} ${formatMoney(ourValue)}, ${rival.name} ${formatMoney(rivalValue)}`;
  return (
    <>
      <p className="legend">
        <span className="key ours">
          {ours.name} <b>{formatMoney(ourValue)}</b>
        </span>
        <span className="key rival">
          {rival.name} <b>{formatMoney(rivalValue)}</b>
        </span>
        <span>{picked !== null && when}</span>
      </p>
      <Plot
        label={`${ours.name} beside ${rival.name}`}
        places={{ days }}
        series={[
          { kind: "wash", look: "ours", values: ours.values },
          { kind: "line", look: "rival", values: rival.values },
          { kind: "line", look: "ours", values: ours.values },
        ]}
        cursor={{ at: picked === null ? null : at, move, reading }}
        gutter={50}
        height={height}
      />
    </>
  );
}
