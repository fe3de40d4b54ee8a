import { existsSync } from "node:fs";
import { basename } from "node:path";
import { readText } from "../../adapters/tables/read-text.ts";
import { readTemplates } from "../../adapters/templates.ts";
import { BUNDLED, namesIn } from "../../desk/backtests/backtest.ts";
import type { Desk } from "../../desk/desk.ts";
import { loadStrategies, strategyNamed } from "../../desk/runs/load-strategies.ts";
import { badInput } from "../../domain/errors.ts";
import { readStrategy, type Strategy } from "../../domain/strategy/strategy.ts";
import { phrase } from "../../domain/words/phrase.ts";

const MAX_MEGABYTES = 1;

/** A file, else the desk's strategy of that name, else a bundled one, else `NAME.md` in this folder. */
async function findStrategy(desk: Desk | null, named: string): Promise<Strategy> {
  if (/[\\/]|\.(?:md|txt)$/i.test(named)) {
    return readStrategy(basename(named).replace(/\.\w+$/, ""), named, await readText(named, MAX_MEGABYTES));
  }
  const own = desk ? await loadStrategies(desk) : [];
  const bundled: Record<string, string> = Object.assign({}, ...BUNDLED.map(readTemplates));
  const isKnown = `${named}.md` in bundled || own.some(({ name }) => name === named);
  return !isKnown && existsSync(`${named}.md`) ? findStrategy(desk, `${named}.md`) : strategyNamed(own, named, bundled);
}

/** Commas part them, unless they are in one file's name. */
export async function findStrategies(desk: Desk | null, typed = ""): Promise<Strategy[]> {
  const found = await Promise.all(
    (existsSync(typed) ? [typed] : namesIn(typed)).map((name) => findStrategy(desk, name)),
  );
  const twin = found.find(({ name }, index) => found.findIndex((other) => other.name === name) < index);
  if (twin) throw badInput("BAD_INPUT", phrase("backtest.twins", { name: twin.name }));
  return found;
}
