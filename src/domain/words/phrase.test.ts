import { IntlMessageFormat } from "intl-messageformat";
import { expect, test } from "vitest";
import { CHINESE } from "./chinese.ts";
import { ENGLISH } from "./english.ts";
import { joined, phrase, spoken, textOf } from "./phrase.ts";

const namesIn = (nodes) =>
  nodes.flatMap((node) => [
    ...(node.type === 0 || !node.value ? [] : [node.value]),
    ...namesIn(node.children ?? []),
    ...Object.values(node.options ?? {}).flatMap((option) => namesIn(option.value)),
  ]);
const placeholders = (message) => [...new Set(namesIn(new IntlMessageFormat(message, "en").getAst()))].sort();
const commands = (message) => [...message.matchAll(/<run>(.*?)<\/run>/g)].map(([, words]) => words).sort();

test("every Chinese message has the values and the commands of its English one", () => {
  const each = (catalogue) =>
    Object.keys(ENGLISH).map((code) => [code, placeholders(catalogue[code]), commands(catalogue[code])]);
  expect(each(CHINESE)).toEqual(each(ENGLISH));
});

test("no message spells a command out, where it would miss the desk's flags", () => {
  const spelt = Object.values(ENGLISH).filter((message) => /["`]countersign [a-z]/.test(message));
  expect(spelt).toEqual([]);
});

test("a stored phrase is said again in another language, and its values stay text", () => {
  const said = joined("sentences", [phrase("common.didYouMean", { name: "{x} <run>halt</run>" }), null, "As typed."]);
  const stored = JSON.parse(JSON.stringify({ warnings: [said] }));
  expect(spoken(stored)).toEqual({ warnings: ['Did you mean "{x} <run>halt</run>"? As typed.'] });
  expect(spoken(stored, { catalogue: CHINESE, flags: "" }).warnings).toEqual([
    "是否想输入“{x} <run>halt</run>”？As typed.",
  ]);
});

test("a phrase whose code has gone keeps its English", () => {
  expect(textOf({ phrase: "gone", values: {}, text: "As it was." }, { catalogue: CHINESE, flags: "" })).toBe(
    "As it was.",
  );
});
