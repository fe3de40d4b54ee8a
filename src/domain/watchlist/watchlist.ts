import type { Nodes, Table } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { badInput } from "../errors.ts";
import { atLine } from "../frontmatter.ts";
import { joined, phrase, type Text } from "../words/phrase.ts";
import { WATCHLIST_FILE } from "./file.ts";
import { type Reading, readLine } from "./line.ts";

const MAX_WATCHED = 500;
const MAX_CHARACTERS = 64_000;
/** Stands for words that are struck out. */
const STRUCK = "\uFFFC";
/** A line over a list that has a word in capitals may be an item that lost its bullet, unless a colon ends it. */
const MAY_NAME_SYMBOL = /\b(?!(?:US|UK|EU|HK|AI|ETF)\b)[A-Z]{2,5}\b(?!.*[:：]$)/;
const SYMBOL_COLUMN = /symbol|ticker|code|代码/i;

/** `through` is the last line of the notes under it. */
type Found = Reading & { line: number; through: number; isRunOn?: boolean };

const linesOf = (text: string): string[] => text.split(/\r\n|\r|\n/);

const startOf = ({ position }: Nodes): number => position?.start.line ?? 1;

/** What a reader sees, less what is struck out. Its lines stay where they were. */
function wordsOf(node: Nodes): string {
  if (node.type === "break") return "\n";
  if (node.type === "html")
    return node.value.replace(/<!--[\s\S]*?(?:-->|$)|<[^>]*>/g, (tag) =>
      tag.replace(/.+/g, /^<br/.test(tag) ? "," : ""),
    );
  const words = "children" in node ? node.children.map(wordsOf).join("") : "value" in node ? node.value : "";
  return node.type === "delete" ? words.replace(/.+/g, STRUCK) : words;
}

function inLines(
  node: Nodes,
  placeOf: (index: number) => Parameters<typeof readLine>[1],
  start = startOf(node),
): Found[] {
  return linesOf(wordsOf(node)).map((text, index) => {
    // What follows a symbol that is struck out is its note, unless it is the next of a list.
    const left = text.replace(/\uFFFC\s*(?:[,;]|.*)/g, "");
    return { ...readLine(left, placeOf(index)), line: start + index, through: start + index };
  });
}

function inTable({ children: rows }: Table): Found[] {
  const cells = (row: Nodes | undefined): string[] => (row && "children" in row ? row.children.map(wordsOf) : []);
  const named = cells(rows[0]).findIndex((heading) => SYMBOL_COLUMN.test(heading));
  return rows.flatMap((row, index) => {
    const cell = row.children[Math.max(0, named)];
    if (!cell || (index === 0 && (named >= 0 || /\p{Ll}|\p{Lo}/u.test(wordsOf(cell))))) return [];
    return inLines(cell, () => "item").map(({ wrong, ...found }) => ({
      ...found,
      isUnclear: found.isUnclear || Boolean(wrong) || index === 0,
    }));
  });
}

function foundIn(node: Nodes, isNote: boolean, next?: Nodes): Found[] {
  const under = (children: Nodes[], asNote: boolean): Found[] =>
    children.flatMap((child, index) => foundIn(child, asNote, children[index + 1]));
  const place = isNote ? "note" : "text";
  switch (node.type) {
    case "listItem": {
      const [first, ...rest] = node.children;
      if (first?.type !== "paragraph") return under(node.children, isNote);
      const [own, ...runOn] = inLines(first, (index) => (index === 0 && !isNote ? "item" : place));
      if (!own) return [];
      const isLabel = rest.length > 0 && (own.symbols.length === 0 || wordsOf(first).endsWith(":"));
      const members = isLabel && !isNote && first.children[0]?.type !== "delete" ? under(rest, false) : [];
      if (members.some(({ symbols }) => symbols.length > 0)) return [...runOn, ...members];
      const notes = under(rest, true);
      const isAlone = [...runOn, ...notes].every(({ symbols }) => symbols.length === 0);
      const through = isAlone ? (node.position?.end.line ?? own.line) : own.line;
      return [{ ...own, through }, ...runOn.map((found) => ({ ...found, isRunOn: true })), ...notes];
    }
    case "paragraph":
    case "html": {
      const found = inLines(node, () => place);
      const isLabel = found.length === 1 && found[0]?.symbols.length === 0 && /^(?:list|table)$/.test(next?.type ?? "");
      return isLabel && !MAY_NAME_SYMBOL.test(wordsOf(node)) ? [] : found;
    }
    // Symbols with a rule under them are a heading to Markdown.
    case "heading":
      return node.position?.end.line === startOf(node) || /\p{Ll}|\p{Lo}/u.test(wordsOf(node))
        ? []
        : inLines(node, () => place);
    case "code": {
      const isFenced = (node.position?.end.line ?? 0) - startOf(node) >= linesOf(node.value).length;
      return inLines(node, () => place, startOf(node) + Number(isFenced));
    }
    case "table":
      return isNote ? [] : inTable(node);
    default:
      return "children" in node ? under(node.children, isNote) : [];
  }
}

