import { scaleLinear } from "d3-scale";
import type { ReactNode } from "react";
import { formatShare } from "../wording.ts";

/** `ours` is a strong bar, `rival` a faint one, and `aim` a tick across them. */
type Look = "ours" | "rival" | "aim";

interface BarsProps<Row> {
  label: string;
  rows: Row[];
  nameOf(row: Row): string;
  /** Each gives a share, or null where it is unknown. */
  series: [name: string, look: Look, share: (row: Row) => number | null][];
}

/** Shares side by side, on one axis. The table beside it has the figures. */
export function Bars<Row>({ label, rows, nameOf, series }: BarsProps<Row>): ReactNode {
  const shares = rows.flatMap((row) => series.map(([, , share]) => share(row) ?? 0));
  const x = scaleLinear(
    [Math.min(0, ...shares), Math.max(0, ...shares) || (shares.some(Boolean) ? 0 : 1)],
    [0, 100],
  ).nice(4);
  const mark = (row: Row, [name, look, shareOf]: (typeof series)[number]): ReactNode => {
    const share = shareOf(row);
    if (share === null) return <small key={name}>{name}: unknown</small>;
    const [from, to] = look === "aim" ? [share, share] : [Math.min(0, share), Math.max(0, share)];
    const style = { [look === "aim" ? "left" : "marginLeft"]: `${x(from)}%`, width: `${x(to) - x(from)}%` };
    return <span key={name} className={look} style={style} title={`${name} ${formatShare(share)}`} />;
  };
  return (
    <div role="img" aria-label={label}>
      <p className="legend">
        {series.map(([name, look]) => (
          <span key={name} className={`swatch ${look}`}>
            {name}
          </span>
        ))}
      </p>
      <div className="bars">
        {rows.map((row) => (
          <div key={nameOf(row)}>
            <b>{nameOf(row)}</b>
            <div>{series.map((each) => mark(row, each))}</div>
          </div>
        ))}
        <div className="ticks">
          {x.ticks(4).map((tick) => (
            <span key={tick} style={{ left: `${x(tick)}%` }}>
              {formatShare(tick)}
            </span>
          ))}
        </div>
      </div>
    </div>
  );
}
