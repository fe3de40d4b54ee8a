import { lazy, type ReactNode, Suspense } from "react";
import { addDays, dayNumber } from "../../../../src/domain/time.ts";

import type { Overview, Reply } from "../../data/api.ts";
import { useRead } from "../../data/use-read.ts";
import { Change } from "../../parts/marks.tsx";
import { Choice, Panel, Stats } from "../../parts/panel.tsx";
import { Loaded, Loading, Warnings } from "../../parts/states.tsx";
import { queryOf, useChoice } from "../../shell/address.ts";
import { formatMoney, longDay, percent } from "../../wording.ts";

// It loads while the server works the curve out.
const chart = import("../../charts/race-chart.tsx");
const RaceChart = lazy(async () => ({ default: (await chart).RaceChart }));

type Performance = Reply<"/performance">;

const SPANS = { "1M": 30, "3M": 91, "1Y": 365, All: null };
type Span = keyof typeof SPANS;
const SPAN_NAMES: Span[] = ["1M", "3M", "1Y", "All"];

/** Every day of eleven years, so that zooming in finds them. */
const POINTS = "4000";

function Curve({ series, benchmark }: Performance): ReactNode {
  const valuesOf = (name: "equity" | "benchmark"): (number | null)[] =>
    series.map((point) => (point[name] === null ? null : Number(point[name])));
  if (series.filter(({ equity }) => equity !== null).length < 2)
    return <p className="footnote">The curve appears once the whole desk has a value on two days.</p>;
  return (
    <Suspense fallback={<Loading />}>
      <RaceChart
        key={series[0]?.day}
        ours={{ name: "Your desk", values: valuesOf("equity") }}
        rival={{ name: `The same cash in ${benchmark.symbol}`, values: valuesOf("benchmark") }}
        days={series.map(({ day }) => dayNumber(day))}
        height={220}
      />
    </Suspense>
  );
}

export function Returns({ desk }: { desk: Overview }): ReactNode {
  const { currency, dayGain, dayChange, unrealizedGain, realizedGain } = desk;
  const [span, choose] = useChoice("span", SPAN_NAMES, "All");
  const days = SPANS[span];
  const read = useRead<Performance>(
    `/performance${queryOf({ from: days === null ? null : addDays(desk.day, -days), points: POINTS })}`,
  );
  const past = read.data?.from ? read.data : null;
  const fall = past?.maxDrawdown ?? null;
  return (
    <Panel
      className="returns"
      title={`Returns, in ${currency}`}
      aside={
        (span !== "All" || (past?.days ?? 0) > SPANS["1M"]) && (
          <Choice label="Span" options={SPAN_NAMES} chosen={span} choose={choose} />
        )
      }
    >
      <Loaded read={read}>{(data) => <Curve {...data} />}</Loaded>
      <Warnings texts={(past?.warnings ?? []).filter((text) => !desk.warnings.includes(text))} />
      <Stats
        items={[
          [
            past?.from ? `Since ${longDay(past.from)}` : "Return",
            past ? <Change key="twr" text={percent(past.twr)} /> : "–",
            past && (
              <>
                {past.benchmark.symbol} <Change text={percent(past.benchmark.twr)} />
              </>
            ),
          ],
          ["Deepest fall", past ? percent(fall && Math.abs(fall)) : "–"],
          [
            "On the day",
            <Change key="day" text={formatMoney(dayGain)} />,
            dayChange !== null && <Change text={percent(dayChange, 2)} />,
          ],
          ["Unrealized", <Change key="open" text={formatMoney(unrealizedGain)} />],
          ["Realized, all time", <Change key="closed" text={formatMoney(realizedGain)} />],
        ]}
      />
    </Panel>
  );
}
