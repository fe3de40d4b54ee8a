const HIDDEN = /[\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Default_Ignorable_Code_Point}]/gu;
const TAG = /[\u{E0020}-\u{E007E}]/gu;
const STYLED_LETTER = /[\uFF21-\uFF3A\uFF41-\uFF5A\u24B6-\u24E9\u{1D400}-\u{1D7FF}]/gu;
const FOREIGN_LETTER = /[\p{Script=Cyrillic}\p{Script=Greek}]/gu;

/** Cyrillic and Greek letters, each above the Latin one that it passes for. */
const LOOK_ALIKES = "аеорсухіјѕԁһкмтнвαεορικντυχ";
const LATIN_TWINS = "aeopcyxijsdhkmthbaeopikvtux";

const codeOf = (character: string): string =>
  `<U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}>`;

/** Text on one line, with nothing that could move a terminal's cursor or turn the line around. */
export const oneLine = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, " ").trim();

/** Writes out each character that a reader could not see, or would take for another, as in `<U+200B>`. */
export function exposeHidden(text: string): string {
  return text
    .replace(/[\t\n\r \u00A0\u2028\u2029]+/g, " ")
    .trim()
    .replace(/\p{L}+/gu, (word) => (/[a-z]/i.test(word) ? word.replace(FOREIGN_LETTER, codeOf) : word))
    .replace(STYLED_LETTER, codeOf)
    .replace(HIDDEN, codeOf);
}

/** Whether it holds characters with no honest use in a headline: controls, direction overrides, invisible tags. */
export const smuggles = (text: string): boolean =>
  /[\p{Cc}\u202A-\u202E\u{E0000}-\u{E007F}]/u.test(text.replace(/\s/g, ""));

/** What the text would say to a model once every disguise is off: plain lower-case Latin. */
export function undisguised(text: string): string {
  return text
    .replace(TAG, (tag) => String.fromCodePoint((tag.codePointAt(0) ?? 0) - 0xe0000))
    .normalize("NFKD")
    .replace(/\s+/g, " ")
    .replace(HIDDEN, "")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(FOREIGN_LETTER, (letter) => LATIN_TWINS[LOOK_ALIKES.indexOf(letter)] ?? letter);
}
