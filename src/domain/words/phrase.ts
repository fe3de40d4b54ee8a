import { type Formatters, IntlMessageFormat } from "intl-messageformat";
import { ENGLISH } from "./english.ts";

export type Code = keyof typeof ENGLISH;
export type Catalogue = Record<Code, string>;

/** Something that the desk says: a code, its values, and the English that they made then. Plain JSON. */
export interface Phrase {
  phrase: Code;
  values: Record<string, Value>;
  text: string;
}

/** A string is shown as it is in every language: a figure, a name, or a person's, model's or broker's own words. */
export type Text = Phrase | string;

/** A list is set with commas, and null is "unknown". */
type Value = Text | number | boolean | null | Text[];

/** How text is put for one reader. `flags` follow every command, so that it works when pasted. */
export interface Voice {
  catalogue: Catalogue;
  flags: string;
  /** How this reader can give a command where they are, if they can. */
  shortcut?(words: string): string | null;
}

export const PLAIN_ENGLISH: Voice = { catalogue: ENGLISH, flags: "" };

type Branch = "one" | "other" | "=0" | "=1" | "true" | "false" | "buy" | "sell" | Period;
type Period = "day" | "week" | "month" | "quarter" | "year";
type NameIn<Rest> = Rest extends `${infer Inside}}${string}`
  ? Inside extends `${infer Name},${string}`
    ? Name
    : Inside
  : never;

/** A message's placeholders. A branch of a choice follows its keyword with no space, as in `one{# lot}`. */
type Names<Message, Found = never> = Message extends `${infer Before}{${infer Rest}`
  ? Names<Rest, Before extends `${string}${Branch}` ? Found : Found | NameIn<Rest>>
  : Found;

type ValuesOf<Said extends Code> = Said extends Code
  ? [Names<(typeof ENGLISH)[Said]>] extends [never]
    ? []
    : [values: Record<Names<(typeof ENGLISH)[Said]> & string, Value>]
  : never;

// Loading the system's locale data would add a tenth to a short command, and figures arrive already formatted.
IntlMessageFormat.resolveLocale = () => undefined;
const formatters = {
  getNumberFormat: () => ({ format: String }),
  getPluralRules: () => ({ select: (count: number) => (count === 1 ? "one" : "other") }),
} as unknown as Formatters;

const compiled = new Map<string, IntlMessageFormat>();

/** A command that makes a desk of its own takes no flag of this one's. */
export const commandLine = (words: string, { flags, shortcut }: Voice): string =>
  shortcut?.(words) ?? `countersign ${words} ${/^(?:init|demo|drill)\b/.test(words) ? "" : flags}`.trimEnd();

function format(code: Code, values: Phrase["values"], voice: Voice): string {
  const { catalogue } = voice;
  const message = catalogue[code];
  const write = (value: Value, between = catalogue["join.list"]): string | number => {
    if (typeof value === "boolean") return value ? "true" : "false";
    if (value === null) return catalogue["common.unknown"];
    if (Array.isArray(value)) return value.map((item) => textOf(item, voice)).join(between);
    return typeof value === "number" ? value : textOf(value, voice);
  };
  if (code.startsWith("join.")) return String(write(values.parts ?? [], message));
  if (!/[{<]/.test(message)) return message;
  const known = compiled.get(message) ?? new IntlMessageFormat(message, "en", {}, { formatters });
  compiled.set(message, known);
  const run = (words: string[]): string => format("common.quoted", { text: commandLine(words.join(""), voice) }, voice);
  const written = Object.entries(values).map(([name, value]) => [name, write(value)]);
  return [known.format<string>({ ...Object.fromEntries(written), run })].flat().join("");
}

export function phrase<Said extends Code>(code: Said, ...given: ValuesOf<Said>): Phrase {
  const values: Phrase["values"] = given[0] ?? {};
  return { phrase: code, values, text: format(code, values, PLAIN_ENGLISH) };
}

/** The parts that are there, as one text. */
export function joined(
  as: "list" | "clauses" | "sentences" | "lines",
  given: readonly (Text | false | null | undefined)[],
): Text {
  const parts = given.flatMap((part) => part || []);
  const values = { parts };
  return parts.length > 1
    ? { phrase: `join.${as}`, values, text: format(`join.${as}`, values, PLAIN_ENGLISH) }
    : (parts[0] ?? "");
}

/** The first `most`, and then how many more there are. One more is named, since that takes no more room. */
export const cutShort = (texts: Text[], most: number, more: (count: number) => Text): Text[] =>
  texts.length > most + 1 ? [...texts.slice(0, most), more(texts.length - most)] : texts;

export const sentences = (...parts: (Text | false | null | undefined)[]): Text => joined("sentences", parts);

/** With no voice, the English as it was first written. So is a stored phrase that no longer fits its code. */
export function textOf(text: Text, voice?: Voice): string {
  if (typeof text === "string") return text;
  try {
    return voice && text.phrase in voice.catalogue ? format(text.phrase, text.values, voice) : text.text;
  } catch {
    return text.text;
  }
}

export const isPhrase = (value: unknown): value is Phrase =>
  typeof value === "object" && value !== null && "phrase" in value && "text" in value;

export type Spoken<Result> = Result extends Phrase
  ? string
  : Result extends object
    ? { [Key in keyof Result]: Spoken<Result[Key]> }
    : Result;

/** Plain data with each phrase in it written out, as programs get it. What holds no phrase is not copied. */
export function spoken<Result>(result: Result, voice?: Voice): Spoken<Result> {
  function written(value: unknown): unknown {
    if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
    if (isPhrase(value)) return textOf(value, voice);
    let copy: object | undefined;
    for (const key of Object.keys(value)) {
      const item: unknown = Reflect.get(value, key);
      const said = written(item);
      if (Object.is(said, item)) continue;
      copy ??= Array.isArray(value) ? [...value] : { ...value };
      Reflect.set(copy, key, said);
    }
    return copy ?? value;
  }
  // Only phrases were changed, and each to a string.
  return written(result) as Spoken<Result>;
}

/** Each text once, in its first place. */
export const distinct = (texts: readonly Text[]): Text[] => [
  ...new Map(texts.map((text) => [textOf(text), text])).values(),
];

/** One of the desk's own short words, such as a verdict or an order's state. Any other stays as it is. */
export function termOf(word: string): Text {
  const code = `term.${word}`;
  // The check is what makes it a term's code.
  return Object.hasOwn(ENGLISH, code) ? phrase(code as Extract<Code, `term.${string}`>) : word;
}
