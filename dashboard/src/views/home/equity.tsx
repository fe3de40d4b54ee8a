import { lazy, type ReactNode, Suspense } from "react";
import { dayNumber } from "../../../../src/domain/time.ts";

import type { Overview, Reply } from "../../data/api.ts";
import { useRead } from "../../data/use-read.ts";
import { Change } from "../../parts/marks.tsx";
import { Choice, Stats } from "../../parts/panel.tsx";
import { Empty, Loaded, Loading, Warnings } from "../../parts/states.tsx";
import { useChoice } from "../../shell/address.ts";
import { formatMoney, percent } from "../../wording.ts";

// It loads while the server works the curve out.
const chart = import("../../charts/race-chart.tsx");
const RaceChart = lazy(async () => ({ default: (await chart).RaceChart }));

type Performance = Reply<"/performance">;

const SPANS = { "1M": 30, "3M": 91, "1Y": 365, All: Infinity };
type Span = keyof typeof SPANS;

function lastPartOf(series: Performance["series"], span: Span): Performance["series"] {
  const last = series.at(-1);
  return last ? series.filter(({ day }) => dayNumber(last.day) - dayNumber(day) <= SPANS[span]) : [];
}

function Curve({ series: whole, benchmark, warnings, span }: Performance & { span: Span }): ReactNode {
  const series = lastPartOf(whole, span);
  const valuesOf = (name: "equity" | "benchmark"): (number | null)[] =>
    series.map((point) => (point[name] === null ? null : Number(point[name])));
  if (series.filter(({ equity }) => equity !== null).length < 2)
    return <Empty>The curve appears once the desk has been valued on two days.</Empty>;
  return (
    <Suspense fallback={<Loading />}>
      <RaceChart
        ours={{ name: "Your desk", values: valuesOf("equity") }}
        rival={{ name: `The same cash in ${benchmark.symbol}`, values: valuesOf("benchmark") }}
        days={series.map(({ day }) => dayNumber(day))}
        height={250}
      />
      <Warnings texts={warnings} />
    </Suspense>
  );
}

export function Equity({ desk }: { desk: Overview }): ReactNode {
  const { equity, currency, dayGain, dayChange, cashValue, unrealizedGain, realizedGain } = desk;
  const read = useRead<Performance>("/performance");
  const past = read.data?.from ? read.data : null;
  const [span, choose] = useChoice<Span>("span", ["1M", "3M", "1Y"], "All");
  const spans = (["1M", "3M", "1Y"] as const).filter(
    (name) => past && lastPartOf(past.series, name).length < past.series.length,
  );
  const money = (amount: string | null): string => formatMoney(amount, currency).replace(` ${currency}`, "");
  const fall = past?.maxDrawdown ?? null;
  return (
    <section className="panel equity">
      <header>
        <div>
          <h1>Equity</h1>
          <p className="headline">
            <strong>{money(equity)}</strong> <span className="muted">{currency}</span>
            <span className="today">
              <Change text={money(dayGain)} />{" "}
              {dayChange !== null && (
                <>
                  (<Change text={percent(dayChange, 2)} />)
                </>
              )}{" "}
              <span className="muted">on the day</span>
            </span>
          </p>
        </div>
        {spans.length > 0 && (
          <Choice<Span> label="Span of the chart" options={[...spans, "All"]} chosen={span} choose={choose} />
        )}
      </header>
      <Loaded read={read}>{(data) => <Curve {...data} span={span} />}</Loaded>
      <Stats
        items={[
          [
            "Return",
            past ? <Change key="twr" text={percent(past.twr)} /> : "–",
            past && (
              <>
                {past.benchmark.symbol} <Change text={percent(past.benchmark.twr)} />
              </>
            ),
          ],
          ["Deepest fall", past ? percent(fall && Math.abs(fall)) : "–"],
          ["Cash", money(cashValue)],
          ["Unrealized", <Change key="open" text={money(unrealizedGain)} />],
          ["Realized", <Change key="closed" text={money(realizedGain)} />],
        ]}
      />
    </section>
  );
}
