import { oneLine } from "./hidden-text.ts";
import type { Text, Voice } from "./phrase.ts";
import { textOf } from "./phrase.ts";

/** `gain` is good or bad by its sign. */
export type Tone = "strong" | "muted" | "good" | "warn" | "bad" | "gain";

export type Cell = Text | { toned: Text; tone: Tone };

export type Block =
  | { kind: "heading"; text: Text }
  | { kind: "text"; text: Cell }
  | { kind: "facts"; rows: { label: Text; value: Cell }[] }
  | { kind: "table"; columns: { heading: Text; numeric: boolean }[]; rows: Cell[][] }
  | { kind: "list"; items: { text: Cell; under: Text[] }[] }
  | { kind: "warnings"; items: Text[] }
  /** `command` is what follows the program's name. */
  | { kind: "step"; text: Cell; command: string }
  | { kind: "card"; title: Text; badge: Cell; blocks: Block[] };

/** A card or a report, built once. The terminal, plain text, Markdown and the page each have one renderer. */
export type Document = Block[];

type Absent = false | null | undefined | "";

const present = <Item>(items: readonly (Item | Absent)[]): Item[] =>
  items.filter((item): item is Item => Boolean(item));

const isEmpty = (block: Block): boolean =>
  ("rows" in block && block.rows.length === 0) || ("items" in block && block.items.length === 0);

/** The blocks that have something to show. */
export const documentOf = (...parts: (Block | Document | Absent)[]): Document =>
  present(parts)
    .flat()
    .filter((block) => !isEmpty(block));

export const toned = (tone: Tone, text: Text): Cell => ({ toned: text, tone });

export const heading = (text: Text): Block => ({ kind: "heading", text });

export const paragraph = (text: Cell): Block => ({ kind: "text", text });

export const labelled = (...rows: ([label: Text, value: Cell | Absent] | Absent)[]): Block => ({
  kind: "facts",
  rows: present(rows).flatMap(([label, value]) => (value ? { label, value } : [])),
});

export type Column<Row> = [heading: Text, cell: (row: Row) => Cell, numeric?: "numeric"];

export function tableOf<Row>(rows: readonly Row[], ...given: (Column<Row> | Absent)[]): Block {
  const columns = present(given);
  return {
    kind: "table",
    columns: columns.map(([heading, , numeric]) => ({ heading, numeric: numeric !== undefined })),
    rows: rows.map((row) => columns.map(([, cell]) => cell(row))),
  };
}

export const listOf = (items: readonly (Cell | [text: Cell, under: Text[]] | Absent)[]): Block => ({
  kind: "list",
  items: present(items).map((item) =>
    Array.isArray(item) ? { text: item[0], under: item[1] } : { text: item, under: [] },
  ),
});

export const warningsOf = (items: readonly (Text | Absent)[]): Block => ({ kind: "warnings", items: present(items) });

export const nextStep = (text: Cell, command: string): Block => ({ kind: "step", text, command });

/** A heading over blocks, or nothing when they are empty. */
export function section(title: Text, ...parts: (Block | Document | Absent)[]): Document {
  const blocks = documentOf(...parts);
  return blocks.length > 0 ? [heading(title), ...blocks] : [];
}

export const toneOf = (cell: Cell): Tone | null => (typeof cell === "object" && "tone" in cell ? cell.tone : null);

/** On one line, so that nobody's words can pass for a line of ours. */
export const cellText = (cell: Cell, voice: Voice): string =>
  oneLine(textOf(typeof cell === "object" && "tone" in cell ? cell.toned : cell, voice));

/** Blocks as text, with a blank line between. A heading keeps to what it heads, and steps to each other. */
export const setOut = (document: Document, write: (block: Block) => string): string =>
  document
    .map((block, index) => {
      const before = document[index - 1]?.kind;
      const isClose =
        (before === "heading" && block.kind !== "heading") ||
        (block.kind === "step" && (before === "step" || before === "card"));
      return `${before ? (isClose ? "\n" : "\n\n") : ""}${write(block)}`;
    })
    .join("");
