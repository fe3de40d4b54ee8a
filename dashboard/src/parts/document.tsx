import { createContext, type ReactNode, useContext } from "react";
import type { Block, Cell, Tone } from "../../../src/domain/words/document.ts";
import type { Spoken } from "../../../src/domain/words/phrase.ts";
import { linkTo } from "../shell/address.ts";
import { inOrder } from "./in-order.tsx";
import { Change, unbroken } from "./marks.tsx";
import { Command, Warnings } from "./states.tsx";
import { type Column, Table } from "./table.tsx";

/** A document as the server sends it, with its phrases written out. */
export type PageDocument = Spoken<Block>[];

export const HeldSymbols = createContext(new Set<string>());

const LOOKS: Record<Exclude<Tone, "gain">, string> = {
  strong: "strong",
  muted: "muted",
  good: "up",
  warn: "caution",
  bad: "down",
};

const textIn = (cell: Spoken<Cell>): string => (typeof cell === "string" ? cell : cell.toned);

export function cellOf(cell: Spoken<Cell>): ReactNode {
  if (typeof cell === "string") return unbroken(cell);
  return cell.tone === "gain" ? (
    <Change text={cell.toned} />
  ) : (
    <span className={LOOKS[cell.tone]}>{unbroken(cell.toned)}</span>
  );
}

/** A row that is named for a holding leads to that holding's page. */
function Name({ cell }: { cell: Spoken<Cell> }): ReactNode {
  const name = textIn(cell);
  return useContext(HeldSymbols).has(name) ? (
    <a className="symbol" href={linkTo(["holdings", name])}>
      {name}
    </a>
  ) : (
    cellOf(cell)
  );
}

function blockOf(block: Spoken<Block>): ReactNode {
  switch (block.kind) {
    case "heading":
      return <h2>{unbroken(block.text)}</h2>;
    case "text":
      return <p>{cellOf(block.text)}</p>;
    case "facts":
      return (
        <dl className="notes">
          {inOrder(block.rows, ({ label, value }, place) => (
            <div>
              <dt className={label === block.rows[place - 1]?.label ? "again" : undefined}>{unbroken(label)}</dt>
              <dd>{cellOf(value)}</dd>
            </div>
          ))}
        </dl>
      );
    case "table": {
      const columns = block.columns.map(
        ({ heading, numeric }, place): Column<Spoken<Cell>[]> => [
          heading,
          (row) => (place === 0 ? <Name cell={row[0] ?? ""} /> : cellOf(row[place] ?? "")),
          numeric ? "figure" : undefined,
        ],
      );
      const used = columns.filter((_, place) => block.rows.some((row) => textIn(row[place] ?? "")));
      return (
        <Table
          label={block.columns[0]?.heading || "Figures"}
          rows={block.rows}
          columns={used}
          stacks={used.length > 4}
        />
      );
    }
    case "list":
      return (
        <ul>
          {inOrder(block.items, ({ text, under }) => (
            <li>
              {cellOf(text)}
              {inOrder(under, (line) => (
                <small>{unbroken(line)}</small>
              ))}
            </li>
          ))}
        </ul>
      );
    case "warnings":
      return <Warnings title="Warning" texts={block.items} />;
    case "step":
      return (
        <div className="step">
          <p>{cellOf(block.text)}</p>
          <Command words={block.command} />
        </div>
      );
    case "card":
      return (
        <>
          <header>
            <h2>{block.title}</h2>
            {cellOf(block.badge)}
          </header>
          {inOrder(block.blocks, blockOf)}
        </>
      );
  }
}

/** The page's one renderer of cards and reports. */
export const DocumentView = ({ document }: { document: PageDocument }): ReactNode => (
  <div className="document">{inOrder(document, blockOf)}</div>
);
