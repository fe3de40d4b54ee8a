import type { ReactNode } from "react";
import type { BacktestSummary } from "../../../src/desk/peers/aelix/backtest-summary.ts";
import { dayNumber } from "../../../src/domain/time.ts";
import { RaceChart } from "../charts/race-chart.tsx";
import type { Reply } from "../data/api.ts";
import { useRead } from "../data/use-read.ts";
import { Change } from "../parts/marks.tsx";
import { PageHead, Panel, Stats } from "../parts/panel.tsx";
import { Empty, Loaded } from "../parts/states.tsx";
import { longDay } from "../wording.ts";

const figure = (value: number | null, places: number, unit = ""): string =>
  value === null ? "–" : `${value.toFixed(places)}${unit}`;

function Card({ strategy, symbol, note, period, metrics, equitySpark, buyHoldSpark }: BacktestSummary): ReactNode {
  const [first, last] = [dayNumber(period.from), dayNumber(period.to)];
  // The points are evenly spaced in sessions, so only their month is known.
  const days = equitySpark.map((_, index) => Math.round(first + ((last - first) * index) / (equitySpark.length - 1)));
  return (
    <Panel title={strategy} aside={`${longDay(period.from)} to ${longDay(period.to)}`}>
      <p className="muted">{symbol}</p>
      <RaceChart
        ours={{ name: "Strategy", values: equitySpark }}
        rival={{ name: "Buy and hold", values: buyHoldSpark }}
        days={days}
        roughly
        height={170}
      />
      <Stats
        items={[
          ["Return", <Change key="ours" text={figure(metrics.totalReturnPct, 1, "%")} />],
          ["Buy and hold", <Change key="held" text={figure(metrics.buyHoldReturnPct, 1, "%")} />],
          ["Deepest fall", figure(metrics.maxDrawdownPct && Math.abs(metrics.maxDrawdownPct), 1, "%")],
          ["Sharpe", figure(metrics.sharpe, 2)],
          ["Closed trades", figure(metrics.trades, 0)],
          ["Won", figure(metrics.winRatePct, 0, "%")],
          ["Profit factor", figure(metrics.profitFactor, 2)],
          ["Time invested", figure(metrics.exposurePct, 0, "%")],
        ]}
      />
      {note && <p className="footnote">{note}</p>}
    </Panel>
  );
}

export function BacktestsView(): ReactNode {
  const read = useRead<Reply<"/backtests">>("/backtests");
  return (
    <>
      <PageHead title="Backtests">
        How each strategy did on past prices, beside doing nothing. It is no forecast.
      </PageHead>
      <Loaded read={read}>
        {({ backtests }) =>
          backtests.length === 0 ? (
            <div className="panel">
              <Empty command="backtest mean-reversion SPY">No strategy has been tested on this desk.</Empty>
            </div>
          ) : (
            <div className="cards">
              {backtests.map((summary) => (
                <Card key={`${summary.strategy} ${summary.symbol}`} {...summary} />
              ))}
            </div>
          )
        }
      </Loaded>
    </>
  );
}
