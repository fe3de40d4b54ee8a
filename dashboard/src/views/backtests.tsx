import type { ReactNode } from "react";
import type { BacktestSummary } from "../../../src/desk/peers/aelix/backtest-summary.ts";
import { cardOf } from "../../../src/documents/backtest-card.ts";
import { namesOf } from "../../../src/documents/backtest-names.ts";
import { dayNumber } from "../../../src/domain/time.ts";
import { spoken } from "../../../src/domain/words/phrase.ts";
import { RaceChart } from "../charts/race-chart.tsx";
import type { Reply } from "../data/api.ts";
import { useRead } from "../data/use-read.ts";
import { cellOf } from "../parts/document.tsx";
import { PageHead, Panel, Stats } from "../parts/panel.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { linkTo, useAddress, useLength } from "../shell/address.ts";
import { longDay } from "../wording.ts";
import { BacktestReport, Comparison } from "./backtest-report.tsx";

const FIRST_CARDS = 12;

/** One card is picked, and every other then offers to stand beside it. */
function Links({ id, picked }: { id: string; picked: string | undefined }): ReactNode {
  const { filters } = useAddress();
  return (
    <p className="backtest-links">
      <a href={linkTo(["backtests", id])}>Full report of #{id}</a>
      {!picked && <a href={linkTo(["backtests"], { ...filters, pick: id })}>Compare #{id}…</a>}
      {picked === id && <a href={linkTo(["backtests"])}>Picked. Choose another card, or undo</a>}
      {picked && picked !== id && (
        <a href={linkTo(["backtests", picked], { beside: id })}>
          Compare #{id} with #{picked}
        </a>
      )}
    </p>
  );
}

function Card({ summary, picked }: { summary: BacktestSummary; picked: string | undefined }): ReactNode {
  const { id, digest, period, equitySpark, buyHoldSpark } = summary;
  const { title, figures, caveats } = spoken(cardOf(summary));
  const names = spoken(namesOf(digest ?? { plan: null, strategies: [], benchmark: null }));
  const [first, last] = [dayNumber(period.from), dayNumber(period.to)];
  // The points are evenly spaced in sessions, so only their month is known.
  const days = equitySpark.map((_, index) => Math.round(first + ((last - first) * index) / (equitySpark.length - 1)));
  return (
    <Panel title={title} aside={`${longDay(period.from)} to ${longDay(period.to)}`}>
      <RaceChart
        ours={{ name: names.ours, values: equitySpark }}
        rival={{ name: names.buyAndHold, values: buyHoldSpark }}
        days={days}
        roughly
        height={170}
      />
      <Stats items={figures.map(([label, cell]) => [label, cellOf(cell)])} />
      {caveats.map((caveat) => (
        <p key={caveat} className="footnote">
          {caveat}
        </p>
      ))}
      {id && <Links id={id} picked={picked} />}
    </Panel>
  );
}

function Cards({ backtests }: { backtests: BacktestSummary[] }): ReactNode {
  const [length, lengthen] = useLength(FIRST_CARDS, backtests.length);
  const { pick } = useAddress().filters;
  if (backtests.length === 0) {
    return (
      <div className="panel">
        <Empty command="backtest sixty-forty">Nothing has been tested on this desk.</Empty>
      </div>
    );
  }
  return (
    <>
      <div className="cards">
        {backtests.slice(0, length).map((summary) => (
          <Card key={summary.id ?? `${summary.strategy} ${summary.symbol}`} summary={summary} picked={pick} />
        ))}
      </div>
      {lengthen && (
        <button type="button" className="more" onClick={lengthen}>
          Show more of the {backtests.length}
        </button>
      )}
    </>
  );
}

function Kept(): ReactNode {
  const read = useRead<Reply<"/backtests">>("/backtests");
  return (
    <>
      <PageHead title="Backtests">
        How each strategy and plan did on past prices, beside doing nothing. It is no forecast.
      </PageHead>
      <Loaded read={read}>{({ backtests }) => <Cards backtests={backtests} />}</Loaded>
    </>
  );
}

export function BacktestsView(): ReactNode {
  const { path, filters } = useAddress();
  const [, id] = path;
  if (!id) return <Kept />;
  return filters.beside ? (
    <Comparison key={`${id} ${filters.beside}`} id={id} beside={filters.beside} />
  ) : (
    <BacktestReport key={id} id={id} />
  );
}
