import { type Document, isScalar, parseDocument } from "yaml";
import { badInput } from "../errors.ts";
import { keysAt, readFrontmatter } from "../frontmatter.ts";
import { choicesFor } from "../text.ts";
import { phrase, sentences } from "../words/phrase.ts";
import { readSettings, SETTINGS_FILE, settingsSchema } from "./settings.ts";

/** A key as a path. In `assets.BHP.AX.step` the middle is one symbol, dot and all. */
export function pathOf(key: string): string[] {
  const [, symbol, field] = /^assets\.(.+)\.([a-z]\w*)$/.exec(key) ?? [];
  const path = symbol && field ? ["assets", symbol.toUpperCase(), field] : key.split(".");
  for (const [depth, name] of path.entries()) {
    const known = keysAt(settingsSchema, path.slice(0, depth));
    if (known.length > 0 && !known.includes(name)) {
      throw badInput("UNKNOWN_SETTING", sentences(phrase("setting.unknown", { key }), choicesFor(name, known)));
    }
  }
  return path;
}

/** `[a, b]` is a list and `{ a: b }` a section. Anything else is text. */
function nodeOf(document: Document, value: string): unknown {
  const list = /^\[(.*)\]$/.exec(value)?.[1];
  if (list !== undefined)
    return document.createNode(
      list
        .split(",")
        .map((item) => item.trim())
        .filter(Boolean),
    );
  if (!/^\{.*\}$/.test(value)) return value;
  const { contents, errors } = parseDocument(value, { schema: "failsafe" });
  return errors.length > 0 ? value : contents;
}

/** The text of desk.md with one value changed, or removed when it is null, and the owner's comments kept. */
export function withSetting(text: string, key: string, value: string | null): string {
  const path = pathOf(key);
  const { document, body } = readFrontmatter(SETTINGS_FILE, text);
  for (let depth = 1; depth < path.length; depth++) {
    // A blank section reads as a scalar, which can hold no key.
    if (isScalar(document.getIn(path.slice(0, depth), true))) document.deleteIn(path.slice(0, depth));
  }
  if (value !== null) document.setIn(path, nodeOf(document, value));
  else if (document.hasIn(path)) document.deleteIn(path);
  const changed = `---\n${document.toString({ lineWidth: 0 })}---\n\n${body}\n`;
  readSettings(changed);
  return changed;
}
