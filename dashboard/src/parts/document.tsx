import { Fragment, type ReactNode } from "react";
import type { Block, Cell, Tone } from "../../../src/domain/words/document.ts";
import type { Spoken } from "../../../src/domain/words/phrase.ts";
import { Change } from "./marks.tsx";
import { Command, Warnings } from "./states.tsx";
import { type Column, Table } from "./table.tsx";

/** A document as the server sends it, with its phrases written out. */
export type PageDocument = Spoken<Block>[];

const LOOKS: Record<Exclude<Tone, "gain">, string> = {
  strong: "strong",
  muted: "muted",
  good: "up",
  warn: "caution",
  bad: "down",
};

export function cellOf(cell: Spoken<Cell>): ReactNode {
  if (typeof cell === "string") return cell;
  return cell.tone === "gain" ? <Change text={cell.toned} /> : <span className={LOOKS[cell.tone]}>{cell.toned}</span>;
}

/** A document's parts never move, so each is keyed by its place. */
const inOrder = <Item,>(items: Item[], show: (item: Item, place: number) => ReactNode): ReactNode =>
  // biome-ignore lint/suspicious/noArrayIndexKey: see above
  items.map((item, place) => <Fragment key={place}>{show(item, place)}</Fragment>);

function blockOf(block: Spoken<Block>): ReactNode {
  switch (block.kind) {
    case "heading":
      return <h2>{block.text}</h2>;
    case "text":
      return <p>{cellOf(block.text)}</p>;
    case "facts":
      return (
        <dl className="notes">
          {inOrder(block.rows, ({ label, value }, place) => (
            <div>
              <dt className={label === block.rows[place - 1]?.label ? "again" : undefined}>{label}</dt>
              <dd>{cellOf(value)}</dd>
            </div>
          ))}
        </dl>
      );
    case "table": {
      const columns = block.columns.map(
        ({ heading, numeric }, place): Column<Spoken<Cell>[]> => [
          heading,
          (row) => cellOf(row[place] ?? ""),
          numeric ? "figure" : undefined,
        ],
      );
      return <Table label={block.columns[0]?.heading || "Figures"} rows={block.rows} columns={columns} />;
    }
    case "list":
      return (
        <ul>
          {inOrder(block.items, ({ text, under }) => (
            <li>
              {cellOf(text)}
              {inOrder(under, (line) => (
                <small>{line}</small>
              ))}
            </li>
          ))}
        </ul>
      );
    case "warnings":
      return <Warnings title="Warning" texts={block.items} />;
    case "step":
      return (
        <div>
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