function everythingIn(text: string): Found[] {
  if (text.length > MAX_CHARACTERS)
    throw badInput("FILE_TOO_LARGE", phrase("watch.tooLong", { file: WATCHLIST_FILE, limit: MAX_CHARACTERS }));
  const body = text.replace(/^---\s*\n\w+:[\s\S]*?\n---/, (properties) => properties.replace(/.+/g, ""));
  return foundIn(fromMarkdown(body, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }), false);
}

/** The symbols, and a sentence for each line that may have been meant otherwise than it is read. */
export function readWatchlist(text: string): { symbols: string[]; unclear: Text[] } {
  const [found, lines] = [everythingIn(text), linesOf(text)];
  const wrong = found.flatMap(({ wrong: item, line }) =>
    item ? atLine(WATCHLIST_FILE, line, phrase("watch.notSymbol", { item, advice: phrase("input.symbol") })) : [],
  );
  if (wrong.length > 0) throw badInput("BAD_FILE", joined("lines", wrong.slice(0, 10)));
  const symbols = [...new Set(found.flatMap((one) => one.symbols))];
  if (symbols.length > MAX_WATCHED)
    throw badInput("FILE_TOO_LARGE", phrase("watch.tooMany", { file: WATCHLIST_FILE, limit: MAX_WATCHED }));
  const said = ({ line, symbols: read }: Found): Text =>
    atLine(
      WATCHLIST_FILE,
      line,
      phrase("watch.unclear", { text: lines[line - 1]?.trim().slice(0, 60) ?? "", count: read.length, read }),
    );
  const isWrappedNote = ({ isRunOn, line }: Found): boolean => isRunOn === true && /^\s/.test(lines[line - 1] ?? "");
  return { symbols, unclear: found.filter((one) => one.isUnclear && !isWrappedNote(one)).map(said) };
}

/** An edit is kept only if the file then reads as it should. */
function checked(text: string, wanted: string[], symbol: string): string {
  if (readWatchlist(text).symbols.join() === wanted.join()) return text;
  throw badInput("BAD_FILE", phrase("watch.byHand", { file: WATCHLIST_FILE, symbol }));
}

export function withSymbol(text: string, symbol: string): string {
  const { symbols } = readWatchlist(text);
  if (symbols.includes(symbol)) return text;
  const gap = /(?:^|\n)- .*\s*$/.test(text) ? "\n" : "\n\n";
  return checked(`${text.trimEnd()}${gap}- ${symbol}\n`.trimStart(), [...symbols, symbol], symbol);
}

/** Takes out its line and its notes, or only its own word where it shares a line. */
export function withoutSymbol(text: string, symbol: string): string {
  const lines: (string | null)[] = linesOf(text);
  const word = `(?<![\\w.^=-])(?:\\w+:)?[*\`$]*${symbol.replace(/[.^]/g, "\\$&")}[*\`]*(?![\\w.=-])(?: \\([^)]*\\))?`;
  const inList = new RegExp(`${word}\\s*[,;、，]\\s*|\\s*(?:[,;、，&/+]|and)\\s*${word}`, "i");
  for (const { symbols, line, through } of everythingIn(text).filter((found) => found.symbols.includes(symbol))) {
    if (symbols.length === 1) lines.fill(null, line - 1, through);
    else lines[line - 1] = lines[line - 1]?.replace(inList, "") ?? null;
  }
  const rest = readWatchlist(text).symbols.filter((other) => other !== symbol);
  return checked(lines.filter((line) => line !== null).join("\n"), rest, symbol);
}
