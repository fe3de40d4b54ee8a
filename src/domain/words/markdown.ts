import { type Block, type Cell, cellText, type Document, toneOf } from "./document.ts";
import { commandLine, type Voice } from "./phrase.ts";

/** What could start markup, a link or an entity anywhere, and a list or a heading at the start. An inner `_` cannot. */
const MARKUP = /[\\`*[\]<>|~$#]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|:(?=\/\/)|(?<=www|^\d+(?=. ))[.)]|^[-+](?![\d.])/g;

function codeSpan(text: string): string {
  const fence = "`".repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)));
  return fence.length > 1 ? `${fence} ${text} ${fence}` : `\`${text}\``;
}

function blockText(block: Block, voice: Voice, depth: number): string {
  const plain = (shown: Cell): string => cellText(shown, voice).replace(MARKUP, "\\$&");
  const cell = (shown: Cell): string =>
    plain(shown) && ["strong", "bad"].includes(toneOf(shown) ?? "") ? `**${plain(shown)}**` : plain(shown);
  switch (block.kind) {
    case "heading":
      return `${"#".repeat(depth)} ${plain(block.text)}`;
    case "text":
      return cell(block.text);
    case "facts":
      return block.rows.map(({ label, value }) => `- ${plain(label)}: ${cell(value)}`).join("\n");
    case "table":
      return [
        block.columns.map(({ heading }) => plain(heading)),
        block.columns.map(({ numeric }) => (numeric ? "---:" : "---")),
        ...block.rows.map((row) => row.map(cell)),
      ]
        .map((cells) => `| ${cells.join(" | ")} |`)
        .join("\n");
    case "list":
      return block.items
        .flatMap(({ text, under }) => [`- ${cell(text)}`, ...under.map((line) => `  - ${cell(line)}`)])
        .join("\n");
    case "warnings":
      return block.items.map((item) => `> ${cell(item)}`).join("\n>\n");
    case "step":
      return `${cell(block.text)} ${codeSpan(cellText(commandLine(block.command, voice), voice))}`;
    case "card":
      return [
        `### ${plain(block.title)} · ${plain(block.badge)}`,
        ...block.blocks.map((inner) => blockText(inner, voice, 4)),
      ].join("\n\n");
  }
}

/** A document as a file's page. A heading that opens it is its title, unless `depth` sets every heading's. */
export const markdownText = (document: Document, voice: Voice, depth?: number): string =>
  document.map((block, index) => blockText(block, voice, depth ?? (index === 0 ? 1 : 2))).join("\n\n");
