import type { ReactNode } from "react";
import type { Odds } from "../../../../src/domain/market/odds.ts";
import { CandleChart, type Level } from "../../charts/candle-chart.tsx";
import { OddsFan } from "../../charts/odds-fan.tsx";
import type { Reply } from "../../data/api.ts";
import { useRead } from "../../data/use-read.ts";
import { Panel } from "../../parts/panel.tsx";
import { Empty, Loaded } from "../../parts/states.tsx";
import { type Column, Pair, Table } from "../../parts/table.tsx";
import { inWords, percent, signed } from "../../wording.ts";
import type { HearingProps } from "./hearing-props.ts";

export function PricePanel({ report, candidate: { symbol, order, levels } }: HearingProps): ReactNode {
  const path = `/candles/${encodeURIComponent(symbol)}?run=${report.runId}&limit=70`;
  const read = useRead<Reply<"/candles/:symbol">>(path, "nothing");
  const buy = order?.side === "buy" ? order : null;
  const lines: [Level["name"], string | number | null][] = [
    ["Entry", buy ? buy.limit : levels.entry],
    ["Stop", buy ? buy.stop : levels.stop],
    ["Support", levels.support],
    ["Resistance", levels.resistance],
  ];
  const drawn = lines.flatMap(([name, price]) => (price === null ? [] : { name, price: Number(price) }));
  return (
    <Panel
      className="price"
      title="Price"
      aside={drawn.length > 0 && (buy ? "The order's entry and stop" : "The analyst's levels, not an order")}
    >
      <Loaded read={read}>{({ candles }) => <CandleChart levels={drawn} symbol={symbol} candles={candles} />}</Loaded>
    </Panel>
  );
}

const besideBase =
  (name: "median" | "pBelow", show: (value: number | null) => string): Column<Odds>[1] =>
  ({ adjusted, base }) => <Pair under={`base ${show(base?.[name] ?? null)}`}>{show(adjusted?.[name] ?? null)}</Pair>;

const COLUMNS: Column<Odds>[] = [
  ["After", ({ days }) => `${days} days`],
  ["Median", besideBase("median", (value) => signed(percent(value))), "figure"],
  ["Chance of a loss", besideBase("pBelow", (value) => percent(value, 0)), "figure"],
  [
    "Samples",
    ({ samples, effectiveSamples, tooFew }) => (
      <Pair under={tooFew ? <span className="caution">too few</span> : `of ${samples} days`}>
        {Math.round(effectiveSamples)}
      </Pair>
    ),
    "figure",
  ],
];

export const OddsPanel = ({ candidate: { odds, regime } }: HearingProps): ReactNode => (
  <Panel title="Odds" aside="Context, never a direction">
    {odds.some(({ base }) => base) ? (
      <>
        <div className="fans">
          <OddsFan odds={odds} kind="adjusted" title={`${inWords(regime)} days`} />
          <OddsFan odds={odds} kind="base" title="All days (base)" />
        </div>
        <Table label="Odds" rows={odds} keyOf={({ days }) => days} columns={COLUMNS} />
        <p className="footnote">
          Each fan spans the 10th to the 90th percentile of past returns. The regime's is pulled toward the base when it
          has few samples, and samples are counted as independent ones.
        </p>
      </>
    ) : (
      <Empty>Its history is too short for odds.</Empty>
    )}
  </Panel>
);
