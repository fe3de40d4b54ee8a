import type { ReactNode } from "react";
import { shellWord } from "../../../../src/domain/text.ts";
import { CandleChart, type Level } from "../../charts/candle-chart.tsx";
import type { Overview, Reply } from "../../data/api.ts";
import { useRead } from "../../data/use-read.ts";
import { DocumentView, type PageDocument } from "../../parts/document.tsx";
import { Badge, VerdictBadge } from "../../parts/marks.tsx";
import { PageHead, Panel, Stats } from "../../parts/panel.tsx";
import { Empty, Loaded } from "../../parts/states.tsx";
import { linkTo, queryOf } from "../../shell/address.ts";
import { formatMoney, formatPrice, longDay, percent } from "../../wording.ts";
import { Timeline } from "../history/timeline.tsx";
import { gainOf, stopOf } from "./figures.tsx";

type History = Reply<"/history">;
type Held = Overview["positions"][number];

const [DRAWN_BARS, FIRST_BARS, MARKED_TRADES, SHOWN_ENTRIES, SHOWN_VERDICTS] = [2520, 126, 500, 12, 8];

const historyOf = (symbol: string, kind: string, limit: number): string =>
  `/history${queryOf({ symbol, kind, limit: String(limit) })}`;

function Price({ symbol, held }: { symbol: string; held: Held | undefined }): ReactNode {
  const read = useRead<Reply<"/candles/:symbol">>(`/candles/${encodeURIComponent(symbol)}?limit=${DRAWN_BARS}`);
  const trades = (useRead<History>(historyOf(symbol, "trade", MARKED_TRADES)).data?.entries ?? []).flatMap((row) =>
    row.type === "trade" && row.date ? { day: row.date, side: row.side, tip: row.summary } : [],
  );
  const lines: [Level["name"], string | null | undefined][] = [
    ["Cost", held?.averageCost],
    ["Stop", held?.stop],
  ];
  const levels = lines.flatMap(([name, price]) => (Number(price) > 0 ? { name, price: Number(price) } : []));
  return (
    <Loaded read={read}>
      {({ candles, currency }) => (
        <CandleChart
          symbol={symbol}
          candles={candles}
          trades={trades}
          levels={currency === held?.currency ? levels : []}
          atFirst={FIRST_BARS}
        />
      )}
    </Loaded>
  );
}

function Verdicts({ symbol }: { symbol: string }): ReactNode {
  const read = useRead<History>(historyOf(symbol, "verdict", SHOWN_VERDICTS));
  const all = <a href={linkTo(["history"], { symbol, kind: "verdict" })}>All {read.data?.total}</a>;
  return (
    <Panel title="Verdicts" aside={(read.data?.total ?? 0) > SHOWN_VERDICTS && all}>
      <Loaded read={read}>
        {({ entries }) =>
          entries.length === 0 ? (
            <Empty command={`run ${shellWord(symbol)}`}>The committee has not heard it.</Empty>
          ) : (
            <ul className="rulings">
              {entries.toReversed().map(
                (row) =>
                  row.type === "verdict" && (
                    <li key={row.seq}>
                      <a href={linkTo(["runs", row.record.runId, symbol])}>{longDay(row.record.day)}</a>
                      <span className="muted">at {formatPrice(row.record.price)}</span>
                      <VerdictBadge verdict={row.record.verdict} />
                    </li>
                  ),
              )}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}

/** A report on this symbol, without its own title. */
function Documented({ title, path }: { title: string; path: string }): ReactNode {
  const read = useRead<{ document: PageDocument }>(path);
  return (
    <Panel title={title} className={title.toLowerCase()}>
      <Loaded read={read}>
        {({ document }) => <DocumentView document={document.slice(document[0]?.kind === "heading" ? 1 : 0)} />}
      </Loaded>
    </Panel>
  );
}

function Entries({ symbol }: { symbol: string }): ReactNode {
  const read = useRead<History>(historyOf(symbol, "all", SHOWN_ENTRIES));
  const all = <a href={linkTo(["history"], { symbol })}>All {read.data?.total}</a>;
  return (
    <Panel title="Trades and income" aside={(read.data?.total ?? 0) > SHOWN_ENTRIES && all}>
      <Loaded read={read}>
        {({ entries }) =>
          entries.length === 0 ? <Empty>The books have nothing of it.</Empty> : <Timeline rows={entries} />
        }
      </Loaded>
    </Panel>
  );
}

/** One symbol, held or not: its chart, its stop, its trades, its lots and what the committee made of it. */
export function HoldingView({ symbol, desk }: { symbol: string; desk: Overview }): ReactNode {
  const held = desk.positions.find((each) => each.symbol === symbol);
  return (
    <>
      <PageHead title={symbol} aside={held?.strategy && <Badge>{held.strategy}</Badge>}>
        {held ? `${held.quantity} held, at ${formatPrice(held.averageCost)} ${held.currency} each` : "Not held"}
        {held?.instrument?.name && ` · ${held.instrument.name}`}
      </PageHead>
      <section className="panel">
        {!held?.instrument && <Price symbol={symbol} held={held} />}
        {held && (
          <Stats
            items={[
              ["Price", `${formatPrice(held.price)} ${held.currency}`, held.priceDay && longDay(held.priceDay)],
              ["Value", formatMoney(held.baseValue, desk.currency)],
              [`Gain, ${desk.currency}`, gainOf(held)],
              ["Weight", held.watchOnly ? "Watch only" : percent(held.weight)],
              ["Stop", stopOf(held, desk)],
            ]}
          />
        )}
      </section>
      <div className="columns">
        <div>
          <Entries symbol={symbol} />
          {held && <Documented title="Lots" path={`/documents/lots${queryOf({ symbol })}`} />}
        </div>
        <div>
          {held && <Documented title="Thesis" path={`/documents/thesis${queryOf({ symbol })}`} />}
          <Verdicts symbol={symbol} />
        </div>
      </div>
    </>
  );
}
