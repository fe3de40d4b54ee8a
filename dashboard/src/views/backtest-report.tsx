import { type ReactNode, useState } from "react";
import {
  equityFigure,
  type Figure,
  fallsFigure,
  type HeatMap,
  heatColour,
  monthsMap,
  PART_COLOURS,
  rollingFigure,
  sweepMap,
  weightsFigure,
} from "../../../src/charts/backtest-charts.ts";
import { partsOfBacktest } from "../../../src/documents/backtest.ts";
import { namesOf, titleOf } from "../../../src/documents/backtest-names.ts";
import type { Document } from "../../../src/domain/words/document.ts";
import { spoken, textOf } from "../../../src/domain/words/phrase.ts";
import { Plot } from "../charts/plot.tsx";
import { RaceChart } from "../charts/race-chart.tsx";
import type { Reply } from "../data/api.ts";
import { type Read, useRead } from "../data/use-read.ts";
import { DocumentView, type PageDocument } from "../parts/document.tsx";
import { PageHead, Panel } from "../parts/panel.tsx";
import { Loaded } from "../parts/states.tsx";
import { type Column, Table } from "../parts/table.tsx";
import { linkTo, queryOf } from "../shell/address.ts";
import { longDay } from "../wording.ts";

type Kept = Reply<"/backtests/:backtestId">;

const useKept = (id: string): Read<Kept> => useRead<Kept>(`/backtests/${encodeURIComponent(id)}`, "nothing");

const back = <a href={linkTo(["backtests"])}>All backtests</a>;

/** The looks `part-0` onward take their colours from these. */
const PALETTE = Object.fromEntries(PART_COLOURS.map((colour, place) => [`--part-${place}`, colour]));

const Part = ({ document }: { document: Document }): ReactNode =>
  document.length > 0 && (
    <div className="panel">
      <DocumentView document={spoken(document)} />
    </div>
  );

const Drawn = ({ figure }: { figure: Figure | null }): ReactNode =>
  figure && (
    <Panel title={figure.chart.label} aside={figure.note}>
      <p className="legend">
        {figure.keys.map(({ look, name }) => (
          <span key={look} className={`key ${look}`}>
            {name}
          </span>
        ))}
      </p>
      <Plot {...figure.chart} gutter={50} />
    </Panel>
  );

function Heat({ label, note, head: [corner = "", ...head], rows }: HeatMap): ReactNode {
  const columns = head.map(
    (heading, place): Column<HeatMap["rows"][number]> => [
      heading,
      ({ cells: { [place]: cell } }) =>
        cell && (
          <span className="heat" title={cell.tip} style={{ background: heatColour(cell.heat, ["bad", "good"]) }}>
            {cell.text}
          </span>
        ),
      "figure",
    ],
  );
  return (
    <Panel title={label} className="heat-map">
      {note && <p className="muted">{note}</p>}
      <Table label={label} rows={rows} columns={[[corner, ({ name }) => name], ...columns]} />
    </Panel>
  );
}

function Whole({ summary, result, drawing, files }: Kept): ReactNode {
  const [all, setAll] = useState(false);
  const [parts, names] = [partsOfBacktest(result, all), namesOf(result)];
  return (
    <>
      <PageHead title={textOf(titleOf(result))} aside={back}>
        Backtest #{summary.id}, made on {longDay(summary.generatedAt.slice(0, 10))}. It is no forecast.
      </PageHead>
      <div className="backtest" style={PALETTE}>
        <Part document={[...parts.summary, ...parts.trading]} />
        <Drawn figure={equityFigure(drawing, names)} />
        <Drawn figure={fallsFigure(drawing, names)} />
        <Part document={parts.falls} />
        <Drawn figure={weightsFigure(result.weights)} />
        {result.results && <Heat {...sweepMap(result.results)} />}
        <Part document={parts.search} />
        <Part document={parts.years} />
        <Part document={parts.rolling} />
        <Drawn figure={rollingFigure(drawing, names)} />
        <Heat {...monthsMap(drawing)} />
        <Part document={parts.orders} />
        {!all && parts.orders.length > 0 && (
          <button type="button" className="more" onClick={() => setAll(true)}>
            List every trade and basket
          </button>
        )}
        <Part document={parts.assumptions} />
        {files.map(({ name, text }) => (
          <Panel key={name} title={`${name}.md, as it was tested`}>
            <pre>{text}</pre>
          </Panel>
        ))}
      </div>
    </>
  );
}

export function BacktestReport({ id }: { id: string }): ReactNode {
  return <Loaded read={useKept(id)}>{(kept) => <Whole {...kept} />}</Loaded>;
}

export function Comparison({ id, beside }: { id: string; beside: string }): ReactNode {
  const read = useRead<{ document: PageDocument }>(`/documents/backtests${queryOf({ id, beside })}`, "nothing");
  const [first, second] = [useKept(id).data?.drawing, useKept(beside).data?.drawing];
  return (
    <>
      <PageHead title="Two backtests" aside={back}>
        Side by side. Neither is a forecast.
      </PageHead>
      <div className="backtest">
        {first && second && String(first.days) === String(second.days) && (
          <Panel title="Equity">
            <RaceChart
              ours={{ name: `#${id}`, values: first.equity.ours }}
              rival={{ name: `#${beside}`, values: second.equity.ours }}
              days={first.days}
              height={280}
            />
          </Panel>
        )}
        <div className="panel">
          <Loaded read={read}>{({ document }) => <DocumentView document={document} />}</Loaded>
        </div>
      </div>
    </>
  );
}
