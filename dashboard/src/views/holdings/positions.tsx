import type { CSSProperties, ReactNode } from "react";
import type { Overview } from "../../data/api.ts";
import { Badge, Change } from "../../parts/marks.tsx";
import { Panel } from "../../parts/panel.tsx";
import { Empty } from "../../parts/states.tsx";
import { type Column, Pair, Table } from "../../parts/table.tsx";
import { formatMoney, formatPrice, formatShare, percent, shortDay } from "../../wording.ts";

type Position = Overview["positions"][number] & { shade: CSSProperties };

const HUES = [268, 225, 185, 150, 85, 45, 350, 305];

/** Largest first, each with the shade that ties its row to its part of the bar. */
const byValue = (positions: Overview["positions"]): Position[] =>
  positions
    .toSorted((a, b) => Number(b.baseValue) - Number(a.baseValue))
    .map((held, place) => ({
      ...held,
      // React's type for a style leaves custom properties out.
      shade: { "--shade": `oklch(0.66 0.12 ${HUES[place % HUES.length]})` } as CSSProperties,
    }));

/** The table gives the same weights in figures. With one of them unknown there is no bar to draw. */
function Allocation({ positions }: { positions: Position[] }): ReactNode {
  const owned = positions.filter(({ watchOnly }) => !watchOnly);
  if (owned.some(({ weight }) => weight === null)) return null;
  const cash = owned.reduce((left, { weight }) => left - (weight ?? 0), 1);
  return (
    <div className="allocation" aria-hidden="true">
      {owned.map(({ symbol, weight, shade }) => (
        <span key={symbol} title={`${symbol} ${percent(weight)}`} style={{ ...shade, flexGrow: 100 * (weight ?? 0) }} />
      ))}
      <span title={`Cash ${percent(cash)}`} style={{ flexGrow: 100 * Math.max(0, cash) }} />
    </div>
  );
}

function stopOf({ protection, stop, price }: Position): ReactNode {
  if (protection === "unprotected") return <Badge tone="bad">Unprotected</Badge>;
  if (!stop) return <span className="muted">{protection === "protected" ? "Being sold" : "None"}</span>;
  const room = price === null ? null : 1 - Number(stop) / Number(price);
  const distance = room === null ? "" : room > 0 ? `${percent(room)} away` : "passed";
  return <Pair under={protection === "yours" ? `${distance}, yours to place` : distance}>{formatPrice(stop)}</Pair>;
}

function gainOf({ unrealizedGain, baseCost }: Position): ReactNode {
  const share = unrealizedGain !== null && Number(baseCost) > 0 && Number(unrealizedGain) / Number(baseCost);
  return (
    <Pair under={share !== false && <Change text={percent(share)} />}>
      <Change text={formatMoney(unrealizedGain)} />
    </Pair>
  );
}

function columnsFor({ currency: base, targets }: Overview): Column<Position>[] {
  const weightOf = ({ symbol, weight, watchOnly }: Position): ReactNode => {
    const target = targets.find((each) => each.symbol === symbol)?.target;
    if (watchOnly) return "watch only";
    return (
      <>
        {percent(weight)}
        {target !== undefined && <span className="roomy">, aim {formatShare(target)}</span>}
      </>
    );
  };
  return [
    [
      "Holding",
      ({ symbol, quantity, averageCost, shade }) => (
        <span className="holding" style={shade}>
          <Pair
            under={
              <>
                {quantity} <span className="roomy">at {formatPrice(averageCost)}</span>
              </>
            }
          >
            <b>{symbol}</b>
          </Pair>
        </span>
      ),
    ],
    ["Strategy", ({ strategy }) => <span className="muted">{strategy ?? "–"}</span>, "roomy"],
    [
      "Price",
      ({ price, currency, stale, priceDay }) => (
        <Pair under={stale && priceDay && <span className="caution">stale: {shortDay(priceDay)}</span>}>
          {formatPrice(price)} {currency !== base && currency}
        </Pair>
      ),
      "figure roomy",
    ],
    ["Stop", stopOf, "figure"],
    ["Gain", gainOf, "figure"],
    ["Value, weight", (held) => <Pair under={weightOf(held)}>{formatMoney(held.baseValue)}</Pair>, "figure"],
  ];
}

export function Positions({ desk }: { desk: Overview }): ReactNode {
  const positions = byValue(desk.positions);
  return (
    <Panel title="Positions">
      {positions.length === 0 ? (
        <Empty>The desk holds no position.</Empty>
      ) : (
        <>
          <Allocation positions={positions} />
          <Table label="Positions" rows={positions} keyOf={({ symbol }) => symbol} columns={columnsFor(desk)} />
        </>
      )}
    </Panel>
  );
}
