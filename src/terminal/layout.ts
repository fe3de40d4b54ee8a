import { createRequire } from "node:module";
import { stripVTControlCharacters } from "node:util";

const colourful = process.env.FORCE_COLOR
  ? process.env.FORCE_COLOR !== "0"
  : process.stdout.isTTY && !process.env.NO_COLOR;

const paint =
  (on: number, off: number) =>
  (text: string): string =>
    colourful && text !== "" ? `\x1b[${on}m${text}\x1b[${off}m` : text;

export const bold = paint(1, 22);
export const dim = paint(2, 22);
export const red = paint(31, 39);
export const green = paint(32, 39);
export const yellow = paint(33, 39);
export const cyan = paint(36, 39);

/** Green for a signed gain and red for a loss. The sign carries the meaning without it. */
export const gainColour = (text: string): string =>
  text.startsWith("+") ? green(text) : text.startsWith("-") ? red(text) : text;

/** Leaves line breaks and our own colours, so that nobody's text can move the cursor or hide a line. */
export const printable = (text: string): string =>
  text.replace(/(\p{Cc}\[(?:1|2|22|3[12369])m)|[^\P{Cc}\n]|\p{Bidi_Control}/gu, (_, colour?: string) =>
    colourful && colour?.startsWith("\x1b") ? colour : " ",
  );

// Each takes a tenth of a short command's time to load, so it is loaded by the first text that needs it.
const load = createRequire(import.meta.url);
const stringWidth = (text: string): number => load("string-width").default(text);
const wrapAnsi = (text: string, width: number): string => load("wrap-ansi").default(text, width, { hard: true });

export function widthOf(text: string): number {
  const bare = stripVTControlCharacters(text);
  return /^[ -~·•…]*$/.test(bare) ? bare.length : stringWidth(bare);
}

export const padding = (text: string, width: number): string => " ".repeat(Math.max(0, width - widthOf(text)));

export const screenWidth = (): number => Math.max(50, Math.min(process.stdout.columns || 100, 100));

const QUOTED_COMMAND = /("countersign (?:'[^']*'|\\'|[^"'])*"\S*)/;

/** Breaks at spaces, and inside a word only where it is longer than a line. A command stays whole, to be pasted. */
export function wrap(text: string, width = screenWidth()): string[] {
  const line = text.replace(/\s+/g, " ").trim();
  if (widthOf(line) <= width) return [line];
  return line
    .split(QUOTED_COMMAND)
    .flatMap((part, index) => (index % 2 ? part : wrapAnsi(part, width).split("\n")))
    .filter(Boolean);
}

/** `text` after a lead such as "• ", with later lines indented to match. */
export const hanging = (lead: string, text: string, width = screenWidth()): string =>
  lead + wrap(text, width - widthOf(lead)).join(`\n${" ".repeat(widthOf(lead))}`);

/** Aligned columns. A heading that starts with ">" aligns its column to the right; with no headings, there is no such row. */
export function table(headings: string[], rows: string[][]): string {
  const head = headings.map((heading) => dim(heading.replace(/^>/, "")));
  const all = head.some(Boolean) ? [head, ...rows] : rows;
  const widths = headings.map((_, column) =>
    all.reduce((widest, cells) => Math.max(widest, widthOf(cells[column] ?? "")), 0),
  );
  const line = (cells: string[]): string =>
    cells
      .map((cell, column) => {
        const gap = padding(cell, widths[column] ?? 0);
        return headings[column]?.startsWith(">") ? gap + cell : cell + gap;
      })
      .join("  ")
      .trimEnd();
  return all.map(line).join("\n");
}

/** A frame around lines that are already no wider than `screenWidth() - 4`. */
export function box(title: string, lines: string[]): string {
  const width = Math.max(widthOf(title) + 2, ...lines.map(widthOf));
  return [
    `${dim("╭─")} ${title} ${dim(`${"─".repeat(width - widthOf(title) - 1)}╮`)}`,
    ...lines.map((line) => `${dim("│")} ${line}${padding(line, width)} ${dim("│")}`),
    dim(`╰${"─".repeat(width + 2)}╯`),
  ].join("\n");
}

export const warningLines = (warnings: string[]): string =>
  warnings.map((warning) => hanging(yellow("! "), warning)).join("\n");

/** The next command to type. */
export const nextStep = (words: string, command: string): string => `${words}  ${cyan(`countersign ${command}`)}`;

/** Blocks with a blank line between, leaving out the empty ones. */
export const blocks = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join("\n\n");
