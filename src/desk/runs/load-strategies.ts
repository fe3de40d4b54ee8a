import { badInput } from "../../domain/errors.ts";
import { readStrategy, type Strategy } from "../../domain/strategy/strategy.ts";
import { choicesFor } from "../../domain/text.ts";
import { phrase, sentences } from "../../domain/words/phrase.ts";
import type { Desk } from "../desk.ts";

export async function loadStrategies({ store }: Desk): Promise<Strategy[]> {
  const names = (await store.list("strategies")).filter((name) => /^(?!readme\.)[^.].*\.md$/i.test(name));
  return Promise.all(
    names.map(async (name) =>
      readStrategy(name.slice(0, -3), `strategies/${name}`, (await store.read(`strategies/${name}`)) ?? ""),
    ),
  );
}

/** The desk's strategy of that name, or else a bundled one. `bundled` holds files' texts by their names. */
export function strategyNamed(own: Strategy[], name: string, bundled: Record<string, string> = {}): Strategy {
  const [found, text] = [own.find((strategy) => strategy.name === name), bundled[`${name}.md`]];
  if (found) return found;
  if (text) return readStrategy(name, `${name}.md`, text);
  const known = new Set([
    ...own.map((strategy) => strategy.name),
    ...Object.keys(bundled).map((file) => file.slice(0, -3)),
  ]);
  const none = phrase("backtest.noStrategy", { name: JSON.stringify(name) });
  throw badInput("UNKNOWN_STRATEGY", sentences(none, choicesFor(name, [...known])));
}
