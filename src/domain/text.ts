import type { Text } from "./words/phrase.ts";
import { phrase } from "./words/phrase.ts";

function editDistance(first: string, second: string): number {
  let row = Array.from({ length: second.length + 1 }, (_, index) => index);
  for (const [position, letter] of [...first].entries()) {
    const next = [position + 1];
    for (const [index, other] of [...second].entries()) {
      const [replace = 0, remove = 0] = row.slice(index);
      next.push(Math.min(replace + (letter === other ? 0 : 1), remove + 1, (next[index] ?? 0) + 1));
    }
    row = next;
  }
  return row.at(-1) ?? 0;
}

/** "Did you mean" for the known name nearest a mistyped one, or nothing when none is near. */
export function didYouMean(typed: string, known: readonly string[]): Text {
  const word = typed.toLowerCase().slice(0, 60);
  const [nearest] = known
    .map((name) => ({ name, distance: editDistance(word, name.toLowerCase()) }))
    .sort((a, b) => a.distance - b.distance);
  return nearest && nearest.distance <= Math.max(1, word.length / 2)
    ? phrase("common.didYouMean", { name: nearest.name })
    : "";
}

/** The nearest known name, or else all of them. */
export const choicesFor = (typed: string, known: readonly string[]): Text =>
  didYouMean(typed, known) ||
  phrase("common.thereAre", { names: known.length > 0 ? [...known] : phrase("common.none") });

export const plural = (count: number, noun: string, many = `${noun}s`): string =>
  `${count} ${count === 1 ? noun : many}`;

/** One argument of a printed command, which a shell takes as it is. */
export const shellWord = (word: string): string =>
  /^[\p{L}\p{N}_./:=@%+,-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
