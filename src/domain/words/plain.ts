import { type Block, type Cell, cellText, type Document, setOut } from "./document.ts";
import { commandLine, phrase, textOf, type Voice } from "./phrase.ts";

/** A row of up to this many cells fits one line of a phone, and its words need no labels. */
const NARROW = 3;

/** A phone cannot align columns. Each row is an item under the first heading, and its cells carry their own. */
function tableLines(headings: string[], numeric: boolean[], rows: string[][]): string[] {
  const isWide = headings.length > NARROW;
  const items = rows.map(([first = "", ...others]) => {
    const rest = others.flatMap((text, index) =>
      text && (isWide || numeric[index + 1]) ? `${headings[index + 1]} ${text}`.trim() : text || [],
    );
    return `• ${[first, rest.join(" · ")].filter(Boolean).join(isWide ? "\n  " : " · ")}`;
  });
  return headings[0] ? [headings[0], ...items] : items;
}

function linesOf(block: Block, voice: Voice): string[] {
  const cell = (shown: Cell): string => cellText(shown, voice);
  const labelledLine = ([label = "", ...rest]: Cell[]): string =>
    textOf(phrase("common.labelled", { label: cell(label), text: rest.map(cell).filter(Boolean).join(" · ") }), voice);
  switch (block.kind) {
    case "heading":
      return [`[${cell(block.text)}]`];
    case "text":
      return [cell(block.text)];
    case "facts":
      return block.rows.map(({ label, value }) => labelledLine([label, value]));
    case "table":
      if (block.columns.every(({ heading }) => !heading)) return block.rows.map(labelledLine);
      return tableLines(
        block.columns.map(({ heading }) => cell(heading)),
        block.columns.map(({ numeric }) => numeric),
        block.rows.map((row) => row.map(cell)),
      );
    case "list":
      return block.items.flatMap(({ text, under }) => [`• ${cell(text)}`, ...under.map((line) => `  - ${cell(line)}`)]);
    case "warnings":
      return block.items.map((item) => `! ${cell(item)}`);
    // On a line of its own, a command can be copied whole.
    case "step":
      return [cell(block.text), commandLine(block.command, voice)];
    case "card":
      return [`${cell(block.title)} · ${cell(block.badge)}`, ...block.blocks.flatMap((inner) => linesOf(inner, voice))];
  }
}

/** A document for chat: no markup, and nothing that needs a fixed width. */
export const plainText = (document: Document, voice: Voice): string =>
  setOut(document, (block) => linesOf(block, voice).join("\n"));
