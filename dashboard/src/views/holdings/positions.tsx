import type { CSSProperties, ReactNode } from "react";
import type { Overview } from "../../data/api.ts";
import { Filter } from "../../parts/filter.tsx";
import { Panel } from "../../parts/panel.tsx";
import { Empty } from "../../parts/states.tsx";
import { type Column, Pair, Table } from "../../parts/table.tsx";
import { linkTo, useAddress, useLength } from "../../shell/address.ts";
import { formatMoney, formatShare, percent, shortDay } from "../../wording.ts";
import { gainOf, priceIn, stopOf } from "./figures.tsx";

type Position = Overview["positions"][number] & { shade: CSSProperties };

const FIRST_ROWS = 25;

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
    <div className="allocation" aria-hidden="true" style={{ gap: owned.length > FIRST_ROWS ? 0 : 2 }}>
      {owned.map(({ symbol, weight, shade }) => (
        <span key={symbol} title={`${symbol} ${percent(weight)}`} style={{ ...shade, flexGrow: 100 * (weight ?? 0) }} />
      ))}
      <span title={`Cash ${percent(cash)}`} style={{ flexGrow: 100 * Math.max(0, cash) }} />
    </div>
  );
}

function columnsFor(desk: Overview): Column<Position>[] {
  const { currency: base, targets } = desk;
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
      ({ symbol, quantity, averageCost, currency, shade }) => (
        <span className="holding" style={shade}>
          <Pair
            under={
              <>
                {quantity} <span className="roomy">at {priceIn(averageCost, currency, desk)}</span>
              </>
            }
          >
            <a className="symbol" href={linkTo(["holdings", symbol])}>
              {symbol}
            </a>
          </Pair>
        </span>
      ),
    ],
    ["Strategy", ({ strategy }) => <span className="muted">{strategy ?? "–"}</span>, "roomy"],
    [
      "Price",
      ({ price, currency, stale, priceDay }) => (
        <Pair under={stale && priceDay && <span className="caution">stale: {shortDay(priceDay)}</span>}>
          {priceIn(price, currency, desk)}
        </Pair>
      ),
      "figure roomy",
    ],
    ["Stop", (held) => stopOf(held, desk), "figure"],
    [`Gain, ${base}`, gainOf, "figure"],
    [`Value, ${base}`, (held) => <Pair under={weightOf(held)}>{formatMoney(held.baseValue)}</Pair>, "figure"],
  ];
}

export function Positions({ desk }: { desk: Overview }): ReactNode {
  const positions = byValue(desk.positions);
  const [limit, lengthen] = useLength(FIRST_ROWS, Infinity);
  const wanted = useAddress().filters.symbol?.trim().toUpperCase() ?? "";
  const found = positions.filter(({ symbol }) => symbol.includes(wanted));
  const canSearch = positions.length > FIRST_ROWS || wanted !== "";
  return (
    <Panel title="Positions" aside={canSearch && <Filter name="symbol" label="Symbol" />}>
      {positions.length === 0 ? (
        <Empty>The desk holds no position.</Empty>
      ) : (
        <>
          <Allocation positions={positions} />
          <Table
            label="Positions"
            rows={found.slice(0, limit)}
            keyOf={({ symbol }) => symbol}
            columns={columnsFor(desk)}
          />
          {found.length > limit && lengthen && (
            <button type="button" className="more" onClick={lengthen}>
              Show more of the {found.length}
            </button>
          )}
        </>
      )}
    </Panel>
  );
}
