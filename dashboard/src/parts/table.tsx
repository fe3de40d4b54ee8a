import type { ReactNode } from "react";

/** `figure` columns are set right. A `roomy` one is left out on a phone. */
export type Column<Row> = [heading: string, cell: (row: Row) => ReactNode, style?: "figure" | "roomy" | "figure roomy"];

interface TableProps<Row> {
  label: string;
  rows: readonly Row[];
  /** By default, its place. */
  keyOf?(row: Row): string | number;
  columns: Column<Row>[];
  /** Where there is no room for its columns, each row is set as a block of labelled figures. */
  stacks?: boolean;
}

export function Table<Row>({ label, rows, keyOf, columns, stacks }: TableProps<Row>): ReactNode {
  const placed = [...columns.entries()];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls sideways must be reachable by keyboard
    <div className={stacks ? "table stacks" : "table"} tabIndex={0}>
      <table aria-label={label}>
        <thead hidden={columns.every(([heading]) => !heading)}>
          <tr>
            {placed.map(([place, [heading, , style]]) => (
              <th key={place} scope="col" className={style}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={keyOf?.(row) ?? index}>
              {placed.map(([place, [heading, cell, style]]) => (
                <td key={place} className={style} data-label={heading}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** A cell with a quieter second line. */
export const Pair = ({ under, children }: { under: ReactNode; children: ReactNode }): ReactNode => (
  <>
    {children}
    <small>{under}</small>
  </>
);
