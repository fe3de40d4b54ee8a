import type { Block, Cell, Document, Tone } from "../domain/words/document.ts";
import { cellText, setOut, toneOf } from "../domain/words/document.ts";
import type { Voice } from "../domain/words/phrase.ts";
import { commandLine } from "../domain/words/phrase.ts";
import {
  bold,
  box,
  cyan,
  dim,
  gainColour,
  green,
  hanging,
  padding,
  red,
  screenWidth,
  table,
  widthOf,
  yellow,
} from "./layout.ts";

const PAINTS: Record<Tone, (text: string) => string> = {
  strong: bold,
  muted: dim,
  good: green,
  warn: yellow,
  bad: red,
  gain: gainColour,
};

function blockText(block: Block, voice: Voice, width: number): string {
  const cell = (shown: Cell): string =>
    (toneOf(shown) ? PAINTS[toneOf(shown) ?? "strong"] : String)(cellText(shown, voice));
  switch (block.kind) {
    case "heading":
      return hanging("", bold(cell(block.text)), width);
    case "text":
      return hanging("", cell(block.text), width);
    case "facts": {
      const labels = block.rows.map(({ label }) => cell(label));
      const widest = Math.max(...labels.map(widthOf));
      const lead = (label: string, index: number): string => (label === labels[index - 1] ? "" : label);
      const leads = labels.map(lead).map((label) => `${dim(label)}${padding(label, widest)}  `);
      return block.rows.map(({ value }, index) => hanging(leads[index] ?? "", cell(value), width)).join("\n");
    }
    case "table":
      return table(
        block.columns.map(({ heading, numeric }) => `${numeric ? ">" : ""}${cell(heading)}`),
        block.rows.map((row) => row.map(cell)),
      );
    case "list":
      return block.items
        .flatMap(({ text, under }) => [
          hanging("  ", cell(text), width),
          ...under.map((line) => hanging(dim("    · "), cell(line), width)),
        ])
        .join("\n");
    case "warnings":
      return block.items.map((item) => hanging(yellow("! "), cell(item), width)).join("\n");
    case "step":
      return `${hanging("", cell(block.text), width)}  ${cyan(commandLine(block.command, voice))}`;
    case "card": {
      const lines = block.blocks.flatMap((inner) => blockText(inner, voice, width - 4).split("\n"));
      return box(`${bold(cell(block.title))} ${dim("·")} ${cell(block.badge)}`, lines);
    }
  }
}

export const terminalText = (document: Document, voice: Voice, width = screenWidth()): string =>
  setOut(document, (block) => blockText(block, voice, width));
